"""A bundle is one int with a byte for each of up to six types, and at most 127 of any.

Cubes by colour, wares by type and family members by generation are all bundles, so they add and
compare in a few instructions.
"""

from collections.abc import Mapping, Sequence

from simulator.core.jit import jit

EACH_TYPE = 0x010101010101
SIGN_BITS = EACH_TYPE << 7


@jit
def one(kind: int) -> int:
    return 1 << 8 * kind


@jit
def count_of(bundle: int, kind: int) -> int:
    return bundle >> 8 * kind & 255


@jit
def total(bundle: int) -> int:
    """Right up to 255."""
    pairs = bundle + (bundle >> 24)
    return (pairs + (pairs >> 8) + (pairs >> 16)) & 255


@jit
def kinds_in(bundle: int) -> int:
    """The set of types that it has any of."""
    flags = ((bundle + SIGN_BITS - EACH_TYPE) & SIGN_BITS) >> 7
    flags |= flags >> 7
    flags |= flags >> 14
    return (flags | flags >> 28) & 63


@jit
def covers(stock: int, wanted: int) -> bool:
    return ((stock | SIGN_BITS) - wanted) & SIGN_BITS == SIGN_BITS


@jit
def lacking(wanted: int, stock: int) -> int:
    """The bundle that `stock` is short of."""
    difference = (wanted | SIGN_BITS) - stock
    short = difference & SIGN_BITS  # a byte keeps its top bit unless the stock was larger
    return difference & (short - (short >> 7))


def bundle_of(counts: Mapping[str, int], names: Sequence[str]) -> int:
    return sum(counts.get(name, 0) * one(kind) for kind, name in enumerate(names))


def counts_in(bundle: int, names: Sequence[str]) -> dict[str, int]:
    return {name: count_of(bundle, kind) for kind, name in enumerate(names)}
