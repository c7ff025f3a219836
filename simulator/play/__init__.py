"""Plays the games of a plan in memory."""
