"""Draws a position's areas in plain shapes."""

from collections.abc import Sequence
from typing import Any

from analysis.charts import backend  # noqa: F401

# isort: split
from matplotlib.figure import Figure
from matplotlib.patches import Circle, FancyBboxPatch, Patch

from analysis.charts import style
from analysis.charts.canvas import Canvas
from analysis.charts.figure import WIDTH

TINTS = {
    **{"white": "#ffffff", "black": style.INK, "grey": "#dfe2e7", "red": "#f4b6a0"},
    **{"blue": "#cfe6f6", "green": "#bfe5d3", "yellow": "#fbf0b4", "orange": "#f9d08a"},
    **{"purple": "#e3d5f0", "pink": "#f5bfd9", "brown": "#c9a582"},
}
LABELS, SPACE, SIDE, PAD = 1.1, 0.06, 0.3, 0.07  # inches
# Each face's pips, on a 3×3 grid lettered a to i.
PIPS = {1: "e", 2: "ai", 3: "aei", 4: "acgi", 5: "acegi", 6: "acdfgi"}
TYPE = style.SMALL


def draw_position(title: str, subtitle: str, areas: Sequence[Any], footer: str) -> Figure:
    """`areas` are a game's sketch."""
    with style.applied():
        canvas = Canvas(WIDTH)
        canvas.paragraph(title, style.TITLE, style.INK, bold=True)
        canvas.paragraph(subtitle, style.TEXT - 0.5, style.SOFT)
        for area in areas:
            canvas.y += 2 * SPACE
            _box(canvas, canvas.left, canvas.y, canvas.room, 0.008, style.SOFT, rounding=0)
            canvas.y += SPACE
            canvas.paragraph(area.title, style.TEXT + 0.5, style.INK, bold=True)
            for label, pieces in area.rows.items():
                if pieces:
                    _draw_row(canvas, label, pieces)
        canvas.y += 2 * SPACE
        canvas.paragraph(footer, style.SMALL, style.SOFT)
        return canvas.finish()


def _draw_row(canvas: Canvas, label: str, pieces: Sequence[Any]) -> None:
    start = x = canvas.left + LABELS
    lines = max(piece.text.count("\n") + 1 for piece in pieces)
    is_square = pieces[0].shape == "die"
    height = SIDE if is_square else lines * style.line_height(TYPE) + PAD
    canvas.y += SPACE
    name = style.wrap(label, LABELS - SPACE, TYPE, lines=1)
    canvas.put(canvas.left, canvas.y + height / 2, name, size=TYPE, c=style.SOFT)
    for piece in pieces:
        room = canvas.right - start - 2 * PAD
        text = "\n".join(style.wrap(line, room, TYPE, lines=1) for line in piece.text.split("\n"))
        width = style.width_of(text, TYPE) + 2 * PAD * (1 + (piece.shape == "disc"))
        width = height if piece.shape in ("die", "cube") else width
        if x + width > canvas.right and x > start:
            x, canvas.y = start, canvas.y + height + SPACE
        if piece.shape == "track":
            x = _draw_track(canvas, piece, x, height)
        else:
            rounding = height / 2 if piece.shape == "disc" else 0.04
            _box(canvas, x, canvas.y, width, height, TINTS[piece.colour], rounding)
        ink = "white" if piece.colour == "black" and piece.shape != "track" else style.INK
        text_style = {"ha": "center", "va": "center", "size": TYPE, "c": ink}
        canvas.put(x + width / 2, canvas.y + height / 2, text, **text_style)
        for pip in PIPS[piece.value] if is_square else "":
            row, column = divmod(ord(pip) - ord("a"), 3)
            centre = x + SIDE * (column + 1) / 4, canvas.y + SIDE * (row + 1) / 4
            _add(canvas, Circle(centre, SIDE / 11, fc=ink, lw=0))
        x += width + SPACE
    canvas.y += height


def _draw_track(canvas: Canvas, piece: Any, x: float, height: float) -> float:
    """Draw a track, and return the x at which it ends."""
    step = min(0.22, (canvas.right - x - 1) / piece.length)
    for space in range(piece.length):
        colour = TINTS[piece.colour if space < piece.value else "white"]
        _box(canvas, x + space * step, canvas.y + height / 5, step, height * 0.6, colour, 0)
    return float(x + piece.length * step)


def _box(
    canvas: Canvas, x: float, y: float, width: float, height: float, colour: str, rounding: float
) -> None:
    corners = f"round,pad=0,rounding_size={rounding}" if rounding else "square,pad=0"
    _add(canvas, FancyBboxPatch((x, y), width, height, corners, fc=colour, ec=style.SOFT, lw=0.6))


def _add(canvas: Canvas, patch: Patch) -> None:
    patch.set_transform(canvas.inches)
    canvas.figure.add_artist(patch)
