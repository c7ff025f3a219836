"""How to play: usual games, what things are worth, rules of thumb and openings."""
