"""From a file to an edition, with every mistake of a worksheet traced to its cell."""

import logging
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from simulator.declaration.board_game import BoardGame
from simulator.editions.edition import (
    RELEASES,
    Edition,
    EditionError,
    built_in_edition,
    exporting_release,
    parse_typed,
    released_edition,
)
from simulator.editions.worksheets.cells import (
    Cell,
    Sheet,
    is_header,
    read_delimited,
    read_workbook,
)
from simulator.editions.worksheets.decks.deck import from_rows
from simulator.editions.worksheets.decks.reading import read_decks
from simulator.editions.worksheets.entries import CellMistake, SheetEntry, entries
from simulator.editions.worksheets.layout import (
    CURRENT,
    EARLIER_FORMATS,
    KEY,
    WORKBOOK_FORMATS,
    YOURS,
    stamped_format,
)
from simulator.editions.worksheets.strays import parsed, strays
from simulator.errors import InputError
from simulator.files.reading import read_toml
from simulator.text import keys

log = logging.getLogger(__name__)

WORKBOOKS = (".xlsx", ".xlsm", ".xltx", ".xls", ".ods")
READERS = dict.fromkeys(WORKBOOKS, read_workbook)
READERS |= dict.fromkeys((".csv", ".tsv", ".txt"), read_delimited)
OTHER_SPREADSHEETS = (".xlsb", ".fods", ".numbers")

Given = dict[str, tuple[Cell, Any]]  # by key: where a value stands, and the value


class Layer(NamedTuple):
    """What one --edition does to the values before it."""

    apply: Callable[[Edition], Edition]
    release: str = ""  # the earlier release that exported the file, if any


def read_edition(base: Edition, path: Path, is_layer: bool = True) -> Edition:
    """An edition, overridden by a worksheet or by a TOML file."""
    return open_edition(base.game, path, is_layer).apply(base)


def open_edition(game: BoardGame, path: Path, is_layer: bool = True) -> Layer:
    extension = path.suffix.lower()
    if extension in OTHER_SPREADSHEETS:
        raise InputError(f"Cannot read {extension} files. Save {path} as .xlsx or .csv.")
    sheets = READERS[extension](path) if extension in READERS else []
    for record in sheets:
        top = next(iter(record.rows.values()), [""])
        version = 0 if is_header(top) else stamped_format(game, top[0], path)
        if version in WORKBOOK_FORMATS:
            apply = partial(_from_decks, record=record, sheets=sheets, path=path)
            return Layer(apply, EARLIER_FORMATS.get(version, ""))
    if any(is_header(row) for sheet in sheets for row in sheet.rows.values()):
        rows = [entry for sheet in sheets for entry in entries(game, sheet, path)]
        return Layer(partial(_edition, rows=rows, path=path), _exporting_release(game, rows))
    if extension in READERS and not (extension == ".txt" and _holds_toml(path)):
        raise InputError(
            f"The worksheet {path} has no row with the headings '{KEY}' and '{YOURS}', and is "
            "not a whole workbook, with its hidden sheets. `villagesim cards export` writes "
            "either. Rows that you have filled in can be pasted into a new workbook."
        )
    tables = read_toml(path, "edition")
    return Layer(
        lambda base: base.with_tables(tables, path, is_layer), exporting_release(tables, path)
    )


def _exporting_release(game: BoardGame, rows: list[SheetEntry]) -> str:
    """The earlier release that wrote these rows, or "" if they are today's or were typed."""
    if version := max((entry.version for entry in rows), default=0):
        return EARLIER_FORMATS.get(version, "")
    # The column that names the format was deleted, but `current` still shows the old values.
    today, old = built_in_edition(game), released_edition(game, RELEASES[-1])
    moved = old.flat.keys() & old.differences(today)
    shown = [entry for entry in rows if entry.key in moved and not entry.yours]
    is_old = any(parsed(old, entry.key, entry(CURRENT)) == old[entry.key] for entry in shown)
    return RELEASES[-1] if is_old else ""


def _holds_toml(path: Path) -> bool:
    """Whether a text file holds TOML, since Notepad saves edition.toml as edition.toml.txt."""
    with suppress(InputError):
        return bool(read_toml(path, "edition"))
    return path.stem.lower().endswith(".toml")


def _from_decks(base: Edition, record: Sheet, sheets: list[Sheet], path: Path) -> Edition:
    try:
        decks = from_rows(list(record.rows.values())[1:])
    except LookupError:
        raise InputError(
            f"The sheet '{record.name}' of {path} was changed, so your values cannot be told from "
            "the built-in ones. Export a new workbook, and paste your rows into it."
        ) from None
    others = [each for each in sheets if each is not record]
    edition, mistakes, renumbered = read_decks(base, decks, others)
    _refuse(mistakes, path)
    if renumbered:
        log.warning(
            f"{path}: {'; '.join(renumbered)} from here on, since a stack is numbered from 1 "
            "without gaps or repeats. Change the numbers in the workbook to match."
        )
    return edition


def _edition(base: Edition, rows: list[SheetEntry], path: Path) -> Edition:
    given: Given = {}
    visible = [entry for entry in rows if not entry.sheet.is_hidden]
    mistakes = [each for entry in visible for each in _enter(base, entry, given)]
    for entry in rows:
        if entry.sheet.is_hidden and entry.yours and entry.key not in given:
            message = f"{entry.key} is given only on a hidden sheet. Show the sheet, or delete it."
            mistakes.append(CellMistake([entry.cell()], entry.key, message))
    edition = base
    try:
        # Parts come after wholes, so that the order of the rows never matters.
        edition = base.changed((key, given[key][1]) for key in sorted(given, key=len))
    except EditionError as error:
        for key, message in error.problems:
            blamed = [each for each in given if keys.overlap(each, key)]
            named = [each for each in given if each in re.findall(r"[\w.]*\w", message)]
            mistakes.append(CellMistake([given[each][0] for each in blamed or named], key, message))
    _refuse([*mistakes, *strays(edition, visible)], path)
    return edition


def _refuse(mistakes: list[CellMistake], path: Path) -> None:
    if mistakes:
        raise EditionError([(each.key, _located(each, path)) for each in sorted(mistakes)])


def _enter(base: Edition, entry: SheetEntry, given: Given) -> Iterator[CellMistake]:
    """Add a row's value to `given`, or say what is wrong with it."""
    if entry.problem:
        yield CellMistake([entry.cell()], entry.key, entry.problem)
    if entry.problem or not entry.yours:
        return
    typed = keys.parse_value(entry.yours) if entry.yours.startswith(("[", "{")) else entry.yours
    for key, part in keys.split(base.values, entry.key, typed, base.game.whole_tables):
        try:
            value = parse_typed(base.game, key, part)
            # A sheet that was exported from a TOML edition has that edition's stacks.
            exported = parsed(base, key, entry(CURRENT))
            if not (isinstance(exported, list) and _is_as_long(value, exported)):
                base.check_size(key, value)
        except InputError as error:
            yield CellMistake([entry.cell()], key, str(error))
            continue
        cell, earlier = given.setdefault(key, (entry.cell(), value))
        if earlier != value:
            yield CellMistake(
                [cell, entry.cell()], key, f"{key} is given twice, with different values."
            )


def _is_as_long(value: Any, other: list[Any]) -> bool:
    return isinstance(value, list) and len(value) == len(other)


def _located(mistake: CellMistake, path: Path) -> str:
    if not (cells := list(dict.fromkeys(mistake.cells))):
        return f"{path}: {mistake.message}"
    rows = sorted({cell.row for cell in cells})
    where = f"row{'s' if len(rows) > 1 else ''} {', '.join(map(str, rows))}"
    return f"{path}, {where}: {mistake.message} [{', '.join(map(str, cells))}]"
