"""What to play in a position, what went wrong in a game, and how to open."""
