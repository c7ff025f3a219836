"""People and bots take turns at one terminal."""

import shutil
import textwrap
from collections.abc import Callable, Mapping
from functools import cached_property
from itertools import groupby
from pathlib import Path
from typing import TypeVar

from analysis import defaults
from analysis.cli.output import print_table, say
from analysis.cli.progress import Meter
from analysis.jobs.adapting import suited
from analysis.jobs.advice import oracle_for
from analysis.report.advice_text import board_lines, turns_table
from analysis.studies.advice.ranking import ranked_turns
from analysis.studies.experiments.layout import derived_seed
from simulator.advice.oracle import Oracle
from simulator.errors import InputError
from simulator.files.reading import user_path
from simulator.files.saving import check_new_file
from simulator.players.bots import Bot
from simulator.state.chance import Supplied
from simulator.state.game_file import HUMAN, Game
from simulator.text.fields import Label, OneOf

T = TypeVar("T")
HELP = "Type a move's number or its words; or hint, undo, board, save [FILE] or quit."


class Quit(Exception):
    pass


class Undo(Exception):
    pass


def typed(prompt: str) -> str:
    try:
        line = " ".join(input(prompt).split())
    except EOFError:
        raise Quit from None
    if ending := {"quit": Quit, "exit": Quit, "undo": Undo}.get(line.lower()):
        raise ending
    return line


class Dealer:
    """Asks for a real table's rolls and draws. Several of one kind may be typed at once."""

    def __init__(self) -> None:
        self._waiting: dict[str, list[str]] = {}

    def settled(self, step: Callable[[Supplied], T], may_undo: bool = False) -> T:
        """`step` is tried until all that is typed fits it, so it must change nothing."""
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
                say(f"That was too many {extra[0]}. Type this move's rolls and draws again.")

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
                say(f"'{word:.40}' cannot come up here. Go on from that one.")
                waiting.clear()
        return possible[0]


class Sitting:
    def __init__(self, game: Game, file: Path, bots: Mapping[str, Bot]) -> None:
        self.game, self.file, self._told = game, file, len(game.entries)
        state, self._shown = game.state, object()
        self._bots = {s: Oracle(state, suited(b, state.edition, Meter())) for s, b in bots.items()}

    def run(self) -> None:
        game = self.game
        if not self.file.exists():
            game.save(self.file)
        say(HELP)
        while not game.state.is_over and len(game.entries) < game.state.edition.game.move_cap:
            try:
                self._play(self._chosen())
            except Undo:
                self._undo()
            game.save(self.file)
        self._show()
        say(f"Final score: {', '.join(map(str, game.state.scores()))}.")
        say(f"To learn from it: villagesim review {self.file}")

    def _chosen(self) -> str:
        state, game = self.game.state, self.game
        if len(moves := state.legal_moves()) == 1:
            return moves[0]
        if (who := game.seats[state.seat - 1]) != HUMAN:
            return self._bots[who].move(state, derived_seed(game.seed, len(game.entries)))
        if self._shown != state.turn():
            self._show()
        self._tell()
        self._list(moves)
        while True:
            line = typed(f"Seat {state.seat}> ")
            try:
                if move := self._heard(line, moves):
                    return move
            except (InputError, OSError) as error:
                say(str(error))

    def _heard(self, line: str, moves: list[str]) -> str:
        """A move, or nothing if the line was a command."""
        state, (word, _, rest) = self.game.state, line.partition(" ")
        match word.lower(), rest:
            case "hint", "":
                table = ranked_turns(self._adviser, state, None, 0, defaults.ANALYSE_SECONDS)
                print_table(turns_table(table))
            case "board" | "", "":
                self._show()
                self._list(moves)
            case "save", _:
                file = user_path(rest) if rest else self.file
                check_new_file(file, overwrite=file == self.file)
                self.game.save(file)
                say(f"Saved in {file}.")
            case _:
                numbered = {str(number): move for number, move in enumerate(moves, start=1)}
                try:
                    return state.text_of(state.code_of(numbered.get(line.rstrip("."), line)))
                except InputError:
                    say(f"'{line:.60}' is not one of the {len(moves)} moves. {HELP}")
        return ""

    def _play(self, move: str) -> None:
        game = self.game
        if not game.is_at_table:
            game.play(move)
            return

        def tried(ask: Supplied) -> Game:
            trial = game.copy()
            trial.play(move, ask)
            return trial

        self._tell()
        say(f"Seat {game.state.seat}: {move}")
        game.play(move, Dealer().settled(tried, may_undo=True).entries[-1].outcomes)
        self._told = len(game.entries)

    def _undo(self) -> None:
        """Back to the last thing that somebody typed."""
        game = self.game
        typed_in = [
            number
            for number, (state, entry) in enumerate(zip(game.states, game.entries, strict=False))
            if entry.outcomes
            or (game.seats[state.seat - 1] == HUMAN and len(state.legal_moves()) > 1)
        ]
        if typed_in:
            say(f"Taken back: {game.entries[typed_in[-1]].move}.")
            game.take_back_to(typed_in[-1])
        elif game.is_at_table:
            say("There is no move to take back. To mend the start, quit and edit the file.")
        else:
            say("There is no move to take back.")
        self._told, self._shown = len(game.entries), object()

    def _tell(self) -> None:
        """What has been played since the last prompt."""
        game = self.game
        news = range(self._told, len(game.entries))
        for seat, places in groupby(news, lambda place: game.states[place].seat):
            _paragraph(f"Seat {seat}: {'; '.join(game.entries[place].move for place in places)}.")
        self._told = len(game.entries)

    def _show(self) -> None:
        self._tell()
        self._shown = self.game.state.turn()
        say("\n".join(["", *board_lines(self.game.state, _columns()), ""]))

    @staticmethod
    def _list(moves: list[str]) -> None:
        items = [f"{number:>3}. {move}" for number, move in enumerate(moves, start=1)]
        width = max(map(len, items)) + 1
        rows = -(-len(items) // max(_columns() // width, 1))
        for row in range(rows):
            say("".join(item.ljust(width) for item in items[row::rows]).rstrip())

    @cached_property
    def _adviser(self) -> Oracle:
        return oracle_for(self.game.state, progress=Meter())


def _columns() -> int:
    return min(shutil.get_terminal_size().columns, 120)


def _paragraph(text: str) -> None:
    say(textwrap.fill(text, _columns(), subsequent_indent="    "))
