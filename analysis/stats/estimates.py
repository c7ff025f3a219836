"""Estimates that know their sampling error.

The players of a game, and the games of a block, are not independent. So the data is summed within
each independent unit, and `Moments` keeps the sums and cross-products of those units. Arithmetic
on its totals carries the error along by the delta method: `wins / games` is a win rate with a
cluster-robust variance, and a difference of two rates allows for their correlation.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from analysis.stats.products import Total, add_rows
from simulator.engine.records import Array, zeros


@dataclass(frozen=True, eq=False)
class Estimate:
    value: float
    # Row 0 is the gradient in the totals. Row 1 is that times their covariance matrix.
    slopes: np.ndarray
    units: float  # how many independent games or blocks it rests on; infinite for a constant

    @staticmethod
    def of(value: "Estimate | float") -> "Estimate":
        if isinstance(value, Estimate):
            return value
        return Estimate(value, np.zeros((2, 1)), math.inf)

    def covariance(self, other: "Estimate") -> float:
        return float(np.sum(self.slopes[0] * other.slopes[1]))

    @property
    def variance(self) -> float:
        if self.units < 2 or math.isnan(self.value):
            return math.nan
        return max(self.covariance(self), 0.0) * (1 + 1 / (self.units - 1))

    @property
    def error(self) -> float:
        return math.sqrt(self.variance)

    def __add__(self, other: "Estimate | float") -> "Estimate":
        that = Estimate.of(other)
        units = min(self.units, that.units)
        return Estimate(self.value + that.value, self.slopes + that.slopes, units)

    def __sub__(self, other: "Estimate | float") -> "Estimate":
        return self + other * -1.0

    def __mul__(self, other: "Estimate | float") -> "Estimate":
        that = Estimate.of(other)
        slopes = self.slopes * that.value + that.slopes * self.value
        return Estimate(self.value * that.value, slopes, min(self.units, that.units))

    def __truediv__(self, other: "Estimate | float") -> "Estimate":
        """A ratio rests on the units of its denominator, and is NaN if that is 0."""
        that = Estimate.of(other)
        divisor = that.value or math.nan
        ratio = self.value / divisor
        units = self.units if math.isinf(that.units) else that.units
        return Estimate(ratio, (self.slopes - that.slopes * ratio) / divisor, units)

    __radd__ = __add__
    __rmul__ = __mul__


class Moments:
    """Running sums over independent units. Its memory does not grow with their number."""

    def __init__(self) -> None:
        self.units = 0
        self._totals = zeros(Total, 0).raw
        self._halves = np.zeros((0, 0))  # this plus its transpose gives the cross-products

    def add(self, units: np.ndarray) -> None:
        """Take in a row for each game or block. Later calls may bring more columns."""
        count, width = units.shape
        self._widen(width)
        self.units += count
        units = units.astype(float, copy=False)
        self._totals["sum"][:width] += units.sum(axis=0)
        self._totals["present"][:width] += np.count_nonzero(units, axis=0)
        self._halves[:width, :width] += np.einsum("ui,uj->ij", units, units) / 2

    def add_cells(
        self, count: int, units: np.ndarray, cells: np.ndarray, values: np.ndarray, width: int
    ) -> None:
        """Like `add`, for `count` units that each have few of the columns. See `add_rows`."""
        self._widen(width)
        memory = self._totals, self._halves.reshape(-1), np.zeros(width + 1, np.int64)
        add_rows(Array(units), Array(cells), Array(values), self.units, *map(Array, memory))
        self.units += count

    def total(self, columns: int | Sequence[int]) -> Estimate:
        """The sum of some columns over all units."""
        chosen, sums = np.atleast_1d(np.asarray(columns, dtype=int)), self._totals["sum"]
        value = float(sums[chosen].sum())
        slopes = np.zeros((2, len(sums)))
        slopes[0, chosen] = 1.0
        products = self._halves[chosen].sum(axis=0) + self._halves[:, chosen].sum(axis=1)
        slopes[1] = products - sums * value / max(self.units, 1)
        present = float(self._totals["present"][chosen].sum())
        return Estimate(value, slopes, min(present, self.units))

    def _widen(self, width: int) -> None:
        if (more := width - len(self._totals)) > 0:
            old, self._totals = self._totals, zeros(Total, width).raw
            self._totals[: len(old)], self._halves = old, np.pad(self._halves, (0, more))
