"""A position as plain shapes, independent of how they are drawn."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Literal, NamedTuple


class Piece(NamedTuple):
    shape: Literal["card", "cube", "die", "disc", "track"]
    text: str = ""
    colour: str = "white"  # a common name for a colour
    value: int = 0  # a die's pips, or a track's marker
    length: int = 0  # the number of spaces on a track


class Area(NamedTuple):
    """A part of the table. A row with no piece is left out."""

    title: str
    rows: Mapping[str, Sequence[Piece]]


def cards(texts: Iterable[object], colour: str = "white") -> list[Piece]:
    return [Piece("card", str(text).replace("_", " "), colour) for text in texts]


def stock(counts: Mapping[str, int], colour: str = "yellow") -> list[Piece]:
    return [
        Piece("disc", f"{name.replace('_', ' ')}: {n}", colour) for name, n in counts.items() if n
    ]


def track(value: int, length: int, colour: str, text: str = "") -> list[Piece]:
    return [Piece("track", text or f"{value} of {length}", colour, value, length)]
