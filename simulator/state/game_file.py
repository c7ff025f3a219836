"""A game between people and bots, as a file that they can read and edit."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, NamedTuple, Self

from pydantic import BaseModel, ConfigDict, ValidationError

from simulator.editions.edition import Edition, built_in_edition
from simulator.errors import InputError
from simulator.files.reading import read_toml, take_format
from simulator.files.saving import write_whole
from simulator.games import find_game
from simulator.state.chance import Supplied
from simulator.state.state import State
from simulator.state.text import EDITION_NOTE, entries
from simulator.text.fields import Label
from simulator.text.inline import inline

GAME_FORMAT, HUMAN = 1, "human"
Outcomes = dict[str, list[Label]]  # of a real table's rolls and draws, by name


class Entry(NamedTuple):
    move: str
    outcomes: Outcomes
    note: str = ""


class _Content(BaseModel):
    model_config = ConfigDict(extra="forbid")

    game: str
    seats: list[str]
    seed: int = 0
    table: bool = False
    start: dict[str, Any] = {}
    moves: list[str | dict[str, Any]] = []
    edition: dict[str, Any] | None = None


@dataclass
class Game:
    seats: list[str]  # each is `HUMAN`, or a bot's spec
    seed: int
    is_at_table: bool  # whether people type in the rolls and draws
    start: Outcomes
    states: list[State]  # before each move, and then the last
    entries: list[Entry] = field(default_factory=list)

    @classmethod
    def new(
        cls, edition: Edition, seats: Sequence[str], seed: int, chance: Supplied | None = None
    ) -> Self:
        start: Outcomes = {}
        state = State.new(edition.game, len(seats), seed, edition, chance=_noting(chance, start))
        return cls(list(seats), seed, chance is not None, start, [state])

    @classmethod
    def read(cls, path: Path) -> Self:
        words = read_toml(path, "game")
        take_format(words, GAME_FORMAT, f"The game {path}")
        where = "its heading"
        try:
            content = _Content.model_validate(words)
            game, values = find_game(content.game), content.edition
            edition = built_in_edition(game) if values is None else Edition.from_json(game, values)
            found = cls.new(edition, content.seats, content.seed, content.start)
            found.is_at_table = content.table
            for number, entry in enumerate(content.moves, start=1):
                where, told = f"move {number}", {"move": entry} if isinstance(entry, str) else entry
                found.play(
                    told.pop("move", ""), note=str(told.pop("note", "")), chance=told or None
                )
        except ValidationError as error:
            cause = error.errors()[0]
            raise InputError(f"The game {path}: {cause['loc'][0]}: {cause['msg']}.") from None
        except InputError as error:
            raise InputError(f"The game {path} has a mistake in {where}. {error}") from None
        return found

    @property
    def state(self) -> State:
        return self.states[-1]

    def play(self, move: str, chance: Supplied | None = None, note: str = "") -> None:
        """An error changes nothing."""
        state, outcomes = self.state.copy(), Outcomes()
        move = state.text_of(state.code_of(move))
        state.apply(move, chance=_noting(chance, outcomes))
        self.states.append(state)
        self.entries.append(Entry(move, outcomes, note))

    def copy(self) -> Self:
        return replace(self, states=list(self.states), entries=list(self.entries))

    def take_back_to(self, moves: int) -> None:
        del self.states[moves + 1 :], self.entries[moves:]

    def save(self, path: Path) -> None:
        head = {"format": GAME_FORMAT, "game": self.state.edition.game.name, "seats": self.seats}
        head |= {"seed": self.seed, "table": self.is_at_table}
        lines = entries(head | ({"start": self.start} if self.start else {}))
        lines += ["", "moves = ["]
        for state, (move, outcomes, note) in zip(self.states, self.entries, strict=False):
            more = outcomes | ({"note": note} if note else {})
            told = inline({"move": move, **more} if more else move)
            lines.append(f"  {told},  # round {state.position.round}, seat {state.seat}")
        lines += ["]", "", EDITION_NOTE, "[edition]", *entries(self.state.edition.to_json()), ""]
        write_whole(path, "\n".join(lines).encode())


def _noting(chance: Supplied | None, outcomes: Outcomes) -> Supplied | None:
    """The same supply, which also keeps what it gives."""
    if not callable(chance):
        for name, given in (chance or {}).items():
            outcomes[name] = (
                [given]
                if isinstance(given, str) or not isinstance(given, Sequence)
                else list(given)
            )
        return chance or None

    def ask(name: str, possible: list[Label]) -> Label | None:
        if (given := chance(name, possible)) is not None:
            outcomes.setdefault(name, []).append(given)
        return given

    return ask
