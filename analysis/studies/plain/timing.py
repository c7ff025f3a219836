"""Does it matter when I buy it?"""

import pandas as pd

from analysis.margin import Margin
from analysis.stats.contrasts import MIN_OBSERVED, Judge, kind_means, like_with_like
from analysis.stats.intervals import rate_interval
from analysis.stats.tally import CellKey, Column, Tally
from analysis.studies.batches import kinds
from analysis.studies.plain.measurement import Measurement, TableRow
from analysis.studies.plain.sample import Sample
from simulator.declaration.questions import Timing

MAX_ROUND = 60  # later ones, which only odd editions reach, are not shown


class PurchaseTiming(Measurement):
    """Compares each round's buyers with those who did not buy then, and had a chance then or later.

    Comparing buyers of different rounds instead would credit late buyers with having got there.
    """

    question: Timing

    def __init__(self, question: Timing, sample: Sample, margin: Margin) -> None:
        super().__init__(question, sample, margin)
        self.columns = [question.round_column, question.last_chance_column, "bot", "seat", "win"]
        self._tally = Tally()  # by the last round with a chance, whether it was taken, and the kind

    def add(self, rows: pd.DataFrame) -> None:
        last = rows[self.question.last_chance_column].clip(upper=MAX_ROUND + 1)
        keys: list[Column] = [last, rows[self.question.round_column] > 0, kinds(rows)]
        self.count(self._tally, rows, keys, [rows["win"]])

    def table(self) -> pd.DataFrame:
        rounds = sorted({n for n, bought, _ in self._tally.cells if bought and n <= MAX_ROUND})
        judge = Judge(len(rounds), self.margin, observed=True)
        return pd.DataFrame([self._row(number, judge) for number in rounds])

    def _row(self, number: int, judge: Judge) -> TableRow:
        tally = self._tally
        could: list[CellKey] = [cell for cell in tally.cells if cell[0] >= number]
        bought = [cell for cell in could if cell[:2] == (number, True)]
        waited = [cell for cell in could if cell[:2] != (number, True)]
        n, waited_n = (round(tally.count(cells).value) for cells in (bought, waited))
        rare = min(n, waited_n) < MIN_OBSERVED
        contrast = like_with_like(tally, bought, kind_means(tally, waited))
        rate = rate_interval(contrast.reference)
        return {
            "round": number,
            "n": n,
            **judge.figures(tally.mean(bought), contrast, rare),
            "rare": rare,
            "waited_n": waited_n,
            **rate.columns("waited_win_rate", "waited_"),
        }
