"""The one table of sums: counts and sums by cell and pile, gathered a batch of rows at a time."""

import math
from collections.abc import Iterable, Sequence
from copy import copy
from typing import Any, Self

import numpy as np
import pandas as pd

from analysis.stats.estimates import PILES, Estimate, total
from simulator.errors import InputError

MAX_CELLS = 2_000
# With more codes than this, hashing finds those that occur faster than counting.
_MAX_COUNTED = 1 << 14

CellKey = tuple[Any, ...]
Column = pd.Series | np.ndarray


class Tally:
    """For each combination of keys that occurs, the number of rows and the sums of some values."""

    def __init__(self, values: int = 1, max_cells: int = MAX_CELLS) -> None:
        self._max_cells = max_cells
        self._numbers: dict[CellKey, int] = {}
        self._sums = np.zeros((1 + values, 0, PILES))  # the counts and each value, by cell and pile

    def add(
        self,
        blocks: np.ndarray,
        keys: Sequence[Column],
        values: Sequence[Column],
        keep: np.ndarray | None = None,
    ) -> None:
        """Add a batch of rows, or those of them to `keep`. `blocks` numbers each row's block."""
        rows = slice(None) if keep is None or keep.all() else np.flatnonzero(keep)
        piles = blocks[rows] % PILES
        cells = self._cell_numbers([_coded(key, rows) for key in keys], len(piles))
        if more := len(self._numbers) - self._sums.shape[1]:
            self._sums = np.hstack([self._sums, np.zeros((len(self._sums), more, PILES))])
        places = cells * PILES + piles
        np.add.at(self._sums[0].reshape(-1), places, 1.0)
        for sums, each in zip(self._sums[1:], values, strict=True):
            np.add.at(sums.reshape(-1), places, np.asarray(each)[rows].astype(float, copy=False))

    def part(self, index: int, count: int) -> Self:
        """The tally of every `count`th block from `index` on. `count` must divide `PILES`."""
        part = copy(self)
        part._sums = self._sums * (np.arange(PILES) % count == index)
        return part

    def equals(self, other: "Tally") -> bool:
        return self._numbers == other._numbers and np.array_equal(self._sums, other._sums)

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
        return total(self._sums[offset, numbers].sum(axis=0), self._sums[0, numbers].sum(axis=0))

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
        if cells > self._max_cells:
            raise InputError(
                f"That makes more than {self._max_cells:,} groups, counting each kind of player "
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
