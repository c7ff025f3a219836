"""Intervals and verdicts."""

import math
from typing import NamedTuple

from scipy.special import stdtrit

from analysis.stats.estimates import Estimate

ALPHA = 0.05
MIN_UNITS = 10  # the games or blocks that a verdict needs when the spread is unknown
UP, DOWN = ("better", "higher"), ("worse", "lower")  # verdicts
CLEAR = (*UP, *DOWN)
_PRIOR_UNITS = 2  # the weight of the binomial variance beside a rate's measured one


class Interval(NamedTuple):
    value: float
    low: float
    high: float

    def columns(self, name: str, prefix: str | None = None) -> dict[str, float]:
        """As cells of a table. The ends are `name_low` and `name_high`, or begin with `prefix`."""
        prefix = f"{name}_" if prefix is None else prefix
        return {name: self.value, f"{prefix}low": self.low, f"{prefix}high": self.high}


def critical_value(units: float, comparisons: int = 1) -> float:
    """Student's t for 95% intervals that all hold at once, by Bonferroni's correction."""
    return float(stdtrit(max(units - 1, 1), 1 - ALPHA / 2 / max(comparisons, 1)))


def interval(estimate: Estimate, comparisons: int = 1) -> Interval:
    """The t interval of a mean or a paired effect. With fewer than two units its ends are NaN."""
    half_width = critical_value(estimate.units, comparisons) * estimate.error
    return Interval(estimate.value, estimate.value - half_width, estimate.value + half_width)


def rate_interval(rate: Estimate, comparisons: int = 1) -> Interval:
    """Wilson's interval at the effective sample size: within 0 to 1, and never of zero width."""
    p, units = min(max(rate.value, 0.0), 1.0), rate.units
    if math.isinf(units) or math.isnan(p):
        return Interval(p, p, p)
    size = units
    if units >= 2 and (spread := p * (1 - p)) > 1e-12:
        # A few units can agree by chance, so lean a little on the binomial variance.
        variance = (units * rate.variance + _PRIOR_UNITS * spread / units) / (units + _PRIOR_UNITS)
        size = spread / variance
    return wilson_interval(p, size, critical_value(units, comparisons))


def wilson_interval(p: float, size: float, critical: float) -> Interval:
    pull = critical**2 / size
    centre = (p + pull / 2) / (1 + pull)
    half_width = math.sqrt(pull * p * (1 - p) + pull**2 / 4) / (1 + pull)
    return Interval(p, max(min(centre - half_width, p), 0.0), min(max(centre + half_width, p), 1.0))


def rate_difference(first: Estimate, second: Estimate, comparisons: int = 1) -> Interval:
    """Newcombe's interval for one rate less another, from their Wilson intervals."""
    a, b = rate_interval(first, comparisons), rate_interval(second, comparisons)
    errors = first.error * second.error
    correlation = first.covariance(second) / errors if errors > 1e-15 else 0.0

    def combined(x: float, y: float) -> float:
        return math.sqrt(max(x * x + y * y - 2 * correlation * x * y, 0.0))

    gap = a.value - b.value
    below = combined(a.value - a.low, b.high - b.value)
    above = combined(a.high - a.value, b.value - b.low)
    # A continuity correction of half a win. Without it, over 5% of some small tables show a
    # finding.
    slack = 0.5 / max(min(first.units, second.units), 1)
    return Interval(gap, max(gap - below - slack, -1.0), min(gap + above + slack, 1.0))


def verdict(difference: Interval, margin: float, observed: bool = False) -> str:
    """Judge a corrected interval. The margin is in its unit: 0.01 for a point of win rate."""
    if -margin <= difference.low and difference.high <= margin:
        return "equivalent"
    if difference.low > margin:
        return "higher" if observed else "better"
    if difference.high < -margin:
        return "lower" if observed else "worse"
    return "unsure"
