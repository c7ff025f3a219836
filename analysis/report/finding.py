"""A finding: one question's answer, as a table and a description of its columns.

The table for people, the chart and the sentences' figures all follow from those.
"""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import pandas as pd

from analysis.charts.panels import WIN_CHANGE, WIN_RATE, Dot, Dots, Panel, Scale
from analysis.report.footer import footer, qualified
from analysis.studies.experiments.ranking import Ranking
from analysis.studies.provenance import Provenance

Row = Mapping[Any, Any]
HOW_TO_PLAY = "How to play"  # the section that has a page of its own
HOUSE_RULES = "House rules"  # the section of what `rebalance` finds
NAME = "name"  # the column of `Finding.rows` that says what each row is called
NO_EFFECT = {"no effect": 0.0}

PLAIN, COUNT, CHANGE = Scale(""), Scale("", digits=0), Scale("change", signed=True)
SHARE = Scale("share", percent=True, digits=0)
POINTS = Scale("percentage points", percent=True, in_points=True)
EDGE = Scale("edge in win rate, percentage points", percent=True, signed=True)


class Column(NamedTuple):
    """How people see one column of a table."""

    heading: str
    name: str
    scale: Scale | None = None  # none for text
    ends: str | None = None  # if it has an interval: what precedes `low` and `high` in their names

    def figures(self, row: Row) -> tuple[float, float, float]:
        value, low, high = self.name, f"{self.ends}low", f"{self.ends}high"
        return row.get(value, math.nan), row.get(low, math.nan), row.get(high, math.nan)

    def text(self, row: Row) -> str:
        if self.scale:
            return self.scale.with_interval(*self.figures(row))
        return "" if pd.isna(cell := row.get(self.name)) else str(cell)

    def dots(
        self, rows: Sequence[Row], lines: Mapping[str, float] | None = None, title: str = ""
    ) -> Dots:
        """A dot for each row, with its `verdict` beside it and a mark at its `tick`, if any."""
        assert self.scale
        dots = [
            Dot(
                r[NAME],
                *self.figures(r),
                VERDICT.text(r),
                r.get("tick", math.nan),
                r.get("tone", ""),
            )
            for r in rows
        ]
        return Dots(dots, self.scale, lines or {}, title)


VERDICT, GAMES = Column("verdict", "verdict"), Column("games", "n", COUNT)
WINS = Column("win rate (95% interval)", "win_rate", WIN_RATE, "")
DIFFERENCE = Column("difference", "difference", WIN_CHANGE, "difference_")
EFFECT = Column("effect, percentage points (95%)", "effect", WIN_CHANGE, "")


@dataclass(frozen=True, eq=False, kw_only=True)
class Finding:
    """All of its text is plain, never markup."""

    name: str  # names its chart and files: lower case, digits and hyphens
    question: str  # "Which church is best?"
    title: str  # the answer in a few words, computed from the data; no player count, no full stop
    detail: str = ""  # a sentence or two with the numbers
    provenance: Provenance
    table: pd.DataFrame  # the numbers, for CSV and JSON
    rows: Sequence[Row] = ()  # the rows that people see: the table's, each with its `NAME`
    columns: Sequence[Column] = ()  # what they see of each
    panels: Sequence[Panel] = ()  # without any, there is no chart
    subtitle: str = ""  # what the chart draws
    notes: Sequence[str] = ()
    observed: bool = False  # a pattern among choices made in play, and not an effect
    section: str = "Balance"
    headline: bool = False  # among the sentences that open the report
    label: str = ""  # a short tag beside the title, such as "holds throughout"
    ranking: Ranking | None = None  # set if its ranges cover the players as well as the dice

    @cached_property
    def shown(self) -> pd.DataFrame:
        return cells_of(self.rows, self.columns)

    @property
    def claim(self) -> str:
        """The title, for where it stands alone."""
        return qualified(self.title, self.provenance.plan.edition)

    @property
    def tags(self) -> list[str]:
        return [*filter(None, ["observed" if self.observed else "", self.label])]

    @property
    def footer(self) -> str:
        return footer([self.provenance])


def cells_of(rows: Sequence[Row], columns: Sequence[Column]) -> pd.DataFrame:
    """A table for people."""
    cells = [[column.text(row) for column in columns] for row in rows]
    return pd.DataFrame(cells, columns=[column.heading for column in columns])


def named(table: pd.DataFrame, names: Iterable[object]) -> list[Row]:
    """A table's rows, each with its `NAME`."""
    return list(table.assign(**{NAME: list(map(str, names))}).to_dict("records"))


def by_scope(findings: Sequence[Finding]) -> dict[str, list[Finding]]:
    scopes: dict[str, list[Finding]] = {}
    for finding in sorted(findings, key=lambda finding: finding.provenance.plan.players):
        scopes.setdefault(finding.provenance.scope, []).append(finding)
    return scopes
