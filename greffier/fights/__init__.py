"""A fight's life in the database, from its start to its last reply. Nothing here does HTTP."""
