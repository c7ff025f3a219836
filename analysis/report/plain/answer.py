"""What the findings of all the observational studies share."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, Generic, TypeVar

import numpy as np
import pandas as pd

from analysis.charts.panels import WIN_RATE, Scale
from analysis.report.finding import Finding
from analysis.studies.plain.measurement import Measurement, TableRow
from analysis.studies.provenance import Provenance

OBSERVED = (
    "Observed, not caused: this was decided in play, and players who were already ahead may "
    "have chosen differently."
)
BY_SEAT = "Players are compared with others in the same seat, so a strong seat flatters no choice."
MIXED = "The players differ in strength, so each kind is compared with its own kind."


M = TypeVar("M", bound=Measurement)


class Answer(ABC, Generic[M]):
    """States a finding, once its measurement has seen the rows."""

    section = "Strategy"
    headline = False

    def __init__(self, measured: M) -> None:
        self.measured, self.sample, self.margin = measured, measured.sample, measured.margin
        self.question: Any = measured.question
        self.fair_share = 1 / self.sample.plan.players

    @abstractmethod
    def finding(self, provenance: Provenance) -> Finding: ...

    def state(
        self,
        provenance: Provenance,
        title: str,
        detail: str,
        table: pd.DataFrame,
        shown: Sequence[TableRow],
        **more: Any,
    ) -> Finding:
        name, text = self.question.name, self.question.text
        found = Finding(name, text, title, detail, table, pd.DataFrame(shown), provenance, **more)
        notes = [note for note in (self.question.note, *found.notes) if note]
        if found.observed:
            found = replace(found, subtitle=f"{found.subtitle} Observed, not caused.".strip())
        return replace(found, notes=notes, section=self.section, headline=self.headline)

    def nothing(self, provenance: Provenance, why: str) -> Finding:
        return self.state(provenance, "These games do not say", why, pd.DataFrame(), [])


def with_interval(row: TableRow, value: str = "win_rate", scale: Scale = WIN_RATE) -> str:
    return f"{scale.text(row[value])} ({scale.span(row['low'], row['high'])})"


def rate_cells(row: TableRow, counted: str = "games") -> dict[str, str]:
    return {
        counted: f"{row['n']:,}",
        "win rate": WIN_RATE.text(row["win_rate"]),
        "95% interval": WIN_RATE.span(row["low"], row["high"]),
    }


def difference_text(row: TableRow, scale: Scale = WIN_RATE) -> str:
    signed = replace(scale, signed=True)
    if np.isnan(row["difference"]):
        return "–"
    ends = signed.span(row["difference_low"], row["difference_high"])
    return f"{signed.text(row['difference'])} ({ends})"


def verdict_note(rows: int, margin: float, unit: str = "percentage point") -> str:
    size = f"{margin:g} {unit}{'' if margin == 1 else 's'}" if unit else f"{margin:g}"
    correction = f", widened for the {rows:,} rows compared" if rows > 1 else ""
    return (
        f"Intervals are 95%. A verdict rests on the difference's interval{correction}: "
        f"equivalent if all of it is within {size}, and unsure unless all of it is beyond."
    )
