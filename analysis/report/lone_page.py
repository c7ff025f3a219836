"""A page that stands alone, with its pictures inside it."""

from importlib.metadata import version

from matplotlib.figure import Figure

from analysis.charts.figure import render
from analysis.report.footer import values_text
from analysis.report.write import templates
from simulator.editions.edition import Edition

MARK = b"<!-- made by villagesim -->"


def picture(figure: Figure, alt_text: str) -> dict[str, object]:
    shape = figure.get_figheight() / figure.get_figwidth()
    return {"svg": render(figure, "svg"), "alt_text": alt_text, "shape": shape}


def lone_page(template: str, edition: Edition, heading: str, **content: object) -> bytes:
    shared = {"game": edition.game.title, "heading": heading, "links": {}, "commands": []}
    shared |= {"values": [values_text(edition)], "cautions": [], "version": version("villagesim")}
    page = templates(True).get_template(f"{template}.html.jinja").render(shared | content)
    return page.encode(errors="replace") + MARK
