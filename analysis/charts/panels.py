"""What a chart shows, independent of how it is drawn."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Scale:
    """What the numbers of an axis are. Panels with equal scales share their axis."""

    label: str
    percent: bool = False  # the values are fractions
    signed: bool = False  # the values are differences: with `percent`, percentage points
    in_points: bool = False  # percentage points that have no sign, such as a gap
    digits: int = 1
    # The ends of the span that was measured. An infinite value is shown as over or under them.
    ends: tuple[float, float] = (-math.inf, math.inf)

    def text(self, value: float, digits: int | None = None) -> str:
        digits = self.digits if digits is None else digits
        if math.isnan(value):
            return "–"
        if math.isinf(value):
            return f"{'over' if value > 0 else 'under'} {self.ends[value > 0]:g}".replace("-", "−")
        number = round(value * 100 if self.percent else value, digits) + 0.0  # no minus zero
        text = f"{number:{'+' if self.signed and number else ''},.{digits}f}".replace("-", "−")
        return text + ("%" if self.percent and not (self.signed or self.in_points) else "")

    def span(self, low: float, high: float) -> str:
        if math.isnan(low):
            return "–"
        digits = self.digits + int(low != high and self.text(low) == self.text(high))
        return f"{self.text(low, digits)} to {self.text(high, digits)}"

    def with_interval(self, value: float, low: float, high: float) -> str:
        if math.isnan(value) or math.isnan(low) or (math.isinf(low) and low == high):
            return self.text(value)
        return f"{self.text(value)} ({self.span(low, high)})"


WIN_RATE = Scale("win rate", percent=True)
WIN_CHANGE = Scale("change in win rate, percentage points", percent=True, signed=True)


@dataclass(frozen=True)
class Dot:
    """With a value of NaN, the row shows only its label and verdict, such as "never taken"."""

    label: str
    value: float
    low: float = math.nan
    high: float = math.nan
    verdict: str = ""  # printed beside it; better, higher, worse and lower also colour it
    reference: float = math.nan  # a tick, where rows are not all compared with the same line
    tone: str = ""  # the verdict that sets its colour, if `verdict` holds other words

    @property
    def appearance(self) -> str:
        return self.tone or self.verdict


@dataclass(frozen=True)
class Dots:
    """Dots with intervals, from top to bottom."""

    dots: Sequence[Dot]
    scale: Scale
    lines: Mapping[str, float] = field(default_factory=dict)  # at most two, such as the fair share
    title: str = ""


@dataclass(frozen=True)
class Bars:
    """Stacked bars: for each one, the size of each part. Parts may be negative."""

    columns: Mapping[str, Mapping[str, float]]
    scale: Scale
    title: str = ""

    @property
    def ends(self) -> list[float]:
        """How far each stack reaches below 0, and above."""
        stacks = [parts.values() for parts in self.columns.values()]
        return [
            sum(size for size in stack if size * sign > 0) for stack in stacks for sign in (-1, 1)
        ]


@dataclass(frozen=True)
class Curve:
    label: str
    x: Sequence[float] | Sequence[str]
    y: Sequence[float]
    low: Sequence[float] = ()
    high: Sequence[float] = ()


@dataclass(frozen=True)
class Lines:
    curves: Sequence[Curve]
    scale: Scale
    x_label: str
    lines: Mapping[str, float] = field(default_factory=dict)  # horizontal
    title: str = ""


@dataclass(frozen=True)
class Matrix:
    """A square for each row and column, coloured by its verdict."""

    names: Sequence[str]  # the names of both rows and columns
    squares: Mapping[tuple[str, str], Dot]
    scale: Scale
    title: str = ""


Panel = Dots | Bars | Lines | Matrix


@dataclass(frozen=True)
class Chart:
    title: str  # states the finding
    subtitle: str  # says what is drawn
    panels: Sequence[Panel]
    footer: str  # says which games and values the chart rests on

    @property
    def alt_text(self) -> str:
        return " ".join([f"{self.title.rstrip('.')}.", *map(_describe, self.panels), self.footer])


def is_empty(panel: Panel) -> bool:
    if isinstance(panel, Lines):
        return not any(len(curve.x) for curve in panel.curves)
    if isinstance(panel, Matrix):
        return not panel.squares
    return not (panel.dots if isinstance(panel, Dots) else panel.columns)


def _describe(panel: Panel) -> str:
    text = panel.scale.text
    if isinstance(panel, Dots):
        kind = "Dot chart"
        items = [
            f"{dot.label} {text(dot.value)}" + (f" ({dot.verdict})" if dot.verdict else "")
            for dot in panel.dots
        ]
    elif isinstance(panel, Matrix):
        kind = "Grid"
        items = [f"{a} against {b} {text(dot.value)}" for (a, b), dot in panel.squares.items()]
    elif isinstance(panel, Bars):
        kind = "Stacked bars"
        items = [
            f"{name}: " + ", ".join(f"{part} {text(size)}" for part, size in parts.items())
            for name, parts in panel.columns.items()
        ]
    else:
        kind = f"Line chart, by {panel.x_label},"
        items = [_describe_curve(curve, panel.scale) for curve in panel.curves]
    if isinstance(panel, Dots | Lines):
        items += [f"{name} {text(value)}" for name, value in panel.lines.items() if name]
    about = f" ({panel.title})" if panel.title else ""
    return f"{kind} of {panel.scale.label}{about}: {'; '.join(items) or 'no data'}."


def _describe_curve(curve: Curve, scale: Scale) -> str:
    known = [index for index, y in enumerate(curve.y) if not math.isnan(y)]
    marks = {known[0], max(known, key=curve.y.__getitem__), known[-1]} if known else set()
    points = [f"{scale.text(curve.y[index])} at {curve.x[index]}" for index in sorted(marks)]
    return f"{curve.label} {', '.join(points)}".strip()
