"""The public position."""
