"""What a click does. The page keeps nothing, so a reload or a second tab shows the same game."""

import os
import secrets
from collections.abc import Callable, Sequence
from functools import partial
from itertools import count
from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel

from analysis.browser import view
from analysis.jobs import advice
from analysis.jobs.match import Match, Players
from analysis.report.review import review_page
from analysis.requests import ReviewRequest
from simulator.declaration.notation import require
from simulator.editions.edition import Edition
from simulator.editions.loading import load_edition
from simulator.errors import InputError
from simulator.games import find_game
from simulator.play.plan import draw_seed
from simulator.state.chance import Ask
from simulator.state.game import HUMAN, Game
from simulator.state.game_file import GameFile
from simulator.text.fields import Label

STALE = "The game has moved on, so that click was left out. This is the position now."


class Click(BaseModel):
    version: str  # of the view that was clicked on
    action: Literal["start", "play", "answer", "think", "undo", "hint", "ways", "strength"]
    moves: list[str] = []
    answer: Label = ""  # a roll, a draw or a strength
    game: str = ""
    seats: list[str] = []
    is_at_table: bool = False


class Unanswered(Exception):
    """A real table's roll or draw that has still to be clicked."""

    def __init__(self, name: str, possible: list[Label]) -> None:
        self.name, self.possible = name, possible


class BrowserGame:
    """Use it from one thread. Until `start` or `resume` is called, it shows the start page."""

    def __init__(self, path: Path, players: Players, edition: Edition, seed: int | None) -> None:
        self.path, self.players = path, players
        self.match: Match | None = None
        self._editions = {edition.game.name: edition}  # each game's latest card values
        self._name = edition.game.name  # the game that the start page offers
        self._seed = seed  # for the first new game only
        self._version = self._message = ""
        self._review = "", b""  # with the version that it is about
        # At a real table, setting up a game and playing moves wait for its rolls and draws.
        self._opening: Callable[[Ask], Match] | None = None
        self._chosen: list[tuple[str, bool]] = []  # each with whether it joins the move before
        self._answers: list[Label] = []
        self._question: Unanswered | None = None
        self._advance()

    def start(self, edition: Edition, seats: Sequence[str], is_at_table: bool) -> None:
        edition.game.check_players(len(seats))
        self.players.seat(edition, seats, is_named=True)
        seed, self._seed = draw_seed() if self._seed is None else self._seed, None

        def opening(ask: Ask) -> Match:
            game = Game.new(edition, seats, seed, ask if is_at_table else None)
            self._set_aside()
            return Match(game, GameFile(self.path), self.players)

        self._restart(opening)

    def resume(self, seats: list[str] | None) -> None:
        resumed = partial(Match.resumed, self.path, self.players, seats)
        self._restart(lambda ask: resumed(lambda _, step: step(ask)))

    def answer(self, click: Click | None = None) -> dict[str, Any]:
        """Carry out a click, unless it was made on an older view, and return what to show now."""
        more: dict[str, Any] = {}
        try:
            if self.match and not self._opening and self.match.take_in_edits():
                self._message = f"{self.path.name} has been edited. The game goes on from there."
                self._restart()
            if click and click.version == self._version:
                more = self._carry_out(click)
            elif click and click.action != "think":
                self._message = self._message or STALE
        except (InputError, OSError) as error:
            self._message, more = str(error), {"has_failed": True}
        message, self._message = self._message, ""
        return self._view() | more | {"message": message}

    def review(self) -> bytes:
        if self._review[0] != self._version:
            request = ReviewRequest(practice=self.players.practice)
            found = advice.review(self.path, None, request, self.players.progress())
            self._review = self._version, review_page(found)
        return self._review[1]

    def _carry_out(self, click: Click) -> dict[str, Any]:
        match, question = self.match, self._question
        may_move = match and not question and match.is_persons_decision
        if click.action == "start":
            require({*click.seats} <= {HUMAN, *view.STRENGTHS}, "That player is not on offer.")
            edition = self._editions.get(click.game) or load_edition(find_game(click.game))
            self.start(edition, click.seats, click.is_at_table)
        elif click.action == "answer" and question and click.answer in question.possible:
            self._answers.append(click.answer)
            self._advance()
        elif click.action == "undo":
            self._undo()
        elif click.action == "think":
            self._advance(may_think=True)
        elif click.action == "strength" and match and click.answer in view.STRENGTHS:
            match.seat([each if each == HUMAN else str(click.answer) for each in match.game.seats])
        elif click.action == "play" and match and may_move:
            view.checked_turn(match.state, click.moves)
            self._chosen = [(move, number > 0) for number, move in enumerate(click.moves)]
            self._advance()
        elif click.action == "hint" and match and may_move:
            return {"hints": view.hints(match)}
        elif click.action == "ways" and match and may_move:
            return {"ways": view.ways(match.state, click.moves)}
        else:
            raise InputError("That cannot be done now.")
        return {}

    def _undo(self) -> None:
        """Take back the last click: an answer, a move that waits for its answers, or a move."""
        if self._answers:
            self._answers.pop()
            return self._advance()
        if self.match and not self._opening:
            is_unplayed = self._chosen and not self._chosen[0][1] and self.match.is_persons_decision
            if not is_unplayed and (move := self.match.undo()):
                self._message = f"Taken back: {move}."
        self._restart()

    def _restart(self, opening: Callable[[Ask], Match] | None = None) -> None:
        self._opening, self._chosen, self._answers = opening, [], []
        self._advance()

    def _advance(self, may_think: bool = False) -> None:
        """Play on until a person or the computer must decide. With `may_think`, past one turn."""
        self._version, self._question = secrets.token_hex(8), None
        try:
            if self._opening:
                self.match, self._opening, self._answers = self._opening(self._asker()), None, []
                self.match.save()
            if match := self.match:
                self._name = match.state.edition.game.name
                self._editions[self._name] = match.state.edition
                self._play_on(match, match.state.turn() if may_think else None)
        except Unanswered as question:
            self._question = question

    def _play_on(self, match: Match, computers_turn: object) -> None:
        while not match.is_over:
            if not self._chosen:
                must_wait = match.is_bots_decision and match.state.turn() != computers_turn
                if must_wait or not (move := match.automatic_move()):
                    return
                self._chosen = [(move, False)]
            move, is_joined = self._chosen[0]
            outcomes = match.outcomes_of(move, self._asker()) if match.game.is_at_table else None
            later, self._chosen, self._answers = self._chosen[1:], [], []
            match.play(move, outcomes, is_joined)
            self._chosen = later

    def _asker(self) -> Ask:
        """Gives the answers so far. A step that needs another is run again once that is there."""
        left = self._answers[::-1]

        def ask(name: str, possible: list[Label]) -> Label:
            if len(possible) > 1 and not left:
                raise Unanswered(name, possible)
            return left.pop() if len(possible) > 1 else possible[0]

        return ask

    def _set_aside(self) -> None:
        """Keep the file's earlier game under the first free name."""
        if (old := Path(os.path.realpath(self.path))).exists():
            names = (old.with_stem(f"{old.stem}-{number}") for number in count(1))
            old.rename(free := next(name for name in names if not os.path.lexists(name)))
            self._message = f"The last game is kept as {free.name}."

    def _view(self) -> dict[str, Any]:
        match, question = None if self._opening else self.match, self._question
        shown: dict[str, Any] = view.position(match) if match else {}
        if question:
            cause = "Setting up"
            if match:
                cause = f"Seat {match.state.seat}: {self._chosen[0][0]}"
            asked = {"name": question.name, "possible": question.possible, "so_far": self._answers}
            shown |= {"question": asked, "status": cause, "choices": []}
            shown |= {"is_thinking": False, "may_undo": True}
        return shown | {"version": self._version, "game": self._name, "file": self.path.name}
