"""Where do winners' points come from, and what is lost on the way?"""

import numpy as np
import pandas as pd

from analysis.stats.contrasts import Contrast, Judge
from analysis.stats.estimates import Estimate, Moments
from analysis.stats.intervals import interval
from analysis.stats.where import matching
from analysis.studies.plain.measurement import Measurement, TableRow
from analysis.studies.plain.sample import Sample
from simulator.declaration.questions import Loss, Question


class Breakdown(Measurement):
    """The means of some columns, for winners and for the others. A shared win counts in part."""

    def __init__(self, question: Question, sample: Sample, margin: float) -> None:
        super().__init__(question, sample, margin)
        self.parts = question.fates if isinstance(question, Loss) else sample.game.score_categories
        self.columns = [*self.parts, "win"]
        self._moments = Moments()  # for winners and then the others: their number, and each part

    def add(self, rows: pd.DataFrame) -> None:
        keep, units = matching(self.sample.conditions, rows), rows["unit"].to_numpy()
        wins = rows["win"].to_numpy()
        values = [np.ones(len(rows)), *(rows[column].to_numpy() for column in self.parts)]
        sides = wins * keep, (1 - wins) * keep
        sums = [np.bincount(units, side * value) for side in sides for value in values]
        self._moments.add(np.array(sums).T)

    def table(self) -> pd.DataFrame:
        numbers = range(1, len(self.parts) + 1)
        judge = Judge(len(self.parts) + 1, self.margin, observed=True, is_rate=False)
        lines = [(title, [n]) for n, title in zip(numbers, self.parts.values(), strict=True)]
        return pd.DataFrame([self._row(judge, *line) for line in [*lines, ("total", [*numbers])]])

    def _means(self, parts: list[int]) -> tuple[Estimate, Estimate, Estimate]:
        """The means for winners, for the others and for everyone."""
        total, others = self._moments.total, len(self.parts) + 1
        won, lost = total(parts), total([others + part for part in parts])
        return won / total(0), lost / total(others), (won + lost) / total([0, others])

    def _row(self, judge: Judge, title: str, parts: list[int]) -> TableRow:
        means = self._means(parts)
        row: dict[str, object] = {"part": title}
        for name, mean in zip(("winners", "others", "everyone"), means, strict=True):
            row |= dict(zip((name, f"{name}_low", f"{name}_high"), interval(mean), strict=True))
        figures = judge.figures(means[0], Contrast(*means[:2]))
        return row | {k: v for k, v in figures.items() if k.startswith(("difference", "verdict"))}
