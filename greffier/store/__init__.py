"""What Greffier remembers, in SQLite or PostgreSQL."""
