"""Writes the article from the tables beside it. Its templates hold words, and no figures."""

import math
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import jinja2
import pandas as pd

from analysis.charts.panels import WIN_CHANGE, WIN_RATE, Scale
from analysis.report.standing import share_text
from analysis.studies.sensitivity.ranking import SURE

TEMPLATES = Path(__file__).parent / "templates"
PLAIN = Scale("")
Row = dict[str, Any]


class Outdated(Exception):
    """The tables no longer bear out the article's words."""


@dataclass(frozen=True)
class Table:
    frame: pd.DataFrame
    strict: bool

    def where(self, **wanted: object) -> "Table":
        """The rows with these values. A list stands for any of its items."""
        frame = self.frame
        for column, value in wanted.items():
            frame = frame[frame[column].isin(value if isinstance(value, list) else [value])]
        return Table(frame, self.strict)

    def rows(self, **wanted: object) -> list[Row]:
        return [dict(row) for _, row in self.where(**wanted).frame.iterrows()]

    def row(self, **wanted: object) -> Row:
        rows = self.rows(**wanted)
        if self.strict and len(rows) != 1:
            raise Outdated(f"The article needs one row with {wanted}, and there are {len(rows)}.")
        return rows[0] if rows else defaultdict(lambda: math.nan)

    def ranked(self, column: str, **wanted: object) -> list[Row]:
        """Highest first."""
        frame = self.frame.sort_values(column, ascending=False, kind="stable")
        return Table(frame, self.strict).rows(**wanted)

    def values(self, column: str, **wanted: object) -> list[Any]:
        """Each once, in order."""
        return sorted(set(self.where(**wanted).frame[column].dropna()))


def text(folder: Path, strict: bool = True) -> str:
    """Unless `strict`, claims go unchecked: a quick study has too few games to bear them out."""

    def claim(is_true: object, words: str) -> str:
        if strict and not is_true:
            raise Outdated(f'The tables no longer say "{words}". Rewrite it in {TEMPLATES}.')
        return words

    def table(name: str) -> Table:
        return Table(pd.read_csv(folder / f"{name}.csv"), strict)

    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(TEMPLATES),
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        keep_trailing_newline=True,
    )
    environment.globals |= {"claim": claim, "table": table, "sure": SURE}
    environment.filters |= {
        "percent": WIN_RATE.text,
        "points": lambda fraction: WIN_RATE.text(fraction).removesuffix("%"),
        "number": PLAIN.text,
        "count": lambda number: PLAIN.text(number, 0),
        "share": lambda fraction: WIN_RATE.text(fraction, 0),
        "at_least": share_text,
        "gap": lambda row: _with_interval(WIN_RATE, row, "gap").replace("%", ""),
        "rate": lambda row: _with_interval(WIN_RATE, row, "win_rate"),
        "effect": lambda row: _with_interval(WIN_CHANGE, row, "effect"),
        "edge": lambda row: _with_interval(WIN_CHANGE, row, "edge"),
        "range": lambda row: _with_interval(WIN_CHANGE, row, "copy_effect", "copy_"),
        "words": lambda name: str(name).replace("_", " "),
    }
    return environment.get_template("article.md.jinja").render()


def write(folder: Path, strict: bool = True) -> None:
    (folder / "README.md").write_text(text(folder, strict), encoding="utf-8", newline="\n")


def _with_interval(scale: Scale, row: Row, column: str, prefix: str = "") -> str:
    span = scale.span(row[f"{prefix}low"], row[f"{prefix}high"]).replace("%", "")
    return f"{scale.text(row[column])} ({span})"
