"""The one page writer: blocks of text, tables and pictures, as HTML or Markdown."""

from base64 import b64encode
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from importlib.metadata import version
from pathlib import Path
from typing import Literal, NamedTuple

import pandas as pd
from jinja2 import ChoiceLoader, Environment, PackageLoader, StrictUndefined

from analysis import tables
from analysis.report.board_icons import ICONS
from analysis.report.footer import stand_ins, values_text
from analysis.words import listed
from simulator.editions.edition import Edition

Files = dict[str, bytes]  # by their paths in a folder
Style = Literal["section", "article", "tab", "fold", "open fold"]  # of a `Part`
STAND_IN = "An assumed value is a stand-in for what is printed on a real copy."
MARK = b"<!-- made by villagesim -->"  # ends every HTML page


class Paragraph(NamedTuple):
    text: str = ""
    lead: str = ""  # comes first, in bold
    tags: Sequence[str] = ()
    link: str = ""  # the anchor that the lead points to
    style: Literal["", "basis", "warning", "answer"] = ""


class Bullets(NamedTuple):
    items: Sequence[Paragraph]
    style: Literal["", "short", "basis", "notes"] = ""


class Illustration(NamedTuple):
    svg: bytes = b""  # without one, only the numbers are offered
    alt_text: str = ""
    shape: float = 0.0  # height over width
    stem: str = ""  # the path of its files, less their endings; none if it has no files
    csv: bytes = b""


class Part(NamedTuple):
    heading: str
    blocks: Sequence["Block"]
    style: Style = "article"
    anchor: str = ""
    name: str = ""  # shared with the articles on the same question in other tabs


Block = Paragraph | Bullets | Illustration | Part | pd.DataFrame


@dataclass(frozen=True)
class Page:
    title: str
    blocks: Sequence[Block]
    commands: Sequence[str] = ()  # those that reproduce it
    links: Mapping[str, str] = field(default_factory=dict)  # each other page's file and heading
    embeds_pictures: bool = True  # so that it can be sent without its folder

    def file(self, name: str) -> bytes:
        """As HTML or Markdown, by the name's ending."""
        template = f"page{Path(name).suffix}.jinja"
        return render(template, **vars(self), version=version("villagesim"))


def render(template: str, package: str = "analysis.report", **values: object) -> bytes:
    """A page from a package's `templates`, which may include those of this package."""
    pages = Environment(
        loader=ChoiceLoader([PackageLoader(package), PackageLoader("analysis.report")]),
        autoescape=template.endswith(".html.jinja"),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    pages.filters.update(
        base64=lambda content: b64encode(content).decode(),
        kind=lambda block: type(block).__name__,
        text=tables.markdown_text,
        printable=tables.printable,
        markdown=tables.to_markdown,
        rows=tables.worded_rows,
        figures=tables.numeric_columns,
    )
    pages.tests["tab"] = lambda block: isinstance(block, Part) and block.style == "tab"
    return pages.get_template(template).render(values, icons=ICONS).encode(errors="replace")


def page_on(
    editions: Sequence[Edition],
    heading: str,
    blocks: Sequence[Block],
    commands: Sequence[str] = (),
    cautions: Sequence[str] = (),
) -> Page:
    """A page that first says which game and card values it is about."""
    editions = list({id(edition): edition for edition in editions}.values())
    games = listed(list(dict.fromkeys(edition.game.title for edition in editions)))
    basis = " ".join(dict.fromkeys(map(values_text, editions)))
    values = max(map(stand_ins, editions))
    more = [STAND_IN if values else "", *(c for c in dict.fromkeys(cautions) if c not in basis)]
    warning = Paragraph(" ".join(more).strip(), basis, style="warning")
    title = f"{games} with {values}" if values else games
    return Page(f"{title}: {heading}", [warning, *blocks], commands)
