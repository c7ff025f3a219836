"""The order and descriptions of an edition's values, from the game's worksheet.toml."""

import csv
import tomllib
from collections.abc import Iterator, Mapping
from functools import cache
from typing import NamedTuple

from simulator.declaration.board_game import BoardGame
from simulator.editions.edition import RULEBOOK, Edition, built_in_edition
from simulator.text import keys

SHEET_FORMAT = 1
KEY, YOURS, CURRENT, EVIDENCE = "key", "yours", "current", "evidence"
# The key comes after `yours`, so that a stray comma typed there cannot go unnoticed.
COLUMNS = ("component", "description", CURRENT, YOURS, EVIDENCE, "matters", KEY)
# The last column names the format. It repeats `current`, so that typing over that shows.
STAMP, WAS = "worksheet format", "was "


class Line(NamedTuple):
    key: str
    component: str
    description: str
    matters: bool  # among the few to enter first


def lines(edition: Edition) -> list[Line]:
    """Every single value, in the order of the physical components."""
    layout = tomllib.loads((edition.game.folder / "worksheet.toml").read_text(encoding="utf-8"))
    described = {
        key: (component, description)
        for part in layout["part"]
        for key, component, description in _part(edition, part)
    }
    others = {key: ("Other", "") for key in edition.flat if key not in described}  # an empty deck
    built_in = built_in_edition(edition.game)
    first = {
        key
        for key in built_in.flat
        if built_in.evidence(key) != RULEBOOK
        and any(keys.matches(key, pattern) for pattern in layout["matter_most"])
    }
    return [Line(key, *about, key in first) for key, about in (described | others).items()]


@cache
def first_exported(game: BoardGame) -> dict[str, str]:
    """The `current` of the sheets of version 0.1.0, whose last column is empty."""
    file = game.folder / "worksheet-0.1.0.csv"
    return dict(csv.reader(file.read_text(encoding="utf-8").splitlines())) if file.exists() else {}


def _part(edition: Edition, part: Mapping[str, str]) -> Iterator[tuple[str, str, str]]:
    under = part["under"]
    for card in dict.fromkeys(key.rpartition(".")[0] for key in edition.flat):
        if not keys.is_named(card, under):
            continue
        pairs = zip(card.split("."), under.split("."), strict=True)
        names = [
            name.upper() if len(name) == 1 else name for name, wanted in pairs if wanted == "*"
        ]
        title = part["title"].format(*names)
        for name, description in part.items():
            if (key := f"{card}.{name}".lstrip(".")) in edition.flat:
                yield key, title[0].upper() + title[1:], description
