"""Where do winners' points come from, and what is lost on the way?"""

from abc import abstractmethod
from dataclasses import replace

import numpy as np

from analysis.charts.panels import Bars, Scale
from analysis.report.finding import Finding
from analysis.report.plain.answer import Answer, difference_text, verdict_note
from analysis.stats.intervals import UP
from analysis.studies.plain.measurement import TableRow, records
from analysis.studies.plain.points import Breakdown
from analysis.studies.provenance import Provenance
from analysis.words import capital
from simulator.declaration.questions import Loss


class _BreakdownAnswer(Answer[Breakdown]):
    @property
    def scale(self) -> Scale:
        is_loss = isinstance(self.question, Loss)
        return Scale(self.question.unit if is_loss else self.sample.game.points)

    @abstractmethod
    def _answer(self, rows: list[TableRow]) -> tuple[str, str]:
        """The title and the detail. The last row is the total."""

    def finding(self, provenance: Provenance) -> Finding:
        table = self.measured.table()
        rows = records(table)
        columns = {
            name: {row["part"]: row[key] for row in rows[:-1]}
            for name, key in (("winners", "winners"), ("the others", "others"))
            if not np.isnan(rows[-1][key])
        }
        return self.state(
            provenance,
            *self._answer(rows),
            table,
            [self._cells(row) for row in rows],
            panels=[Bars(columns, self.scale)],
            subtitle="Means per player and game.",
            notes=[
                "Observed, not caused: it describes winners, and is no recipe for winning.",
                verdict_note(len(rows), self.margin, "point"),
            ],
            observed=True,
        )

    def _text(self, row: TableRow, who: str) -> str:
        ends = self.scale.span(row[f"{who}_low"], row[f"{who}_high"])
        return self.scale.text(row[who]) + (f" ({ends})" if ends != "–" else "")

    def _cells(self, row: TableRow) -> TableRow:
        return {
            self.scale.label: row["part"],
            "winners": self._text(row, "winners"),
            "the others": self._text(row, "others"),
            "difference": difference_text(row, self.scale),
            "verdict": row["verdict"],
        }


class PointsAnswer(_BreakdownAnswer):
    section = "Scores and length"

    def _answer(self, rows: list[TableRow]) -> tuple[str, str]:
        *parts, total = rows
        who, name = ("others", "Losers") if np.isnan(total["winners"]) else ("winners", "Winners")
        most = max(parts, key=lambda row: row[who])
        title = f"{name} score most from {most['part']}"
        detail = f"{name} average {self._text(total, who)} {self.scale.label}."
        if not np.isnan(total["difference"]):
            widest = max(parts, key=lambda row: row["difference"])
            gap = replace(self.scale, signed=True).text(widest["difference"])
            title = f"Winners differ most in {widest['part']}"
            title = title if widest["verdict"] in UP else "Winners stand out in no one area"
            detail += f" Their widest lead over the others is in {widest['part']}: {gap}."
        return title, detail


class LossAnswer(_BreakdownAnswer):
    question: Loss

    def _answer(self, rows: list[TableRow]) -> tuple[str, str]:
        question, text = self.question, self.scale.text
        lost, total = rows[list(question.fates).index(question.lost_column)], rows[-1]["everyone"]
        title = f"{capital(question.thief)} costs a player {text(lost['everyone'])} {question.unit}"
        detail = f"A player loses {self._text(lost, 'everyone')} of {text(total)} {question.unit}."
        if not np.isnan(lost["difference"]):
            detail += f" Winners lose {text(lost['winners'])}, the others {text(lost['others'])}."
        return f"{title} a game", detail
