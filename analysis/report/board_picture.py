"""A position as a picture: a file in one of the charts' formats, or a figure."""

import io
from functools import cache
from pathlib import Path
from xml.etree import ElementTree

import vl_convert
from matplotlib.figure import Figure
from PIL import Image, PngImagePlugin

from analysis.charts.figure import DEFAULT_PIXELS, MAKER
from analysis.report.board import describe
from analysis.report.board_svg import FONTS, WIDTH, board_svg
from analysis.report.footer import values_text
from analysis.report.pages import Illustration
from simulator.state.state import State

FIGURE_DPI = 200


def position_picture(state: State, kind: str) -> bytes:
    """A "png", "svg" or "pdf". Each names its maker, so that `is_ours` knows it."""
    svg = board_svg(describe(state), values_text(state.edition))
    if kind == "svg":
        return f"{svg}<!-- {MAKER} -->\n".encode()
    _register_fonts()
    if kind == "pdf":
        return vl_convert.svg_to_pdf(svg) + f"\n% {MAKER}\n".encode()
    image = Image.open(io.BytesIO(vl_convert.svg_to_png(svg, DEFAULT_PIXELS / WIDTH)))
    about, file = PngImagePlugin.PngInfo(), io.BytesIO()
    about.add_text("Software", MAKER)
    image.save(file, "png", pnginfo=about)
    return file.getvalue()


def page_picture(state: State) -> Illustration:
    svg = position_picture(state, "svg")
    shape = int(ElementTree.fromstring(svg).attrib["height"]) / WIDTH
    return Illustration(svg, str(state), shape)


def position_figure(state: State) -> Figure:
    image = Image.open(io.BytesIO(position_picture(state, "png")))
    figure = Figure((image.width / FIGURE_DPI, image.height / FIGURE_DPI), FIGURE_DPI)
    axes = figure.add_axes((0, 0, 1, 1))
    axes.imshow(image, interpolation="none")
    axes.set_axis_off()
    return figure


@cache
def _register_fonts() -> None:
    vl_convert.register_font_directory(str(Path(FONTS[False]).parent))
