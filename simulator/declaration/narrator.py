"""What a game implements so that its moves can be told in words."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from typing import Any, Generic, NamedTuple, TypeVar

from simulator.engine.interface import Position

G = TypeVar("G", bound=Position)


class Step(NamedTuple, Generic[G]):
    """One decision, with the positions on either side of it."""

    before: G
    move: int
    after: G


def deeds_in(steps: Iterable[Step[G]], is_detail: Callable[[Step[G]], bool]) -> list[Step[G]]:
    """The steps worth telling, each extended over the detail steps that follow it."""
    deeds: list[Step[G]] = []
    for step in steps:
        if is_detail(step):
            deeds[-1] = deeds[-1]._replace(after=step.after)
        else:
            deeds.append(step)
    return deeds


class Narrator(ABC, Generic[G]):
    """Runs as plain Python. Seats count from 0 here, and from 1 in what it says."""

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
