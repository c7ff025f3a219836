"""What a game implements so that its moves can be told in words."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from simulator.declaration.wording import Move, MoveTable, amount
from simulator.engine.interface import Position

G = TypeVar("G", bound=Position)


class Step(NamedTuple, Generic[G]):
    """One decision, with the positions on either side of it."""

    before: G
    move: int
    after: G


def with_details_merged(
    steps: Iterable[Step[G]], is_detail: Callable[[Step[G]], bool]
) -> list[Step[G]]:
    """The steps worth telling, each extended over the details that follow it, such as paying."""
    merged: list[Step[G]] = []
    for step in steps:
        if is_detail(step):
            merged[-1] = merged[-1]._replace(after=step.after)
        else:
            merged.append(step)
    return merged


class Narrator(ABC, Generic[G]):
    """Runs as plain Python. Seats count from 0 here, and from 1 in what it says."""

    moves: ClassVar[MoveTable]
    minus: ClassVar[str] = "−"

    def __init__(self, values: Mapping[str, Any], edition: Any) -> None:
        self.values = values
        self.edition = edition  # as the engine reads it

    def turn_of(self, game: G) -> Hashable:
        """A key for the turn. Decisions in a row with the same key are told as one turn."""
        return game.turns

    @abstractmethod
    def holdings(self, game: G, seat: int) -> str:
        """What a player has, as a phrase."""

    @abstractmethod
    def round(self, game: G) -> str:
        """What all can see as a round begins."""

    @abstractmethod
    def turn(self, steps: Sequence[Step[G]]) -> list[str]:
        """One turn's decisions as sentences, with the player as their unspoken subject."""

    @abstractmethod
    def wealth(self, game: G, seat: int) -> dict[str, int]:
        """What a player can pay and gain, by its noun in the singular."""

    def told(self, step: Step[G]) -> str:
        move = Move(self.moves, step.move, self.values, self.edition, step.before, step.after)
        return move.format(move.wording.told)

    def gains(self, step: Step[G]) -> dict[str, int]:
        old, new = (self.wealth(game, step.before.seat) for game in (step.before, step.after))
        return {noun: new[noun] - old[noun] for noun in old}

    def effects(self, gains: Mapping[str, int], *others: str) -> str:
        """In brackets: what was paid, what was gained, and then the `others`."""
        nouns = sorted(filter(gains.__getitem__, gains), key=lambda noun: gains[noun] > 0)
        told = [*(self.signed(gains[noun], noun) for noun in nouns), *others]
        return f" ({', '.join(told)})" if told else ""

    def signed(self, count: int, noun: str) -> str:
        return ("+" if count > 0 else self.minus) + amount(abs(count), noun)
