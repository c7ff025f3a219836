"""Turns played games into examples for the value network."""

from concurrent.futures import ThreadPoolExecutor
from typing import Annotated, Any

import numpy as np

from simulator.batch.local import usable_cores
from simulator.batch.loop import Table, start_game
from simulator.batch.plan import Plan
from simulator.batch.worker import Worker
from simulator.core.game import (
    MOST_SEATS,
    Features,
    Game,
    Shares,
    apply,
    observe,
    progress,
    score,
)
from simulator.core.jit import jit, kernel
from simulator.core.records import Array, Record, blank, zeros
from simulator.players.network import Network, forecast
from simulator.players.stored_network import StoredNetwork

MOST_TURNS = 1000  # of one game that are learned from
TRUST_IN_PLAY = 0.85  # TD(lambda) for a round of turns: the rest goes to the network's forecast


class Example(Record):
    """A position between turns."""

    seats: Annotated[Array[Features], MOST_SEATS]
    gains: Shares  # what the network should say
    misses: Shares  # the final scores, less the forecasts
    progress: float


def gather(
    plan: Plan,
    network: StoredNetwork | None,
    workers: int | None = None,
    keep_every: int = 1,
) -> np.ndarray:
    """Examples from a plan's games, in order of game. Without a network, targets are outcomes."""
    critic, crew = blank(Network), [Worker(plan) for _ in range(workers or usable_cores())]
    if network:
        network.write_into(critic)
    trust = 1 - (1 - TRUST_IN_PLAY) * 2 / plan.players if network else 1.0

    def study(worker: Worker, games: np.ndarray) -> np.ndarray:
        found, position, examples = [], zeros(plan.game.position, 1), zeros(Example, MOST_TURNS)
        for game_id in games.tolist():
            rows = worker.play(game_id, 1)
            if len(rows) and rows["status"][0] == 0:
                arguments = worker.table, position, worker.edition, worker.log, critic, examples
                count = _retrace(*arguments, game_id, trust)
                found.append(examples.raw[game_id % keep_every : count : keep_every].tobytes())
            if worker.table.desk.stop:
                break
        return np.frombuffer(b"".join(found), examples.raw.dtype)

    with ThreadPoolExecutor(len(crew)) as pool:
        try:
            parts = pool.map(study, crew, np.array_split(np.arange(plan.games), len(crew)))
            return np.concatenate(list(parts))
        finally:
            for worker in crew:
                worker.stop()


@kernel
def _retrace(
    table: Table,
    games: Array[Game],
    edition: Any,
    log: Array[int],
    critic: Network,
    examples: Array[Example],
    game_id: int,
    trust: float,
) -> int:
    """Play the logged game again, noting each turn. Return the number of examples."""
    games[0] = table.blank_position
    game, desk, count = games[0], table.desk, 0
    start_game(table, game, edition, game_id)
    for index in range(len(log)):
        if game.over:
            break
        if game.turns == count < len(examples):
            example = examples[count]
            forecast(game, edition, critic, desk.features, desk.hidden, example.misses)
            for seat in range(game.players):
                observe(game, edition, seat, example.seats[seat])
                example.gains[seat] = score(game, edition, seat)
            example.progress = progress(game, edition)
            count += 1
        apply(game, edition, log[index], table.luck)
    for seat in range(game.players):
        _look_back(examples, count, seat, score(game, edition, seat), trust)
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
