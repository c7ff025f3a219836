"""Carries out the commands that write games and players, for the command line and for Python."""
