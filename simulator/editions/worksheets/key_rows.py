"""Reads the layout that has a row for each value, under the headings `key` and `yours`."""

import re
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

from simulator.declaration.board_game import BoardGame
from simulator.editions.edition import RELEASES, USER, Edition, built_in_edition, released_edition
from simulator.editions.values import form_of
from simulator.editions.worksheets.cells import DITTO_ADVICE, Cell, Sheet, SheetTable, is_header
from simulator.editions.worksheets.checker import Checker, parsed
from simulator.editions.worksheets.layout import (
    COLUMNS,
    CURRENT,
    EARLIER_FORMATS,
    EVIDENCE,
    KEY,
    STAMP,
    WAS,
    YOURS,
    stamped_format,
)
from simulator.errors import InputError
from simulator.text import keys
from simulator.text.phrases import DATE, tidy


class KeyRow(NamedTuple):
    table: SheetTable
    key: str
    cells: dict[str, Cell]  # by heading
    line: list[Cell]  # all its filled cells

    def __call__(self, heading: str) -> str:
        """The text under a heading."""
        return tidy(self.cells[heading].text) if heading in self.cells else ""


def find_tables(game: BoardGame, sheet: Sheet, path: Path) -> list[SheetTable]:
    """A sheet's tables. Its headings may be repeated, even in another order."""
    for number, cells in sheet.rows.items() if sheet.delimiter else ():
        if any(_swallows_a_row(game, cell, sheet.delimiter) for cell in cells):
            problem = "a lone quote mark joins this row to the next"
            raise InputError(f"{path}, row {number}: {problem}. {DITTO_ADVICE}")
    return sheet.tables(partial(_columns, game, path))


def release_shown(game: BoardGame, tables: list[SheetTable], path: Path) -> str:
    """The earlier release that exported these tables, or "" if they are today's or were typed."""
    if stamps := [each.row(each.top)[STAMP].text for each in tables if STAMP in each.columns]:
        return EARLIER_FORMATS.get(max(stamped_format(game, each, path) for each in stamps), "")
    # The column that names the format was deleted, but `current` still shows the old values.
    old = released_edition(game, RELEASES[-1])
    moved = old.flat.keys() & old.differences(built_in_edition(game))
    rows = (_key_row(each, each.row(n)) for each in tables if each.columns for n in each.numbers)
    shown = [row for row in rows if row.key in moved and not row(YOURS)]
    is_old = any(parsed(game, row.key, row(CURRENT)) == old[row.key] for row in shown)
    return RELEASES[-1] if is_old else ""


def read_key_rows(base: Edition, tables: list[SheetTable], path: Path) -> Edition:
    checker, rows, known = Checker(base, path), [], built_in_edition(base.game).flat
    # Hidden sheets come last, and are only checked for values that no other sheet gives.
    for table in sorted(tables, key=lambda table: table.sheet.is_hidden):
        if table.sheet.is_hidden:
            _check_hidden(checker, table)
        elif table.columns:
            found = [_key_row(table, cells) for cells in checker.rows(table, [YOURS])]
            rows += [row for row in found if not row(YOURS) or _enter(checker, row)]
        else:  # rows with no headings above them, whose values are all strays
            for line in map(table.sheet.line, table.numbers):
                names = (keys.clean(cell.text[:100]) for cell in line)
                rows.append(KeyRow(table, next(filter(known.__contains__, names), ""), {}, line))
    edition = checker.edition()
    _check_strays(
        checker, edition, [r for r in rows if keys.find(edition.values, r.key) is not None]
    )
    checker.finish()
    return edition


def _swallows_a_row(game: BoardGame, cell: str, delimiter: str) -> bool:
    lines = [line.split(delimiter) for line in cell.split("\n")]
    parts = [part for line in lines if len(line) > 1 for part in line]
    return len(lines) > 1 and any(keys.clean(p) in built_in_edition(game).flat for p in parts)


def _columns(game: BoardGame, path: Path, cells: list[str]) -> dict[str, int]:
    if not is_header(cells):
        return {}
    header = [STAMP if stamped_format(game, cell, path) else keys.clean(cell) for cell in cells]
    for name in (KEY, YOURS):
        if header.count(name) > 1:
            raise InputError(f"The worksheet {path} has more than one column headed '{name}'.")
    return {name: header.index(name) for name in (*COLUMNS, STAMP) if name in header}


def _key_row(table: SheetTable, cells: dict[str, Cell]) -> KeyRow:
    return KeyRow(table, keys.clean(cells[KEY].text), cells, table.sheet.line(cells[KEY].row))


def _enter(checker: Checker, row: KeyRow) -> bool:
    """Give the checker a row's value. Return whether its cells lie under their headings."""
    game, sheet, cell, yours = checker.game, row.table.sheet, row.cells[YOURS], row(YOURS)
    surplus = sheet.rows[cell.row][row.table.width :] if sheet.delimiter else []
    if (surplus and not form_of(game, row.key)) or any(map(str.strip, surplus)):
        advice = "Put a value with commas in quotes, or type 6 or 8 for 6,8."
        checker.refuse(f"There are more cells than headings. {advice}", cell)
        return False
    if not row.key:
        checker.refuse(f"'{yours[:60]}' has no key beside it.", cell)
        return False
    typed = keys.parse_value(yours) if yours.startswith(("[", "{")) else yours
    for key, part in keys.split(checker.base.values, row.key, typed, game.whole_tables):
        if (value := checker.parse(cell, key, part, row(CURRENT))) is not None:
            checker.own.add(key)
            first = checker.places.setdefault(key, cell)
            if checker.changes.setdefault(key, value) != value:
                checker.refuse(f"{key} is given twice, with different values.", first, cell)
    return True


def _check_hidden(checker: Checker, table: SheetTable) -> None:
    for number in table.numbers if table.columns else ():
        row = _key_row(table, table.row(number))
        if row(YOURS) and row.key not in checker.changes:
            message = f"{row.key} is given only on a hidden sheet. Show the sheet, or delete it."
            checker.refuse(message, row.cells[YOURS])


def _check_strays(checker: Checker, edition: Edition, rows: list[KeyRow]) -> None:
    """Refuse the values typed in the wrong column, unless they repeat what was read."""
    filled = [row for row in rows if row(YOURS)]
    # A column of the user's own, such as page numbers, has values beside those in `yours` too.
    own = {
        (cell.sheet, cell.column)
        for row in filled
        for cell in row.line
        if cell.column < row.table.width
        and cell not in row.cells.values()
        and _is_other_value(edition, row, cell)
    }
    for row in rows:
        if _is_typed_over(edition.game, row):
            message = f"'{row(CURRENT)[:60]}' was typed over '{CURRENT}' for {row.key}."
            advice = f"Move it to '{YOURS}', and leave this cell empty."
            checker.refuse(f"{message} {advice}", row.cells[CURRENT])
        place = f"is not in the column '{YOURS}'. Move it there, or delete it"
        if not row.cells:
            place = f"has no headings '{KEY}' and '{YOURS}' above it. Add them"
        for cell in row.line:
            is_own = (cell.sheet, cell.column) in own
            is_watched = not is_own and _is_watched(row, cell.column, is_blank=not filled)
            if is_watched and _is_other_value(edition, row, cell):
                checker.refuse(f"'{tidy(cell.text)[:60]}' for {row.key} {place}.", cell)


def _is_typed_over(game: BoardGame, row: KeyRow) -> bool:
    was = row(STAMP).removeprefix(WAS) if row(STAMP).startswith(WAS) else ""
    if row(CURRENT) in ("", was):
        return False
    if row(YOURS) and not was and row(EVIDENCE) == USER:
        return False  # it may have been exported with another edition's value
    texts = [was, row(YOURS)]
    if not was:  # it may repeat the built-in value of any release
        known = [built_in_edition(game), *(released_edition(game, each) for each in RELEASES)]
        texts += [e.format(row.key) for e in known if keys.find(e.values, row.key) is not None]
    value = parsed(game, row.key, row(CURRENT))
    return value is None or all(value != parsed(game, row.key, text) for text in texts)


def _is_watched(row: KeyRow, column: int, is_blank: bool) -> bool:
    """Whether a value in this column would have been meant for `yours`."""
    table = row.table
    if not table.columns:
        return True
    if column in table.columns.values():
        return column not in map(table.columns.get, (KEY, YOURS, CURRENT))
    offset, heading = column - table.columns[YOURS], table.sheet.cell(table.top, column).text
    return not row(YOURS) and (abs(offset) == 1 or (offset > 0 and (is_blank or not heading)))


def _is_other_value(edition: Edition, row: KeyRow, cell: Cell) -> bool:
    text = tidy(cell.text[:200])
    if not re.search(r"\w", text):  # a dash or a question mark is a remark
        return False
    value = parsed(edition.game, row.key, text)
    if value is None:  # a date beside `yours` may tell when the row was checked
        return bool(DATE.fullmatch(text)) and cell == row.cells.get(EVIDENCE)
    if value == edition[row.key]:
        return False
    if not any(isinstance(each, str) for each in (value if isinstance(value, list) else [value])):
        return True
    with suppress(InputError):  # any remark parses as words, so only the schema can tell
        return bool(edition.changed({row.key: value}))
    return False
