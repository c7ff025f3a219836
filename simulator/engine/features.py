"""How a game declares what `observe` tells the value network."""


class Scales:
    """Numbers a game's features in the order that they are added."""

    def __init__(self) -> None:
        self.levels: tuple[int, ...] = ()  # how many each feature has

    def add(self, *levels: int) -> range:
        """The numbers of new features with so many levels. The last stands for any higher."""
        self.levels += levels
        return range(len(self.levels) - len(levels), len(self.levels))
