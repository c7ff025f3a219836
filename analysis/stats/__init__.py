"""Estimates, intervals and verdicts. Knows no game."""
