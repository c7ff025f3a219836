"""Single games, played again move by move."""
