"""Cuts plans into pieces of about a second, and hands the results back in order of id."""

import math
import time
from collections import deque
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

from simulator.play.plan import Plan
from simulator.runs.chunks import ENOUGH_GAMES

T = TypeVar("T")
PIECE_SECONDS, MIN_PIECE_SECONDS = 1.0, 0.05
# To bound memory: the most games in one thread's piece, and in all pieces together.
MAX_PIECE_GAMES, MAX_GAMES_IN_HAND = 32_768, 131_072
FIRST_TURN_SECONDS = 0.25
HEARTBEAT_SECONDS = 0.1
WIND_DOWN_SECONDS = 0.3


class WorkPiece(NamedTuple, Generic[T]):
    ids: range  # fewer than were asked for, if the pool was stopped
    seconds: float
    content: T
    failure: Exception | None = None  # the error of a user's player that cut the piece short


class Promise(Protocol):
    def result(self, timeout: float) -> Any: ...


class Pool(Protocol):
    """Somewhere to play: this machine's threads, or a cluster."""

    @property
    def threads(self) -> int: ...

    def submit(self, plan: Plan, ids: range) -> Promise:
        """Promise a `WorkPiece`."""

    def stop(self) -> None:
        """Cut short or drop all that was submitted, for good."""


class Task:
    """The games of one plan that have yet to be handed out."""

    def __init__(self, plan: Plan, unplayed: Iterable[range]) -> None:
        self.plan, self.waiting = plan, deque(ids for ids in unplayed if ids)
        self.end_turn()

    def end_turn(self) -> None:
        """Update `share_done`.

        The schedule hands out its next piece from the task whose share is lowest.
        """
        self.share_done = self.waiting[0].start / self.plan.games if self.waiting else 1.0

    def take(self, count: int) -> range:
        ids = self.waiting.popleft()
        if ids[count:]:
            self.waiting.appendleft(ids[count:])
        return ids[:count]

    def end_with_block(self) -> None:
        """Drop all but the rest of the block that is under way, or else the very first block."""
        if self.waiting:
            ids, size = self.waiting[0], self.plan.block_size
            rest = ids[: -ids.start % size if ids.start else size]
            self.waiting = deque([rest] if rest else [])


@dataclass
class Pace:
    games: int = 0
    seconds: float = 1e-9  # the time that one thread took


def pace_key(plan: Plan) -> Hashable:
    """A key that is equal for plans that take about as long for a game."""
    return plan.game.name, plan.lineups, tuple((bot.method, bot.iterations) for bot in plan.bots)


class Schedule:
    """Advances its tasks in proportion, so that they can be compared whenever it is stopped.

    With `seconds`, it ends after that long, on a whole block of each.
    """

    def __init__(self, pool: Pool, tasks: Sequence[Task], seconds: float = math.inf) -> None:
        self._pool, self._tasks, self._seconds = pool, tasks, seconds
        self._paces = {pace_key(task.plan): Pace() for task in tasks}
        self._pending = deque[tuple[Task, range, Promise]]()
        self._began: float | None = None

    @property
    def elapsed(self) -> float:
        """Seconds of play. Compiling and waiting for a first worker do not count."""
        return 0.0 if self._began is None else time.monotonic() - self._began

    def pieces(
        self, halted: Callable[[], bool] = lambda: False
    ) -> Iterator[tuple[Task, WorkPiece[Any]] | None]:
        """Each task's pieces in order, with a None as a heartbeat while none is ready."""
        while not halted():
            self._hand_out()
            if not self._pending:
                return
            task, _, promise = self._pending[0]
            try:
                piece = promise.result(HEARTBEAT_SECONDS)
            except TimeoutError:
                yield None
                continue
            self._pending.popleft()
            self._began = self._began or time.monotonic() - piece.seconds
            pace = self._paces[pace_key(task.plan)]
            pace.games, pace.seconds = pace.games + len(piece.ids), pace.seconds + piece.seconds
            if piece.ids or not piece.failure:
                yield task, piece
            if piece.failure:
                raise piece.failure
        yield from self._wind_down()

    def _hand_out(self) -> None:
        if self.elapsed >= self._seconds:
            for task in self._tasks:
                task.end_with_block()
        while len(self._pending) < 2 * self._pool.threads:
            if not (waiting := [task for task in self._tasks if task.waiting]):
                return
            task = min(waiting, key=lambda task: task.share_done)
            size = self._piece_size(task, waiting)
            # A pace is trusted for only 8 times the games that it was measured on.
            trusted = max(1, 8 * self._paces[pace_key(task.plan)].games)
            ids = task.take(min(size, trusted))
            # A piece that only measures the pace does not use up the task's turn.
            if size < trusted:
                task.end_turn()
            self._pending.append((task, ids, self._pool.submit(task.plan, ids)))

    def _piece_size(self, task: Task, waiting: list[Task]) -> int:
        pace, threads = self._paces[pace_key(task.plan)], self._pool.threads
        rate = pace.games / pace.seconds
        # Pieces shrink towards the end, so that all threads and all tasks get there together.
        games_left = sum(len(ids) for each in waiting for ids in each.waiting)
        time_left = (self._seconds - self.elapsed) / max(2, 2 * len(waiting) / threads)
        # Pieces start small too, so that even an early stop finds every task under way.
        turn = max(FIRST_TURN_SECONDS, self.elapsed / 2 * threads / len(waiting))
        seconds = min(PIECE_SECONDS, turn, time_left, games_left / threads / (rate or 1))
        size = rate * max(seconds, MIN_PIECE_SECONDS)
        most = min(MAX_PIECE_GAMES, max(MAX_GAMES_IN_HAND // threads, ENOUGH_GAMES))
        return max(1, min(math.ceil(size), most))

    def _wind_down(self) -> Iterator[tuple[Task, WorkPiece[Any]]]:
        """Keep the games that have ended, as far as they follow on without a gap."""
        self._pool.stop()
        deadline, cut = time.monotonic() + WIND_DOWN_SECONDS, set[Task]()
        for task, ids, promise in self._pending:
            if task in cut:
                continue
            try:
                piece = promise.result(max(0.001, deadline - time.monotonic()))
            except Exception:  # dropped, or still compiling
                return
            if piece.ids != ids:
                cut.add(task)
            if piece.ids:
                yield task, piece
