"""What is known of games between people, from a game's real-play.toml."""

from collections.abc import Mapping
from functools import cache

from pydantic import BaseModel

from simulator.declaration.board_game import BoardGame
from simulator.files.reading import read_shipped

UNUSED_BELOW = 3  # an area is unused if it brings a player fewer points a game, on average


class PlayRecord(BaseModel, extra="forbid"):
    """The head of My Village's real-play.toml explains the fields."""

    name: str
    what: str
    source: str
    players: int | None = None
    winning_scores: list[int] = []
    points: dict[str, int] = {}
    counts: dict[str, float] = {}


class RealPlay(BaseModel, extra="forbid"):
    minor: list[str] = []
    record: list[PlayRecord] = []

    def unused(self, points: Mapping[str, float]) -> list[str]:
        """The areas that are unused, judged by the means of the score pad's columns."""
        return [a for a, mean in points.items() if mean < UNUSED_BELOW and a not in self.minor]


@cache
def real_play(game: BoardGame) -> RealPlay:
    return RealPlay.model_validate(read_shipped(game.folder / "real-play.toml", optional=True))
