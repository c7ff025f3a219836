"""Checks a worksheet's cells, in either layout, and traces every mistake to its cell."""

import re
from collections.abc import Collection, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from simulator.declaration.board_game import BoardGame
from simulator.editions.edition import Edition
from simulator.editions.values import EditionError, check_size, parse_typed
from simulator.editions.worksheets.cells import Cell, SheetTable
from simulator.errors import InputError
from simulator.text import keys

DITTO = re.compile(r"""[-– ]*["'“”„‘’〃″»«]+[-– ]*|,,|ditt?o\.?|do\.|same(?: as above)?""")  # noqa: RUF001


class Checker:
    """A layout's reader fills in the changes and their cells, and then calls `finish`."""

    def __init__(self, base: Edition, path: Path) -> None:
        self.base, self.game, self.path = base, base.game, path
        self.changes: dict[str, Any] = {}
        self.own: set[str] = set()  # the keys that the user vouches for
        self.places: dict[str, Cell] = {}
        self._mistakes: list[tuple[list[Cell], str, str]] = []  # cells, key and message

    def rows(self, table: SheetTable, with_dittos: Collection[str]) -> Iterator[dict[str, Cell]]:
        """Each row's cells by heading. Under some headings, a ditto mark repeats the text above."""
        texts: dict[tuple[int, str], str] = {}
        for number in table.numbers:
            row = table.row(number)
            for heading in row.keys() & with_dittos:
                if DITTO.fullmatch(row[heading].text.lower()):
                    row[heading] = row[heading]._replace(text=texts.get((number - 1, heading), ""))
                    if not row[heading].text:
                        self.refuse("The ditto mark has no value right above it.", row[heading])
                texts[number, heading] = row[heading].text
            yield row

    def parse(self, cell: Cell, key: str, typed: Any, exported: str) -> Any:
        """What was typed for a key, as editions hold it, or None after a mistake."""
        if isinstance(typed, str) and typed.startswith(("=", "#")):
            flaw = f"the formula {typed[:60]} without a result"
            flaw = f"the error {typed[:60].upper()}" if typed[0] == "#" else flaw
            self.blame(cell, key, f"{key} holds {flaw}. Type the value.")
            return None
        try:
            value, old = parse_typed(self.game, key, typed), parsed(self.game, key, exported)
            # A worksheet that was exported from another edition has lists of that one's lengths.
            if not (isinstance(value, list) and isinstance(old, list) and len(value) == len(old)):
                check_size(self.game, self.base.values, key, value)
        except InputError as error:
            self.blame(cell, key, str(error), str(typed)[:60])
            return None
        return value

    def refuse(self, message: str, *cells: Cell, key: str = "") -> None:
        """Note a mistake. The schema's complaints about its `key` would only follow from it."""
        self._mistakes.append((list(cells), key, message))

    def blame(self, cell: Cell, key: str, message: str, typed: str = "") -> None:
        """Note a mistake in a key's value, in the layout's own words."""
        self.refuse(self._worded(key, message, typed), cell, key=key)

    def edition(self) -> Edition:
        """The edition with the changes, or without them if the schema refuses one."""
        try:
            # Parts come after wholes, so that the order of the rows never matters.
            return self.base.changed((k, self.changes[k]) for k in sorted(self.changes, key=len))
        except EditionError as error:
            known = {key for _, key, _ in self._mistakes if key}
            for key, message in error.problems:
                if not any(keys.overlap(key, each) for each in known):
                    self.refuse(self._worded(key, message), *self._causes(key, message), key=key)
            return self.base

    def finish(self) -> None:
        """Raise all the mistakes, in the order of their cells."""
        if mistakes := sorted(self._mistakes):
            raise EditionError([(key, self._located(cells, text)) for cells, key, text in mistakes])

    def _worded(self, key: str, message: str, typed: str = "") -> str:
        """A message about a key. A layout that shows no keys puts its own names in their place."""
        return message

    def _causes(self, key: str, message: str) -> list[Cell]:
        """The cells that may have caused a complaint of the schema."""
        inside = [each for each in self.own & self.places.keys() if keys.matches(each, key or "*")]
        named = [each for each in inside if each in re.findall(r"[\w.]*\w", message)]
        words = self._worded(key, message).removeprefix(key).replace("_", " ")
        named = named or [k for k in inside if k.split(".")[-1].replace("_", " ") in words]
        nearest = [each for each in keys.upwards(key) if each in self.places][:1]
        return sorted({self.places[each] for each in named or nearest or inside})

    def _located(self, cells: list[Cell], message: str) -> str:
        if not cells:
            return f"{self.path}: {message}"
        rows = sorted({cell.row for cell in cells})
        where = f"row{'s' if len(rows) > 1 else ''} {', '.join(map(str, rows))}"
        return f"{self.path}, {where}: {message} [{', '.join(map(str, cells))}]"


def parsed(game: BoardGame, key: str, text: str) -> Any:
    """What a text means for a key, or None."""
    with suppress(InputError):
        return parse_typed(game, key, text)
    return None
