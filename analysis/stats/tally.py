"""Counts and sums by cell, gathered a batch of rows at a time."""

import math
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
import pandas as pd

from analysis.stats.estimates import Estimate, Moments
from simulator.errors import InputError

MAX_CELLS = 2_000
# With more codes than this, hashing finds those that occur faster than counting.
_MAX_COUNTED = 1 << 14

CellKey = tuple[Any, ...]
Column = pd.Series | np.ndarray


class Tally:
    """For each combination of keys that occurs, the number of rows and the sums of some values."""

    def __init__(self, values: int = 1, most_cells: int = MAX_CELLS) -> None:
        self._most_cells = most_cells
        self._moments = Moments()
        self._numbers: dict[CellKey, int] = {}
        self._stride = 1 + values

    def add(
        self,
        units: np.ndarray,
        keys: Sequence[Column],
        values: Sequence[Column],
        keep: np.ndarray | None = None,
    ) -> None:
        """Add a batch of rows.

        `units` numbers each row's game or block from 0. No unit may span two calls.
        """
        rows = slice(None) if keep is None or keep.all() else np.flatnonzero(keep)
        height, units = int(units[-1]) + 1, np.asarray(units, np.int64)[rows]
        cells = self._cell_numbers([_coded(key, rows) for key in keys], len(units))
        amounts = np.array([np.asarray(each)[rows] for each in values], float).reshape(-1)
        width = self._stride * len(self._numbers)
        self._moments.add_cells(height, np.ascontiguousarray(units), cells, amounts, width)

    @property
    def cells(self) -> list[CellKey]:
        return list(self._numbers)

    def count(self, cells: Iterable[CellKey]) -> Estimate:
        return self._total(cells, 0)

    def sum(self, cells: Iterable[CellKey], value: int = 0) -> Estimate:
        return self._total(cells, 1 + value)

    def mean(self, cells: Sequence[CellKey], value: int = 0) -> Estimate:
        return self.sum(cells, value) / self.count(cells)

    def _total(self, cells: Iterable[CellKey], offset: int) -> Estimate:
        numbers = [self._numbers[cell] for cell in cells if cell in self._numbers]
        return self._moments.total([self._stride * number + offset for number in numbers])

    def _cell_numbers(self, keys: list[tuple[np.ndarray, Sequence[Any]]], rows: int) -> np.ndarray:
        """Each row's cell. Cells are numbered in the order that they first occur."""
        codes, sizes = np.zeros(rows, np.int32), [len(levels) for _, levels in keys]
        if math.prod(sizes) > _MAX_COUNTED:
            codes, found = pd.MultiIndex.from_arrays([own for own, _ in keys]).factorize()
            places = dict(enumerate(found))
        else:
            for own, levels in keys:
                codes *= len(levels)
                codes += own
            found = np.flatnonzero(np.bincount(codes))
            parts = np.transpose(np.unravel_index(found, sizes or 1)).tolist()
            places = dict(zip(found.tolist(), parts, strict=True))
        self._check_size(len(places))
        cells = {
            code: tuple(levels[n] for (_, levels), n in zip(keys, place, strict=False))
            for code, place in places.items()
        }
        if not all(cell in self._numbers for cell in cells.values()):
            for code in pd.unique(codes).tolist():
                self._numbers.setdefault(cells[code], len(self._numbers))
            self._check_size(len(self._numbers))
        numbers = np.zeros(max(cells, default=0) + 1, np.int32)
        numbers[list(cells)] = [self._numbers[cell] for cell in cells.values()]
        return numbers.take(codes)

    def _check_size(self, cells: int) -> None:
        if cells > self._most_cells:
            raise InputError(
                f"That makes more than {self._most_cells:,} groups, counting each kind of player "
                "apart. Group by fewer columns, or narrow the rows with --where."
            )


def _coded(key: Column, rows: slice | np.ndarray) -> tuple[np.ndarray, Sequence[Any]]:
    """Each row's place among the levels, some of which may not occur."""
    if isinstance(key, pd.Series) and isinstance(key.array, pd.Categorical):
        return key.array.codes[rows], key.array.categories.tolist()
    own = np.asarray(key)[rows]
    if own.dtype == bool:
        return own, (False, True)
    if own.dtype.kind == "i" and len(own):
        levels = range(int(own.min()), int(own.max()) + 1)
        if len(levels) <= MAX_CELLS:
            return np.subtract(own, levels.start, dtype=np.int64), levels
    codes, found = pd.factorize(own)
    return codes, found.tolist()
