"""Trains several networks at once: on this machine's threads, or each on a worker of a cluster.

One network's games cannot be spread further than two threads, since it learns after every four.
"""

import math
import threading
from collections.abc import Sequence
from concurrent.futures import CancelledError, ThreadPoolExecutor
from contextlib import suppress
from functools import partial

from simulator.players.stored_network import StoredNetwork
from simulator.runs.local import usable_cores
from simulator.runs.runner import Progress
from simulator.runs.schedule import HEARTBEAT_SECONDS, Promise
from simulator.runs.settings import Settings
from simulator.training.checkpoint import Checkpoint
from simulator.training.scouting import train_with_scouting
from simulator.training.self_play import Course


def train_together(
    courses: Sequence[Course],
    checkpoints: Sequence[Checkpoint],
    settings: Settings,
    progress: Progress,
) -> list[StoredNetwork]:
    """The networks do not depend on where they are trained. A cluster keeps no checkpoint."""
    if not courses:
        return []
    played, stop = [0] * len(courses), threading.Event()

    def result(number: int, promise: Promise) -> StoredNetwork:
        while True:
            with suppress(TimeoutError):
                network: StoredNetwork = promise.result(HEARTBEAT_SECONDS)
                played[number] = courses[number].games
                return network
            progress.update(sum(played), sum(course.games for course in courses), math.inf)

    def on_round(number: int, games: int, _: object) -> None:
        played[number] = games
        if stop.is_set():
            raise CancelledError

    threads = ThreadPoolExecutor(workers := settings.workers or usable_cores())
    try:
        if settings.scheduler:
            from simulator.runs.cluster import Cluster

            with Cluster(settings.scheduler) as cluster:
                promises = [cluster.call(_trained, course) for course in courses]
                return [result(*each) for each in enumerate(promises)]
        # Those of the last wave share the threads that would be idle.
        last = len(courses) % workers or min(workers, len(courses))
        shares = [*[1] * (len(courses) - last), *[workers // last] * last]
        futures = [
            threads.submit(train_with_scouting, *job, partial(on_round, number))
            for number, job in enumerate(zip(courses, checkpoints, shares, strict=True))
        ]
        return [result(*each) for each in enumerate(futures)]
    finally:
        stop.set()
        threads.shutdown(wait=False, cancel_futures=True)
        progress.pause()


def _trained(course: Course) -> StoredNetwork:
    return train_with_scouting(course, Checkpoint(), 1, lambda games, training: None)
