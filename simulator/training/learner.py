"""A network in training, with its optimiser. The result does not depend on the workers.

Two lanes take turns. Each plays a few games with its own copy of the network, and then updates that
copy, so one can play while the other updates.
"""

import threading
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import numpy as np

from simulator.declaration.board_game import BoardGame
from simulator.engine.bits import members
from simulator.engine.interface import MOST_SEATS
from simulator.engine.kernels import kernel
from simulator.engine.records import Array, blank, specialised, zeros
from simulator.players.bots import Bot
from simulator.players.choose import CHOOSERS
from simulator.players.network import (
    MOST_STYLES,
    STYLE_STEPS,
    UNIT_SCALE,
    WEIGHT_SCALE,
    Evaluation,
    Network,
    style_of,
)
from simulator.players.packing import pack_bots, searches_for
from simulator.training.adam import Adam, update
from simulator.training.episodes import MOST_PUSHES, MOST_STEPS, Episode, Push, Step, play_tables
from simulator.training.gradient import Gradient

LANES, BATCH = 2, 4  # games for one update
SCALES = {"inputs": UNIT_SCALE, "middle": WEIGHT_SCALE, "outputs": WEIGHT_SCALE}
FIRST_WEIGHTS = {"inputs": 0.05, "middle": 0.17, "outputs": 0.017}  # the largest, at random


class _Lane:
    def __init__(self, game: BoardGame, editions: Array[Any], bots: Sequence[Bot]) -> None:
        records = {"blank_row": game.row, "blank_position": game.position}
        self.episode = blank(specialised(Episode, **records, position=game.position))
        self.episode.trust = game.training.trust
        self.episode.move_weight = game.training.move_weight
        self.networks, self.gradient = zeros(Network, 1), blank(Gradient)
        self.network = self.networks[0]
        self.searches = searches_for(game, bots)
        rows = zeros(game.row, MOST_SEATS)
        play = kernel(play_tables, using=[CHOOSERS[bot.method] for bot in bots])
        own = self.network, blank(Evaluation), pack_bots(game, bots), self.searches
        room = rows, Array[int](rows.raw.view(np.int32)), zeros(Step, MOST_STEPS)
        memory = *own, *room, zeros(Push, MOST_PUSHES), self.gradient
        self.play: Callable[[np.ndarray], None] = lambda tables: play(
            self.episode, Array(tables), editions, *memory
        )


class Learner:
    def __init__(
        self, game: BoardGame, editions: Array[Any], bots: Sequence[Bot], threads: int
    ) -> None:
        """The network of the last bot is room for a past self."""
        self._adam, self._threads = zeros(Adam, 1), threads
        self._lanes = [_Lane(game, editions, bots) for _ in range(LANES)]

    @property
    def network(self) -> Network:
        return self._lanes[-1].network

    def start_afresh(self, rng: np.random.Generator) -> None:
        for layer, largest in FIRST_WEIGHTS.items():
            weights = self._weights(layer)
            weights[:] = (2 * rng.random(weights.shape) - 1) * largest

    def start_from(self, network: np.ndarray) -> None:
        for layer, scale in SCALES.items():
            self._weights(layer)[:] = network[layer]["units"][0] / scale
        for lane in self._lanes:
            lane.networks.raw[:] = network

    def adopt(self, style: int) -> None:
        """Make the plain style play as this one does, and leave the others as they were."""
        rows = self._weights("inputs")
        own = [1 + step for step in members(style)]
        shift = sum(rows[row] for row in own)
        rows[0] += shift
        for strategy in range(MOST_STYLES):
            if not style & style_of(strategy):
                rows[1 + STYLE_STEPS * strategy] -= shift
        rows[own] = 0
        shared = 1 + STYLE_STEPS * MOST_STYLES
        for lane in self._lanes:  # an update writes only the inputs that it has seen
            lane.networks.raw["inputs"]["units"][0, :shared] = np.rint(rows[:shared] * UNIT_SCALE)

    def remember(self) -> None:
        """The present network becomes the past self."""
        for lane in self._lanes:
            lane.searches.networks[len(lane.searches.networks) - 1] = self.network

    def learn(self, tables: np.ndarray, rates: Sequence[float], entropy: float) -> None:
        """Play the tables in batches, each with its learning rate."""
        turns = [threading.Semaphore(int(lane == 0)) for lane in range(LANES)]

        def work(batches: range) -> None:
            try:
                for batch in batches:
                    lane = self._lanes[batch % LANES]
                    lane.episode.entropy = entropy
                    lane.play(tables[batch * BATCH : (batch + 1) * BATCH])
                    turns[batch % LANES].acquire()
                    update(self._adam[0], lane.gradient, lane.network, rates[batch])
                    turns[(batch + 1) % LANES].release()
            except BaseException:
                for turn in turns:  # so that no lane waits for ever
                    turn.release(len(rates))
                raise

        self._lanes[0].play(tables[:0])  # compiles here, where Ctrl-C is heard
        threads = min(self._threads, LANES)
        with ThreadPoolExecutor(threads) as pool:
            list(pool.map(work, [range(first, len(rates), threads) for first in range(threads)]))

    def state(self) -> dict[str, np.ndarray]:
        """All that `restore` needs to go on exactly as this one would."""
        return {name: memory.view(np.uint8) for name, memory in self._memory().items()}

    def restore(self, state: Mapping[str, np.ndarray]) -> None:
        for name, memory in self._memory().items():
            memory.view(np.uint8)[:] = state[name]

    def _memory(self) -> dict[str, np.ndarray]:
        found = {"adam": self._adam.raw}
        for number, lane in enumerate(self._lanes):
            found[f"network_{number}"] = lane.networks.raw
            found[f"past_{number}"] = lane.searches.networks.raw[-1:]
        return found

    def _weights(self, layer: str) -> np.ndarray:
        return np.asarray(self._adam.raw["weights"][layer]["units"][0])
