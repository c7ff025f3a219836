"""How a game introduces itself to plain Python, so that generic code names no game."""
