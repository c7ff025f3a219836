"""Keeps each named strategy alive, since self-play forgets any plan whose first steps only cost.

A strategy has a goal, such as a third of a usual score from customers. Reward shaping pays for
progress towards it and for nothing beyond, so that within its plan a strategy plays only to win.
"""

import numpy as np

from simulator.declaration.board_game import Strategy
from simulator.training.config import TrainConfig

FREE = -1  # in place of a strategy's number
MEMORY = 0.8  # of the earlier rounds, in the running sums
MIN_SUCCESS = 0.4  # a strategy gets the games of one that wins this much of its fair share
SEATS, WINS, FREE_SEATS, FREE_SCORE, FREE_SHAPED = range(5)  # the running sums


class Repertoire:
    def __init__(self, config: TrainConfig) -> None:
        self._config, self._strategies = config, config.game.styles
        self.sums = np.zeros((5, len(self._strategies)))

    def update(self, strategies: np.ndarray, players: np.ndarray, rows: np.ndarray) -> None:
        """Take in a round's seats: each one's strategy, its table's size, and its final row."""
        self.sums *= MEMORY
        free = rows[strategies == FREE]
        # Wins come in twelfths, and sums of whole numbers are the same on every processor.
        wins = np.rint(12 * rows["win"]).astype(int) * players
        for number, strategy in enumerate(self._strategies):
            is_own = strategies == number
            own = is_own.sum(), wins[is_own].sum() / 12
            self.sums[:, number] += [*own, len(free), free["score"].sum(), _shaped(strategy, free)]

    def success(self) -> np.ndarray:
        """Each strategy's win rate, as a multiple of its fair share."""
        return np.asarray((self.sums[WINS] + 1) / (self.sums[SEATS] + 1))

    def shares(self) -> list[float]:
        """Of the games, up to a factor. A strategy that seldom wins gets fewer."""
        success = np.clip(self.success(), MIN_SUCCESS, 1.0)
        return [each.practice * own for each, own in zip(self._strategies, success, strict=True)]

    def goal(self, number: int) -> float:
        """The shaped points beyond which a strategy is paid no more."""
        sums, config = self.sums[:, number], self._config
        if not sums[FREE_SEATS]:
            return np.inf
        (column, reward), *_ = self._strategies[number].reward_shaping.items()
        if column in config.game.score_categories:
            return float(reward * config.goal_share * sums[FREE_SCORE] / sums[FREE_SEATS])
        usual = sums[FREE_SHAPED] / sums[FREE_SEATS]
        return float(usual + max(config.goal_excess * abs(usual), abs(reward)))


def _shaped(strategy: Strategy, rows: np.ndarray) -> float:
    shaping = strategy.reward_shaping.items()
    return float(sum(reward * int(rows[column].sum()) for column, reward in shaping))
