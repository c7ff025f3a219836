"""Helps a game's `pack` to write an edition's values into its record."""

from collections.abc import Iterable, Mapping, Sequence

from simulator.declaration.board_game import Restriction
from simulator.engine.records import Array, Record


def fill(table: Array[int], numbers: Iterable[int]) -> None:
    """Write the numbers from the table's start, and leave the rest as it is."""
    for index, number in enumerate(numbers):
        table[index] = number


def fill_by_count(table: Array[int], printed: Sequence[int]) -> None:
    """A printed table starts at a count of 1, and its last entry stands for any higher."""
    for count in range(1, len(table)):
        table[count] = printed[min(count, len(printed)) - 1]


def copy_fields(record: Record, values: Mapping[str, int], prefix: str = "") -> None:
    """Write each value into the field of its name, after the prefix."""
    for name, value in values.items():
        if not hasattr(record, prefix + name):  # setattr alone would make one that no rule reads
            raise AttributeError(f"{type(record).__name__} has no field {prefix + name}.")
        setattr(record, prefix + name, value)


def add_gift(purse: Record, grant: Restriction) -> None:
    """Add a grant of one of the game's `gifts` to the field of that name."""
    setattr(purse, grant.subject, getattr(purse, grant.subject) + int(grant.value))
