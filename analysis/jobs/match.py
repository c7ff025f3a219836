"""A game between people and bots, with no input or output of its own. It keeps its file saved."""

import os
from collections.abc import Callable, Sequence
from itertools import groupby
from pathlib import Path
from typing import NamedTuple, Self

import pandas as pd

from analysis import defaults
from analysis.jobs.advice import evaluator_for
from analysis.jobs.file_names import check_toml_name
from analysis.report.advice_text import explained
from analysis.studies.advice.ranking import ranked_turns
from analysis.studies.experiments.layout import derived_seed
from simulator.advice.evaluator import RolloutEvaluator
from simulator.editions.edition import Edition
from simulator.errors import InputError
from simulator.files.saving import check_new_file
from simulator.players.bots import Bot, parse_bot
from simulator.players.scripts import FileFunction
from simulator.runs.runner import Progress
from simulator.runs.settings import Settings
from simulator.state.chance import Ask
from simulator.state.game import HUMAN, Game, Outcomes
from simulator.state.game_file import Complete, GameFile
from simulator.state.state import State
from simulator.training.practice import Practice


class Players:
    """The bots at the table, by their specs. `progress` makes what reports on their practice."""

    def __init__(self, practice: int, progress: Callable[[], Progress] = Progress) -> None:
        self.practice, self.progress = practice, progress
        self._bots: dict[str, Bot] = {}

    def seat(self, edition: Edition, seats: Sequence[str], is_named: bool = False) -> None:
        """Load the seats' bots.

        Python code is run only if the user named it, never for the file alone.
        """
        for spec in dict.fromkeys(seats):
            if spec != HUMAN and not (spec in self._bots and self._bots[spec].script):
                bot = parse_bot(edition.game, spec)
                bot = bot.loaded() if is_named else bot
                bot.check_named()
                self._bots[spec] = bot

    def evaluator(self, state: State, spec: str) -> RolloutEvaluator:
        about = state.edition, state.players, Settings(), self.progress()
        (bot,) = Practice(self.practice).bots([self._bots[spec]], *about)
        return RolloutEvaluator(state, bot)

    def close(self) -> None:
        for bot in self._bots.values():
            if bot.script and isinstance(bot.script.function, FileFunction):
                bot.script.function.process.close()


class SeatMoves(NamedTuple):
    """One seat's moves in a row."""

    seat: int
    moves: list[str]


class Match:
    """Call `take_in_edits` before each change, since people may edit the file at any time."""

    def __init__(self, game: Game, file: GameFile, players: Players) -> None:
        self.game, self.file, self.players = game, file, players
        self._bots: dict[str, RolloutEvaluator] = {}  # made late, since it may practise
        self._adviser: RolloutEvaluator | None = None
        self._joined: set[int] = set()  # the moves that `undo` takes back with the one before

    @classmethod
    def resumed(
        cls, path: Path, players: Players, seats: list[str] | None, complete: Complete
    ) -> Self:
        """A saved game, with other `seats` if the user named them."""
        game = (file := GameFile(path)).read(complete)
        if seats and len(seats) != len(game.seats):
            raise InputError(f"The game {path} has {len(game.seats)} seats.")
        game.seats = seats or game.seats
        players.seat(game.state.edition, game.seats, is_named=bool(seats))
        return cls(game, file, players)

    @property
    def state(self) -> State:
        return self.game.state

    @property
    def is_over(self) -> bool:
        return self.state.is_over or len(self.game.entries) >= self.state.edition.game.move_cap

    @property
    def is_persons_decision(self) -> bool:
        return not self.is_over and self._decider(self.state) == HUMAN

    @property
    def is_bots_decision(self) -> bool:
        return not self.is_over and self._decider(self.state) not in (HUMAN, None)

    def seat(self, seats: list[str]) -> None:
        """Go on with other players, and save."""
        self.players.seat(self.state.edition, seats)
        self.game.seats = seats
        self.save()

    def automatic_move(self) -> str | None:
        """A bot's move, or one with no alternative. None if a person must decide, or it is over."""
        state, game = self.state, self.game
        if self.is_over or (who := self._decider(state)) == HUMAN:
            return None
        if who is None:
            return state.legal_moves()[0]
        if who not in self._bots:
            self._bots[who] = self.players.evaluator(state, who)
        return self._bots[who].move(state, derived_seed(game.seed, len(game.entries)))

    def outcomes_of(self, move: str, ask: Ask) -> Outcomes:
        """Ask for the rolls and draws that a move needs at a real table. It changes nothing."""
        trial = self.game.copy()
        trial.play(move, ask)
        return trial.entries[-1].outcomes

    def play(self, move: str, outcomes: Outcomes | None = None, is_joined: bool = False) -> None:
        """Play a legal move, and save. A joined move was chosen together with the one before."""
        self.game.play(move, listed=outcomes)
        if is_joined:
            self._joined.add(len(self.game.entries) - 1)
        self.save()

    def played_since(self, moves: int) -> list[SeatMoves]:
        """What followed the game's first so many moves."""
        game = self.game
        by_seat = groupby(range(moves, len(game.entries)), lambda n: game.states[n].seat)
        return [SeatMoves(seat, [game.entries[n].move for n in own]) for seat, own in by_seat]

    def last_input(self) -> int | None:
        """The index of the last move that a person chose, or gave a roll or a draw for."""
        game = self.game
        for number in reversed(range(len(game.entries))):
            state, entry = game.states[number], game.entries[number]
            if number not in self._joined and (
                self._decider(state) == HUMAN or (entry.outcomes and _is_open(state, entry.move))
            ):
                return number
        return None

    def undo(self) -> str | None:
        """Take back the move of `last_input` with all that followed, save, and return it."""
        if (number := self.last_input()) is None:
            return None
        move = self.game.entries[number].move
        self.game.take_back_to(number)
        self._joined = {each for each in self._joined if each < number}
        self.save()
        return move

    def hint(self) -> pd.DataFrame:
        """The best whole turns, as `analyse` ranks them. Semicolons join a turn's moves."""
        if not self._adviser:
            progress = self.players.progress()
            self._adviser = evaluator_for(self.state, self.players.practice, progress=progress)
        return explained(ranked_turns(self._adviser, self.state, None, 0, defaults.ANALYSE_SECONDS))

    def save(self, copy: Path | None = None) -> None:
        """Bring the file up to date, or write a copy, which never replaces another file."""
        if copy and os.path.realpath(copy) != os.path.realpath(self.file.path):
            check_toml_name(copy)
            check_new_file(copy, overwrite=False)
            self.file.save(self.game, copy)
        elif not self.file.holds(self.game):
            self.file.save(self.game)

    def take_in_edits(self, complete: Complete | None = None) -> bool:
        """Go on from the file if it has been edited. A mistake in it raises `InputError`.

        Return whether the position is now another, so that a move chosen for the old one is void.
        """
        if not self.file.is_edited:
            return False
        file = GameFile(self.file.path)
        game = file.read(complete)
        self.players.seat(game.state.edition, game.seats)
        old, self.game, self.file = self.game, game, file
        if (game.seats, game.state.edition) != (old.seats, old.state.edition):
            self._bots, self._adviser = {}, None
        if is_another := _fingerprint(game) != _fingerprint(old):
            self._joined = set()
        return is_another

    def _decider(self, state: State) -> str | None:
        """Who chooses the next move, or None if it has no alternative."""
        return self.game.seats[state.seat - 1] if len(state.legal_moves()) > 1 else None


def _is_open(state: State, move: str) -> bool:
    """Whether a move's rolls and draws can fall in several ways, as a pile's last card cannot."""
    counts: list[int] = []
    state.copy().apply(move, chance=lambda _, possible: counts.append(len(possible)))
    return max(counts, default=0) > 1


def _fingerprint(game: Game) -> object:
    """The parts of a game that must be unchanged for a move already chosen to stay valid."""
    return len(game.entries), game.seats, game.is_at_table, game.state.to_text()
