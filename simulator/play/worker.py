"""One thread's memory for playing a plan's games."""

import threading
from collections.abc import Callable
from typing import Annotated, Any

import numpy as np
import pyarrow as pa

from simulator.declaration.board_game import BoardGame
from simulator.declaration.columns import Columns, flags
from simulator.engine.interface import MAX_SEATS, Position, Row
from simulator.engine.kernels import bound
from simulator.engine.records import Array, blank, specialised, zeros
from simulator.play.loop import STATUSES, Batch, Lineup, play_games
from simulator.play.plan import Plan
from simulator.players.choose import CHOOSERS
from simulator.players.packing import pack_bots, searches_for

MOVES = "moves"  # the column that holds a script's moves


class Worker:
    """Plays any of a plan's games, in any order. Not to be shared between threads."""

    def __init__(self, plan: Plan) -> None:
        game = plan.game
        self.plan = plan
        self.edition = game.pack(plan.edition.values, plan.players, plan.restrictions)
        self.batch = _batch_for(plan)
        # Spare positions on each side keep other threads' memory out of its cache lines.
        self._position: Array[Position] = Array(zeros(game.position, 3).raw[1:2])
        bots = [
            bot.with_only_network(index) for index in range(plan.network_count) for bot in plan.bots
        ]
        lineups = [
            np.add(plan.lineups, index * len(plan.bots)) for index in range(plan.network_count)
        ]
        self.bots, self.searches = pack_bots(game, bots), searches_for(game, bots)
        self._lineups = zeros(Lineup, plan.network_count * len(plan.lineups))
        self._lineups.raw["bots"][:, : plan.players] = np.concatenate(lineups)
        self.log: Array[int] = Array(np.zeros(game.move_cap, np.int32))

    def play(self, first: int, count: int) -> np.ndarray:
        """The rows of `count` games, as records. After `stop`, only of those that had ended."""
        rows = zeros(self.plan.game.row, count * self.plan.players)
        self.batch.first_game = first
        played = self._loop_for(rows)()
        if self.plan.network_count > 1:
            rows.raw["bot"] %= len(self.plan.bots)
        return rows.raw[: played * self.plan.players]

    def moves_of(self, game_id: int) -> tuple[list[int], np.ndarray]:
        """One game's moves, and its rows."""
        rows = self.play(game_id, 1)
        return self.log.raw[: rows["decisions"].sum()].tolist(), rows

    def stop(self) -> None:
        """Make `play` return promptly, even from a long search. Call it from any thread."""
        self.batch.stop = self.searches.uct.stop = self.searches.mcts.stop = True

    def _loop_for(self, rows: Array[Row]) -> Callable[[], int]:
        """`play_games`, ready to fill these rows."""
        table = self.batch, self._position, self.edition, self._lineups, self.bots, self.searches
        return bound(play_games, (*table, rows, self.log), using=choosers(self.plan))


class WorkerCache:
    """A worker for each thread that asks, kept for as long as the thread plays the same plan."""

    def __init__(self, make: Callable[[Plan], Worker] = Worker) -> None:
        self._make = make
        self._by_thread: dict[int, Worker] = {}
        self._stopped = False

    def worker_for(self, plan: Plan) -> Worker:
        worker = self._by_thread.get(threading.get_ident())
        if worker is None or worker.plan is not plan:
            worker = self._by_thread[threading.get_ident()] = self._make(plan)
            to_arrow(plan, worker.play(0, 0))  # compiles and imports, before any clock starts
        if self._stopped:
            worker.stop()
        return worker

    def stop(self) -> None:
        """Stop all workers, for good."""
        self._stopped = True
        for worker in list(self._by_thread.values()):
            worker.stop()


def choosers(plan: Plan) -> list[Callable[..., int]]:
    return [CHOOSERS[bot.method] for bot in plan.bots if not bot.script]


def stored_columns(game: BoardGame, rows: np.ndarray) -> Columns:
    """The rows' columns as stored.

    A row's set of a factor's levels becomes a yes-or-no column for each.
    """
    sets = {f.name: list(map(f.flags.format, f.levels)) for f in game.factors if f.flags}
    columns: Columns = {}
    for name in rows.dtype.names or ():
        columns |= flags(rows[name], sets[name]) if name in sets else {name: rows[name].copy()}
    return columns


def to_arrow(plan: Plan, rows: np.ndarray) -> pa.Table:
    """Rows as a run stores them, with names in place of the engine's numbers."""
    named = {
        "bot": [bot.spec for bot in plan.bots],
        "status": STATUSES,
        **plan.edition.named_columns,
    }
    columns = {
        name: pa.array(each, pa.string() if name == MOVES else None)
        for name, each in stored_columns(plan.game, rows).items()
    }
    for name, levels in named.items():
        columns[name] = pa.DictionaryArray.from_arrays(columns[name], pa.array(levels))
    return pa.table(columns)


def _batch_for(plan: Plan) -> Batch:
    game = plan.game
    rows: Any = Annotated[Array[game.row], MAX_SEATS]  # type: ignore[name-defined]
    kind = specialised(Batch, rows=rows, blank_row=game.row, blank_position=game.position)
    batch = blank(kind)
    batch.seed, batch.players, batch.move_cap = plan.seed, plan.players, game.move_cap
    batch.networks = plan.network_count
    batch.shifts, batch.rotations = (plan.players, game.rotations) if plan.rotated else (1, 1)
    return batch
