"""Trains several networks at once: on this machine's threads, or on the workers of a cluster."""

import math
import threading
import timeit
from collections.abc import Callable, Sequence
from concurrent.futures import CancelledError
from contextlib import suppress
from dataclasses import replace

from simulator.players.stored_network import StoredNetwork
from simulator.runs.local import ThreadPool, usable_cores
from simulator.runs.runner import Progress
from simulator.runs.schedule import HEARTBEAT_SECONDS, Promise
from simulator.runs.settings import Settings
from simulator.training.checkpoint import Checkpoint
from simulator.training.config import TrainConfig
from simulator.training.trainer import Trainer

TIMED_ROUNDS, TIMED_BATCHES = 4, 2  # for an estimate


def train_together(
    configs: Sequence[TrainConfig],
    settings: Settings,
    progress: Progress,
    checkpoints: Sequence[Checkpoint] = (),
    keep: Callable[[int, StoredNetwork], None] = lambda number, network: None,
) -> list[StoredNetwork]:
    """Train the networks, which do not depend on where that happens. A cluster keeps no checkpoint.

    `keep` is given each network as soon as it and those before it are finished.
    """
    checkpoints = checkpoints or [Checkpoint() for _ in configs]
    played, stop = [each.played for each in checkpoints], threading.Event()
    workers = settings.workers or usable_cores()

    def threads() -> int:
        """The threads for each network.

        The cores that finished networks leave idle go to the others.
        """
        unfinished = sum(done < each.games for done, each in zip(played, configs, strict=True))
        return math.ceil(workers / max(unfinished, 1))

    def train(number: int) -> StoredNetwork:
        def on_round(trainer: Trainer) -> None:
            played[number] = trainer.played
            if stop.is_set():
                raise CancelledError

        return checkpoints[number].trained(configs[number], threads, on_round)

    def result(number: int, promise: Promise) -> StoredNetwork:
        while True:
            progress.update(sum(played), sum(each.games for each in configs), math.inf)
            with suppress(TimeoutError):
                network: StoredNetwork = promise.result(HEARTBEAT_SECONDS)
                break
        played[number] = configs[number].games
        keep(number, network)
        return network

    pool = ThreadPool(workers)
    try:
        if settings.scheduler and configs:
            from simulator.runs.cluster import Cluster

            with Cluster(settings.scheduler) as cluster:
                share = math.ceil(cluster.threads / len(configs))
                promises = [cluster.call(_trained_afar, config, share) for config in configs]
                return [result(*each) for each in enumerate(promises)]
        futures = [pool.submit(train, number) for number in range(len(configs))]
        return [result(*each) for each in enumerate(futures)]
    finally:
        stop.set()
        pool.stop()
        progress.pause()


def seconds_per_game(config: TrainConfig) -> float:
    """The seconds that a training game takes on one thread, measured on a few batches.

    The fastest round counts, since the first one compiles, and other programs may hold up any.
    """
    games = min(TIMED_BATCHES * config.batch_games, config.games)
    trainer = Trainer(replace(config, games=TIMED_ROUNDS * games, round_games=games))
    return min(timeit.repeat(trainer.play_round, repeat=TIMED_ROUNDS, number=1)) / games


def _trained_afar(config: TrainConfig, threads: int) -> StoredNetwork:
    return Checkpoint().trained(config, lambda: min(threads, usable_cores()))
