"""Scripted fights on the practice board, played by the real poller."""
