"""Plays on this machine's threads."""

import os
import signal
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from functools import partial
from types import FrameType
from typing import Any

import numpy as np

from simulator.play.asking import has_objects, processes_of
from simulator.play.plan import Plan
from simulator.play.scripted import CutShort, ScriptError, worker_for
from simulator.play.worker import WorkerCache, to_arrow
from simulator.players.script_process import ScriptProcess
from simulator.runs.chunks import encode
from simulator.runs.schedule import Promise, Schedule, Task, WorkPiece

Finish = Callable[[Plan, np.ndarray], Any]


def usable_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


class ThreadPool(ThreadPoolExecutor):
    """The one way to run work on threads: by default, one for each core.

    Leaving its `with` block stops it, so that an error or Ctrl-C never waits for queued work.
    `interrupt` should make the work that is under way return soon.
    """

    def __init__(
        self, workers: int | None = None, interrupt: Callable[[], None] = lambda: None
    ) -> None:
        self.threads, self._interrupt = workers or usable_cores(), interrupt
        super().__init__(self.threads)

    def stop(self) -> None:
        """Drop the work that has not begun, and interrupt the rest, without waiting for it."""
        self.shutdown(wait=False, cancel_futures=True)
        self._interrupt()

    def __exit__(self, *error: object) -> None:
        self.stop()


def to_parquet(plan: Plan, rows: np.ndarray) -> bytes:
    return encode(to_arrow(plan, rows), plan.stamp)


def play_piece(
    cache: WorkerCache, plan: Plan, ids: range, finish: Finish = to_parquet
) -> WorkPiece[Any]:
    """Play and time some games on the calling thread."""
    worker, began = cache.worker_for(plan), time.perf_counter()
    try:
        rows, failure = worker.play(ids.start, len(ids)), None
    except ScriptError as error:
        rows, failure = error.rows, error
    content = finish(plan, rows) if len(rows) else None
    return WorkPiece(
        ids[: len(rows) // plan.players], time.perf_counter() - began, content, failure
    )


class Threads:
    """A `Pool` of threads.

    Even compiling happens on them, so that the caller can always take Ctrl-C.
    """

    def __init__(self, count: int | None = None, finish: Finish = to_parquet) -> None:
        self._cache, self._finish = WorkerCache(worker_for), finish
        self._executor, self._processes = ThreadPool(count, self._cache.stop), set[ScriptProcess]()
        self.threads = self._executor.threads

    def submit(self, plan: Plan, ids: range) -> Promise:
        for process in processes_of(plan):
            self._processes.add(process)
            process.open()
        play = partial(play_piece, self._cache, plan, ids, self._finish)
        if not has_objects(plan):
            return self._executor.submit(play)
        compiled = self._executor.submit(self._cache.worker_for, plan)
        return _OnCallingThread(compiled, play, self._cache.stop)

    def stop(self) -> None:
        self._executor.stop()
        for process in self._processes:
            process.close()


class _OnCallingThread:
    """A `Promise` for a player passed from Python, whose objects may be tied to that thread."""

    def __init__(
        self, compiled: Future[Any], play: Callable[[], WorkPiece[Any]], stop: Callable[[], None]
    ) -> None:
        self._compiled, self._play, self._stop = compiled, play, stop
        self._piece, self._is_cut = WorkPiece[Any](range(0), 0.0, None), False

    def result(self, timeout: float) -> WorkPiece[Any]:
        self._compiled.result(timeout)
        if not self._is_cut:
            with suppress(CutShort), self._cut_by_signals():
                self._piece = self._play()
            if self._is_cut:
                raise TimeoutError  # the caller winds down, and then asks for the finished games
        return self._piece

    @contextmanager
    def _cut_by_signals(self) -> Iterator[None]:
        """Let a signal interrupt a user's function.

        The runner only notes signals, which would not end one that hangs.
        """
        may_handle = threading.current_thread() is threading.main_thread()
        handlers = {n: signal.getsignal(n) for n in (signal.SIGINT, signal.SIGTERM) if may_handle}
        before = {int(n): handler for n, handler in handlers.items() if callable(handler)}

        def cut(number: int, frame: FrameType | None) -> None:
            before[number](number, frame)
            self._is_cut = True
            self._stop()
            raise CutShort

        try:
            for number in before:
                signal.signal(number, cut)
            yield
        finally:
            for number, handler in before.items():
                signal.signal(number, handler)


def play_rows(plan: Plan, workers: int | None = None) -> np.ndarray:
    """All of a small plan's rows, in memory."""
    pool = Threads(workers, lambda plan, rows: rows)
    try:
        schedule = Schedule(pool, [Task(plan, [range(plan.games)])])
        return np.concatenate([piece.content for _, piece in filter(None, schedule.pieces())])
    finally:
        pool.stop()
