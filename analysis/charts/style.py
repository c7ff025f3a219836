"""The house style: colours, type, and text that fits its room."""

import textwrap
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache, lru_cache
from typing import Any

import matplotlib.style
from font_source_sans_pro import font_files_ttf
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties, fontManager
from matplotlib.textpath import text_to_path

INK, SOFT, GRID = "#1d2430", "#566070", "#e6e8ec"
# Okabe and Ito's colours, which readers with any common colour blindness can tell apart.
BLUE, VERMILION, GREY = "#0072b2", "#d55e00", "#6b7280"
PALETTE = (BLUE, "#e69f00", "#009e73", "#cc79a7", "#56b4e9", VERMILION, GREY, "#f0e442")
VERDICT_COLOURS = dict.fromkeys(("better", "higher"), BLUE)
VERDICT_COLOURS |= dict.fromkeys(("worse", "lower"), VERMILION)

TITLE, TEXT, AXIS, SMALL = 17.0, 12.5, 11.5, 10.5  # points
LEADING = 1.25
POINTS_PER_INCH = 72
MAX_LETTERS = 2000  # the longest text that is wrapped
FAMILIES = ["Source Sans Pro", "DejaVu Sans"]  # the second has more symbols


@contextmanager
def applied() -> Iterator[None]:
    """Set the user's own matplotlib settings aside for a while."""
    with matplotlib.style.context(["default", _settings()]), warnings.catch_warnings():
        # A missing glyph is drawn as a box.
        warnings.filterwarnings("ignore", "Glyph .* missing from")
        yield


class StyledFigure(Figure):
    """Keeps our style when shown or saved, since matplotlib reads some settings only then."""

    def draw(self, renderer: Any) -> None:
        with applied():
            super().draw(renderer)

    def savefig(self, *args: Any, **options: Any) -> None:
        with applied():
            super().savefig(*args, **options)


@cache
def _settings() -> dict[Any, Any]:
    for face in ("SourceSansPro", "SourceSansProBold"):
        fontManager.addfont(font_files_ttf[face])
    return {
        "font.family": FAMILIES,
        "font.size": TEXT,
        "text.color": INK,
        "text.parse_math": False,  # a name may hold dollar signs
        "text.usetex": False,
        "text.hinting": "no_hinting",  # so that text is as wide as it was measured
        "figure.facecolor": "white",
        "axes.facecolor": "none",
        "savefig.dpi": 200,  # as wide as the command's picture
        "svg.hashsalt": "villagesim",  # the same chart gives the same file
        "pdf.fonttype": 42,
    }


def ink_on(colour: str) -> str:
    return "white" if colour in (BLUE, GREY) else "black"


def line_height(size: float) -> float:
    return size * LEADING / POINTS_PER_INCH


def width_of(text: str, size: float = TEXT, bold: bool = False) -> float:
    """The width of a text, in inches."""
    widths = [sum(_advance(letter, bold) for letter in line) for line in text.split("\n")]
    return max(widths) * size / POINTS_PER_INCH


@lru_cache(maxsize=1024)
def wrap(text: str, room: float, size: float = TEXT, bold: bool = False, lines: int = 12) -> str:
    """Break text into lines of at most `room` inches, and shorten what needs too many."""
    text = "".join(letter if letter.isprintable() else " " for letter in text[:MAX_LETTERS])
    for letters in range(min(len(text), int(room / width_of("i", size))), 1, -1):
        wrapped = _fill(text, letters, lines)
        if width_of(wrapped, size, bold) <= room:
            return wrapped
    return text[:1]


def _fill(text: str, letters: int, lines: int) -> str:
    """Wrap text to `lines` lines.

    Any excess is cut from the middle, since long names tend to differ at one end.
    """
    rows, kept = textwrap.wrap(text, letters), min(len(text), letters * lines) // 2
    while len(rows) > lines:
        kept -= 1
        rows = textwrap.wrap(f"{text[:kept]}…{text[len(text) - kept :]}", letters)
    return "\n".join(rows)


@lru_cache(maxsize=4096)
def _advance(letter: str, bold: bool) -> float:
    font = FontProperties(family=FAMILIES, weight="bold" if bold else "normal", size=1)

    def measure(text: str) -> float:
        return float(text_to_path.get_text_width_height_descent(text, font, ismath=False)[0])

    return measure(f"|{letter}|") - measure("||")
