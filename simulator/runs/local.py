"""Plays on this machine's threads."""

import os
import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any

import numpy as np

from simulator.play.plan import Plan
from simulator.play.scripted import ScriptError, worker_for
from simulator.play.worker import WorkerCache, to_arrow
from simulator.runs.chunks import encode
from simulator.runs.schedule import Piece, Schedule, Task

Finish = Callable[[Plan, np.ndarray], Any]


def usable_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def to_parquet(plan: Plan, rows: np.ndarray) -> bytes:
    return encode(to_arrow(plan, rows), plan.stamp)


def play_piece(
    cache: WorkerCache, plan: Plan, ids: range, finish: Finish = to_parquet
) -> Piece[Any]:
    """Play and time some games on the calling thread."""
    worker, began = cache.worker_for(plan), time.perf_counter()
    try:
        rows, failure = worker.play(ids.start, len(ids)), None
    except ScriptError as error:
        rows, failure = error.rows, error
    content = finish(plan, rows) if len(rows) else None
    return Piece(ids[: len(rows) // plan.players], time.perf_counter() - began, content, failure)


class Threads:
    """A `Pool`. Even compiling happens on its threads, so that the caller always hears Ctrl-C."""

    def __init__(self, count: int | None = None, finish: Finish = to_parquet) -> None:
        self.threads = count or usable_cores()
        self._cache, self._finish = WorkerCache(worker_for), finish
        self._executor = ThreadPoolExecutor(self.threads)

    def submit(self, plan: Plan, ids: range) -> Future[Piece[Any]]:
        return self._executor.submit(play_piece, self._cache, plan, ids, self._finish)

    def stop(self) -> None:
        self._cache.stop()
        self._executor.shutdown(wait=False, cancel_futures=True)


def play_rows(plan: Plan, workers: int | None = None) -> np.ndarray:
    """All of a small plan's rows, in memory."""
    pool = Threads(workers, lambda plan, rows: rows)
    try:
        schedule = Schedule(pool, [Task(plan, [range(plan.games)])])
        return np.concatenate([piece.content for _, piece in filter(None, schedule.pieces())])
    finally:
        pool.stop()
