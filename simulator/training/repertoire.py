"""Keeps each named strategy alive, since self-play forgets any plan whose first steps only cost.

A strategy has a goal, such as a third of a usual score from customers. Reward shaping pays for
progress towards it and for nothing beyond, so that within its plan a strategy plays only to win.
"""

import math

import numpy as np

from simulator.training.config import TrainConfig

FREE = -1  # in place of a strategy's number
MEMORY = 0.8  # the decay of the running sums in each round
# A weaker strategy still gets the games of one that wins this much of its fair share.
MIN_SUCCESS = 0.4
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
        for number in range(len(self._strategies)):
            is_own, rewards = strategies == number, self.rewards(number).items()
            shaped = math.fsum(reward * int(free[column].sum()) for column, reward in rewards)
            own = is_own.sum(), wins[is_own].sum() / 12
            self.sums[:, number] += [*own, len(free), free["score"].sum(), shaped]

    def success(self) -> np.ndarray:
        """Each strategy's win rate, as a multiple of its fair share."""
        return np.asarray((self.sums[WINS] + 1) / (self.sums[SEATS] + 1))

    def shares(self) -> list[float]:
        """Each strategy's relative share of the games. One that seldom wins gets fewer."""
        success = np.clip(self.success(), MIN_SUCCESS, 1.0)
        return [each.practice * own for each, own in zip(self._strategies, success, strict=True)]

    def rewards(self, number: int) -> dict[str, float]:
        """The points that a strategy is paid for each unit of some columns of its row."""
        config, declared = self._config, self._strategies[number].reward_shaping
        if self._seeks_points(number):
            return dict.fromkeys(declared, config.score_reward)
        return {column: config.other_reward * reward for column, reward in declared.items()}

    def goal(self, number: int) -> float:
        """The cap on a strategy's rewards."""
        sums, config = self.sums[:, number], self._config
        if not sums[FREE_SEATS]:
            return np.inf
        unit = abs(next(iter(self.rewards(number).values())))
        if self._seeks_points(number):
            return float(unit * config.score_goal * sums[FREE_SCORE] / sums[FREE_SEATS])
        usual = sums[FREE_SHAPED] / sums[FREE_SEATS]
        return float(usual + max(config.other_goal * abs(usual), unit))

    def _seeks_points(self, number: int) -> bool:
        columns = self._strategies[number].reward_shaping.keys()
        return columns <= self._config.game.score_categories.keys()
