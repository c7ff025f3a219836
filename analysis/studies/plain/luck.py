"""How often does the leader at half time win, and how much is luck?"""

from collections.abc import Callable, Hashable

import numpy as np
import pandas as pd

from analysis.margin import Margin
from analysis.stats.contrasts import Judge, grouped, kind_means, like_with_like
from analysis.stats.intervals import Interval, rate_difference
from analysis.stats.tally import CellKey, Tally
from analysis.studies.batches import kinds
from analysis.studies.plain.measurement import Measurement, TableRow
from analysis.studies.plain.sample import Sample
from analysis.words import listed
from simulator.declaration.questions import HalfTime, Question

PLACES = ("sole leader", "joint leader", "second", "third", "fourth", "fifth", "sixth")
REST = "later luck and the play it leads to"


class Leader(Measurement):
    question: HalfTime

    def __init__(self, question: HalfTime, sample: Sample, margin: Margin) -> None:
        super().__init__(question, sample, margin)
        self.columns = [question.round_column, question.score_column, "bot", "seat", "win"]
        self._tally = Tally()

    def add(self, rows: pd.DataFrame) -> None:
        scores = rows[self.question.score_column].to_numpy().reshape(-1, self.sample.plan.players)
        above = sum(scores[:, [seat]] > scores for seat in range(scores.shape[1]))
        is_joint = np.sum(above == 0, axis=1, keepdims=True) > 1
        places = np.where(above == 0, is_joint, above + 1).ravel()  # indexes into PLACES
        got_there = rows[self.question.round_column].to_numpy() > 0
        self.count(self._tally, rows, [places, kinds(rows)], [rows["win"]], only=got_there)

    def table(self) -> pd.DataFrame:
        tally, rows = self._tally, list[TableRow]()
        groups = grouped(tally.cells, lambda cell: int(cell[0]))
        judge = Judge(len(groups), self.margin, observed=True)
        seats = kind_means(tally, tally.cells)
        for place, cells in sorted(groups.items()):
            figures = judge.figures(tally.mean(cells), like_with_like(tally, cells, seats))
            rows.append({"place": PLACES[place], "n": round(tally.count(cells).value), **figures})
        return pd.DataFrame(rows)


class LuckShares(Measurement):
    """Splits the variance of winning between who played, what was dealt, and all the rest."""

    def __init__(self, question: Question, sample: Sample, margin: Margin) -> None:
        super().__init__(question, sample, margin)
        self._dealt = ["seat", *(factor.name for factor in sample.game.factors if factor.dealt)]
        self.columns = [*self._dealt, "bot", "win"]
        self._tally, self._squares = Tally(), Tally()

    def add(self, rows: pd.DataFrame) -> None:
        self.count(self._tally, rows, [rows[c] for c in (*self._dealt, "bot")], [rows["win"]])
        self.count(self._squares, rows, [], [rows["win"] ** 2])

    def table(self) -> pd.DataFrame:
        mean = self._tally.mean(self._tally.cells).value
        variance = self._squares.mean([()]).value - mean**2
        if variance < 1e-9:
            return pd.DataFrame()
        deal = listed(self._dealt)
        shares = {deal: self._explained(lambda cell: cell[:-1], variance)}
        if self.sample.is_mixed:
            shares = {"who played": self._explained(lambda cell: cell[-1], variance), **shares}
        value, low, high = (min(sum(ends), 1.0) for ends in zip(*shares.values(), strict=True))
        shares[REST] = Interval(1 - value, 1 - high, 1 - low)
        rows = [(name, *share) for name, share in shares.items()]
        return pd.DataFrame(rows, columns=["source", "share", "low", "high"])

    def _explained(self, key: Callable[[CellKey], Hashable], variance: float) -> Interval:
        """The variance between groups, less its sampling noise, over the whole variance.

        Its bounds take each group at the near and at the far end of its simultaneous interval.
        """
        tally, total = self._tally, np.zeros(3)
        groups = grouped(tally.cells, key)
        average, everyone = tally.mean(tally.cells), tally.count(tally.cells).value
        for cells in groups.values():
            rate = tally.mean(cells)
            gap, low, high = rate_difference(rate, average, len(groups))
            noise = np.nan_to_num((rate - average).variance, nan=gap**2)
            squares = gap**2 - noise, max(low, -high, 0) ** 2, max(-low, high) ** 2
            total += np.array(squares) * tally.count(cells).value / everyone
        value, low, high = np.clip(total / variance, 0, 1).tolist()
        return Interval(value, min(low, value), high)
