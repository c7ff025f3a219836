"""How long is a game, and what is a good score?"""

from collections import Counter
from collections.abc import Callable

import numpy as np
import pandas as pd

from analysis.margin import Margin
from analysis.stats.estimates import Estimate
from analysis.stats.intervals import Interval, interval, rate_interval
from analysis.stats.tally import CellKey, Tally
from analysis.stats.where import matching
from analysis.studies.plain.measurement import Measurement
from analysis.studies.plain.sample import Sample
from simulator.declaration.questions import Question

BANDS = 24  # about this many, or fewer, hold nearly all of the values
FIRST_ROWS = 1_200  # the rows from which the width of a band is chosen
NEARLY_ALL = (0.005, 0.995)  # quantiles


class _Spread(Measurement):
    """Counts a number column in bands of a round width."""

    def __init__(self, question: Question, sample: Sample, margin: Margin) -> None:
        super().__init__(question, sample, margin)
        self._width = 0
        self._bands, self._totals = Tally(), Tally()

    def _banded(self, values: pd.Series) -> np.ndarray:
        if not self._width:
            low, high = np.quantile(values[:FIRST_ROWS], NEARLY_ALL)
            widths = (step * 10**power for power in range(10) for step in (1, 2, 5))
            self._width = next(width for width in widths if width * BANDS >= high - low)
        return np.asarray(values.to_numpy() // self._width * self._width)

    def _table(self, name: str, rate: Callable[[CellKey], Estimate]) -> pd.DataFrame:
        rows = []
        for cell in sorted(self._bands.cells):
            n = round(self._bands.count([cell]).value)
            rows.append((cell[0], cell[0] + self._width - 1, n, *rate_interval(rate(cell))))
        return pd.DataFrame(rows, columns=["from", "to", "n", name, "low", "high"])


class Length(_Spread):
    columns = ("rounds",)

    def __init__(self, question: Question, sample: Sample, margin: Margin) -> None:
        super().__init__(question, sample, margin)
        self._lengths = Counter[int]()

    def add(self, rows: pd.DataFrame) -> None:
        """Count each game once, if any of its players meets the filter."""
        players, keep = self.sample.plan.players, matching(self.sample.conditions, rows)
        keep = np.asarray(keep.reshape(-1, players).any(axis=1))
        units, rounds = rows["unit"].to_numpy()[::players], rows["rounds"][::players]
        self._bands.add(units, [self._banded(rows["rounds"])[::players]], [rounds], keep)
        self._lengths.update(rounds[keep].tolist())

    def table(self) -> pd.DataFrame:
        games = self._bands.count(self._bands.cells)
        return self._table("share", lambda cell: self._bands.count([cell]) / games)

    def mean(self) -> Interval:
        return interval(self._bands.mean(self._bands.cells))

    def quantiles(self, *shares: float) -> list[int]:
        lengths, weights = zip(*self._lengths.items(), strict=True)
        return list(np.quantile(lengths, shares, weights=weights, method="inverted_cdf"))


class GoodScore(_Spread):
    columns = ("score", "win")

    def add(self, rows: pd.DataFrame) -> None:
        scores, wins = rows["score"], rows["win"]
        self.count(self._bands, rows, [self._banded(scores)], [wins])
        self.count(self._totals, rows, [], [scores])

    def table(self) -> pd.DataFrame:
        return self._table("win_rate", lambda cell: self._bands.mean([cell]))

    def mean(self) -> Interval:
        return interval(self._totals.mean([()]))
