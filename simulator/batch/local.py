"""Plays a plan on this machine's threads."""

import os
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

import numpy as np

from simulator.batch.plan import Plan
from simulator.batch.worker import Worker

T = TypeVar("T")
CHUNK_SECONDS = 1.0
MOST_CHUNK_GAMES = 32_768


def usable_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def play_chunks(
    plan: Plan, finish: Callable[[np.ndarray], T], workers: int | None = None, first: int = 0
) -> Iterator[T]:
    """What `finish` makes of each chunk's rows, on the thread that played it, in order of id."""
    workers = workers or usable_cores()
    own, everyone = threading.local(), list[Worker]()

    def play(start: int, count: int) -> tuple[T, float]:
        if not hasattr(own, "worker"):
            own.worker = Worker(plan)
            everyone.append(own.worker)
        began = time.perf_counter()
        rows = own.worker.play(start, count)
        return finish(rows), count / (time.perf_counter() - began)

    Worker(plan).play(0, 0)  # compiles here, where Ctrl-C is heard
    size, pending = 1, deque[Future[tuple[T, float]]]()
    with ThreadPoolExecutor(workers) as pool:
        try:
            while pending or first < plan.games:
                while first < plan.games and len(pending) < 2 * workers:
                    count = min(size, plan.games - first)
                    pending.append(pool.submit(play, first, count))
                    first += count
                result, rate = pending.popleft().result()
                size = max(1, min(int(rate * CHUNK_SECONDS), 16 * size, MOST_CHUNK_GAMES))
                yield result
        finally:
            for future in pending:
                future.cancel()
            for worker in everyone:
                worker.stop()


def play_rows(plan: Plan, workers: int | None = None) -> np.ndarray:
    """All of a small plan's rows, in memory."""
    return np.concatenate(list(play_chunks(plan, lambda rows: rows, workers)))
