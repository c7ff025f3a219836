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
from scipy import sparse
from threadpoolctl import ThreadpoolController

_THREADS = ThreadpoolController()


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
        self._sums: np.ndarray = np.zeros(0)
        self._present: np.ndarray = np.zeros(0)  # units in which each column is not 0
        self._products: np.ndarray = np.zeros((0, 0))

    def add(self, units: np.ndarray | sparse.csr_array) -> None:
        """Take in a row for each game or block. Later calls may bring more columns."""
        count, width = units.shape
        if (more := width - len(self._sums)) > 0:
            self._sums, self._present, self._products = (
                np.pad(each, (0, more)) for each in (self._sums, self._present, self._products)
            )
        units, ones = units.astype(float, copy=False), np.ones(count)
        with _THREADS.limit(limits=1, user_api="blas"):  # on a busy machine, more are far slower
            products = units.T @ units
            self._sums[:width] += ones @ units
            self._present[:width] += ones @ (units != 0).astype(float)
        self.units += count
        self._products[:width, :width] += (
            products if isinstance(products, np.ndarray) else products.toarray()
        )

    def total(self, columns: int | Sequence[int]) -> Estimate:
        """The sum of some columns over all units."""
        chosen = np.atleast_1d(np.asarray(columns, dtype=int))
        value = float(self._sums[chosen].sum())
        slopes = np.zeros((2, len(self._sums)))
        slopes[0, chosen] = 1.0
        slopes[1] = self._products[chosen].sum(axis=0) - self._sums * value / max(self.units, 1)
        return Estimate(value, slopes, min(float(self._present[chosen].sum()), self.units))
