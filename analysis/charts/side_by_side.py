"""Two dot panels that share their rows, for lists too long to put one above the other."""

import math
from collections.abc import Sequence
from dataclasses import replace

from analysis.charts import style
from analysis.charts.canvas import GAP, NAME_SHARE, TICKS_HEIGHT, Canvas, padded, rule
from analysis.charts.dots import draw_dot, draw_marks, extent
from analysis.charts.panels import Dot, Dots, SideBySide

ROW, HEAD, LABEL = 0.25, 0.5, 0.4  # inches
MAX_TICKS = 4
# There is no room for the verdicts in words, and colour alone would not do.
SHAPES = {"better": "^", "higher": "^", "worse": "v", "lower": "v"}
KEY = "▲ better or higher, ▼ worse or lower, ● equivalent, ○ unsure, | what it is compared with."


def draw_side_by_side(canvas: Canvas, panel: SideBySide, peers: Sequence[SideBySide]) -> None:
    """`peers` are all the chart's panels of this kind, which share their axes."""
    labels = list(dict.fromkeys(dot.label for dot in (*panel.left.dots, *panel.right.dots)))
    names = [style.wrap(label, canvas.room * NAME_SHARE, lines=1) for label in labels]
    start, top = canvas.left + max(map(style.width_of, names)) + GAP, canvas.y + HEAD
    width, plotted = (canvas.right - start - 2 * GAP) / 2, canvas.plotted
    for index, name in enumerate(names):
        canvas.put(start - GAP, top + (index + 0.5) * ROW * canvas.stretch, name, ha="right")
    for left, side, sides in (
        (start, panel.left, [peer.left for peer in peers]),
        (canvas.right - width, panel.right, [peer.right for peer in peers]),
    ):
        canvas.y, canvas.plotted = top, plotted
        _draw_side(canvas, side, sides, labels, left, left + width)
    canvas.y += TICKS_HEIGHT + LABEL
    if panel is peers[-1]:
        canvas.paragraph(KEY, style.SMALL, style.SOFT)


def _draw_side(
    canvas: Canvas, side: Dots, peers: Sequence[Dots], labels: list[str], left: float, right: float
) -> None:
    top, scale, room = canvas.y, side.scale, right - left
    texts = [scale.text(dot.value) for peer in peers for dot in peer.dots]
    numbers = max(style.width_of(text, bold=True) for text in texts) + GAP / 2
    heading = style.wrap(side.title, room, bold=True, lines=1)
    canvas.put(left, top - HEAD + GAP, heading, weight="bold")
    axes = canvas.plot(left, right - numbers, ROW * len(labels))
    axes.set(ylim=(len(labels) - 0.5, -0.5), yticks=[])
    rule(axes, "x", scale, padded([x for peer in peers for x in extent(peer)], scale), MAX_TICKS)
    draw_marks(axes, replace(side, lines=dict([*side.lines.items()][:1])))
    dots = {dot.label: dot for dot in side.dots}
    for index, label in enumerate(labels):
        dot, y = dots.get(label, Dot(label, math.nan)), top + (index + 0.5) * ROW * canvas.stretch
        if index % 2 == 0:  # stripes lead the eye across
            axes.axhspan(index - 0.5, index + 0.5, color=style.GRID, alpha=0.45, lw=0, zorder=0)
        if math.isnan(dot.value):
            canvas.put(right, y, dot.verdict, ha="right", size=style.SMALL, c=style.SOFT)
        else:
            colour = style.VERDICT_COLOURS.get(dot.appearance, style.SOFT)
            draw_dot(axes, dot, index, colour, SHAPES.get(dot.appearance, "o"))
            canvas.put(right, y, scale.text(dot.value), ha="right", weight="bold")
    label = style.wrap(scale.label, room, style.AXIS, lines=2)
    text_style = {"ha": "center", "va": "top", "size": style.AXIS, "c": style.SOFT}
    canvas.put((left + right - numbers) / 2, canvas.y + TICKS_HEIGHT, label, **text_style)
