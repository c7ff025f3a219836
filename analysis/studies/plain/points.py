"""Where do winners' points come from, and what is lost on the way?"""

import pandas as pd

from analysis.margin import Margin
from analysis.stats.contrasts import Contrast, Judge
from analysis.stats.estimates import Estimate
from analysis.stats.intervals import interval
from analysis.stats.tally import Tally
from analysis.studies.plain.measurement import Measurement, TableRow
from analysis.studies.plain.sample import Sample
from simulator.declaration.questions import Loss, Question


class Breakdown(Measurement):
    """The means of some columns, for winners and for the others. A shared win counts in part."""

    def __init__(self, question: Question, sample: Sample, margin: Margin) -> None:
        super().__init__(question, sample, margin)
        self.parts = question.fates if isinstance(question, Loss) else sample.game.score_categories
        self.columns = [*self.parts, "win"]
        # The win and each part times the win, and then each part alone.
        self._tally = Tally(1 + 2 * len(self.parts))

    def add(self, rows: pd.DataFrame) -> None:
        wins, parts = rows["win"].to_numpy(float), [rows[name].to_numpy() for name in self.parts]
        self.count(self._tally, rows, [], [wins, *(wins * part for part in parts), *parts])

    def table(self) -> pd.DataFrame:
        numbers = range(1, len(self.parts) + 1)
        judge = Judge(len(self.parts) + 1, self.margin, observed=True, is_rate=False)
        lines = [(title, [n]) for n, title in zip(numbers, self.parts.values(), strict=True)]
        return pd.DataFrame([self._row(judge, *line) for line in [*lines, ("total", [*numbers])]])

    def _means(self, parts: list[int]) -> tuple[Estimate, Estimate, Estimate]:
        """The means for winners, for the others and for everyone."""
        tally, cells = self._tally, [()]
        wins, players = tally.sum(cells), tally.count(cells)
        won, scored = (
            sum((tally.sum(cells, offset + part) for part in parts), Estimate(0))
            for offset in (0, len(self.parts))
        )
        return won / wins, (scored - won) / (players - wins), scored / players

    def _row(self, judge: Judge, title: str, parts: list[int]) -> TableRow:
        means = self._means(parts)
        row: dict[str, object] = {"part": title}
        for name, mean in zip(("winners", "others", "everyone"), means, strict=True):
            row |= interval(mean).columns(name)
        figures = judge.figures(means[0], Contrast(*means[:2]))
        return row | {k: v for k, v in figures.items() if k.startswith(("difference", "verdict"))}
