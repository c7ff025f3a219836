"""From a file to an edition, with every mistake of a worksheet traced to its row."""

import logging
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from simulator.core import keys
from simulator.core.board_game import BoardGame
from simulator.core.editions import Edition, EditionError, built_in_edition, understood
from simulator.core.errors import InputError
from simulator.core.files import read_toml, take_format
from simulator.core.phrases import tidy
from simulator.worksheets.cells import Sheet, read_delimited, read_workbook
from simulator.worksheets.layout import CURRENT, KEY, SHEET_FORMAT, YOURS

READERS = {".xlsx": read_workbook} | dict.fromkeys((".csv", ".tsv", ".txt"), read_delimited)
OTHER_SPREADSHEETS = (".xls", ".xlsb", ".xlsm", ".ods", ".numbers")
log = logging.getLogger("simulator")


class Entry(NamedTuple):
    row: int
    key: str
    yours: str
    current: str
    spills: bool  # it has more cells than the header, as a stray delimiter would cause


class Mistake(NamedTuple):
    rows: list[int]
    key: str
    message: str


def read_edition(game: BoardGame, path: Path) -> Edition:
    """The built-in values, overridden by a worksheet or by a TOML file."""
    extension = path.suffix.lower()
    if extension in OTHER_SPREADSHEETS:
        raise InputError(f"Cannot read {extension} files. Save {path} as .xlsx or .csv.")
    if extension in READERS and (sheet := READERS[extension](path)):
        _check_header(game, sheet.header, path)
        return _edition(built_in_edition(game), list(_entries(game, sheet)), path)
    if extension in READERS and not (extension == ".txt" and _holds_toml(path)):
        raise InputError(
            f"The worksheet {path} has no row with the headings '{KEY}' and '{YOURS}'. "
            "`villagesim cards export` writes one to fill in."
        )
    return built_in_edition(game).with_file(path)


def _holds_toml(path: Path) -> bool:
    """Notepad saves edition.toml as edition.toml.txt."""
    with suppress(InputError):
        return bool(read_toml(path, "edition"))
    return path.stem.lower().endswith(".toml")


def _check_header(game: BoardGame, header: list[str], path: Path) -> None:
    for name in (KEY, YOURS):
        if header.count(name) > 1:
            raise InputError(f"The worksheet {path} has more than one column headed '{name}'.")
    for heading in header:
        if stamp := re.fullmatch(r"(\S+)_worksheet_format_(\d{1,9})", heading):
            take_format({"format": int(stamp[2])}, SHEET_FORMAT, f"The worksheet {path}")
            if stamp[1].replace("_", "-") != game.name:
                raise InputError(f"The worksheet {path} is for {stamp[1]}, not {game.name}.")


def _entries(game: BoardGame, sheet: Sheet) -> Iterator[Entry]:
    for number, cells in sheet.rows.items():
        row = dict(zip(sheet.header, cells, strict=False))
        key, yours = keys.clean(row.get(KEY, "")), tidy(row.get(YOURS, ""))
        if (key, yours) != (KEY, YOURS):  # the header may be repeated
            surplus = cells[len(sheet.header) :] if sheet.is_delimited else []
            is_shifted = bool(surplus) and key not in built_in_edition(game).flat
            spills = is_shifted or any(map(str.strip, surplus))
            yield Entry(number, key, yours, tidy(row.get(CURRENT, "")), spills)


def _edition(built_in: Edition, entries: list[Entry], path: Path) -> Edition:
    given: dict[str, tuple[int, Any]] = {}  # key: its row and value
    mistakes = [each for entry in entries if entry.yours for each in _enter(built_in, entry, given)]
    try:
        # Parts come after wholes, so that the order of the rows never matters.
        edition = built_in.changed((key, given[key][1]) for key in sorted(given, key=len))
    except EditionError as error:
        for key, message in error.problems:
            blamed = [each for each in given if keys.overlap(each, key)]
            named = [each for each in given if each in re.findall(r"[\w.]*\w", message)]
            mistakes.append(Mistake([given[each][0] for each in blamed or named], key, message))
    if mistakes:
        raise EditionError([(each.key, _located(each, path)) for each in sorted(mistakes)])
    _warn_of_wrong_column(built_in, entries, path)
    return edition


def _enter(built_in: Edition, entry: Entry, given: dict[str, tuple[int, Any]]) -> Iterator[Mistake]:
    """Add a row's value to `given`, or say what is wrong with it."""
    if entry.spills:
        advice = "Put a value with commas in quotes, or type 6 or 8 for 6,8."
        yield Mistake([entry.row], entry.key, f"There are more cells than headings. {advice}")
        return
    if not entry.key:
        yield Mistake([entry.row], "", f"'{entry.yours[:60]}' has no key beside it.")
        return
    typed = keys.parse_value(entry.yours) if entry.yours.startswith(("[", "{")) else entry.yours
    for key, part in keys.split(built_in.values, entry.key, typed, built_in.game.whole_tables):
        try:
            value = understood(built_in.game, key, part)
        except InputError as error:
            yield Mistake([entry.row], key, str(error))
            continue
        row, earlier = given.setdefault(key, (entry.row, value))
        if earlier != value:
            yield Mistake([row, entry.row], key, f"{key} is given twice, with different values.")


def _located(mistake: Mistake, path: Path) -> str:
    rows = sorted(set(mistake.rows))
    where = f", row{'s' * (len(rows) > 1)} {', '.join(map(str, rows))}" if rows else ""
    return f"{path}{where}: {mistake.message}"


def _warn_of_wrong_column(built_in: Edition, entries: list[Entry], path: Path) -> None:
    rows = []
    for entry in entries:
        if entry.current and not entry.yours and entry.key in built_in.flat:
            with suppress(InputError):
                if understood(built_in.game, entry.key, entry.current) != built_in[entry.key]:
                    rows.append(entry.row)
    if rows:
        more = f" and {len(rows) - 1} more" if len(rows) > 1 else ""
        log.warning(
            f"{path}, row {rows[0]}{more}: '{CURRENT}' is not the built-in value, and is ignored. "
            f"Only the column '{YOURS}' is read."
        )
