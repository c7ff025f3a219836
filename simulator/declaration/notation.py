"""What a game implements so that its moves, positions and chance can be written and read."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from simulator.declaration.sketch import Area
from simulator.engine.bits import members
from simulator.engine.interface import Position
from simulator.errors import InputError
from simulator.text.fields import Label, Table

G = TypeVar("G", bound=Position)


class Chance(NamedTuple):
    """One roll or draw."""

    name: str
    outcomes: Sequence[Label]  # equally likely, so some may repeat; none if it is never seen


class Notation(ABC, Generic[G]):
    """Runs as plain Python. Seats count from 0 here, and from 1 in what it writes."""

    decisions: ClassVar[Sequence[str]]  # in the order of the phases

    def __init__(self, values: Mapping[str, Any], edition: Any) -> None:
        self.values = values
        self.edition = edition  # as the engine reads it

    @abstractmethod
    def move(self, game: G, move: int) -> str:
        """A legal move, in words that tell it from the others."""

    @abstractmethod
    def chance(self, game: G, purpose: int, pile: int) -> Chance:
        """The roll or draw that the rules ask `luck.settle` for, with its outcomes in order."""

    @abstractmethod
    def summary(self, game: G) -> list[str]:
        """What lies on the table, besides what the narrator tells of the round and the players."""

    @abstractmethod
    def sketch(self, words: Mapping[str, Any]) -> list[Area]:
        """The shared areas and then one for each seat, from what `fields` wrote."""

    def offer(self, game: G, move: int) -> str | None:
        """For a table of openings: what the dice must show for a first move, if they show it."""
        return ""

    @abstractmethod
    def fields(self) -> Table:
        """The fields of a position, without those that `complete` works out."""

    @abstractmethod
    def complete(self, game: G) -> None:
        """Work out the supplies and the running totals from the other fields."""

    @abstractmethod
    def check(self, game: G) -> None:
        """Raise `InputError` for a complete position that breaks one of the game's invariants."""


def require(holds: object, cause: str) -> None:
    if not holds:
        raise InputError(cause)


def left_over(things: Sequence[Label], held: Iterable[int], what: str) -> int:
    """The set of things that are in none of the `held` sets, which must not overlap."""
    left = (1 << len(things)) - 1
    for group in held:
        for twice in members(group & ~left):
            raise InputError(f"{what.format(things[twice])} is in two places.")
        left &= ~group
    return left


def supply_of(total: Mapping[str, int], held: Iterable[Mapping[str, int]]) -> dict[str, int]:
    """What is left of the game's pieces, by name."""
    left = Counter(total)
    for counts in held:
        left.subtract(counts)
    for name, count in left.items():
        have = total.get(name, 0)
        require(count >= 0, f"It has {have - count} × {name}, and the game has only {have}.")
    return left
