"""Who sits at each training game: the learner, free or with a strategy; a teacher; an opponent."""

from itertools import accumulate
from typing import Any

import numpy as np

from simulator.engine.interface import MAX_SEATS
from simulator.engine.records import dtype_of
from simulator.players.bots import suited_to
from simulator.players.network import style_of
from simulator.training.config import TrainConfig
from simulator.training.episode import NO_BOT, TrainingLineup
from simulator.training.repertoire import FREE, Repertoire

WHOLE_GAME = 2.0  # an opening that is longer than any game's progress
GUIDED_SEATS = 0.3  # the share of seats that heuristics open for, as self-play begins


class Lineups:
    """A round's games.

    The bots are the general heuristic, the named ones, and then the opponents or the exploiters.
    """

    def __init__(
        self, config: TrainConfig, repertoire: Repertoire, played: int, count: int
    ) -> None:
        self._config, self._repertoire = config, repertoire
        self._rng = rng = np.random.default_rng([config.seed, played])
        self.records = np.zeros(count, dtype_of(TrainingLineup))
        self.records["seed"] = rng.integers(1 << 62, size=count)
        scenarios = self._draw([each.weight for each in config.scenarios], (count,))
        self.records["scenario"], self._seats = scenarios, self.records["seats"]
        self._players = np.array([each.players for each in config.scenarios])[scenarios, None]
        # Restrictions bind this seat.
        self._is_tested = np.arange(MAX_SEATS) == self.records["seed"][:, None] % self._players
        self._strategies = np.full(self._seats.shape, FREE)
        if not config.start and played < min(config.imitation_games, config.games / 10):
            self._seat_teachers()
        elif config.opponents:
            self._seat_opponents()
        else:
            self._seat_self_play()
            if not config.start:
                self._guide(1 - played / config.games / config.guided_share)
            if config.exploiters:
                self._seat_exploiters()
        self._ask_for_strategies()

    def report(self, rows: np.ndarray) -> None:
        """Tell the repertoire how the seats fared that played one way throughout, unrestricted."""
        seats, rows = self._seats, rows.reshape(self._seats.shape)
        is_bound = np.array([bool(each.restrictions) for each in self._config.scenarios])
        counts = (np.arange(MAX_SEATS) < self._players) & np.isin(seats["opening"], (0, WHOLE_GAME))
        if not is_bound.all():
            counts &= ~(self._is_tested & is_bound[self.records["scenario"], None])
        players = np.broadcast_to(self._players, seats.shape)
        self._repertoire.update(self._strategies[counts], players[counts], rows[counts])

    def _seat_teachers(self) -> None:
        seats = self._seats
        seats["bot"] = self._rng.integers(1 + len(self._config.game.strategies), size=seats.shape)
        seats["bot"] *= self._chance(0.8)
        seats["opening"], seats["imitation"] = WHOLE_GAME, 1
        self._strategies = seats["bot"] - 1

    def _seat_opponents(self) -> None:
        config, seats = self._config, self._seats
        for players in np.unique(self._players).tolist():
            drawn = self._rng.choice(suited_to(config.opponents, players), seats.shape)
            bots = 1 + len(config.game.strategies) + drawn
            seats["bot"] = np.where(self._players == players, bots, seats["bot"])
        seats["opening"] = WHOLE_GAME * ~self._is_tested
        if config.strategy:
            names = [each.name for each in config.game.styles]
            self._strategies[self._is_tested] = names.index(config.strategy)

    def _seat_self_play(self) -> None:
        config, seats, rng = self._config, self._seats, self._rng
        is_mixed = rng.random((len(seats), 1)) < config.mixed_share
        has_strategy = is_mixed & (self._is_tested | self._chance(0.25))
        drawn = self._draw(self._repertoire.shares(), seats.shape)
        self._strategies[has_strategy] = drawn[has_strategy]
        # Free play takes over a strategy's opening, and so learns what each one is worth.
        length = self._length(config.opened_share, config.longest_opening)
        seats["opening"], seats["bot"] = length * ~has_strategy, NO_BOT
        seats["opening_style"] = np.array([*map(style_of, range(len(config.game.styles)))])[drawn]
        seats["imitation"] = config.distillation_coef
        if config.explores:
            seats["exploration"] = self._length(config.exploring_share, config.longest_exploration)

    def _seat_exploiters(self) -> None:
        config, seats, count = self._config, self._seats, len(self._config.exploiters)
        has_one = self._rng.random((len(seats), 1)) < config.exploiter_share
        is_taken = has_one & (np.arange(MAX_SEATS) == self._rng.integers(self._players))
        drawn = self._rng.integers(count, size=seats.shape)
        drawn[self._chance(config.newest_share)] = count - 1
        seats["bot"][is_taken] = 1 + len(config.game.strategies) + drawn[is_taken]
        seats["opening"][is_taken], seats["imitation"][is_taken] = WHOLE_GAME, 0
        self._strategies[has_one[:, 0]] = FREE

    def _guide(self, strength: float) -> None:
        """Let heuristics open some games, since a new network cannot find a strategy alone."""
        seats, strategies = self._seats, self._strategies
        is_guided = self._chance(GUIDED_SEATS * strength)
        is_guided &= (strategies != FREE) & (strategies < len(self._config.game.strategies))
        seats["opening"][is_guided] = self._rng.random(is_guided.sum())
        seats["bot"][is_guided] = 1 + strategies[is_guided]
        seats["imitation"][is_guided] = self._config.guided_imitation * strength

    def _ask_for_strategies(self) -> None:
        game, seats = self._config.game, self._seats
        fields: Any = dtype_of(game.row).fields
        for number in range(len(game.styles)):
            has_it = self._strategies == number
            seats["style"][has_it] = style_of(number)
            seats["goal"][has_it] = self._repertoire.goal(number)
            for place, (column, reward) in enumerate(self._repertoire.rewards(number).items()):
                seats["columns"][..., place][has_it] = fields[column][1] // np.int32().itemsize
                seats["rewards"][..., place][has_it] = reward

    def _length(self, share: float, longest: float) -> np.ndarray:
        """For a share of the seats, a part of the game; for the others, 0.

        Most are short, since the first steps of a plan are the ones that self-play would never try.
        """
        first, second = self._rng.random((2, *self._seats.shape))
        return np.asarray(self._chance(share) * first * second * longest)

    def _chance(self, probability: float) -> np.ndarray:
        return self._rng.random(self._seats.shape) < probability

    def _draw(self, weights: list[float], shape: tuple[int, ...]) -> np.ndarray:
        bounds = list(accumulate(weights))
        return np.searchsorted(bounds, self._rng.random(shape) * bounds[-1])
