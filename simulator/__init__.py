"""Plays board games between compiled players."""

__all__: list[str] = []
