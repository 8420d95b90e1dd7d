"""The actions. Each checks what it needs, commits its part of the turn, and only then acts."""
