"""The order and descriptions of an edition's values in a worksheet."""

import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

from simulator.declaration.board_game import BoardGame, Section
from simulator.declaration.components import declarations
from simulator.editions.edition import RULEBOOK, Edition, built_in_edition
from simulator.errors import InputError
from simulator.files.reading import take_format
from simulator.text import keys

SHEET_FORMAT, WORKBOOK_FORMAT = 3, 4  # a row for each value, and a row for each card
# The same two layouts as they were exported earlier, each with the last release that did so.
EARLIER_FORMATS = {1: "0.2.0", 2: "0.2.0"}
WORKBOOK_FORMATS = (2, WORKBOOK_FORMAT)
KEY, YOURS, CURRENT, EVIDENCE = "key", "yours", "current", "evidence"
# The key comes after `yours`, so that a stray comma typed there cannot go unnoticed.
COLUMNS = ("component", "description", CURRENT, YOURS, EVIDENCE, "matters", KEY)
# The last column's heading names the format. Its cells repeat `current`, so that typing over that
# is noticed.
STAMP, WAS = "worksheet format", "was "


class Line(NamedTuple):
    key: str
    component: str
    description: str
    matters: bool  # among the few to enter first


def lines(edition: Edition) -> list[Line]:
    """Every single value, in the order of the physical components."""
    titles = dict(_components(edition))
    # An empty deck is in no section.
    titles |= {key: "Other" for key in edition.flat if key not in titles}
    declared = declarations(edition.game.components, edition.values)
    described = {key: each.description for key, each in declared.items()}
    first = matter_most(edition.game)
    return [Line(key, title, described.get(key, ""), key in first) for key, title in titles.items()]


@cache
def matter_most(game: BoardGame) -> frozenset[str]:
    """The keys to enter first."""
    built_in = built_in_edition(game)
    unsure = [key for key in built_in.flat if built_in.evidence(key) != RULEBOOK]
    return frozenset(k for k in unsure if any(keys.matches(k, each) for each in game.matter_most))


def stamp(game: BoardGame, version: int) -> str:
    return f"{game.name} {STAMP} {version}"


def stamped_format(game: BoardGame, text: str, path: Path) -> int:
    """The version that a stamp names, or 0 for any other text."""
    found = re.fullmatch(r"(\S+)_worksheet_format_(\d{1,9})", keys.clean(text[:100]))
    if not found:
        return 0
    version = take_format({"format": int(found[2])}, WORKBOOK_FORMAT, f"The worksheet {path}")
    if (name := found[1].replace("_", "-")) != game.name:
        raise InputError(f"The worksheet {path} is for {name}, not {game.name}.")
    return version


def star_parts(pattern: str, key: str) -> list[str]:
    pairs = zip(key.split("."), pattern.split("."), strict=True)
    return [name for name, wanted in pairs if wanted == "*"]


def _components(edition: Edition) -> Iterator[tuple[str, str]]:
    """Each key, with the title of its component."""
    tables: dict[str, list[str]] = {}
    for table, _, name in (key.rpartition(".") for key in edition.flat):
        tables.setdefault(table, []).append(name)
    for section in edition.game.sections:
        siblings = [other for other in edition.game.sections if other.under == section.under]
        placed = [name for other in siblings for name in other.names.split()]
        for table, names in tables.items():
            if keys.is_named(table, section.under):
                shown = [name for name in section.names.split() if name in names]
                shown += [name for name in names if section is siblings[0] and name not in placed]
                for name in shown:
                    yield f"{table}.{name}".lstrip("."), _title(section, table)


def _title(section: Section, table: str) -> str:
    names = [name.upper() if len(name) == 1 else name for name in star_parts(section.under, table)]
    title = section.title.format(*names)
    return title[0].upper() + title[1:]
