"""A bundle is one int with a byte for each of up to seven kinds of thing, and at most 127 of any.

So goods, cubes or people add and compare in a few instructions, whatever their kinds.
"""

from collections.abc import Mapping, Sequence

from simulator.engine.bits import lowest
from simulator.engine.jit import jit

MAX_OF_A_KIND = 127
EACH_KIND = 0x01010101010101  # the bundle with one of each
SIGN_BITS = EACH_KIND << 7


@jit
def one(kind: int) -> int:
    return 1 << 8 * kind


@jit
def count_of(bundle: int, kind: int) -> int:
    return bundle >> 8 * kind & 255


@jit
def total(bundle: int) -> int:
    """The sum of the counts, which is right up to 255."""
    return bundle * EACH_KIND >> 48 & 255


@jit
def first_kind(bundle: int) -> int:
    """The lowest kind in a bundle that is not empty."""
    return lowest(bundle) >> 3


@jit
def kinds_before(bundle: int, kind: int) -> int:
    return bundle & one(kind) - 1


@jit
def kinds_from(bundle: int, kind: int) -> int:
    """The part from `kind` on, renumbered from 0."""
    return bundle >> 8 * kind


@jit
def one_of_each(bundle: int) -> int:
    """The bundle with every count cut down to 1."""
    return ((bundle + SIGN_BITS - EACH_KIND) & SIGN_BITS) >> 7


@jit
def kinds_in(bundle: int) -> int:
    """The set of kinds that it has any of."""
    flags = one_of_each(bundle)
    flags |= flags >> 7  # close the gaps between the bits
    flags |= flags >> 14
    return (flags | flags >> 28) & 127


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
