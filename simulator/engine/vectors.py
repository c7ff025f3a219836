"""Arithmetic on a record's arrays, as far as the shorter one goes. Compiled in `compiler.vectors`.

Integers wrap, and floats are only multiplied and added element by element. So every processor
gives the same result, whatever the width of its vectors.
"""

import numpy as np

from simulator.engine.records import Array


def dot(one: Array[int], other: Array[int]) -> int:
    """Of 16-bit integers, in 32 bits."""
    length = min(len(one), len(other))
    return int((one.raw[:length].astype(np.int32) * other.raw[:length]).sum(dtype=np.int32))


def add_scaled(target: Array[float], source: Array[float], factor: float) -> None:
    """Add `source` times `factor`, both first converted to the type of `target`."""
    length, kind = min(len(target), len(source)), target.raw.dtype
    target.raw[:length] += source.raw[:length].astype(kind) * kind.type(factor)
