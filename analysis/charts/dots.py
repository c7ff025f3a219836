"""Dots with intervals."""

import math
from collections.abc import Sequence

from matplotlib.axes import Axes

from analysis.charts import style
from analysis.charts.panels import Dot, Dots
from analysis.charts.sheet import GAP, NAME_SHARE, TICKS_HEIGHT, Sheet, padded, rule

ROW, TALL_ROW, BARE_TOP = 0.31, 0.45, 0.06  # inches
VERDICT_SHARE = 0.2  # of the width, at most


def draw_dots(sheet: Sheet, panel: Dots, peers: Sequence[Dots]) -> None:
    """`peers` are all the chart's dot panels, which line up with each other."""
    everyone = [dot for peer in peers for dot in peer.dots]
    names = _widest([_label(sheet, dot) for dot in everyone])
    numbers = _widest([peer.scale.text(dot.value) for peer in peers for dot in peer.dots], True)
    verdicts = _widest([_verdict(sheet, dot) for dot in everyone])
    number_end = sheet.right - (verdicts + GAP if verdicts else 0)
    left, right = sheet.left + names + GAP, number_end - numbers - GAP

    texts = [text(sheet, dot) for dot in panel.dots for text in (_label, _verdict)]
    row = TALL_ROW if any("\n" in text for text in texts) else ROW
    sheet.y += TICKS_HEIGHT if any(panel.lines) else BARE_TOP
    top, rows = sheet.y, len(panel.dots)
    axes = sheet.plot(left, right, row * rows)
    axes.set(ylim=(rows - 0.5, -0.5), yticks=[])
    shared = [peer for peer in peers if peer.scale == panel.scale]
    rule(axes, "x", panel.scale, padded([x for peer in shared for x in extent(peer)], panel.scale))
    draw_marks(axes, panel)
    for index, dot in enumerate(panel.dots):
        y = top + (index + 0.5) * row * sheet.stretch
        colour = style.VERDICT_COLOURS.get(dot.appearance, style.SOFT)
        draw_dot(axes, dot, index, colour)
        sheet.put(left - GAP, y, _label(sheet, dot), ha="right")
        sheet.put(number_end, y, panel.scale.text(dot.value), ha="right", weight="bold")
        sheet.put(number_end + GAP, y, _verdict(sheet, dot), color=colour)
    sheet.y += TICKS_HEIGHT
    if panel is shared[-1]:
        sheet.label_axis(panel.scale.label, left, right)


def draw_dot(axes: Axes, dot: Dot, y: int, colour: str, shape: str = "o") -> None:
    is_settled = dot.appearance in ("", "equivalent", *style.VERDICT_COLOURS)
    axes.plot([dot.low, dot.high], [y, y], c=colour, lw=2.2, alpha=0.55, solid_capstyle="round")
    if not math.isnan(dot.reference):
        axes.plot(dot.reference, y, "|", c=style.INK, ms=14, mew=1.2)
    axes.plot(dot.value, y, shape, c=colour, ms=7.5, mew=1.5, mfc=colour if is_settled else "white")


def draw_marks(axes: Axes, panel: Dots) -> None:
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


def extent(panel: Dots) -> list[float]:
    marks = [x for dot in panel.dots for x in (dot.value, dot.low, dot.high, dot.reference)]
    return [*marks, *panel.lines.values()]


def _label(sheet: Sheet, dot: Dot) -> str:
    return style.wrap(dot.label, sheet.room * NAME_SHARE, lines=2)


def _verdict(sheet: Sheet, dot: Dot) -> str:
    return style.wrap(dot.verdict, sheet.room * VERDICT_SHARE, lines=2)


def _widest(texts: Sequence[str], bold: bool = False) -> float:
    return max((style.width_of(text, bold=bold) for text in texts), default=0.0)
