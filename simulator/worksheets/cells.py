"""Finds the table in a worksheet file, and reads its cells as text."""

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from simulator.core import keys
from simulator.core.errors import InputError
from simulator.core.files import read_bytes, read_text
from simulator.worksheets.layout import KEY, YOURS

DELIMITERS = ",;\t|"
MOST_ROWS = 5_000  # that hold anything
LARGEST_WORKBOOK = 10_000_000  # bytes, unpacked

Cells = Sequence[str]


class Sheet(NamedTuple):
    header: list[str]  # in lower case
    rows: dict[int, Cells]  # by the number that a spreadsheet program shows
    is_delimited: bool


def read_delimited(path: Path) -> Sheet | None:
    """None if no row names the columns `key` and `yours`."""
    text = read_text(path, "worksheet")
    headings = [line for line in text.split("\n") if YOURS in line.lower()]
    for delimiter in DELIMITERS:
        if any(_is_header(line.split(delimiter)) for line in headings):
            return _sheet(_records(text, delimiter, path), path, is_delimited=True)
    return None


def read_workbook(path: Path) -> Sheet | None:
    """The first sheet in which a row names the columns `key` and `yours`."""
    import openpyxl  # slow to import, and most commands read no workbook

    content = io.BytesIO(read_bytes(path, "worksheet"))
    try:
        if sum(part.file_size for part in zipfile.ZipFile(content).infolist()) > LARGEST_WORKBOOK:
            limit = f"{LARGEST_WORKBOOK // 10**6} MB"
            raise InputError(f"The worksheet {path} is larger than {limit} when unpacked.")
        with warnings.catch_warnings(action="ignore"):  # about features that openpyxl skips
            results = openpyxl.load_workbook(content, read_only=True, data_only=True)
            typed = openpyxl.load_workbook(content, read_only=True)
            pages = map(_page, results.worksheets, typed.worksheets)
            return next(filter(None, (_sheet(page, path) for page in pages)), None)
    except InputError:
        raise
    except Exception as error:  # openpyxl lets through whatever its zip and XML parsers raise
        raise InputError(f"The worksheet {path} is not an .xlsx workbook: {error}.") from None


def _records(text: str, delimiter: str, path: Path) -> Iterator[Cells]:
    unpadded = re.sub(rf'" +(?={re.escape(delimiter)}|$)', '"', text, flags=re.MULTILINE)
    reader = csv.reader(
        io.StringIO(unpadded), delimiter=delimiter, skipinitialspace=True, strict=True
    )
    count = 0
    try:
        for record in reader:
            count += 1
            yield record
    except csv.Error as error:
        problem = f"a quote mark is unmatched, or a cell is too long ({error})"
        raise InputError(f"{path}, row {count + 1}: {problem}.") from None


def _page(results: Any, typed: Any) -> Iterator[Cells]:
    """A formula counts as its saved result. One that has none stays, so that it is refused."""
    results.reset_dimensions()  # some programs state them wrongly
    typed.reset_dimensions()
    for cells, entries in zip(results.iter_rows(), typed.values, strict=True):
        yield [_text(cell, entry) for cell, entry in zip(cells, entries, strict=True)]


def _text(cell: Any, entry: object) -> str:
    if cell.value is not None:
        return str(cell.value)
    return "" if entry is None or cell.data_type == "str" else str(entry)  # "str": a result of ""


def _sheet(records: Iterable[Cells], path: Path, is_delimited: bool = False) -> Sheet | None:
    filled: dict[int, Cells] = {}
    for number, cells in enumerate(records, start=1):
        if "".join(cells).strip():
            filled[number] = cells
        if len(filled) > MOST_ROWS:
            raise InputError(f"The worksheet {path} has more than {MOST_ROWS:,} filled rows.")
    for top, cells in filled.items():
        if _is_header(cells):
            rows = {number: row for number, row in filled.items() if number > top}
            return Sheet([keys.clean(cell) for cell in cells], rows, is_delimited)
    return None


def _is_header(cells: Cells) -> bool:
    return {KEY, YOURS} <= {keys.clean(cell) for cell in cells if len(cell) < 100}
