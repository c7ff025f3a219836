"""Plays on this machine's threads."""

import os
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any

import numpy as np

from simulator.batch.chunks import encode
from simulator.batch.plan import Plan
from simulator.batch.schedule import Piece, Schedule, Task
from simulator.batch.worker import Worker, to_arrow

Finish = Callable[[Plan, np.ndarray], Any]


def usable_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def to_parquet(plan: Plan, rows: np.ndarray) -> bytes:
    return encode(to_arrow(plan, rows))


class Workers:
    """A worker for each thread that calls, kept for as long as the thread plays the same plan."""

    def __init__(self, finish: Finish = to_parquet) -> None:
        self._finish, self._stopped = finish, False
        self._by_thread: dict[int, Worker] = {}

    def play(self, plan: Plan, ids: range) -> Piece[Any]:
        worker = self._by_thread.get(threading.get_ident())
        if worker is None or worker.plan is not plan:
            worker = self._by_thread[threading.get_ident()] = Worker(plan)
            to_arrow(plan, worker.play(0, 0))  # compiles and imports, off the clock
        if self._stopped:
            worker.stop()
        began = time.perf_counter()
        rows = worker.play(ids.start, len(ids))
        content = self._finish(plan, rows) if len(rows) else None
        return Piece(ids[: len(rows) // plan.players], time.perf_counter() - began, content)

    def stop(self) -> None:
        self._stopped = True
        for worker in list(self._by_thread.values()):
            worker.stop()


class Threads:
    """A `Pool`. Even compiling happens on its threads, so that the caller always hears Ctrl-C."""

    def __init__(self, count: int | None = None, finish: Finish = to_parquet) -> None:
        self.threads = count or usable_cores()
        self._workers, self._executor = Workers(finish), ThreadPoolExecutor(self.threads)

    def submit(self, plan: Plan, ids: range) -> Future[Piece[Any]]:
        return self._executor.submit(self._workers.play, plan, ids)

    def stop(self) -> None:
        self._workers.stop()
        self._executor.shutdown(wait=False, cancel_futures=True)


def play_rows(plan: Plan, workers: int | None = None) -> np.ndarray:
    """All of a small plan's rows, in memory."""
    pool = Threads(workers, lambda plan, rows: rows)
    try:
        schedule = Schedule(pool, [Task(plan, [range(plan.games)])])
        return np.concatenate([piece.content for _, piece in filter(None, schedule.pieces())])
    finally:
        pool.stop()
