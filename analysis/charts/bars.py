"""Stacked bars, on their side."""

from collections.abc import Mapping, Sequence
from itertools import cycle

import numpy as np

from analysis.charts import style
from analysis.charts.canvas import GAP, NAME_SHARE, TICKS_HEIGHT, Canvas, padded, set_axis
from analysis.charts.panels import Bars

ROW = 0.36  # inches
THICKNESS = 0.76  # a bar's thickness, as a share of its row


def draw_bars(canvas: Canvas, panel: Bars, peers: Sequence[Bars]) -> None:
    parts = dict.fromkeys(part for sizes in panel.columns.values() for part in sizes)
    colours = dict(zip(parts, cycle(style.PALETTE)))
    _draw_key(canvas, colours)
    labels = [style.wrap(name, canvas.room * NAME_SHARE, lines=1) for name in panel.columns]
    left = canvas.left + max(map(style.width_of, labels)) + GAP
    axes = canvas.plot(left, canvas.right, ROW * len(labels))
    ends = [end for peer in peers for end in peer.ends]
    low, high = min(ends), padded(ends, panel.scale)[1]
    set_axis(axes, "x", panel.scale, (low, high))
    axes.set_ylim(len(labels) - 0.5, -0.5)
    axes.set_yticks(range(len(labels)), labels)
    axes.tick_params("y", labelsize=style.TEXT, labelcolor=style.INK)
    for y, sizes in enumerate(panel.columns.values()):
        reached = {False: 0.0, True: 0.0}
        for part, colour in colours.items():
            size = float(np.nan_to_num(sizes.get(part, 0.0)))
            base, reached[size < 0] = reached[size < 0], reached[size < 0] + size
            axes.barh(y, size, THICKNESS, base, color=colour, edgecolor="white", lw=0.8)
            text = panel.scale.text(size)
            if abs(size) / (high - low) * (canvas.right - left) > style.width_of(text) + 0.02:
                text_style = {"ha": "center", "va": "center_baseline", "c": style.ink_on(colour)}
                axes.text(base + size / 2, y, text, text_style)
    canvas.y += TICKS_HEIGHT
    canvas.label_axis(panel.scale.label, left, canvas.right, style.TEXT)


def _draw_key(canvas: Canvas, colours: Mapping[str, str]) -> None:
    """Draw a legend in the order of the bars, so that it can be read without the colours."""
    x, height = canvas.left, style.line_height(style.TEXT)
    for part, colour in colours.items():
        name = style.wrap(part, canvas.room / 2, lines=1)
        if x + GAP + style.width_of(name) > canvas.right:
            x, canvas.y = canvas.left, canvas.y + height
        canvas.put(x, canvas.y + height / 2, "■", c=colour)
        canvas.put(x + 1.3 * GAP, canvas.y + height / 2, name)
        x += style.width_of(name) + 2.6 * GAP
    canvas.y += height + GAP
