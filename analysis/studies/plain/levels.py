"""Which seat, board, card or option wins most?"""

import numpy as np
import pandas as pd

from analysis.margin import Margin
from analysis.stats.tally import Column
from analysis.studies.plain.measurement import Measurement
from analysis.studies.plain.owners import rates_by
from analysis.studies.plain.rates import Rates
from analysis.studies.plain.sample import Sample
from simulator.declaration.board_game import NONE
from simulator.declaration.questions import Choice, Question


class Levels(Measurement):
    """Win rates by one column, best first."""

    def __init__(self, question: Question, sample: Sample, margin: Margin) -> None:
        super().__init__(question, sample, margin)
        if isinstance(question, Choice):
            self.rates: Rates = _BandedRates(sample, question, margin)
        else:
            self.rates = rates_by(sample, [question.name], margin=margin)
        self.column, self.columns = self.rates.by[0], self.rates.columns
        self.factor = sample.factor(self.column)

    def add(self, rows: pd.DataFrame) -> None:
        self.rates.add(rows)

    def table(self) -> pd.DataFrame:
        """The table, with the rare levels after the ranked ones, and `none` last."""
        table = self.rates.table().sort_values("win_rate", ascending=False, kind="stable")
        is_none = table[self.column] == NONE
        parts = [table[~is_none & ~table["rare"]], table[~is_none & table["rare"]].sort_index()]
        return pd.concat([*parts, table[is_none]], ignore_index=True)


class _BandedRates(Rates):
    """Treats a number column as a choice between its bands."""

    def __init__(self, sample: Sample, question: Choice, margin: Margin) -> None:
        super().__init__(sample, [question.column], margin=margin)
        self.bands, self.choice = question.bands, question.column

    def keys(self, rows: pd.DataFrame) -> list[Column]:
        if not self.bands:
            return super().keys(rows)
        codes = np.searchsorted(list(self.bands.values())[1:], rows[self.choice], side="right")
        return [pd.Series(pd.Categorical.from_codes(codes, pd.Index(list(self.bands))))]
