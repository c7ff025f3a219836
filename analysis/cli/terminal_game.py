"""People and bots take turns at one terminal."""

import os
import shutil
import textwrap
from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import groupby
from typing import TypeVar

from analysis import defaults
from analysis.cli.output import echo, print_table
from analysis.cli.progress import Meter
from analysis.jobs.advice import evaluator_for
from analysis.report.advice_text import board_lines, turns_table
from analysis.studies.advice.ranking import ranked_turns
from analysis.studies.experiments.layout import derived_seed
from simulator.advice.evaluator import RolloutEvaluator
from simulator.editions.edition import Edition
from simulator.errors import InputError
from simulator.files.commands import command_text
from simulator.files.reading import user_path
from simulator.files.saving import check_new_file
from simulator.players.bots import Bot, parse_bot
from simulator.players.scripts import FileFunction
from simulator.runs.settings import Settings
from simulator.state.chance import Ask
from simulator.state.game import HUMAN, Game
from simulator.state.game_file import GameFile
from simulator.state.state import State
from simulator.text.fields import Label, OneOf
from simulator.training.practice import Practice

T = TypeVar("T")
HELP = "Type a move's number or its words; or hint, undo, board, save [FILE] or quit."
LAST_PROMPT = "Press Enter to leave, or type undo: "


class Quit(Exception):
    pass


class Undo(Exception):
    pass


class Edited(Exception):
    """The file has been edited to another position, so what was typed for the old one is void."""


def typed(prompt: str, may_undo: bool = True) -> str:
    try:
        line = " ".join(input(prompt).split())
    except EOFError:
        raise Quit from None
    if line.lower() in ("quit", "exit"):
        raise Quit
    if line.lower() == "undo" and may_undo:
        raise Undo
    return line


class Dealer:
    """Asks for a real table's rolls and draws. Several of one kind may be typed at once."""

    def __init__(self) -> None:
        self._waiting: dict[str, list[str]] = {}

    def settled(self, step: Callable[[Ask], T], may_undo: bool = False) -> T:
        """Run `step`, asking for its rolls and draws.

        It is retried until all that was typed fits, so it must have no side effects.
        """
        while True:
            self._waiting = {}
            try:
                result = step(self._ask)
            except Undo:
                if may_undo:
                    raise
            else:
                if not (extra := [name for name, left in self._waiting.items() if left]):
                    return result
                echo(f"That was too many {extra[0]}. Type this move's rolls and draws again.")

    def _ask(self, name: str, possible: list[Label]) -> Label:
        waiting = self._waiting.setdefault(name, [])
        while waiting or len(possible) > 1:
            if not waiting:
                line = typed(f"{name} ({', '.join(map(str, possible))})? ")
                has_spaces = any(" " in str(each) for each in possible)
                words = line.split(",") if has_spaces else line.replace(",", " ").split()
                waiting += filter(None, map(str.strip, words))
                continue
            word = waiting.pop(0)
            try:
                return possible[OneOf(possible).number_of(word)]
            except InputError:
                echo(f"'{word:.40}' cannot come up here. Go on from that one.")
                waiting.clear()
        return possible[0]


def completed(title: str, step: Callable[[Ask], Game]) -> Game:
    """Ask for the rolls and draws that the file of a real table's game leaves out."""
    echo(f"{title} lacks a roll or a draw. What came up at the table?")
    return Dealer().settled(step)


class Players:
    """The bots at the table, by their specs."""

    def __init__(self, practice: int) -> None:
        self.practice = practice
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
        about = state.edition, state.players, Settings(), Meter()
        (bot,) = Practice(self.practice).bots([self._bots[spec]], *about)
        return RolloutEvaluator(state, bot)

    def close(self) -> None:
        for bot in self._bots.values():
            if bot.script and isinstance(bot.script.function, FileFunction):
                bot.script.function.process.close()


class TerminalGame:
    def __init__(self, game: Game, file: GameFile, players: Players) -> None:
        self.game, self.file, self._players = game, file, players
        self._told, self._shown = len(game.entries), object()
        self._bots: dict[str, RolloutEvaluator] = {}  # each from its first move: it may practise
        self._adviser: RolloutEvaluator | None = None

    def run(self) -> None:
        echo(HELP)
        while True:
            with suppress(Edited):
                if not self.file.holds(self.game):
                    self._take_in_edits()
                    self.file.save(self.game)
                try:
                    game = self.game
                    if game.state.is_over or len(game.entries) >= game.state.edition.game.move_cap:
                        return self._finish()
                    self._play(self._chosen())
                except Undo:
                    self._take_in_edits()
                    self._undo()

    def _finish(self) -> None:
        """Show the end, and go on prompting, since the last move may have been mistyped too."""
        self._show()
        echo(f"Final score: {', '.join(map(str, self.game.state.scores()))}.")
        echo(f"To learn from it: {command_text(['villagesim', 'review', str(self.file.path)])}")
        with suppress(Quit):
            while self._typed_in() and (line := typed(LAST_PROMPT)).lower().startswith("save"):
                self._take_in_edits()
                self._parse_line(line, [])

    def _take_in_edits(self) -> None:
        """Go on from the file if it has been edited. Call it before any change to the game."""
        while self.file.is_edited:
            trial = GameFile(self.file.path)
            try:
                game = trial.read(completed)
                self._players.seat(game.state.edition, game.seats)
            except InputError as error:
                echo(str(error))
                typed("Mend the file and press Enter, or quit: ", may_undo=False)
                continue
            echo(f"{self.file.path} has been edited. The game goes on from what it says.")
            old, self.game, self.file = self.game, game, trial
            if (game.seats, game.state.edition) != (old.seats, old.state.edition):
                self._bots, self._adviser = {}, None
            if _standing(game) != _standing(old):
                echo("Its position is another, so nothing has been played there yet.")
                self._told, self._shown = len(game.entries), object()
                raise Edited

    def _chosen(self) -> str:
        state, game = self.game.state, self.game
        if len(moves := state.legal_moves()) == 1:
            return moves[0]
        if (who := game.seats[state.seat - 1]) != HUMAN:
            if who not in self._bots:
                self._bots[who] = self._players.evaluator(state, who)
            return self._bots[who].move(state, derived_seed(game.seed, len(game.entries)))
        if self._shown != state.turn():
            self._show()
        self._tell()
        self._list(moves)
        while True:
            line = typed(f"Seat {state.seat}> ")
            self._take_in_edits()
            if move := self._parse_line(line, moves):
                return move

    def _parse_line(self, line: str, moves: list[str]) -> str:
        """The move that a typed line names, or "" if the line was a command or a mistake."""
        try:
            return self._obeyed(line, moves)
        except (InputError, OSError) as error:
            echo(str(error))
            return ""

    def _obeyed(self, line: str, moves: list[str]) -> str:
        state, (word, _, rest) = self.game.state, line.partition(" ")
        match word.lower(), rest:
            case "hint", "":
                if not self._adviser:
                    self._adviser = evaluator_for(state, self._players.practice, progress=Meter())
                table = ranked_turns(self._adviser, state, None, 0, defaults.ANALYSE_SECONDS)
                print_table(turns_table(table))
            case "board" | "", "":
                self._show()
                self._list(moves)
            case "save", _:
                file = user_path(rest) if rest else self.file.path
                is_copy = os.path.realpath(file) != os.path.realpath(self.file.path)
                check_new_file(file, overwrite=not is_copy)
                self.file.save(self.game, file if is_copy else None)
                echo(f"Saved in {file}.")
            case _:
                numbered = {str(number): move for number, move in enumerate(moves, start=1)}
                try:
                    return state.text_of(state.code_of(numbered.get(line.rstrip("."), line)))
                except InputError:
                    echo(f"'{line:.60}' is not one of the {len(moves)} moves. {HELP}")
        return ""

    def _play(self, move: str) -> None:
        outcomes = None
        if self.game.is_at_table:

            def tried(ask: Ask) -> Game:
                trial = self.game.copy()
                trial.play(move, ask)
                return trial

            self._tell()
            echo(f"Seat {self.game.state.seat}: {move}")
            outcomes = Dealer().settled(tried, may_undo=True).entries[-1].outcomes
            self._told += 1
        self._take_in_edits()
        self.game.play(move, listed=outcomes)

    def _typed_in(self) -> list[int]:
        """The indices of the moves for which a person typed something."""
        game = self.game
        return [
            number
            for number, (state, entry) in enumerate(zip(game.states, game.entries, strict=False))
            if entry.outcomes
            or (game.seats[state.seat - 1] == HUMAN and len(state.legal_moves()) > 1)
        ]

    def _undo(self) -> None:
        """Go back to the last move or outcome that a person typed."""
        game, typed_in = self.game, self._typed_in()
        if typed_in:
            echo(f"Taken back: {game.entries[typed_in[-1]].move}.")
            game.take_back_to(typed_in[-1])
        elif game.is_at_table:
            echo("There is no move to take back. To mend the start, edit the file.")
        else:
            echo("There is no move to take back.")
        self._told, self._shown = len(game.entries), object()

    def _tell(self) -> None:
        """Print what has been played since the last prompt."""
        game = self.game
        news = range(self._told, len(game.entries))
        for seat, places in groupby(news, lambda place: game.states[place].seat):
            _paragraph(f"Seat {seat}: {'; '.join(game.entries[place].move for place in places)}.")
        self._told = len(game.entries)

    def _show(self) -> None:
        self._tell()
        self._shown = self.game.state.turn()
        echo("\n".join(["", *board_lines(self.game.state, _columns()), ""]))

    @staticmethod
    def _list(moves: list[str]) -> None:
        items = [f"{number:>3}. {move}" for number, move in enumerate(moves, start=1)]
        width = max(map(len, items)) + 1
        rows = -(-len(items) // max(_columns() // width, 1))
        for row in range(rows):
            echo("".join(item.ljust(width) for item in items[row::rows]).rstrip())


def _standing(game: Game) -> object:
    """The parts of a game that must be unchanged for a move already chosen to stay valid."""
    return len(game.entries), game.seats, game.is_at_table, game.state.to_text()


def _columns() -> int:
    return min(shutil.get_terminal_size().columns, 120)


def _paragraph(text: str) -> None:
    echo(textwrap.fill(text, _columns(), subsequent_indent="    "))
