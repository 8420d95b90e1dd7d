"""One folder a game. Each exposes its `System` subclass as `SYSTEM`."""
