"""What a game implements so that its moves, positions and chance can be written and read."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Container, Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from simulator.declaration.board import Region, spelled
from simulator.declaration.wording import Move, MoveTable
from simulator.engine.bits import members
from simulator.engine.interface import Position
from simulator.engine.luck import Luck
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
    moves: ClassVar[MoveTable]
    # The entries of a turn that only spare the engine from offering one choice in several orders.
    bookkeeping: ClassVar[Container[str]] = ()

    def __init__(self, values: Mapping[str, Any], edition: Any) -> None:
        self.values = values
        self.edition = edition  # as the engine reads it

    def worded(self, game: G, move: int) -> Move:
        """A legal move, whose `text` tells it from the others."""
        return Move(self.moves, move, self.values, self.edition, game)

    @abstractmethod
    def chance(self, game: G, purpose: int, pile: int) -> Chance:
        """The roll or draw that the rules ask `luck.settle` for, with its outcomes in order."""

    @abstractmethod
    def regions(self, game: G, words: Mapping[str, Any]) -> list[Region]:
        """The shared regions of the table and then one for each seat. `words` are its fields."""

    def summary(self, game: G) -> list[str]:
        """What lies on the table, with a line for each region."""
        return [
            f"{region.title or f'In front of seat {region.seat}'}: [{'] ['.join(spelled(region))}]"
            for region in self.regions(game, self.words(game))
        ]

    @abstractmethod
    def means(self, game: G, seat: int) -> dict[str, int]:
        """By its noun, whatever a move's price can lower: coins, goods, time, and so on."""

    def cheapest(self, game: G, moves: Sequence[int]) -> int | None:
        """The cheapest legal move, if the pending decision is only how to pay for the last one."""
        return None

    def pay(self, game: G, move: int, luck: Luck) -> None:
        """Carry out only the paying part of a move, so that no gain hides a part of its price."""

    def offer(self, game: G, move: int) -> str | None:
        """For a table of openings: what the dice must show for a first move, if they show it."""
        return ""

    @abstractmethod
    def fields(self) -> Table:
        """The fields of a position, without those that `complete` works out."""

    @cached_property
    def _fields(self) -> Table:
        return self.fields()

    def words(self, game: G) -> dict[str, Any]:
        """The position's fields, as TOML holds them."""
        return self._fields.write([game.raw], 0)

    def read(self, game: G, words: Mapping[str, Any]) -> None:
        """Overwrite a position with these fields. One that the rules cannot hold is refused."""
        self._fields.read([game.raw], 0, words)
        self.complete(game)
        self.check(game)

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
