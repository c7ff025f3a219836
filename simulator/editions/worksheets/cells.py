"""Reads the sheets of a worksheet file as cells of text."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from python_calamine import CalamineSheet, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from simulator.editions.worksheets.layout import KEY, YOURS
from simulator.editions.worksheets.scan import Block, is_ods, scan
from simulator.errors import InputError
from simulator.files.reading import read_bytes, read_text
from simulator.text import keys

DELIMITERS = ",;\t|"
DITTO_ADVICE = "If it is a ditto mark, type the value or the word ditto instead."


class Cell(NamedTuple):
    sheet: str
    row: int
    column: int  # from 0
    text: str

    def __str__(self) -> str:
        from xlrd import colname  # only a mistake needs it

        return f"{self.sheet}{'!' if self.sheet else ''}{colname(self.column)}{self.row}"


class Sheet(NamedTuple):
    rows: dict[int, list[str]]  # the filled ones, by the number that a spreadsheet program shows
    name: str = ""
    is_hidden: bool = False
    delimiter: str = ""  # of a text file

    def cell(self, row: int, column: int) -> Cell:
        return Cell(self.name, row, column, "".join(self.rows[row][column : column + 1]).strip())

    def line(self, row: int) -> list[Cell]:
        """A row's filled cells."""
        return [self.cell(row, n) for n, text in enumerate(self.rows[row]) if text.strip()]

    def tables(self, find_columns: Callable[[list[str]], dict[str, int]]) -> list["SheetTable"]:
        """Split the sheet at its rows of headings. The first table has the rows above them all."""
        tables = [SheetTable(self, 0, {}, [])]
        for number, cells in self.rows.items():
            if columns := find_columns(cells):
                tables.append(SheetTable(self, number, columns, []))
            else:
                tables[-1].numbers.append(number)
        return tables


class SheetTable(NamedTuple):
    """The rows from one row of headings to the next."""

    sheet: Sheet
    top: int
    columns: dict[str, int]  # by heading
    numbers: list[int]

    @property
    def width(self) -> int:
        return len(self.sheet.rows[self.top])

    def row(self, number: int) -> dict[str, Cell]:
        return {name: self.sheet.cell(number, column) for name, column in self.columns.items()}


def is_header(cells: Iterable[str]) -> bool:
    return {KEY, YOURS} <= {keys.clean(cell) for cell in cells if 0 < len(cell) < 100}


def read_delimited(path: Path) -> list[Sheet]:
    """Read a text file as a sheet. There is none if no row names the columns `key` and `yours`."""
    text = read_text(path, "worksheet")
    headings = [line for line in text.split("\n") if YOURS in line.lower()]
    for delimiter in DELIMITERS:
        if any(is_header(line.split(delimiter)) for line in headings):
            return [Sheet(_filled(_records(text, delimiter, path)), delimiter=delimiter)]
    return []


def read_workbook(path: Path) -> list[Sheet]:
    content, sheets = read_bytes(path, "worksheet"), []
    try:
        notable, knows_merges = scan(content), not is_ods(content)
        book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        for about in book.sheets_metadata:
            if about.typ == SheetTypeEnum.WorkSheet:
                own = [block for block in notable if block.sheet == about.name]
                sheet = book.get_sheet_by_name(about.name, load_merged_cells=knows_merges)
                rows = _rows(sheet, own, knows_merges)
                sheets.append(Sheet(rows, about.name, about.visible != SheetVisibleEnum.Visible))
    except InputError as error:
        raise InputError(f"The worksheet {path} {error}.") from None
    except Exception as error:  # whatever the zip, XML and binary parsers raise
        raise InputError(
            f"The worksheet {path} is not an {path.suffix.lower()} workbook, or is empty, "
            f"damaged or locked with a password: {error}."
        ) from None
    return sheets


def _records(text: str, delimiter: str, path: Path) -> Iterator[list[str]]:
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
        raise InputError(f"{path}, row {count + 1}: {problem}. {DITTO_ADVICE}") from None


def _rows(sheet: CalamineSheet, notable: list[Block], knows_merges: bool) -> dict[int, list[str]]:
    """A sheet's filled rows.

    An error or a formula without a result is kept, to be refused where it matters.
    """
    rows = _filled(list(map(_text, row)) for row in sheet.to_python(skip_empty_area=False))
    for block in notable:
        if block.flaw:
            for row in range(block.row + 1, block.row + 1 + block.rows):
                _put(rows.setdefault(row, []), block.column, block.flaw)
    merges = [(b.row, b.column, b.row + b.merged_rows - 1) for b in notable]
    if knows_merges:
        merges += [(*start, end[0]) for start, end in sheet.merged_cell_ranges]
    last = max(rows, default=0)
    # Merges are filled only downwards, since a title is merged across.
    for top, column, bottom in merges:
        for text in rows.get(top + 1, [])[column : column + 1]:
            for row in rows.keys() & range(top + 2, min(bottom + 1, last) + 1):
                _put(rows[row], column, text)
    return dict(sorted(rows.items()))


def _put(cells: list[str], column: int, text: str) -> None:
    cells += [""] * (column + 1 - len(cells))
    cells[column] = text


def _text(value: object) -> str:
    return str(value).removesuffix(".0") if isinstance(value, float) else str(value)


def _filled(records: Iterable[list[str]]) -> dict[int, list[str]]:
    return {number: row for number, row in enumerate(records, start=1) if "".join(row).strip()}
