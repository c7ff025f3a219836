"""Arithmetic on a record's arrays, as far as the shorter one goes. Compiled in `compiler.vectors`.

Integers wrap, and floats are only multiplied and added element by element. So every processor
gives the same result, whatever the width of its vectors.
"""

import numpy as np

from simulator.engine.bits import members, set_of
from simulator.engine.records import Array

SPARE = 8  # elements beyond the last member, which `list_members` may overwrite


def dot(one: Array[int], other: Array[int]) -> int:
    """The dot product of 16-bit integers, summed in 32 bits."""
    length = min(len(one), len(other))
    return int((one.raw[:length].astype(np.int32) * other.raw[:length]).sum(dtype=np.int32))


def add_scaled(target: Array[float], source: Array[float], factor: float) -> None:
    """Add `source` times `factor`, both first converted to the type of `target`."""
    length, kind = min(len(target), len(source)), target.raw.dtype
    target.raw[:length] += source.raw[:length].astype(kind) * kind.type(factor)


def list_members(target: Array[int], start: int, base: int, shift: int, group: int) -> None:
    """Write `base | member << shift` for each member below 8, from `start` on, with no branch."""
    for place, member in enumerate(members(group & 255), start):
        target[place] = base | member << shift


def nonzero(numbers: Array[float], start: int) -> int:
    """The set of nonzero pieces among 32 pieces of 32 bits, from piece `start` on."""
    return set_of(np.flatnonzero(numbers.raw.view(np.int32)[start : start + 32]).tolist())


def unequal(one: Array[int], other: Array[int]) -> int:
    """The set of indices at which two short arrays of 64-bit integers differ."""
    length = min(len(one), len(other))
    return set_of(np.flatnonzero(one.raw[:length] != other.raw[:length]).tolist())


def add_pair(totals: Array[int], weights: Array[int], numbers: Array[int], pair: int) -> None:
    """To each 32-bit total, add the product of its own pair of weights with one pair of numbers."""
    factors = numbers.raw[2 * pair : 2 * pair + 2].astype(np.int32)
    totals.raw[:] += (weights.raw.reshape(-1, 2) * factors).sum(axis=1, dtype=np.int32)
