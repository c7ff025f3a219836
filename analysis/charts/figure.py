"""Draws a chart, and saves it."""

import io
from pathlib import Path

from analysis.charts import backend  # noqa: F401

# isort: split
from matplotlib.figure import Figure

from analysis.charts import style
from analysis.charts.bars import draw_bars
from analysis.charts.canvas import MARGIN, Canvas
from analysis.charts.dots import draw_dots
from analysis.charts.lines import draw_lines
from analysis.charts.matrix import draw_matrix
from analysis.charts.panels import Bars, Chart, Dots, Lines, Matrix, is_empty
from simulator.errors import InputError

WIDTH = 6.4  # inches. Type is sized for this, so a chart looks the same at any number of pixels.
DEFAULT_PIXELS = 1280
FORMATS = ("png", "svg", "pdf")
MAKER = "villagesim chart"
_METADATA: dict[str, dict[str, str | None]] = {  # undated, so that a chart is reproducible
    "png": {"Software": MAKER},
    "svg": {"Creator": MAKER, "Date": None},
    "pdf": {"Creator": MAKER, "CreationDate": None},
}
_MAX_CHART_BYTES = 20_000_000
_MIN_STRETCH = 0.6
_SPACE = 0.12  # inches, between panels


def draw(chart: Chart, shape: float | None = None) -> Figure:
    """`shape` is the height over the width. Without it, a chart is as tall as it needs."""
    with style.applied():
        width, canvas = WIDTH, _fill(Canvas(WIDTH), chart)
        if shape is None:
            return canvas.finish()
        while (stretch := _stretch_to(canvas, width * shape)) < _MIN_STRETCH:
            width *= 1.1  # smaller type makes room
            if width > 2 * WIDTH:
                raise InputError("The chart does not fit that size. Make it taller.")
            canvas = _fill(Canvas(width), chart)
        return _fill(Canvas(width, stretch), chart).finish(width * shape)


def render(figure: Figure, kind: str, pixels: int = DEFAULT_PIXELS) -> bytes:
    """A figure as a file in one of `FORMATS`. `pixels` is the width of a PNG."""
    file = io.BytesIO()
    dpi = (pixels + 1e-6) / figure.get_figwidth()  # matplotlib rounds pixels down
    figure.savefig(file, format=kind, dpi=dpi, metadata=_METADATA[kind])
    return file.getvalue()


def is_ours(path: Path) -> bool:
    """Whether `render` made this file."""
    is_small_file = path.is_file() and path.stat().st_size < _MAX_CHART_BYTES
    return is_small_file and MAKER.encode() in path.read_bytes()


def _stretch_to(canvas: Canvas, height: float) -> float:
    return 1 + (height - canvas.y - MARGIN) / max(canvas.plotted, 0.1)


def _fill(canvas: Canvas, chart: Chart) -> Canvas:
    canvas.paragraph(chart.title, style.TITLE, style.INK, bold=True)
    canvas.y += _SPACE / 4
    canvas.paragraph(chart.subtitle, style.TEXT - 0.5, style.SOFT)
    drawn = [panel for panel in chart.panels if not is_empty(panel)]
    for panel in chart.panels:
        canvas.y += _SPACE
        canvas.paragraph(panel.title, style.TEXT + 0.5, style.INK, bold=True)
        if is_empty(panel):
            canvas.paragraph("Nothing to draw.", style.TEXT, style.INK)
        elif isinstance(panel, Dots):
            draw_dots(canvas, panel, [peer for peer in drawn if isinstance(peer, Dots)])
        elif isinstance(panel, Matrix):
            draw_matrix(canvas, panel)
        elif isinstance(panel, Lines):
            draw_lines(canvas, panel, [peer for peer in drawn if isinstance(peer, Lines)])
        else:
            draw_bars(canvas, panel, [peer for peer in drawn if isinstance(peer, Bars)])
    canvas.y += _SPACE
    canvas.paragraph(chart.footer, style.SMALL, style.SOFT)
    return canvas
