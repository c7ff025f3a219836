"""Plays the games of a generation's candidates: on this machine's threads, or on a cluster."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial

import numpy as np

from simulator.play.worker import Worker, WorkerCache
from simulator.players.packing import write_weights
from simulator.players.parameters import Parameters
from simulator.runs.local import ThreadPool
from simulator.runs.settings import Settings
from simulator.training.objective import CANDIDATE, CHAMPION, Objective

# Gives the candidates' points, from a generation's number, its champion and its candidates.
Judging = Callable[[int, np.ndarray, Sequence[np.ndarray]], list[float]]


@contextmanager
def judging(
    objective: Objective, start: Parameters, games: int, settings: Settings
) -> Iterator[Judging]:
    """Yield a function that scores candidates. Each plays `games` games at each table size."""
    if settings.scheduler:
        from simulator.runs.cluster import Cluster

        def afar(number: int, champion: np.ndarray, each: Sequence[np.ndarray]) -> list[float]:
            parts = np.array_split(np.array(each), min(cluster.threads, len(each)))
            work = objective, start, games, number, champion
            promises = [cluster.call(_judged, *work, part) for part in parts]
            return [points for promise in promises for points in promise.result(None)]

        with Cluster(settings.scheduler) as cluster:
            yield afar
        return
    judge = CandidateEvaluator(objective, start, games)
    Worker(judge.plans[0]).play(0, 0)  # compiles here, where Ctrl-C can interrupt it
    with ThreadPool(settings.workers, judge.stop) as pool:
        yield lambda number, best, each: list(pool.map(partial(judge, number, best), each))


class CandidateEvaluator:
    """Plays a candidate's games on the calling thread."""

    def __init__(self, objective: Objective, start: Parameters, games: int) -> None:
        self.objective, self.games = objective, games
        self.plans = [objective.plan(players, start) for players in objective.players]
        self._caches = [WorkerCache() for _ in self.plans]

    def __call__(self, generation: int, champion: np.ndarray, weights: np.ndarray) -> float:
        total = 0.0
        for cache, plan in zip(self._caches, self.plans, strict=True):
            worker = cache.worker_for(plan)
            write_weights(worker.bots[CANDIDATE], weights)
            write_weights(worker.bots[CHAMPION], champion)
            rows = worker.play(generation * self.games, self.games)
            total += self.objective.points(rows, plan.players) if len(rows) else 0.0
        return total

    def stop(self) -> None:
        for cache in self._caches:
            cache.stop()


def _judged(
    objective: Objective,
    start: Parameters,
    games: int,
    generation: int,
    champion: np.ndarray,
    candidates: np.ndarray,
) -> list[float]:
    return list(
        map(partial(CandidateEvaluator(objective, start, games), generation, champion), candidates)
    )
