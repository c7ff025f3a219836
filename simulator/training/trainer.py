"""The training loop: synchronous advantage actor-critic (A2C), by self-play."""

from collections.abc import Callable, Mapping
from contextlib import ExitStack
from typing import Any

import numpy as np

from simulator.engine.bits import members
from simulator.engine.interface import MAX_SEATS
from simulator.engine.kernels import kernel
from simulator.engine.records import Array, blank, specialised, zeros
from simulator.errors import InputError
from simulator.players.bots import parse_bots
from simulator.players.choose import CHOOSERS
from simulator.players.network import (
    MAX_STYLES,
    STYLE_STEPS,
    UNIT_SCALE,
    WEIGHT_SCALE,
    Evaluation,
    Network,
    style_of,
)
from simulator.players.packing import pack_bots, searches_for, style_inputs
from simulator.players.parameters import shipped_names
from simulator.players.stored_network import StoredNetwork, Trained
from simulator.runs.local import ThreadPool
from simulator.training import adam
from simulator.training.config import TrainConfig
from simulator.training.episode import (
    MAX_OUTPUT_GRADIENTS,
    MAX_STEPS,
    Episode,
    OutputGradient,
    TrajectoryStep,
)
from simulator.training.gradient import Gradient
from simulator.training.lineups import Lineups
from simulator.training.repertoire import Repertoire
from simulator.training.rollout import play_lineups

SCALES = {"inputs": UNIT_SCALE, "middle": WEIGHT_SCALE, "outputs": WEIGHT_SCALE}
# Each layer's weights start uniform between ± these.
INITIAL_WEIGHTS = {"inputs": 0.05, "middle": 0.17, "outputs": 0.017}


class Actor:
    """Plays its part of each batch, and adds up that part's gradient."""

    def __init__(
        self, config: TrainConfig, scenarios: Array[Any], network: Network, gradient: Gradient
    ) -> None:
        game = config.game
        records = {"blank_row": game.row, "blank_position": game.position}
        self.episode = blank(specialised(Episode, **records, position=game.position))
        for name in vars(config).keys() & Episode.__annotations__:
            setattr(self.episode, name, getattr(config, name))
        teachers = parse_bots(game, [f"heuristic:{name}" for name in shipped_names(game)])
        others = [*config.opponents, *config.exploiters]
        bots, rows = [*teachers, *others], zeros(game.row, MAX_SEATS)
        players = network, blank(Evaluation), pack_bots(game, bots), searches_for(game, bots)
        steps = zeros(TrajectoryStep, MAX_STEPS), zeros(OutputGradient, MAX_OUTPUT_GRADIENTS)
        columns = Array[int](rows.raw.view(np.int32))
        self._memory = scenarios, *players, rows, columns, *steps, gradient
        seated = others if config.start else bots
        self._play = kernel(play_lineups, using=[CHOOSERS[bot.method] for bot in seated])

    def play(self, lineups: np.ndarray, results: np.ndarray) -> None:
        self._play(self.episode, Array(lineups), Array(results.reshape(-1)), *self._memory)


class Trainer:
    def __init__(self, config: TrainConfig) -> None:
        self.config, self.played = config, 0
        self.repertoire = Repertoire(config)
        self._networks, self._adam = zeros(Network, 1), zeros(adam.Adam, 1)
        self._gradients, scenarios = zeros(Gradient, config.actors), _packed(config)
        self._actors = [
            Actor(config, scenarios, self._networks[0], self._gradients[number])
            for number in range(config.actors)
        ]
        rng = np.random.default_rng(config.seed)
        start = config.start.unpacked(config.game) if config.start else None
        for layer, scale in SCALES.items():
            weights = self._weights(layer)
            if start is None:
                weights[:] = (2 * rng.random(weights.shape) - 1) * INITIAL_WEIGHTS[layer]
            else:
                weights[:] = start[layer]["units"][0] / scale
        self._adopt(style_inputs(config.game, config.adopted_strategy))
        for layer, scale in SCALES.items():
            self._networks.raw[layer]["units"][0] = np.rint(self._weights(layer) * scale)

    @property
    def is_finished(self) -> bool:
        return self.played >= self.config.games

    def play_round(self, threads: int = 1) -> None:
        """Some batches of games, with an update after each."""
        config, before = self.config, self.played
        count = min(config.round_games, config.games - before)
        lineups = Lineups(config, self.repertoire, before, count)
        results = zeros(config.game.row, count * MAX_SEATS).raw.reshape(count, MAX_SEATS)
        done = before / config.games
        entropy_fall = (config.ent_coef - config.final_ent_coef) * done
        heat = max(1 - done / config.annealing_share, 0.0) if config.explores else 0.0
        for actor in self._actors:
            actor.episode.ent_coef = config.ent_coef - entropy_fall
            actor.episode.early_ent_coef = config.early_ent_coef * heat

        def act(actor: Actor, first: int) -> None:
            part = slice(first, first + config.games_per_actor)
            actor.play(lineups.records[part], results[part])

        with ExitStack() as stack:
            each: Callable[..., Any] = map
            if threads > 1:
                each = stack.enter_context(ThreadPool(threads)).map
            for first in range(0, count, config.batch_games):
                list(each(act, self._actors, range(first, count, config.games_per_actor)))
                rate = self._learning_rate(before + first)
                adam.update(self._adam[0], self._gradients, self._networks[0], rate)
        lineups.report(results)
        self.played += count

    def network(self) -> StoredNetwork:
        config, start = self.config, self.config.start
        trained = Trained.on(
            config.editions,
            seed=config.seed,
            games=self.played + (start.trained.games if start else 0),
            players=tuple(sorted({each.players for each in config.scenarios})),
            start=start.digest if start else "",
        )
        return StoredNetwork.of(config.game, self._networks[0], trained)

    def state(self) -> dict[str, np.ndarray]:
        """A copy of all that `restore` needs to go on exactly as this one would."""
        memory = {name: each.view(np.uint8).copy() for name, each in self._memory().items()}
        return memory | {"played": np.array(self.played)}

    def restore(self, state: Mapping[str, np.ndarray]) -> None:
        for name, memory in self._memory().items():
            memory.view(np.uint8)[:] = state[name]
        self.played = int(state["played"])

    def _memory(self) -> dict[str, np.ndarray]:
        return {"adam": self._adam.raw, "network": self._networks.raw, "sums": self.repertoire.sums}

    def _learning_rate(self, played: int) -> float:
        config = self.config
        warmup = min(config.warmup_updates * config.batch_games, config.games / 10)
        warmth = (played + config.batch_games) / warmup
        left = (1 - played / config.games) / (1 - config.steady_share)
        return config.learning_rate * min(warmth, 1.0, left)

    def _weights(self, layer: str) -> np.ndarray:
        return np.asarray(self._adam.raw["weights"][layer]["units"][0])

    def _adopt(self, style: int) -> None:
        """Make free play behave as this style does now, and leave the strategies unchanged."""
        rows = self._weights("inputs")
        own = [1 + step for step in members(style)]
        shift = sum(rows[row] for row in own)
        rows[0] += shift
        for strategy in range(MAX_STYLES):
            if not style & style_of(strategy):
                rows[1 + STYLE_STEPS * strategy] -= shift
        rows[own] = 0


def _packed(config: TrainConfig) -> Array[Any]:
    game, records = config.game, zeros(config.game.components, len(config.scenarios))
    for index, (edition, players, restrictions, _) in enumerate(config.scenarios):
        try:
            records[index] = game.pack(edition.values, players, restrictions)
        except InputError:  # this edition rules the restriction out
            records[index] = game.pack(edition.values, players, ())
    return records
