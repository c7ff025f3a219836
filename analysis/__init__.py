"""Turns runs into answers."""

__all__: list[str] = []
