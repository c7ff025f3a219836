"""Sets of up to 63 small numbers, each held in one int.

`size`, `lowest`, `highest` and `members` are single instructions when compiled: see `intrinsics`.
"""

from collections.abc import Iterable, Iterator

from simulator.engine.jit import jit


def size(group: int) -> int:
    return group.bit_count()


def lowest(group: int) -> int:
    """The smallest member of a set that is not empty."""
    return (group & -group).bit_length() - 1


def highest(group: int) -> int:
    """The largest member of a set that is not empty."""
    return group.bit_length() - 1


def members(group: int) -> Iterator[int]:
    """The members in rising order."""
    while group:
        yield lowest(group)
        group &= group - 1


def set_of(items: Iterable[int]) -> int:
    return sum(1 << item for item in set(items))


@jit
def has(group: int, item: int) -> bool:
    return group >> item & 1 != 0


@jit
def without(group: int, item: int) -> int:
    return group & ~(1 << item)


@jit
def first(count: int) -> int:
    """The set of 0 to `count` - 1."""
    return (1 << count) - 1


@jit
def nth(group: int, position: int) -> int:
    for _ in range(position):
        group &= group - 1
    return lowest(group)
