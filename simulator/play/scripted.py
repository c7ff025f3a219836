"""Games in which a Python function plays. Its moves are recorded, so they replay without it."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from simulator.engine.interface import Position, apply, legal_moves, note_move
from simulator.engine.kernels import kernel
from simulator.engine.records import Array
from simulator.errors import InputError
from simulator.play.asking import Asker, hashed
from simulator.play.loop import Batch, Lineup, note_result, seat_players
from simulator.play.plan import Plan
from simulator.play.worker import MOVES, Worker, choosers
from simulator.players.choose import Searches, choose_move
from simulator.players.packed import Method, PackedBot
from simulator.players.script_calls import MoveRequest, PlayerFailure

ENDED = -1
Recorded = Callable[[int], list[str]]  # a game's column of moves, by its id


class CutShort(BaseException):
    """Raised by a signal's handler, to get out of a user's function. The game is dropped."""


class ScriptError(InputError):
    """A user's player failed. `rows` are of the games that had ended before."""

    rows: np.ndarray


def advance(
    batch: Batch,
    games: Array[Position],
    edition: Any,
    lineups: Array[Lineup],
    bots: Array[PackedBot],
    searches: Searches,
    log: Array[int],
    played: int,
    move: int,
) -> int:
    """Play a script's move, or start a game. Go on until a script must choose in `batch.moves`.

    Return the number of moves played by then, or `ENDED`.
    """
    game = games[0]
    if move == ENDED:
        games[0] = batch.blank_position
        seat_players(batch, game, edition, lineups, batch.first_game)
    for count in range(played, batch.move_cap):
        if game.over or batch.stop:
            break
        row, stream = batch.rows[game.seat], batch.streams[game.seat]
        if move == ENDED:
            legal_moves(game, edition, batch.moves)
            if bots[row.bot].method == Method.SCRIPT and batch.moves.count > 1:
                return count
            move = choose_move(game, edition, batch.moves, bots[row.bot], stream, searches)
        log[count] = move
        row.decisions += 1
        note_move(game, edition, move, batch.rows)
        apply(game, edition, move, batch.luck)
        move = ENDED
    note_result(batch, game, edition)
    return ENDED


class ScriptedWorker(Worker):
    def __init__(self, plan: Plan, recorded: Recorded | None = None) -> None:
        super().__init__(plan)
        self._recorded, self._advance = recorded, kernel(advance, using=choosers(plan))
        self._asker, self._bot_indexes = Asker(plan), self.batch.rows.raw["bot"]
        fields = self.batch.rows.raw.dtype
        self._dtype = np.dtype([*((n, fields[n]) for n in fields.names or ()), (MOVES, object)])

    def play(self, first: int, count: int) -> np.ndarray:
        players = self.plan.players
        rows = np.zeros(count * players, self._dtype)
        for index in range(count):
            try:
                with self._asker.game(self.plan.seed, first + index):
                    chosen = self._play_one(first + index)
            except CutShort:
                self.stop()
            except ScriptError as error:
                if not self.batch.stop:  # stopping ends a player's process, which is no failure
                    error.rows = rows[: index * players]
                    raise
            if self.batch.stop:
                return rows[: index * players]
            for seat, row in enumerate(self.batch.rows.raw[:players].tolist()):
                rows[index * players + seat] = (*row, " ".join(map(str, chosen[seat])))
            rows["bot"][index * players : (index + 1) * players] %= len(self.plan.bots)
        return rows

    def _play_one(self, game_id: int) -> list[list[int]]:
        """The moves that each seat's script chose."""
        batch = self.batch
        memory = self._position, self.edition, self._lineups, self.bots, self.searches, self.log
        stored = [iter(each.split()) for each in self._recorded(game_id)] if self._recorded else []
        chosen: list[list[int]] = [[] for _ in range(self.plan.players)]
        batch.first_game, position, moves = game_id, self._position[0], batch.moves
        played = self._advance(batch, *memory, 0, ENDED)
        tested = int(batch.rows.raw["tested"][: self.plan.players].argmax())
        while played != ENDED:
            seat, legal = position.seat, moves.items.raw[: moves.count].tolist()
            if stored:
                move = _next_stored(stored[seat], legal, game_id)
            else:
                # The script's state has luck of its own, so that stepping it tells nothing of the
                # dice to come.
                luck = hashed(b"", self.plan.seed, game_id, played)
                move = self._ask(seat, game_id, (position.raw.tobytes(), luck, tested, legal))
            chosen[seat].append(move)
            played = self._advance(batch, *memory, played, move)
        return chosen

    def _ask(self, seat: int, game_id: int, question: MoveRequest) -> int:
        bot = self.plan.bots[self._bot_indexes[seat] % len(self.plan.bots)]
        try:
            return self._asker.ask(bot, seat, question)
        except PlayerFailure as failure:
            raise ScriptError(
                f"The player {bot.spec} failed in game {game_id}. Earlier games are kept.\n\n"
                f"{self._asker.view(question)}\n\n{failure}"
            ) from failure.__cause__


def worker_for(plan: Plan, recorded: Recorded | None = None) -> Worker:
    return ScriptedWorker(plan, recorded) if plan.has_scripts else Worker(plan)


def _next_stored(moves: Iterator[str], legal: list[int], game_id: int) -> int:
    if (move := next(moves, "")) not in map(str, legal):
        raise InputError(f"The moves that were recorded do not fit game {game_id}.")
    return int(move)
