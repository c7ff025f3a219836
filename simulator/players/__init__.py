"""The players. They see a game only through `engine.interface`."""
