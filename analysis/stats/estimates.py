"""Estimates that know their sampling error.

The players of a game, and the games of a block, are not independent. So sums are kept by pile:
block b goes on pile b mod `PILES`. Piles are independent of each other, and the same pile holds the
same dice in every run of one seed. Arithmetic on totals carries the error along by the delta
method: `wins / games` has a cluster-robust variance, and a difference of two runs a paired one.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

PILES = 1023  # a multiple of 3, so that each pile is played by just one of three networks


@dataclass(frozen=True, eq=False)
class Estimate:
    value: float
    residuals: np.ndarray | float = 0.0  # each pile's part in the error
    units: float = math.inf  # the independent games or blocks behind it; infinite for a constant

    @staticmethod
    def of(value: "Estimate | float") -> "Estimate":
        return value if isinstance(value, Estimate) else Estimate(value)

    def covariance(self, other: "Estimate") -> float:
        return float(np.sum(self.residuals * other.residuals))

    @property
    def variance(self) -> float:
        if self.units < 2 or math.isnan(self.value):
            return math.nan
        return self.covariance(self) * (1 + 1 / (self.units - 1))

    @property
    def error(self) -> float:
        return math.sqrt(self.variance)

    def __add__(self, other: "Estimate | float") -> "Estimate":
        that = Estimate.of(other)
        units = min(self.units, that.units)
        return Estimate(self.value + that.value, self.residuals + that.residuals, units)

    def __sub__(self, other: "Estimate | float") -> "Estimate":
        return self + other * -1.0

    def __mul__(self, other: "Estimate | float") -> "Estimate":
        that = Estimate.of(other)
        residuals = self.residuals * that.value + that.residuals * self.value
        return Estimate(self.value * that.value, residuals, min(self.units, that.units))

    def __truediv__(self, other: "Estimate | float") -> "Estimate":
        """A ratio rests on the units of its denominator, and is NaN if that is 0."""
        that = Estimate.of(other)
        divisor = that.value or math.nan
        ratio = self.value / divisor
        units = self.units if math.isinf(that.units) else that.units
        return Estimate(ratio, (self.residuals - that.residuals * ratio) / divisor, units)

    def __abs__(self) -> "Estimate":
        return self * math.copysign(1, self.value)

    __radd__ = __add__
    __rmul__ = __mul__


UNKNOWN = Estimate(math.nan, units=0)


def total(sums: np.ndarray, counts: np.ndarray) -> Estimate:
    """The total of some rows, from their sums and their numbers by pile. Use it in a ratio."""
    occupied = np.count_nonzero(counts)
    units = occupied if occupied < PILES else counts.sum()  # full piles hold many blocks each
    return Estimate(float(sums.sum()), sums, float(units))


def average(estimates: Sequence[Estimate]) -> Estimate:
    return sum(estimates, Estimate(0.0)) / len(estimates)
