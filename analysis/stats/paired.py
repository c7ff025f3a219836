"""Verdicts on runs that share a seed, and so can be subtracted game by game."""

import math
from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

import numpy as np

from analysis.stats.estimates import Estimate
from analysis.stats.intervals import MIN_UNITS, Interval, critical_value, verdict

# Two runs can agree in every game by chance. The variance allows for this many unseen upsets.
UNSEEN_UPSETS = 2


class Effect(NamedTuple):
    """A 95% interval, and the verdict on the interval corrected for its table's other rows."""

    value: float
    low: float
    high: float
    corrected_low: float
    corrected_high: float
    verdict: str

    @property
    def half_width(self) -> float:
        return max(self.high - self.value, self.value - self.low)

    def columns(self, name: str, prefix: str | None = None) -> dict[str, float | str]:
        prefix = f"{name}_" if prefix is None else prefix
        rest = {prefix + field: getattr(self, field) for field in self._fields[1:]}
        return {name: self.value, **rest}


def paired_interval(change: Estimate, trials: float, comparisons: int = 1) -> Interval:
    """The interval of a difference of means of `trials` games each.

    `trials` is infinite if the runs cannot differ.
    """
    if math.isinf(trials) and change.value == 0:
        return Interval(0.0, 0.0, 0.0)
    variance = change.variance + UNSEEN_UPSETS / max(trials, 1) ** 2
    half_width = critical_value(change.units, comparisons) * math.sqrt(variance)
    return Interval(change.value, change.value - half_width, change.value + half_width)


def judge(
    change: Estimate, trials: float, margin: float, comparisons: int = 1, observed: bool = False
) -> Effect:
    """The intervals and the verdict on a difference of two rates. The margin is a fraction."""
    plain, corrected = (paired_interval(change, trials, each) for each in (1, comparisons))
    is_enough = change.units >= MIN_UNITS or math.isinf(trials)
    ends = np.clip([*plain[1:], *corrected[1:]], -1, 1).tolist()
    word = verdict(corrected, margin, observed) if is_enough else "unsure"
    return Effect(change.value, ends[0], ends[1], ends[2], ends[3], word)


def pairing_gain(new: Estimate, old: Estimate, trials: float) -> float:
    """How many times as many games two unrelated runs would need for the same precision."""
    unrelated = sum(rate.value * (1 - rate.value) for rate in (new, old)) / max(trials, 1)
    return unrelated / ((new - old).variance or math.nan)


def judge_gap(
    rates: Sequence[Estimate], trials: float, margin: float, comparisons: int = 1
) -> Effect:
    """The best rate less the worst, from intervals that hold for all the pairs at once."""
    gaps = [first - second for first, second in combinations(rates, 2)]
    value = max((abs(gap.value) for gap in gaps if not math.isnan(gap.value)), default=math.nan)
    if not gaps or any(math.isnan(gap.variance) for gap in gaps):
        return Effect(value, 0, 1, 0, 1, "unsure")

    def ends(count: int) -> tuple[float, float]:
        intervals = [paired_interval(gap, trials, count * len(gaps)) for gap in gaps]
        low = max(0.0, *(max(each.low, -each.high) for each in intervals))
        return low, min(1.0, max(max(each.high, -each.low) for each in intervals))

    low, high = ends(comparisons)
    word = "fair" if high <= margin else "unfair" if low > margin else "unsure"
    is_enough = min(gap.units for gap in gaps) >= MIN_UNITS
    return Effect(value, *ends(1), low, high, word if is_enough else "unsure")


def crossing(steps: Sequence[float], curve: Sequence[Interval]) -> Interval:
    """Where a rising curve crosses 0, and where its confidence band does.

    Infinite if beyond the steps.
    """

    def root(heights: Sequence[float]) -> float:
        if any(map(math.isnan, heights)):
            return math.nan
        after = next((index for index, height in enumerate(heights) if height >= 0), None)
        if after is None:
            return math.inf
        if after == 0:
            return -math.inf if heights[0] > 0 else steps[0]
        around = slice(after - 1, after + 1)
        return float(np.interp(0, heights[around], steps[around]))

    values, lows, highs = zip(*curve, strict=True)
    return Interval(root(values), root(highs), root(lows))
