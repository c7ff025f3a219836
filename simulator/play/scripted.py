"""Games in which a Python function plays. Its moves are recorded, so they replay without it."""

from collections.abc import Callable, Iterator

import numpy as np

from simulator.engine.records import zeros
from simulator.errors import InputError
from simulator.play.asking import Asker, hashed
from simulator.play.plan import Plan
from simulator.play.worker import MOVES, Worker
from simulator.players.script_calls import MoveRequest, PlayerFailure

Recorded = Callable[[int], list[str]]  # a game's column of moves, by its id


class CutShort(BaseException):
    """Raised by a signal's handler, to get out of a user's function. The game is dropped."""


class ScriptError(InputError):
    """A user's player failed. `rows` are of the games that had ended before."""

    rows: np.ndarray


class ScriptedWorker(Worker):
    def __init__(self, plan: Plan, recorded: Recorded | None = None) -> None:
        super().__init__(plan)
        self._recorded, self._asker = recorded, Asker(plan)
        self._play_on = self._loop_for(zeros(plan.game.row, plan.players))
        self._bot_indexes = self.batch.rows.raw["bot"]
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
        batch, position = self.batch, self._position[0]
        stored = [iter(each.split()) for each in self._recorded(game_id)] if self._recorded else []
        chosen: list[list[int]] = [[] for _ in range(self.plan.players)]
        batch.first_game, batch.is_waiting = game_id, False
        self._play_on()
        tested = int(batch.rows.raw["tested"][: self.plan.players].argmax())
        while batch.is_waiting and not batch.stop:
            seat, played = position.seat, batch.awaited
            if stored:
                legal = batch.moves.items.raw[: batch.moves.count].tolist()
                move = _next_stored(stored[seat], legal, game_id)
            else:
                # The script's state has luck of its own, so that stepping it tells nothing of the
                # dice to come.
                luck = hashed(b"", self.plan.seed, game_id, played)
                move = self._ask(seat, game_id, (position.raw.tobytes(), luck, tested))
            chosen[seat].append(move)
            self.log.raw[played] = move
            self._play_on()
        return chosen

    def _ask(self, seat: int, game_id: int, question: MoveRequest) -> int:
        bot = self.plan.bots[self._bot_indexes[seat] % len(self.plan.bots)]
        try:
            return self._asker.ask(bot, seat, question)
        except PlayerFailure as failure:
            raise ScriptError(
                f"The player {bot.spec} failed in game {game_id}. Earlier games are kept.\n\n"
                f"{self._asker.table.at(*question)}\n\n{failure}"
            ) from failure.__cause__


def worker_for(plan: Plan, recorded: Recorded | None = None) -> Worker:
    return ScriptedWorker(plan, recorded) if plan.has_scripts else Worker(plan)


def _next_stored(moves: Iterator[str], legal: list[int], game_id: int) -> int:
    if (move := next(moves, "")) not in map(str, legal):
        raise InputError(f"The moves that were recorded do not fit game {game_id}.")
    return int(move)
