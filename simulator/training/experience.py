"""Turns played games into examples for the value network."""

from concurrent.futures import ThreadPoolExecutor
from typing import Annotated, Any

import numpy as np

from simulator.engine.interface import (
    MOST_SEATS,
    Features,
    Position,
    Shares,
    observe,
    progress,
    score,
)
from simulator.engine.jit import jit
from simulator.engine.kernels import kernel
from simulator.engine.records import Array, Record, blank, zeros
from simulator.play.loop import FINISHED
from simulator.play.plan import Plan
from simulator.play.trace import trace_game
from simulator.play.worker import WorkerCache
from simulator.players.network import Network, forecast
from simulator.players.stored_network import StoredNetwork
from simulator.players.tree import TreeSearch
from simulator.runs.local import usable_cores

MOST_TURNS = 1000  # of one game that are learned from
TRUST_IN_PLAY = 0.85  # TD(lambda) for a round of turns: the rest goes to the network's forecast


class Example(Record):
    """A position between turns."""

    seats: Annotated[Array[Features], MOST_SEATS]
    gains: Shares  # what the network should say
    misses: Shares  # the final scores, less the forecasts
    progress: float


def gather(
    plan: Plan, network: StoredNetwork | None, workers: int | None = None, keep_every: int = 1
) -> np.ndarray:
    """Examples from a plan's games, in order of game. Without a network, targets are outcomes."""
    critic, cache, threads = blank(Network), WorkerCache(), workers or usable_cores()
    if network:
        network.write_into(critic)
    trust = 1 - (1 - TRUST_IN_PLAY) * 2 / plan.players if network else 1.0

    def study(games: np.ndarray) -> np.ndarray:
        worker, examples, found = cache.worker_for(plan), zeros(Example, MOST_TURNS), []
        for game_id in games.tolist():
            trace = trace_game(worker, game_id)
            if worker.batch.stop:
                break
            if trace.rows["status"][0] == FINISHED:
                tools = worker.edition, critic, worker.searches.mcts
                count = _note_examples(trace.positions, *tools, examples, trust)
                found.append(examples.raw[game_id % keep_every : count : keep_every].tobytes())
        return np.frombuffer(b"".join(found), examples.raw.dtype)

    with ThreadPoolExecutor(threads) as pool:
        try:
            shares = np.array_split(np.arange(plan.games), threads)
            return np.concatenate(list(pool.map(study, shares)))
        finally:
            cache.stop()


@kernel
def _note_examples(
    positions: Array[Position],
    edition: Any,
    critic: Network,
    search: TreeSearch,
    examples: Array[Example],
    trust: float,
) -> int:
    """Make an example of each turn of a finished game, and return their number."""
    count, last = 0, positions[len(positions) - 1]
    for index in range(len(positions) - 1):
        game = positions[index]
        if game.turns == count < len(examples):
            example = examples[count]
            forecast(game, edition, critic, search.features, search.hidden, example.misses)
            for seat in range(game.players):
                observe(game, edition, seat, example.seats[seat])
                example.gains[seat] = score(game, edition, seat)
            example.progress = progress(game, edition)
            count += 1
    for seat in range(last.players):
        _look_back(examples, count, seat, score(last, edition, seat), trust)
    return count


@jit
def _look_back(examples: Array[Example], count: int, seat: int, final: int, trust: float) -> None:
    """On entry `gains` holds the scores so far, and `misses` the forecasts."""
    target = float(final)
    for index in range(count - 1, -1, -1):
        example = examples[index]
        forecast = example.misses[seat]
        example.gains[seat], example.misses[seat] = target - example.gains[seat], final - forecast
        target = trust * target + (1 - trust) * forecast
