"""Where do winners' points come from, and what is lost on the way?"""

from abc import abstractmethod
from collections.abc import Mapping
from dataclasses import replace

import numpy as np
import pandas as pd

from analysis.charts.panels import Bars, Scale
from analysis.stats.contrasts import Contrast, Judge
from analysis.stats.estimates import Estimate, Moments
from analysis.stats.intervals import UP, interval
from analysis.stats.where import matching
from analysis.studies.findings.basis import Basis
from analysis.studies.findings.finding import Finding
from analysis.studies.findings.words import capital
from analysis.studies.plain.answer import Answer, Record, difference_text, records, verdict_note
from analysis.studies.plain.sample import Sample
from simulator.declaration.questions import Loss, Question


class _Breakdown(Answer):
    """The means of some columns, for winners and for the others. A shared win counts in part."""

    def __init__(self, question: Question, sample: Sample, margin: float) -> None:
        super().__init__(question, sample, margin)
        self.parts, self.scale = self._subject()
        self.columns = [*self.parts, "win"]
        self._moments = Moments()  # for winners and then the others: their number, and each part

    @abstractmethod
    def _subject(self) -> tuple[Mapping[str, str], Scale]:
        """The title of each column, and their unit."""

    @abstractmethod
    def _answer(self, rows: list[Record]) -> tuple[str, str]:
        """The title and the detail. The last row is the total."""

    def add(self, rows: pd.DataFrame) -> None:
        keep, units = matching(self.sample.conditions, rows), rows["unit"].to_numpy()
        wins, counted = rows["win"].to_numpy(), np.ones(len(rows)) if keep is None else keep
        values = [np.ones(len(rows)), *(rows[column].to_numpy() for column in self.parts)]
        sides = wins * counted, (1 - wins) * counted
        sums = [np.bincount(units, side * value) for side in sides for value in values]
        self._moments.add(np.array(sums).T)

    def finding(self, basis: Basis) -> Finding:
        numbers = range(1, len(self.parts) + 1)
        judge = Judge(len(self.parts) + 1, self.margin, observed=True, is_rate=False)
        lines = [(title, [n]) for n, title in zip(numbers, self.parts.values(), strict=True)]
        table = pd.DataFrame([self._row(judge, *line) for line in [*lines, ("total", [*numbers])]])
        rows = records(table)
        columns = {
            name: {row["part"]: row[key] for row in rows[:-1]}
            for name, key in (("winners", "winners"), ("the others", "others"))
            if not np.isnan(rows[-1][key])
        }
        return self.state(
            basis,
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

    def _means(self, parts: list[int]) -> tuple[Estimate, Estimate, Estimate]:
        """Of winners, the others and everyone."""
        total, others = self._moments.total, len(self.parts) + 1
        won, lost = total(parts), total([others + part for part in parts])
        return won / total(0), lost / total(others), (won + lost) / total([0, others])

    def _row(self, judge: Judge, title: str, parts: list[int]) -> Record:
        means = self._means(parts)
        row: dict[str, object] = {"part": title}
        for name, mean in zip(("winners", "others", "everyone"), means, strict=True):
            row |= dict(zip((name, f"{name}_low", f"{name}_high"), interval(mean), strict=True))
        figures = judge.figures(means[0], Contrast(*means[:2]))
        return row | {k: v for k, v in figures.items() if k.startswith(("difference", "verdict"))}

    def _text(self, row: Record, who: str) -> str:
        ends = self.scale.span(row[f"{who}_low"], row[f"{who}_high"])
        return self.scale.text(row[who]) + (f" ({ends})" if ends != "–" else "")

    def _cells(self, row: Record) -> Record:
        return {
            self.scale.label: row["part"],
            "winners": self._text(row, "winners"),
            "the others": self._text(row, "others"),
            "difference": difference_text(row, self.scale),
            "verdict": row["verdict"],
        }


class Points(_Breakdown):
    section = "Scores and length"

    def _subject(self) -> tuple[Mapping[str, str], Scale]:
        return self.sample.game.score_categories, Scale("points")

    def _answer(self, rows: list[Record]) -> tuple[str, str]:
        *parts, total = rows
        who, name = ("others", "Losers") if np.isnan(total["winners"]) else ("winners", "Winners")
        most = max(parts, key=lambda row: row[who])
        title = f"{name} score most from {most['part']}"
        detail = f"{name} average {self._text(total, who)} points, {most[who]:.1f} of them there."
        if ahead := [row for row in parts if row["verdict"] in UP]:
            widest = max(ahead, key=lambda row: row["difference"])
            gap = replace(self.scale, signed=True).text(widest["difference"])
            detail += f" Their widest lead over the others is in {widest['part']}: {gap}."
        return title, detail


class Losses(_Breakdown):
    question: Loss

    def _subject(self) -> tuple[Mapping[str, str], Scale]:
        return self.question.fates, Scale(self.question.unit)

    def _answer(self, rows: list[Record]) -> tuple[str, str]:
        question, text = self.question, self.scale.text
        lost, total = rows[list(self.parts).index(question.lost_column)], rows[-1]["everyone"]
        title = f"{capital(question.thief)} costs a player {text(lost['everyone'])} {question.unit}"
        detail = f"A player loses {self._text(lost, 'everyone')} of {text(total)} {question.unit}."
        if not np.isnan(lost["difference"]):
            detail += f" Winners lose {text(lost['winners'])}, the others {text(lost['others'])}."
        return f"{title} a game", detail
