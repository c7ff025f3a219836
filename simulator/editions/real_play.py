"""What is known of games between people, from a game's real-play.toml."""

from collections.abc import Mapping
from functools import cache

from pydantic import BaseModel, ConfigDict

from simulator.declaration.board_game import BoardGame
from simulator.files.reading import read_toml, take_format

REAL_PLAY_FORMAT = 1
UNUSED_BELOW = 3  # an area is unused if it brings a player fewer points a game, on average


class PlayRecord(BaseModel):
    """The head of My Village's real-play.toml explains the fields."""

    model_config = ConfigDict(extra="forbid")

    name: str
    what: str
    source: str
    players: int | None = None
    winning_scores: list[int] = []
    points: dict[str, int] = {}


class RealPlay(BaseModel):
    model_config = ConfigDict(extra="forbid")

    minor: list[str] = []
    record: list[PlayRecord] = []

    def unused(self, points: Mapping[str, float]) -> list[str]:
        """The areas that are unused, judged by the means of the score pad's columns."""
        return [a for a, mean in points.items() if mean < UNUSED_BELOW and a not in self.minor]


@cache
def real_play(game: BoardGame) -> RealPlay:
    if not (file := game.folder / "real-play.toml").exists():
        return RealPlay()
    content = read_toml(file, "evidence of real play")
    take_format(content, REAL_PLAY_FORMAT, "The evidence of real play")
    return RealPlay.model_validate(content)
