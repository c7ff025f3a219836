"""Dots with intervals."""

import math
from collections.abc import Sequence

from matplotlib.axes import Axes

from analysis.charts import style
from analysis.charts.canvas import GAP, NAME_SHARE, TICKS_HEIGHT, Canvas, padded, set_axis
from analysis.charts.panels import Dot, Dots

ROW, TALL_ROW, BARE_TOP = 0.31, 0.45, 0.06  # inches
VERDICT_SHARE = 0.2  # the largest share of the width that verdicts may take


def draw_dots(canvas: Canvas, panel: Dots, peers: Sequence[Dots]) -> None:
    """`peers` are all the chart's dot panels, which line up with each other."""
    everyone = [dot for peer in peers for dot in peer.dots]
    names = _widest([_label(canvas, dot) for dot in everyone])
    numbers = _widest([peer.scale.text(dot.value) for peer in peers for dot in peer.dots], True)
    verdicts = _widest([_verdict(canvas, dot) for dot in everyone])
    number_end = canvas.right - (verdicts + GAP if verdicts else 0)
    left, right = canvas.left + names + GAP, number_end - numbers - GAP

    texts = [text(canvas, dot) for dot in panel.dots for text in (_label, _verdict)]
    row = TALL_ROW if any("\n" in text for text in texts) else ROW
    canvas.y += TICKS_HEIGHT if any(panel.lines) else BARE_TOP
    top, rows = canvas.y, len(panel.dots)
    axes = canvas.plot(left, right, row * rows)
    axes.set(ylim=(rows - 0.5, -0.5), yticks=[])
    shared = [peer for peer in peers if peer.scale == panel.scale]
    set_axis(
        axes, "x", panel.scale, padded([x for peer in shared for x in _extent(peer)], panel.scale)
    )
    _draw_marks(axes, panel)
    for index, dot in enumerate(panel.dots):
        y = top + (index + 0.5) * row * canvas.stretch
        colour = style.VERDICT_COLOURS.get(dot.appearance, style.SOFT)
        _draw_dot(axes, dot, index, colour)
        canvas.put(left - GAP, y, _label(canvas, dot), ha="right")
        canvas.put(number_end, y, panel.scale.text(dot.value), ha="right", weight="bold")
        canvas.put(number_end + GAP, y, _verdict(canvas, dot), color=colour)
    canvas.y += TICKS_HEIGHT
    if panel is shared[-1]:
        canvas.label_axis(panel.scale.label, left, right)


def _draw_dot(axes: Axes, dot: Dot, y: int, colour: str) -> None:
    is_settled = dot.appearance in ("", "equivalent", *style.VERDICT_COLOURS)
    axes.plot([dot.low, dot.high], [y, y], c=colour, lw=2.2, alpha=0.55, solid_capstyle="round")
    if not math.isnan(dot.reference):
        axes.plot(dot.reference, y, "|", c=style.INK, ms=14, mew=1.2)
    axes.plot(dot.value, y, "o", c=colour, ms=7.5, mew=1.5, mfc=colour if is_settled else "white")


def _draw_marks(axes: Axes, panel: Dots) -> None:
    """Two labels lean away from each other, so that they never collide."""
    lines = {name: x for name, x in panel.lines.items() if not math.isnan(x)}
    order = sorted(lines, key=lines.__getitem__)
    for index, (name, x) in enumerate(lines.items()):
        axes.axvline(x, c=style.INK, lw=1, ls=(0, (2, 2)) if index else "-", zorder=1.8)
        side = 0 if len(lines) == 1 else -1 if name == order[0] else 1
        number = "" if panel.scale.signed or not name else f" {panel.scale.text(x)}"
        axes.annotate(
            name + number,
            (x, 1),
            (2 * side, 4),
            xycoords=axes.get_xaxis_transform(),
            textcoords="offset points",
            ha=("center", "left", "right")[side],
            size=style.AXIS,
        )


def _extent(panel: Dots) -> list[float]:
    marks = [x for dot in panel.dots for x in (dot.value, dot.low, dot.high, dot.reference)]
    return [*marks, *panel.lines.values()]


def _label(canvas: Canvas, dot: Dot) -> str:
    return style.wrap(dot.label, canvas.room * NAME_SHARE, lines=2)


def _verdict(canvas: Canvas, dot: Dot) -> str:
    return style.wrap(dot.verdict, canvas.room * VERDICT_SHARE, lines=2)


def _widest(texts: Sequence[str], bold: bool = False) -> float:
    return max((style.width_of(text, bold=bold) for text in texts), default=0.0)
