"""Fits players to an edition by self-play."""
