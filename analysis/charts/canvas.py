"""A figure that is filled from the top down, in inches, and is as tall as its content."""

from collections.abc import Sequence
from typing import Any, Literal

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator
from matplotlib.transforms import Affine2D, Bbox, Transform

from analysis.charts import style
from analysis.charts.panels import Scale

MARGIN, GAP = 0.2, 0.14  # inches, like the heights below
TICKS_HEIGHT, LABEL_HEIGHT = 0.26, 0.2  # below a plot
NAME_SHARE = 0.34  # the largest share of the width that row names may take


class Canvas:
    def __init__(self, width: float, stretch: float = 1.0) -> None:
        self.figure = style.StyledFigure((width, 1))
        self.left, self.right, self.y = MARGIN, width - MARGIN, MARGIN
        self.stretch = stretch  # a factor on the plots' heights
        self.plotted = 0.0  # inches of height that are plots
        self._inches = Affine2D()  # from the top left corner
        self._boxes: list[tuple[Axes, Bbox]] = []

    @property
    def room(self) -> float:
        return self.right - self.left

    @property
    def inches(self) -> Transform:
        return self._inches + self.figure.transFigure

    @property
    def last_plot_height(self) -> float:
        return abs(self._boxes[-1][1].height)

    def put(self, x: float, y: float, text: str, **text_style: Any) -> None:
        text_style = {"va": "center_baseline", "linespacing": 1.05, **text_style}
        self.figure.text(x, y, text, transform=self.inches, **text_style)

    def paragraph(self, text: str, size: float, colour: str, bold: bool = False) -> None:
        for line in style.wrap(text, self.room, size, bold).splitlines():
            self.y += style.line_height(size)
            text_style = {"size": size, "color": colour, "weight": "bold" if bold else "normal"}
            baseline = self.y - size / style.POINTS_PER_INCH / 3
            self.put(self.left, baseline, line, va="baseline", **text_style)

    def label_axis(self, text: str, left: float, right: float, size: float = style.AXIS) -> None:
        """Put a label below a plot's ticks, centred on the plot as far as the canvas allows."""
        label = style.wrap(text, self.room, size, lines=1)
        half = style.width_of(label, size) / 2
        middle = min(max((left + right) / 2, self.left + half), self.right - half)
        self.put(middle, self.y + LABEL_HEIGHT / 2, label, ha="center", size=size, c=style.SOFT)
        self.y += LABEL_HEIGHT

    def plot(self, left: float, right: float, height: float) -> Axes:
        """Add bare axes at the current height, and move down past them."""
        axes = self.figure.add_axes((0, 0, 1, 1))
        axes.spines[:].set_visible(False)
        axes.tick_params(length=0, labelsize=style.AXIS, labelcolor=style.SOFT)
        axes.set_axisbelow(True)
        height *= self.stretch
        self._boxes.append((axes, Bbox.from_extents(left, self.y + height, right, self.y)))
        self.y += height
        self.plotted += height
        return axes

    def finish(self, height: float | None = None) -> Figure:
        width, height = self.right + MARGIN, height or self.y + MARGIN
        self.figure.set_size_inches(width, height)
        self._inches.scale(1 / width, -1 / height).translate(0, 1)
        for axes, box in self._boxes:
            axes.set_position(box.transformed(self._inches))
        return self.figure


def padded(values: Sequence[float], scale: Scale) -> tuple[float, float]:
    """Axis limits that hold all the values, ignoring NaN."""
    known = [value for value in values if abs(value) < float("inf")] or [0.0]
    pad = max((max(known) - min(known)) * 0.07, 0.004 if scale.percent else 0.1)
    return min(known) - pad, max(known) + pad


def set_axis(
    axes: Axes, which: Literal["x", "y"], scale: Scale, limits: tuple[float, float]
) -> None:
    """Give one axis its limits, its grid and round ticks."""
    ticks = MaxNLocator(6, steps=[1, 2, 5, 10]).tick_values(*limits)
    step = (ticks[1] - ticks[0]) * (100 if scale.percent else 1)
    digits = 0 if step > 0.99 else 1 if step > 0.099 else 2
    shown = [tick for tick in ticks if limits[0] <= tick <= limits[1]]
    axis = axes.xaxis if which == "x" else axes.yaxis
    axis.set_ticks(shown, [scale.text(tick, digits) for tick in shown])
    axis.grid(color=style.GRID, linewidth=0.8)
    axes.set(**{f"{which}lim": limits})
