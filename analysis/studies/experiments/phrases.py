"""How the findings of experiments word, draw and tabulate their numbers, and name their cards."""

import math
import re
from collections.abc import Mapping, Sequence

from analysis.charts.panels import WIN_CHANGE, Curve, Dot, Scale
from analysis.stats.intervals import Interval
from analysis.stats.paired import Effect
from analysis.studies.experiments.outcomes import factors_of
from simulator.declaration.board_game import NONE
from simulator.play.plan import Plan


class Distance(Scale):
    """Percentage points that have no sign."""

    def text(self, value: float, digits: int = 1) -> str:
        return super().text(value, digits).removesuffix("%")


SECTION = "Experiments"
POINTS = Distance("percentage points", percent=True)
CHANGE = Scale("change", signed=True)
NO_EFFECT = {"no effect": 0.0}


def with_span(estimate: Effect | Interval, scale: Scale = WIN_CHANGE) -> str:
    if math.isnan(estimate.low):
        return scale.text(estimate.value)
    return f"{scale.text(estimate.value)} ({scale.span(estimate.low, estimate.high)})"


def within_steps(estimate: Interval, steps: Sequence[float], scale: Scale) -> str:
    """A crossing, whose ends are infinite where they lie beyond the steps that were tried."""

    def text(value: float) -> str:
        if math.isinf(value):
            return f"over {max(steps)}" if value > 0 else f"under {min(steps)}".replace("-", "−")
        return scale.text(value)

    value, low, high = map(text, estimate)
    return value if low == high else f"{value} ({low} to {high})"


def margin_text(margin: float) -> str:
    return f"{100 * margin:g} point" + "s" * (margin != 0.01)


def dot(label: str, effect: Effect) -> Dot:
    return Dot(label, effect.value, effect.low, effect.high, effect.verdict)


def curve(label: str, points: Mapping[str, Effect | Interval]) -> Curve:
    """Through an estimate for each swept value. Whole numbers are placed to scale."""
    values = list(points)
    xs: list[float] | list[str] = values
    if all(re.fullmatch(r"[+-]?\d+", value) for value in values):
        values.sort(key=int)
        xs = [float(value) for value in values]
    y, low, high = zip(*(points[value][:3] for value in values), strict=True)
    return Curve(label, xs, y, low, high)


def spread(name: str, estimate: Interval) -> dict[str, float]:
    """Three columns. What lies beyond the measured steps is left empty."""
    numbers = [math.nan if math.isinf(each) else each for each in estimate]
    return dict(zip([name, f"{name}_low", f"{name}_high"], numbers, strict=True))


def level_label(plan: Plan, factor: str, level: str) -> str:
    """As a row of a table or chart."""
    found = factors_of(plan).get(factor)
    if level == NONE:
        return f"no {found.title if found else factor}"
    label = found.label(plan.edition.values, level) if found else level
    return f"seat {label}" if factor == "seat" else label


def level_name(plan: Plan, factor: str, level: str) -> str:
    """As part of a sentence: "the cloister church", "seat 1"."""
    label, found = level_label(plan, factor, level), factors_of(plan).get(factor)
    if level == NONE or factor == "seat":
        return label
    if found and found.players_who and factor in plan.game.cards:
        return f"the {label} as {found.title}"
    return f"the {label} {found.title if found else factor}"
