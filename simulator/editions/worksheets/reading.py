"""Tells which kind of edition a file holds, and hands it to that kind's reader."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

from simulator.declaration.board_game import BoardGame
from simulator.editions.edition import Edition
from simulator.editions.worksheets import key_rows, layout
from simulator.editions.worksheets.cells import is_header, read_delimited, read_workbook
from simulator.editions.worksheets.decks.reading import read_decks
from simulator.editions.worksheets.toml_file import exporting_release, read_tables
from simulator.errors import InputError
from simulator.files.reading import read_toml

MAX_ROWS = 5_000  # the most rows of a sheet that may hold anything
WORKBOOKS = (".xlsx", ".xlsm", ".xltx", ".xls", ".ods")
READERS = dict.fromkeys(WORKBOOKS, read_workbook)
READERS |= dict.fromkeys((".csv", ".tsv", ".txt"), read_delimited)
OTHER_SPREADSHEETS = (".xlsb", ".fods", ".numbers")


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
    if any(len(sheet.rows) > MAX_ROWS for sheet in sheets):
        raise InputError(f"The worksheet {path} has more than {MAX_ROWS:,} filled rows.")
    for record in sheets:
        top = next(iter(record.rows.values()), [""])
        version = 0 if is_header(top) else layout.stamped_format(game, top[0], path)
        if version in layout.WORKBOOK_FORMATS:
            apply = partial(read_decks, record=record, sheets=sheets, path=path)
            return Layer(apply, layout.EARLIER_FORMATS.get(version, ""))
    tables = [table for sheet in sheets for table in key_rows.find_tables(game, sheet, path)]
    if any(table.columns for table in tables):
        apply = partial(key_rows.read_key_rows, tables=tables, path=path)
        return Layer(apply, key_rows.release_shown(game, tables, path))
    if extension in READERS and not (extension == ".txt" and _holds_toml(path)):
        raise InputError(
            f"The worksheet {path} has no row with the headings '{layout.KEY}' and "
            f"'{layout.YOURS}', and is not a whole workbook, with its hidden sheets. "
            "`villagesim cards export` writes either. Rows that you have filled in can be pasted "
            "into a new workbook."
        )
    given = read_toml(path, "edition")
    apply = partial(read_tables, given=given, path=path, is_layer=is_layer)
    return Layer(apply, exporting_release(given, path))


def _holds_toml(path: Path) -> bool:
    """Whether a text file holds TOML, since Notepad saves edition.toml as edition.toml.txt."""
    with suppress(InputError):
        return bool(read_toml(path, "edition"))
    return path.stem.lower().endswith(".toml")
