"""The players. They see a game only through `core.game`."""
