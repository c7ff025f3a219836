"""A game between people and bots: its moves, and the rolls and draws of a real table."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple, Self

from simulator.editions.edition import Edition
from simulator.state.chance import Ask, Listed, ListedOr
from simulator.state.state import State
from simulator.text.fields import Label

HUMAN = "human"
Outcomes = dict[str, list[Label]]  # a real table's rolls and draws, by name


class LoggedMove(NamedTuple):
    move: str
    outcomes: Outcomes
    note: str = ""


@dataclass
class Game:
    """A game's history.

    A roll or draw is taken from `listed`, or else from `ask`, or else from the seed.
    """

    seats: list[str]  # each is `HUMAN`, or a bot's spec
    seed: int
    is_at_table: bool  # whether people type in the rolls and draws
    start: Outcomes
    states: list[State]  # before each move, and then the last
    entries: list[LoggedMove] = field(default_factory=list)

    @classmethod
    def new(
        cls,
        edition: Edition,
        seats: Sequence[str],
        seed: int,
        ask: Ask | None = None,
        listed: Listed | None = None,
    ) -> Self:
        chance, start = _noted(listed, ask)
        state = State.new(edition.game, len(seats), seed, edition, chance=chance)
        return cls(plain_seats(seats), seed, ask is not None, start, [state])

    @property
    def state(self) -> State:
        return self.states[-1]

    def play(
        self, move: str, ask: Ask | None = None, listed: Listed | None = None, note: str = ""
    ) -> None:
        """Play a move. An error changes nothing."""
        state, (chance, outcomes) = self.state.copy(), _noted(listed, ask)
        move = state.text_of(state.code_of(move))
        state.apply(move, chance=chance)
        self.states.append(state)
        self.entries.append(LoggedMove(move, outcomes, note))

    def copy(self) -> Self:
        return replace(self, states=list(self.states), entries=list(self.entries))

    def take_back_to(self, moves: int) -> None:
        del self.states[moves + 1 :], self.entries[moves:]


def plain_seats(seats: Sequence[str]) -> list[str]:
    return [HUMAN if seat.strip().lower() == HUMAN else seat.strip() for seat in seats]


def _noted(listed: Listed | None, ask: Ask | None) -> tuple[ListedOr | None, Outcomes]:
    """A source of outcomes, and the dict in which it records all that it gives."""
    outcomes = {
        name: [given] if isinstance(given, str) or not isinstance(given, Sequence) else list(given)
        for name, given in (listed or {}).items()
    }

    def noting(name: str, possible: list[Label]) -> Label | None:
        if (given := ask(name, possible) if ask else None) is not None:
            outcomes.setdefault(name, []).append(given)
        return given

    return ListedOr(listed or {}, noting) if listed or ask else None, outcomes
