"""Ranges that cover the dice, the players and, where values are unknown, the editions.

Effects are measured with noise in a grid of editions and players. In a two-way random-effects
model, the mean squares tell how far editions, players and their interplay really spread them. Few
players say little about that, so each spread is averaged over all that the grid leaves possible.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from analysis.stats.intervals import Interval

COVERAGE = 0.9
DRAWS = 8000
PRIOR_SCALE = 0.02  # the scale of the half-Cauchy prior, in win rate
MAX_SPREAD, STEPS = 4.0, 240
# The grid of spreads is even near 0 and 2.5% apart from the scale upwards, so that no range snaps
# to a step.
_PLACES = np.arcsinh(MAX_SPREAD / PRIOR_SCALE) * (np.arange(STEPS) + 0.5) / STEPS
SPREADS = PRIOR_SCALE * np.sinh(_PLACES)
# Log prior weights on the grid. The editions' prior is log-uniform from one point upwards, which
# gives Student's t. The players are few, and need the firmer half-Cauchy.
LOG_UNIFORM = np.log(np.hypot(SPREADS, PRIOR_SCALE) / np.hypot(SPREADS, 0.01))
HALF_CAUCHY = -np.log(np.cosh(_PLACES))


class Grid(NamedTuple):
    cells: np.ndarray  # mean effects, by edition, player and level
    noise: np.ndarray  # the variance that the dice give a cell, by level
    # The standard deviation of what these players get wrong alike, in any one edition.
    shared_error: float = 0.0


class Forecast:
    """The true effect of each level.

    With one edition, that is the mean of all the players who could be trained as these were. With
    several, it is the effect in one more edition, with one more player.
    """

    def __init__(self, levels: Sequence[str], grid: Grid) -> None:
        means, variances, errors = _posterior(grid)
        half_widths = np.quantile(np.abs(errors), COVERAGE, axis=1)
        shares = (variances / variances.sum(axis=1, keepdims=True)).mean(axis=2)
        ends = zip(means, means - half_widths, means + half_widths, strict=True)
        self.ranges = {
            name: Interval(*map(float, each)) for name, each in zip(levels, ends, strict=True)
        }
        # The shares of the variance that come from the dice, the players and the editions.
        self.doubts: dict[str, list[float]] = dict(zip(levels, shares.tolist(), strict=True))
        # One level's gain is the others' loss, which the independent errors leave out.
        errors *= np.sqrt(len(levels) / max(len(levels) - 1, 1))
        self._outcomes = dict(zip(levels, means[:, None] + errors, strict=True))

    @property
    def dice_share(self) -> float:
        """The share of the variance that comes from the dice, on average over the levels."""
        return float(np.mean([dice for dice, *_ in self.doubts.values()]))

    def best_shares(self, levels: Sequence[str]) -> dict[str, float]:
        """The chance that each of these levels is truly the highest of them."""
        firsts = np.argmax([self._outcomes[name] for name in levels], axis=0)
        shares = np.bincount(firsts, minlength=len(levels)) / DRAWS
        return dict(zip(levels, shares.tolist(), strict=True))

    def widest_gap(self, levels: Sequence[str]) -> float:
        """What the highest of these levels leads the lowest by at most, with `COVERAGE`."""
        gaps = np.ptp([self._outcomes[name] for name in levels], axis=0)
        return float(np.quantile(gaps, COVERAGE))


def _posterior(grid: Grid) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """For each level: the mean, and draws of its error's variance and of the error itself.

    The variance comes in three parts: from the dice, the players and the editions.
    """
    cells, (editions, players, levels) = grid.cells, grid.cells.shape
    mean, rng = cells.mean(axis=(0, 1)), np.random.default_rng(0)
    by_edition, by_player = cells.mean(axis=1) - mean, cells.mean(axis=0) - mean
    rest = cells - mean - by_edition[:, None] - by_player
    edition, edition_prior = _variances(LOG_UNIFORM, editions > 1)
    player, player_prior = _variances(HALF_CAUCHY, players > 1)
    both, both_prior = _variances(HALF_CAUCHY, editions > 1 and players > 1)
    noise = np.maximum(grid.noise, 1e-12)
    base = noise[:, None, None] + both[:, None]  # by level, interplay, and one of the other two

    def fit(squares: np.ndarray, freedom: int, variance: np.ndarray) -> np.ndarray:
        """The log likelihood of each variance, given a sum of squares (chi-squared)."""
        return np.asarray(-(freedom * np.log(variance) + squares[:, None, None] / variance) / 2)

    own = fit(players * (by_edition**2).sum(axis=0), editions - 1, base + players * edition)
    own += fit((rest**2).sum(axis=(0, 1)), (editions - 1) * (players - 1), base)
    shared = fit(editions * (by_player**2).sum(axis=0), players - 1, base + editions * player)
    # Pool the evidence on the players' spread: all other levels together count as much as this one.
    if levels > 2:
        shared += (shared.sum(axis=0) - shared) / (levels - 1)
    picks = [
        _sample_grid(rng, both_prior, one + edition_prior, other + player_prior)
        for one, other in zip(own, shared, strict=True)
    ]
    of_both, of_edition, of_player = np.swapaxes(picks, 0, 1)
    from_players = player[of_player] * (int(editions > 1) + 1 / players) + grid.shared_error**2
    variances = np.stack(
        [
            np.broadcast_to(noise[:, None] / editions / players, of_both.shape),
            from_players + both[of_both] * (1 + 1 / editions / players),
            edition[of_edition] * (1 + 1 / editions),
        ],
        axis=1,
    )
    return mean, variances, np.sqrt(variances.sum(axis=1)) * rng.standard_normal(of_both.shape)


def _variances(prior: np.ndarray, varies: bool) -> tuple[np.ndarray, np.ndarray]:
    return (SPREADS**2, prior) if varies else (np.zeros(1), np.zeros(1))


def _sample_grid(
    rng: np.random.Generator, prior: np.ndarray, *tables: np.ndarray
) -> list[np.ndarray]:
    """Sample a row, and a column of each table of log weights.

    Given the row, the columns are independent.
    """
    peaks = [table.max(axis=1) for table in tables]
    sums = [np.exp(t - peak[:, None]).cumsum(axis=1) for t, peak in zip(tables, peaks, strict=True)]
    fits = prior + np.sum(peaks, axis=0) + np.sum([np.log(each[:, -1]) for each in sums], axis=0)
    weights = np.exp(fits - fits.max())
    picks = [rows := rng.choice(len(weights), DRAWS, p=weights / weights.sum())]
    for each in sums:
        end_to_end = (each / each[:, -1:] + np.arange(len(each))[:, None]).ravel()
        places = np.searchsorted(end_to_end, rows + rng.random(DRAWS))
        picks.append(places % each.shape[1])
    return picks
