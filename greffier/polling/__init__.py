"""All that talks to a board. It happens under the board's lock, and outside any transaction."""
