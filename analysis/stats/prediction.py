"""What an effect will be in one more edition, with one more player.

Effects are measured with noise in a grid of editions and players. In a two-way random-effects
model, the mean squares tell how far editions, players and their interplay really spread them. Few
players say little about that, so each spread is averaged over all that the grid leaves possible.
"""

from typing import NamedTuple

import numpy as np

COVERAGE = 0.9
PRIOR_SCALE = 0.02  # of a half-Cauchy prior on each spread, in win rate
STEPS, DRAWS = 24, 8000
SPREADS = PRIOR_SCALE * np.tan(np.pi / 2 * (np.arange(STEPS) + 0.5) / STEPS)  # equally likely


class Grid(NamedTuple):
    cells: np.ndarray  # mean effects, by edition, player and level
    noise: np.ndarray  # the variance that the dice give a cell, by level
    has_unknowns: bool = True  # or else all the editions are the same


class Prediction(NamedTuple):
    """A 90% range, and the shares of its variance."""

    value: float
    low: float
    high: float
    dice: float
    players: float
    values: float

    def within(self, least: float, most: float) -> "Prediction":
        return self._replace(low=max(self.low, least), high=min(self.high, most))


def grid_of(blocks: list[np.ndarray], turns: list[np.ndarray], has_unknowns: bool) -> Grid:
    """For each edition: the effects by block and level, and the player of each block."""
    groups = [
        [own[played == turn] for turn in np.unique(turns[0])]
        for own, played in zip(blocks, turns, strict=True)
    ]
    cells = np.array([[cell.mean(axis=0) for cell in row] for row in groups])
    noises = [cell.var(axis=0, ddof=1) / len(cell) for row in groups for cell in row]
    return Grid(cells, np.mean(noises, axis=0), has_unknowns)


def predict(grid: Grid) -> list[Prediction]:
    found = []
    for mean, (dice, players, values), draws in zip(*_posterior(grid), strict=True):
        reach = float(np.quantile(np.abs(draws), COVERAGE))
        shares = np.mean([dice, players, values] / (dice + players + values), axis=1)
        found.append(Prediction(float(mean), mean - reach, mean + reach, *shares.tolist()))
    return found


def best_shares(grid: Grid) -> np.ndarray:
    """How often each level is truly the highest. The grid's effects must add up to 0."""
    means, _, draws = _posterior(grid)
    count = len(means)
    # Effects that add up to 0 move against each other, and these draws are independent.
    outcomes = means[:, None] + draws * np.sqrt(count / max(count - 1, 1))
    return np.bincount(outcomes.argmax(axis=0), minlength=count) / DRAWS


def _posterior(grid: Grid) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """By level: the mean, draws of the three variances, and draws of the distance from the mean."""
    cells, (editions, players, levels) = grid.cells, grid.cells.shape
    mean, rng = cells.mean(axis=(0, 1)), np.random.default_rng(0)
    by_edition, by_player = cells.mean(axis=1) - mean, cells.mean(axis=0) - mean
    rest = cells - mean - by_edition[:, None] - by_player
    varies = grid.has_unknowns, players > 1, grid.has_unknowns and players > 1
    spreads = np.meshgrid(*(SPREADS if each else [0.0] for each in varies))
    edition, player, both = (each.ravel() ** 2 for each in spreads)
    base = np.maximum(grid.noise, 1e-12)[:, None] + both

    def fit(squares: np.ndarray, freedom: int, variance: np.ndarray) -> np.ndarray:
        return np.asarray(-(freedom * np.log(variance) + squares[:, None] / variance) / 2)

    own = fit(players * (by_edition**2).sum(axis=0), editions - 1, base + players * edition)
    own += fit((rest**2).sum(axis=(0, 1)), (editions - 1) * (players - 1), base)
    shared = fit(editions * (by_player**2).sum(axis=0), players - 1, base + editions * player)
    # The players' spread on the other levels counts, all together, as much as that on this one.
    borrowed = (shared.sum(axis=0) - shared) / (levels - 1) if levels > 2 else 0
    fits = own + shared + borrowed
    odds = np.exp(fits - fits.max(axis=1, keepdims=True))
    picks = np.array([rng.choice(len(row), DRAWS, p=row / row.sum()) for row in odds])
    variances = np.stack(
        [
            np.broadcast_to(base.min(axis=1, keepdims=True) / editions / players, picks.shape),
            player[picks] * (1 + 1 / players) + both[picks] * (1 + 1 / editions / players),
            edition[picks] * (1 + 1 / editions),
        ],
        axis=1,
    )
    return mean, variances, np.sqrt(variances.sum(axis=1)) * rng.standard_normal(picks.shape)
