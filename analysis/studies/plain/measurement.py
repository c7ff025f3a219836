"""What all the observational studies share."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd

from analysis.margin import Margin
from analysis.stats.tally import Column, Tally
from analysis.stats.where import matching
from analysis.studies.plain.sample import Sample
from simulator.declaration.questions import Question

TableRow = Mapping[Any, Any]


class Measurement(ABC):
    """Watches a sample's rows go by, and then gives the table that answers a question."""

    columns: Sequence[str]

    def __init__(self, question: Question, sample: Sample, margin: Margin) -> None:
        self.question, self.sample, self.margin = question, sample, margin

    @abstractmethod
    def add(self, rows: pd.DataFrame) -> None: ...

    @abstractmethod
    def table(self) -> pd.DataFrame:
        """The table that answers the question. It is empty if these games cannot answer it."""

    def count(
        self,
        tally: Tally,
        rows: pd.DataFrame,
        keys: Sequence[Column],
        values: Sequence[Column],
        only: np.ndarray | bool = True,
    ) -> None:
        """Tally the rows that meet both the filter and the mask `only`."""
        keep = matching(self.sample.conditions, rows) & only
        tally.add(rows["unit"].to_numpy(), keys, values, keep)
