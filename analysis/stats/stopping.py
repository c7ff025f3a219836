"""When to stop playing for a wanted precision.

The rule sees only how wide the intervals are, never where they lie, which is why they keep their
coverage (Chow and Robbins's fixed-width rule, taken in a few stages).
"""

import math
from dataclasses import dataclass

FIRST_BLOCKS, FIRST_GAMES = 50, 400  # the first stage; fewer would estimate the variance badly
MAX_GROWTH = 8  # a stage has at most so many times the games of the one before
SPARE = 1.05  # a margin on the games, so that one more stage is seldom needed


@dataclass(frozen=True)
class StoppingRule:
    target: float  # the largest distance from an estimate to an end of its interval
    cap: int  # games
    block_size: int = 1

    @property
    def first(self) -> int:
        return self._whole(max(FIRST_BLOCKS * self.block_size, FIRST_GAMES))

    def expected(self, games: int, half_width: float) -> int:
        """The games that the target seems to need, given the widest interval so far."""
        return self._whole(games * (half_width / self.target) ** 2 * SPARE)

    def after(self, games: int, half_width: float) -> int | None:
        """The games of the next stage, counting those played, or None to stop."""
        if half_width <= self.target or games >= self.cap:
            return None
        return min(self.expected(games, half_width), MAX_GROWTH * games)

    def _whole(self, games: float) -> int:
        return min(math.ceil(games / self.block_size) * self.block_size, self.cap)
