"""Moves, turns and positions in words."""
