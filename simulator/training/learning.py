"""Trains the value network on examples, with Adam in NumPy."""

from collections.abc import Mapping, Sequence

import numpy as np

from simulator.players.network import HIDDEN, SPREAD_STEPS
from simulator.players.stored_network import StoredNetwork

BATCH = 256  # positions
OUTPUT_POINTS = 4.0  # keeps the weights near 1
LARGEST = 32_000  # in an int16, with room for rounding
LARGEST_OUTPUT = 127
MEAN_RATE, SQUARE_RATE, EPSILON = 0.1, 0.002, 1e-5  # Adam's 1 - beta1, 1 - beta2 and epsilon
LOGISTIC_SPREAD = 3**0.5 / np.pi  # of the logistic curve with a standard deviation of 1


class Learner:
    """The network in floating point.

    It learns the step from each level of a feature to the next, so a rare level starts out like
    its neighbour. Only differences between players count: a longer game gives everyone more.
    """

    def __init__(self, levels: Sequence[int], seed: int, start: StoredNetwork | None) -> None:
        self.levels, self.rng = tuple(levels), np.random.default_rng(seed)
        # The steps of each feature. Its first is always taken, and so serves as a bias.
        self.feature = np.repeat(np.arange(len(levels)), levels)
        self.level = np.concatenate([np.arange(count, dtype=np.int8) for count in levels])
        steps = self.rng.normal(0, 0.05, (sum(levels), HIDDEN))
        output = self.rng.normal(0, 0.1, HIDDEN)
        if start:
            steps, output = self._unpacked(start)
        self.weights = np.vstack([steps, output]).astype(np.float32)
        self._mean, self._square = np.zeros_like(self.weights), np.zeros_like(self.weights)
        self._updates, self.spreads = 0, start.spreads if start else (5.0,) * SPREAD_STEPS

    def learn(self, examples: Mapping[int, np.ndarray], rates: tuple[float, float]) -> float:
        """Go once through each player count's examples. Return the root mean square error."""
        batches = [
            (players, batch)
            for players, found in examples.items()
            for batch in np.array_split(self.rng.permutation(len(found)), len(found) // BATCH + 1)
            if len(batch)
        ]
        errors, order = [], self.rng.permutation(len(batches))
        for index, rate in zip(order, np.geomspace(*rates, len(batches)), strict=True):
            players, batch = batches[index]
            levels = examples[players]["seats"]["levels"][batch, :players]
            errors.append(self._update(levels, examples[players]["gains"][batch, :players], rate))
        return float(np.sqrt(np.mean(errors))) if errors else 0.0

    def calibrate(self, examples: Mapping[int, np.ndarray]) -> None:
        """Set the spreads from how far forecasts missed the gap between two players."""
        misses = np.concatenate([e["misses"][:, 0] - e["misses"][:, 1] for e in examples.values()])
        progress = np.concatenate([found["progress"] for found in examples.values()])
        steps = np.minimum(progress * SPREAD_STEPS, SPREAD_STEPS - 1).astype(int)
        squares = np.bincount(steps, misses**2, SPREAD_STEPS) + np.square(self.spreads)
        deviations = np.sqrt(squares / (np.bincount(steps, minlength=SPREAD_STEPS) + 1))
        self.spreads = tuple((deviations * LOGISTIC_SPREAD).clip(0.1, 1000).round(2).tolist())

    def stored(self) -> StoredNetwork:
        parts = np.split(self.weights[:-1], np.cumsum(self.levels)[:-1])
        rows, output = [part.cumsum(axis=0) for part in parts], self.weights[-1]
        row_scale = LARGEST / np.sum([abs(part).max(axis=0) for part in rows], axis=0).max()
        output_scale = LARGEST_OUTPUT / abs(output).max()
        layers = np.vstack([np.vstack(rows) * row_scale, output * output_scale]).round()
        return StoredNetwork(
            levels=self.levels,
            points_per_unit=float(OUTPUT_POINTS / row_scale / output_scale),
            spreads=self.spreads,
            layers=StoredNetwork.encode(layers),
        )

    def _update(self, levels: np.ndarray, gains: np.ndarray, rate: float) -> float:
        taken = levels.reshape(gains.size, -1)[:, self.feature] >= self.level
        inputs = taken.astype(np.float32)
        hidden = np.maximum(inputs @ self.weights[:-1], 0)
        errors = (hidden @ self.weights[-1]).reshape(gains.shape) * OUTPUT_POINTS - gains
        errors = (errors - errors.mean(axis=1, keepdims=True)).astype(np.float32).ravel()
        blame = np.outer(errors, self.weights[-1]) * (hidden > 0)
        gradient = np.vstack([inputs.T @ blame, errors @ hidden]) / len(errors)
        self._updates += 1
        self._mean += MEAN_RATE * (gradient - self._mean)
        self._square += SQUARE_RATE * (gradient**2 - self._square)
        warmed = float(rate) * (1 - (1 - SQUARE_RATE) ** self._updates) ** 0.5
        warmed /= 1 - (1 - MEAN_RATE) ** self._updates
        self.weights -= warmed * self._mean / (np.sqrt(self._square) + EPSILON)
        return float(np.mean(errors**2))

    def _unpacked(self, network: StoredNetwork) -> tuple[np.ndarray, np.ndarray]:
        layers = network.decode().astype(float)
        rows = layers[:-1]
        steps = np.where(self.level[:, None] > 0, rows - np.roll(rows, 1, axis=0), rows)
        scale = 0.1 / steps.std()  # any will do, since the output makes up for it
        return steps * scale, layers[-1] * network.points_per_unit / scale / OUTPUT_POINTS
