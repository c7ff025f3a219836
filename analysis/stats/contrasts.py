"""What a row of a table is compared with, and the verdict on the difference."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, TypeVar

import numpy as np

from analysis.margin import Margin
from analysis.stats import intervals
from analysis.stats.estimates import UNKNOWN, Estimate
from analysis.stats.tally import CellKey, Tally

K = TypeVar("K", bound=Hashable)
Kind = Callable[[CellKey], Hashable]  # tells which cells hold players who are alike
Means = Mapping[Hashable, Estimate]  # by kind
MIN_OBSERVED = 30  # the rows that a verdict on an observed pattern needs


class Contrast(NamedTuple):
    """A mean and its reference, over those rows that have a reference."""

    own: Estimate
    reference: Estimate


@dataclass(frozen=True)
class Judge:
    """Turns estimates into the figures of one table."""

    comparisons: int
    margin: Margin
    observed: bool
    is_rate: bool = True

    def figures(self, mean: Estimate, contrast: Contrast, rare: bool = False) -> dict[str, Any]:
        own, reference = contrast
        if self.is_rate:
            plain = intervals.rate_interval(mean)
            gap = intervals.rate_difference(own, reference, self.comparisons)
        else:
            plain = intervals.interval(mean)
            gap = intervals.interval(own - reference, self.comparisons)
            rare = rare or min(own.units, reference.units) < intervals.MIN_UNITS
        margin = self.margin.fraction if self.is_rate else self.margin.points
        return {
            "win_rate" if self.is_rate else "mean": plain.value,
            "low": plain.low,
            "high": plain.high,
            "reference": plain.value - gap.value,
            "difference": gap.value,
            "difference_low": gap.low,
            "difference_high": gap.high,
            "verdict": "unsure" if rare else intervals.verdict(gap, margin, self.observed),
        }


def grouped(cells: Iterable[CellKey], key: Callable[[CellKey], K]) -> dict[K, list[CellKey]]:
    groups = defaultdict[K, list[CellKey]](list)
    for cell in cells:
        groups[key(cell)].append(cell)
    return dict(groups)


def bot_of(cell: CellKey) -> Hashable:
    """A cell's kind of player, which is its last key wherever like is compared with like."""
    kind: Hashable = cell[-1]
    return kind


def kind_means(tally: Tally, cells: Iterable[CellKey], kind: Kind = bot_of) -> Means:
    return {each: tally.mean(own) for each, own in grouped(cells, kind).items()}


def like_with_like(
    tally: Tally, cells: Sequence[CellKey], means: Means, kind: Kind = bot_of
) -> Contrast:
    """Some cells' mean, and what the same mix of players would get at each kind's given mean."""
    groups = {each: own for each, own in grouped(cells, kind).items() if each in means}
    if not groups:
        return Contrast(UNKNOWN, UNKNOWN)
    matched = [cell for own in groups.values() for cell in own]
    counts = {each: tally.count(own) for each, own in groups.items()}
    everyone = tally.count(matched)
    reference = sum((n * means[each] for each, n in counts.items()), Estimate(0)) / everyone
    # The reference is a weighted mean, so its effective sample size follows from the weights.
    inverse_size = sum(
        (n.value / everyone.value) ** 2 / means[each].units for each, n in counts.items()
    )
    units = min(1 / inverse_size, max(means[each].units for each in groups))
    return Contrast(tally.mean(matched), replace(reference, units=units))


def additive_prediction(
    tally: Tally, cells: Mapping[CellKey, list[CellKey]], pair: CellKey
) -> Estimate:
    """The mean that the other pairs predict for one, if each of its two levels adds its own part.

    It is a weighted least-squares fit that leaves the pair out, so a synergy shows at full size.
    """
    others = [other for other in cells if other != pair]
    levels = list(dict.fromkeys(part for each in cells for part in enumerate(each)))

    def design(of: CellKey) -> list[bool]:
        return [of[side] == level for side, level in levels]

    if not others:
        return UNKNOWN
    roots = np.sqrt([tally.count(cells[other]).value for other in others])
    matrix, wanted = np.array([design(other) for other in others], float), np.array(design(pair))
    weights = wanted @ np.linalg.pinv(matrix * roots[:, None], rcond=1e-10) * roots
    if not np.allclose(weights @ matrix, wanted, atol=1e-6):
        return UNKNOWN  # one of its levels occurs in no other pair
    means = [tally.mean(cells[other]) for other in others]
    fit = sum((m * float(w) for w, m in zip(weights, means, strict=True)), Estimate(0))
    return replace(fit, units=float(1 / np.sum(weights**2 / [mean.units for mean in means])))
