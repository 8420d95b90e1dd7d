"""The GM's reply: an outcome in, BBCode out."""
