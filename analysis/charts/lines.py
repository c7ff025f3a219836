"""Line charts, labelled at their right ends in place of a legend."""

import math
from collections.abc import Sequence
from itertools import cycle
from typing import NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from analysis.charts import style
from analysis.charts.canvas import TICKS_HEIGHT, Canvas, padded, set_axis
from analysis.charts.panels import Lines

HEIGHT, TICKS_WIDTH = 2.2, 0.5  # inches
MAX_MARKERS = 16
TAG_SHARE = 0.3  # the largest share of the width that the series' labels may take


class _Tag(NamedTuple):
    y: float
    x: float
    text: str
    colour: str


def draw_lines(canvas: Canvas, panel: Lines, peers: Sequence[Lines]) -> None:
    """`peers` are all the chart's line panels, which share their axes where they can."""
    shared = [p for p in peers if (p.scale, p.x_label) == (panel.scale, panel.x_label)]
    curves = [curve for peer in shared for curve in peer.curves]
    names = [curve.label for curve in curves] + [name for peer in shared for name in peer.lines]
    canvas.paragraph(panel.scale.label, style.AXIS, style.SOFT)
    canvas.y += 0.08
    height = max(HEIGHT, (len(panel.curves) + len(panel.lines) + 1) * style.line_height(style.TEXT))
    left, right = canvas.left + TICKS_WIDTH, canvas.right - _tag_room(canvas, names)
    axes = canvas.plot(left, right, height)
    ys = [y for curve in curves for y in (*curve.y, *curve.low, *curve.high)]
    ys += [y for peer in shared for y in peer.lines.values()]
    set_axis(axes, "y", panel.scale, padded(ys, panel.scale))
    places = _lay_out_x(axes, [x for curve in curves for x in curve.x])
    tags = [_Tag(y, axes.get_xlim()[1], name, style.INK) for name, y in panel.lines.items()]
    for y in panel.lines.values():
        axes.axhline(y, c=style.INK, lw=1)
    for curve, colour in zip(panel.curves, cycle(style.PALETTE[:-1])):
        xs = [places[x] for x in curve.x]
        if len(curve.low):
            axes.fill_between(xs, curve.low, curve.high, color=colour, alpha=0.16, lw=0)
        marker = "o" if len(xs) <= MAX_MARKERS or np.isnan(curve.y).any() else ""
        axes.plot(xs, curve.y, c=colour, lw=2, marker=marker, ms=4.5)
        known = [(y, x) for x, y in zip(xs, curve.y, strict=True) if not math.isnan(y)]
        tags += [_Tag(*point, curve.label, colour) for point in known[-1:]]
    _draw_tags(canvas, axes, tags)
    canvas.y += TICKS_HEIGHT
    canvas.label_axis(panel.x_label, left, right)


def _lay_out_x(axes: Axes, xs: list[float | str]) -> dict[float | str, float]:
    """Where each x goes: numbers at their value, names side by side."""
    if any(isinstance(x, str) for x in xs):
        places = {x: float(index) for index, x in enumerate(dict.fromkeys(xs))}
        room = 4 / len(places)
        axes.set_xticks([*places.values()], [style.wrap(str(x), room, lines=1) for x in places])
    else:
        places = {x: float(x) for x in xs}
        whole = all(x.is_integer() for x in places.values())
        locator = MaxNLocator(8, integer=whole, steps=[1, 2, 5, 10], min_n_ticks=1)
        axes.xaxis.set_major_locator(locator)
    low, high = min(places.values(), default=0), max(places.values(), default=0)
    pad = (high - low) * 0.03 or 0.5
    axes.set_xlim(low - pad, high + pad)
    return places


def _tag_room(canvas: Canvas, names: Sequence[str]) -> float:
    widest = max(map(style.width_of, names), default=0.0)
    return min(widest, canvas.room * TAG_SHARE) + 0.25 if widest else 0.1


def _draw_tags(canvas: Canvas, axes: Axes, tags: list[_Tag]) -> None:
    """Name each series beside its end, moved up or down as far as its neighbours need."""
    tags = sorted(tag for tag in tags if tag.text and not math.isnan(tag.y))
    low, high = axes.get_ylim()
    step = min(style.line_height(style.TEXT) / canvas.last_plot_height, 1 / max(len(tags), 1))
    places = [(tag.y - low) / (high - low) for tag in tags]
    for index in range(1, len(places)):
        places[index] = max(places[index], places[index - 1] + step)
    for index, tag in enumerate(tags):
        axes.annotate(
            style.wrap(tag.text, canvas.room * TAG_SHARE, lines=1),
            (tag.x, tag.y),
            (1.04, min(places[index], 1 - (len(tags) - 1 - index) * step)),
            textcoords="axes fraction",
            va="center",
            annotation_clip=False,
            arrowprops={"arrowstyle": "-", "color": tag.colour, "lw": 0.8, "relpos": (0, 0.5)},
        )
