"""The editions that a game ships as plausible, and the test that chose them."""

import json
import random
from collections.abc import Iterator
from functools import cache
from typing import Any

from pydantic import BaseModel

from simulator.declaration.board_game import BoardGame
from simulator.editions.edition import Edition
from simulator.editions.ranges import Sampler
from simulator.files.reading import read_shipped

PLAUSIBLE_FORMAT = 1
PLAUSIBLE_FILE = "plausible.json"


class Plausibility(BaseModel, extra="forbid"):
    """The head of My Village's plausibility.toml explains the fields."""

    players: int
    winning_score: tuple[float, float]
    share: float
    wins: float
    points: float
    areas: dict[str, str]


class PlausibleSet(BaseModel, extra="forbid"):
    """Each edition is a list of values, in the order of `keys`."""

    keys: list[str] = []
    editions: list[list[Any]] = []
    held_out: list[list[Any]] = []  # for tests: no shipped player and no study has seen them

    def values(self, held_out: bool = False) -> list[dict[str, Any]]:
        listed = self.held_out if held_out else self.editions
        return [dict(zip(self.keys, each, strict=True)) for each in listed]

    def to_text(self) -> str:
        """JSON, with a line for each edition."""
        parts = [f'"format": {PLAUSIBLE_FORMAT}', f'"keys": {json.dumps(self.keys)}']
        for name, listed in (("editions", self.editions), ("held_out", self.held_out)):
            lines = (json.dumps(each, separators=(",", ":")) for each in listed)
            parts.append(f'"{name}": [\n' + ",\n".join(lines) + "\n]")
        return "{\n" + ",\n".join(parts) + "\n}\n"


@cache
def plausibility(game: BoardGame) -> Plausibility | None:
    content = read_shipped(game.folder / "plausibility.toml", optional=True)
    return Plausibility.model_validate(content) if content else None


@cache
def plausible_set(game: BoardGame) -> PlausibleSet:
    """Empty for a game that has only its ranges."""
    return PlausibleSet.model_validate(read_shipped(game.folder / PLAUSIBLE_FILE, optional=True))


def plausible_editions(edition: Edition, seed: int, held_out: bool = False) -> Iterator[Edition]:
    """Yield this edition without end, its unknown values taken from each plausible one in turn.

    A game without a plausible set draws from its ranges.
    """
    sampler, luck = Sampler(edition), random.Random(seed)
    members = plausible_set(edition.game).values(held_out) or [{}]
    while True:
        for member in luck.sample(members, len(members)):
            yield sampler.draw(luck.getrandbits(60), member)
