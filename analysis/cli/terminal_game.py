"""People and bots take turns at one terminal."""

import math
import shutil
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from typing import TypeVar

from analysis.cli.menu import Entry, matches, menu_lines
from analysis.cli.output import echo
from analysis.jobs.match import Match
from analysis.report.board import (
    Board,
    board_lines,
    cheapest_way,
    describe,
    heading,
    options,
    pinned_lines,
    wrapped,
)
from simulator.advice.turns import Turn
from simulator.errors import InputError
from simulator.files.commands import command_text
from simulator.files.reading import user_path
from simulator.state.chance import Ask
from simulator.state.game import Game
from simulator.text.fields import Label, OneOf

T = TypeVar("T")
MAX_COLUMNS = 120
SHORT_HELP = "Type a move's number or some of its words, or help, hint, undo or quit."
HELP = """\
12            Play the move or the hint with this number
WORDS         Play the move that has these words, or list the moves that do
MOVE; MOVE    Play several moves of one turn, such as a hint
moves         List every move. A group's name lists that group
hint          Rank the best turns
undo          Take back the last thing that was typed, with the bots' answers
board         Show the whole position. So does an empty line
save [FILE]   Keep a copy. The game itself is saved after every move
quit          Stop
In brackets after a move is its whole price, paid in the cheapest way."""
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


class TerminalGame:
    def __init__(self, match: Match) -> None:
        self.match = match
        self._menu: list[Entry] = []
        self._hints: list[str] = []  # numbered on from the menu
        self._told = len(match.game.entries)  # the moves that need no more telling
        self._shown: object = None  # the turn whose whole position was last shown

    def run(self) -> None:
        _paragraph(SHORT_HELP)
        while True:
            with suppress(Edited):
                self._take_in_edits()
                self.match.save()
                try:
                    if self.match.is_over:
                        return self._finish()
                    automatic = self.match.automatic_move()
                    for number, move in enumerate(
                        [automatic] if automatic else self._ask_for_moves()
                    ):
                        self._play(move, is_joined=number > 0)
                except Undo:
                    self._take_in_edits()
                    self._undo()

    def _finish(self) -> None:
        """Show the end, and go on prompting, since the last move may have been mistyped too."""
        match = self.match
        _show(board := self._board())
        _echo([*self._news(), *heading(board, _columns())])
        echo(f"Final score: {', '.join(map(str, match.state.scores()))}.")
        echo(f"To learn from it: {command_text(['villagesim', 'review', str(match.file.path)])}")
        with suppress(Quit):
            while match.last_input() is not None:
                if not (line := typed(LAST_PROMPT)).lower().startswith("save"):
                    return
                self._take_in_edits()
                self._save(line.partition(" ")[2])

    def _take_in_edits(self) -> None:
        while self.match.file.is_edited:
            try:
                is_another = self.match.take_in_edits(completed)
            except InputError as error:
                echo(str(error))
                typed("Mend the file and press Enter, or quit: ", may_undo=False)
                continue
            echo(f"{self.match.file.path} has been edited. The game goes on from what it says.")
            if is_another:
                echo("Its position is another, so nothing has been played there yet.")
                self._start_afresh()
                raise Edited

    def _ask_for_moves(self) -> tuple[str, ...]:
        """A person's next move, or several of one turn."""
        state, board = self.match.state, self._board()
        self._menu, self._hints = list(enumerate(options(state, board), start=1)), []
        if self._shown != state.turn():
            self._shown = state.turn()
            _show(board)
        self._offer(board)
        while True:
            line = typed(f"Seat {state.seat}> ")
            self._take_in_edits()
            try:
                if moves := self._interpret(line, board):
                    return moves
            except InputError as error:
                _paragraph(str(error))

    def _interpret(self, line: str, board: Board) -> tuple[str, ...]:
        """The moves that a typed line names, or none if it was a command."""
        word, _, rest = line.partition(" ")
        match word.lower(), rest:
            case "help" | "?", _:
                echo(HELP)
            case "hint", "":
                self._hint()
            case "moves", "":
                _list(self._menu)
            case "board" | "", "":
                _show(board)
                self._offer(board)
            case "save", _:
                self._save(rest)
            case _:
                return self._moves_named(line)
        return ()

    def _moves_named(self, line: str) -> tuple[str, ...]:
        moves = [option.move for _, option in self._menu]
        numbered = {str(number): text for number, text in enumerate(moves + self._hints, start=1)}
        if (text := numbered.get(line.rstrip("."), line)) in moves:
            return (text,)
        if ";" in text:
            return self._whole_turn(text)
        found = [] if text.rstrip(".").isdigit() else matches(text, moves)
        if len(found) == 1:
            return (found[0],)
        if way := cheapest_way([option for _, option in self._menu if option.move in found]):
            _paragraph(f"The cheapest way is {way.move}. For another, type undo.")
            return (way.move,)
        groups = matches(text, [option.group for _, option in self._menu])
        meant = [each for each in self._menu if each[1].group in groups or each[1].move in found]
        if not meant:
            raise InputError(f"'{line:.60}' is not one of the {len(moves)} moves. {SHORT_HELP}")
        echo("Which one? Type its number, or more of its words.")
        _list(meant)
        return ()

    def _whole_turn(self, text: str) -> tuple[str, ...]:
        """The moves between semicolons. Unless all of them can be played, none is."""
        turn = Turn.at(self.match.state)
        for part in filter(None, map(str.strip, text.split(";"))):
            # A move with no alternative may be left out.
            while (
                not turn.is_whole
                and len(legal := turn.end.legal_moves()) == 1
                and not matches(part, legal)
            ):
                turn = turn.then(legal[0])
            found = [] if turn.is_whole else matches(part, turn.end.legal_moves())
            if len(found) != 1:
                unknown = "is no move at that point of this turn"
                cause = f"could be {' or '.join(found)}" if found else unknown
                raise InputError(f"Nothing was played, since '{part:.60}' {cause}.")
            turn = turn.then(found[0])
        return turn.moves

    def _hint(self) -> None:
        turns = self.match.hint().to_dict("records")
        self._hints = [turn["turn"] for turn in turns]
        _paragraph("The best turns. Type the number or the words of one.")
        for number, turn in enumerate(turns, start=len(self._menu) + 1):
            chance = "{win_chance:.0%} (95% interval {low:.0%} to {high:.0%})".format_map(turn)
            _paragraph(f"{number}. {turn['turn']}")
            _paragraph(f"      win chance {chance}, lead {turn['lead']:+.1f}: {turn['verdict']}")
        # Only the best turn's reason, so that the list fits on a screen.
        if reason := turns[0]["why"]:
            _paragraph(f"Why {len(self._menu) + 1}? {reason}")

    def _save(self, name: str) -> None:
        try:
            self.match.save(file := user_path(name) if name else self.match.file.path)
            echo(f"Saved in {file}.")
        except (InputError, OSError) as error:
            echo(str(error))

    def _play(self, move: str, is_joined: bool) -> None:
        outcomes = None
        if self.match.game.is_at_table:
            _echo([*self._news(), f"Seat {self.match.state.seat}: {move}"])
            outcomes = Dealer().settled(partial(self.match.outcomes_of, move), may_undo=True)
            self._told += 1
        self._take_in_edits()
        self.match.play(move, outcomes, is_joined)

    def _undo(self) -> None:
        if move := self.match.undo():
            echo(f"Taken back: {move}.")
        elif self.match.game.is_at_table:
            echo("There is no move to take back. To mend the start, edit the file.")
        else:
            echo("There is no move to take back.")
        self._start_afresh()

    def _start_afresh(self) -> None:
        """Tell no earlier move, and show the whole position at the next prompt."""
        self._told, self._shown = len(self.match.game.entries), None

    def _board(self) -> Board:
        return describe(self.match.state, self.match.game.seats)

    def _news(self) -> list[str]:
        """What has been played since it was last told."""
        played, self._told = self.match.played_since(self._told), len(self.match.game.entries)
        texts = (f"Seat {seat}: {'; '.join(moves)}." for seat, moves in played)
        return [line for text in texts for line in wrapped(text, _columns(), "    ")]

    def _offer(self, board: Board) -> None:
        """Print what a decision needs, so that it fits the screen together with the prompt."""
        lines = [*heading(board, _columns()), *pinned_lines(board, _columns())]
        news = self._news()
        rows = shutil.get_terminal_size().lines - len(lines) - 1
        rows -= min(len(news), rows // 4)  # longer news may scroll away
        _echo(["", *news, *lines, *menu_lines(self._menu, _columns(), rows)])


def _show(board: Board) -> None:
    _echo(["", *board_lines(board, _columns())])


def _list(entries: list[Entry]) -> None:
    _echo(menu_lines(entries, _columns(), math.inf))


def _columns() -> int:
    """One less than the terminal has, since some wrap a line that fills their last column."""
    return min(shutil.get_terminal_size().columns, MAX_COLUMNS) - 1


def _paragraph(text: str) -> None:
    _echo(wrapped(text, _columns(), "    "))


def _echo(lines: Iterable[str]) -> None:
    for line in lines:
        echo(line)
