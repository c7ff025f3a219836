"""How a game declares the weights of its heuristic player, and fades them towards the end."""

from typing import Any, NamedTuple

from simulator.engine.jit import jit
from simulator.engine.records import Record


class Guess(NamedTuple):
    """Where fitting starts from, and the comment that a player file gives the weight."""

    early: float
    late: float
    meaning: str


def weight(early: float, late: float, meaning: str) -> Any:
    return Guess(early, late, meaning)


class WeightRecord(Record):
    """Subclasses declare each field as `name: float = weight(...)`."""

    def __init_subclass__(cls) -> None:
        guesses = {name: item for name, item in vars(cls).items() if isinstance(item, Guess)}
        super().__init_subclass__()
        _guesses[cls] = guesses


_guesses: dict[type[WeightRecord], dict[str, Guess]] = {}


def guesses(kind: type[WeightRecord]) -> dict[str, Guess]:
    return _guesses[kind]


@jit
def ramp(turns: float, enough: float) -> float:
    """1 while enough turns are left, and falling evenly to 0 with none."""
    return min(turns / max(enough, 0.1), 1.0)
