"""How the findings of experiments word and draw their numbers."""

import math
import re
from collections.abc import Mapping, Sequence

from analysis.charts.panels import WIN_CHANGE, WIN_RATE, Curve, Dot, Scale
from analysis.stats.intervals import Interval
from analysis.stats.paired import Effect
from analysis.studies.experiments.measured import PlayerArm


class Distance(Scale):
    """A scale of percentage points that have no sign."""

    def text(self, value: float, digits: int = 1) -> str:
        return super().text(value, digits).removesuffix("%")


SECTION = "Experiments"
POINTS = Distance("percentage points", percent=True)
CHANGE = Scale("change", signed=True)
EDGE = Scale("edge in win rate, percentage points", percent=True, signed=True)
EFFECT = "effect, percentage points (95%)"
NO_EFFECT = {"no effect": 0.0}


def with_span(estimate: Effect | Interval, scale: Scale = WIN_CHANGE) -> str:
    if math.isnan(estimate.low):
        return scale.text(estimate.value)
    return f"{scale.text(estimate.value)} ({scale.span(estimate.low, estimate.high)})"


def within_steps(estimate: Interval, steps: Sequence[float], scale: Scale) -> str:
    """Word a crossing point. An end that lies beyond the steps that were tried is infinite."""

    def text(value: float) -> str:
        if math.isinf(value):
            return f"over {max(steps)}" if value > 0 else f"under {min(steps)}".replace("-", "−")
        return scale.text(value)

    value, low, high = map(text, estimate)
    return value if low == high else f"{value} ({low} to {high})"


def margin_text(margin: float) -> str:
    return f"{100 * margin:g} percentage point" + ("s" if margin != 0.01 else "")


def dot(label: str, effect: Effect) -> Dot:
    return Dot(label, effect.value, effect.low, effect.high, effect.verdict)


def curve(label: str, points: Mapping[str, Effect | Interval]) -> Curve:
    """A curve through the estimate at each swept value. Whole numbers are placed to scale."""
    values = list(points)
    xs: list[float] | list[str] = values
    if all(re.fullmatch(r"[+-]?\d+", value) for value in values):
        values.sort(key=int)
        xs = [float(value) for value in values]
    y, low, high = zip(*(points[value][:3] for value in values), strict=True)
    return Curve(label, xs, y, low, high)


def arm_cells(arm: PlayerArm, heading: str) -> dict[str, str]:
    return {
        heading: arm.label,
        **({"had it": WIN_RATE.text(arm.got, 0)} if arm.is_card else {}),
        "win rate": WIN_RATE.text(arm.win_rate),
        EFFECT: with_span(arm.effect),
        "verdict": arm.effect.verdict,
        "score (95%)": with_span(arm.score, CHANGE),
    }
