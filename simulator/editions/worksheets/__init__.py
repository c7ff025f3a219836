"""Worksheets: an edition as a table that people fill in from their own copy of a game."""
