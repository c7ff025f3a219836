"""Counts and sums by cell, gathered a batch of rows at a time."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

from analysis.stats.estimates import Estimate, Moments
from simulator.errors import InputError

MOST_CELLS = 2_000
_WIDEST_DENSE = 48  # columns; beyond this, sparse products are faster

Cell = tuple[Any, ...]
Column = pd.Series | np.ndarray


class Tally:
    """For each combination of keys that occurs, the number of rows and the sums of some values."""

    def __init__(self, values: int = 1, most_cells: int = MOST_CELLS) -> None:
        self._most_cells = most_cells
        self._moments = Moments()
        self._numbers: dict[Cell, int] = {}
        self._stride = 1 + values

    def add(
        self,
        units: np.ndarray,
        keys: Sequence[Column],
        values: Sequence[Column],
        keep: np.ndarray | None = None,
    ) -> None:
        """`units` numbers each row's game or block from 0. No unit may span two calls."""
        rows = slice(None) if keep is None or keep.all() else np.flatnonzero(keep)
        height, units = int(units[-1]) + 1, units[rows]
        first = self._stride * self._cell_numbers([_coded(key, rows) for key in keys], len(units))
        weights = [np.ones(len(units)), *(np.asarray(each, dtype=float)[rows] for each in values)]
        columns = np.concatenate([first + offset for offset in range(self._stride)])
        units, amounts = np.tile(units, self._stride), np.concatenate(weights)
        width = self._stride * len(self._numbers)
        if width <= _WIDEST_DENSE:
            sums = np.bincount(units * width + columns, amounts, height * width)
            self._moments.add(sums.reshape(height, width))
        else:
            self._moments.add(sparse.csr_array((amounts, (units, columns)), (height, width)))

    @property
    def cells(self) -> list[Cell]:
        return list(self._numbers)

    def count(self, cells: Iterable[Cell]) -> Estimate:
        return self._total(cells, 0)

    def sum(self, cells: Iterable[Cell], value: int = 0) -> Estimate:
        return self._total(cells, 1 + value)

    def mean(self, cells: Sequence[Cell], value: int = 0) -> Estimate:
        return self.sum(cells, value) / self.count(cells)

    def _total(self, cells: Iterable[Cell], offset: int) -> Estimate:
        numbers = [self._numbers[cell] for cell in cells if cell in self._numbers]
        return self._moments.total([self._stride * number + offset for number in numbers])

    def _cell_numbers(self, keys: list[tuple[np.ndarray, list[Any]]], rows: int) -> np.ndarray:
        numbers, cells = np.zeros(rows, dtype=np.int64), list[Cell]([()])
        for codes, levels in keys:
            numbers, found = pd.factorize(numbers * len(levels) + codes)
            self._check_size(len(found))
            cells = [(*cells[each // len(levels)], levels[each % len(levels)]) for each in found]
        known = [self._numbers.setdefault(cell, len(self._numbers)) for cell in cells]
        self._check_size(len(self._numbers))
        return np.array(known, dtype=np.int64)[numbers]

    def _check_size(self, cells: int) -> None:
        if cells > self._most_cells:
            raise InputError(
                f"That makes more than {self._most_cells:,} groups, counting each kind of player "
                "apart. Group by fewer columns, or narrow the rows with --where."
            )


def _coded(key: Column, rows: slice | np.ndarray) -> tuple[np.ndarray, list[Any]]:
    if isinstance(key, pd.Series) and isinstance(key.dtype, pd.CategoricalDtype):
        return key.cat.codes.to_numpy()[rows], key.cat.categories.tolist()
    codes, levels = pd.factorize(np.asarray(key)[rows])
    return codes, levels.tolist()
