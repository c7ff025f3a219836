"""A sheet's rows under their headings."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from simulator.declaration.board_game import BoardGame
from simulator.editions.edition import built_in_edition, form_of
from simulator.editions.worksheets.cells import DITTO_ADVICE, Cell, Sheet, is_header
from simulator.editions.worksheets.layout import KEY, STAMP, YOURS, stamped_format
from simulator.errors import InputError
from simulator.text import keys
from simulator.text.phrases import tidy

DITTO = re.compile(r"""[-– ]*["'“”„‘’〃″»«]+[-– ]*|,,|ditt?o\.?|do\.|same(?: as above)?""")  # noqa: RUF001


class SheetEntry(NamedTuple):
    sheet: Sheet
    row: int
    header: list[str]  # in lower case; empty for a row with no headings above it
    cells: list[str]
    key: str
    yours: str = ""  # with a ditto mark replaced by what it repeats
    problem: str = ""
    version: int = 0  # the format that its headings name, if they do

    def __call__(self, heading: str) -> str:
        """The text under a heading."""
        return tidy(dict(zip(self.header, self.cells, strict=False)).get(heading, ""))

    def cell(self, column: int | str = YOURS) -> Cell:
        index = self.header.index(column) if isinstance(column, str) else column
        return Cell(self.sheet.name, self.row, index)


class CellMistake(NamedTuple):
    cells: list[Cell]
    key: str
    message: str


def entries(game: BoardGame, sheet: Sheet, path: Path) -> Iterator[SheetEntry]:
    header, version, above, known = list[str](), 0, "", built_in_edition(game).flat
    for number, cells in sheet.rows.items():
        if sheet.delimiter and any(_swallows_a_row(game, cell, sheet) for cell in cells):
            raise InputError(
                f"{path}, row {number}: a lone quote mark joins this row to the next. "
                + DITTO_ADVICE
            )
        if is_header(cells):  # the header may be repeated, even in another order
            (header, version), above = _header(game, cells, path), ""
            continue
        if not header:
            key = next((key for cell in cells if (key := keys.clean(cell[:100])) in known), "")
            yield SheetEntry(sheet, number, header, cells, key)
            continue
        row = dict(zip(header, cells, strict=False))
        key, typed, problem = keys.clean(row.get(KEY, "")), row.get(YOURS, "").strip(), ""
        is_ditto = bool(DITTO.fullmatch(typed.lower()))
        yours = above if is_ditto else tidy(typed)
        surplus = cells[len(header) :] if sheet.delimiter else []
        if is_ditto and not (above and number - 1 in sheet.rows):
            problem = "The ditto mark has no value right above it."
        elif yours and ((surplus and not form_of(game, key)) or any(map(str.strip, surplus))):
            advice = "Put a value with commas in quotes, or type 6 or 8 for 6,8."
            problem = f"There are more cells than headings. {advice}"
        elif yours and not key:
            problem = f"'{yours[:60]}' has no key beside it."
        elif yours.startswith("="):
            problem = f"{key} holds the formula {yours[:60]} without a result. Type the value."
        elif yours.startswith("#"):
            problem = f"{key} holds the error {yours[:60].upper()}. Type the value."
        above = yours
        yield SheetEntry(sheet, number, header, cells, key, yours, problem, version)


def _swallows_a_row(game: BoardGame, cell: str, sheet: Sheet) -> bool:
    lines = [line.split(sheet.delimiter) for line in cell.split("\n")]
    parts = [part for line in lines if len(line) > 1 for part in line]
    return len(lines) > 1 and any(keys.clean(p) in built_in_edition(game).flat for p in parts)


def _header(game: BoardGame, cells: list[str], path: Path) -> tuple[list[str], int]:
    header, version = [keys.clean(cell) for cell in cells], 0
    for name in (KEY, YOURS):
        if header.count(name) > 1:
            raise InputError(f"The worksheet {path} has more than one column headed '{name}'.")
    for column, heading in enumerate(header):
        if stamped := stamped_format(game, heading, path):
            header[column], version = STAMP, stamped
    return header, version
