"""Scans a workbook for what calamine does not report, before calamine reads it.

calamine gives an error, or a formula without a saved result, as an empty cell. It knows no merges
in .ods. And it fills the whole rectangle around a sheet's cells, however far apart they lie.
"""

import io
import re
from collections.abc import Iterator
from pathlib import PurePosixPath
from typing import NamedTuple
from xml.etree.ElementTree import Element, fromstring
from zipfile import ZipFile

from simulator.errors import InputError

MAX_WORKBOOK_BYTES = 10_000_000  # bytes when unpacked, and characters in its cells
MAX_CELLS = 2_000_000  # in the rectangles from A1 to each sheet's last filled row and column
TOO_LARGE = f"is larger than {MAX_WORKBOOK_BYTES // 10**6} MB when unpacked"


class Block(NamedTuple):
    """A filled cell, or a rectangle of equal ones. Rows and columns count from 0."""

    sheet: str
    row: int
    column: int
    length: int  # the length of its text
    flaw: str = ""  # the error or the formula that stands in place of a value
    merged_rows: int = 1
    rows: int = 1
    columns: int = 1


def scan(content: bytes) -> list[Block]:
    """The cells that are flawed or merged, if the workbook is within the limits."""
    corners, characters, notable = dict[str, tuple[int, int]](), 0, []
    for block in _blocks(content):
        rows, columns = corners.get(block.sheet, (0, 0))
        rows = max(rows, block.row + block.rows)
        corners[block.sheet] = rows, max(columns, block.column + block.columns)
        characters += block.length * block.rows * block.columns
        if block.flaw or block.merged_rows > 1:
            notable.append(block)
    if characters > MAX_WORKBOOK_BYTES:
        raise InputError(TOO_LARGE)
    areas = {sheet: rows * columns for sheet, (rows, columns) in corners.items()}
    if sum(areas.values()) > MAX_CELLS:
        sheet = max(areas, key=areas.__getitem__)
        raise InputError(
            f"spans more than {MAX_CELLS:,} cells: the sheet '{sheet}' reaches row "
            f"{corners[sheet][0]:,} and column {corners[sheet][1]:,}. Clear the cells far out"
        )
    return notable


def is_ods(content: bytes) -> bool:
    return content.startswith(b"PK") and "content.xml" in ZipFile(io.BytesIO(content)).namelist()


def _blocks(content: bytes) -> Iterator[Block]:
    if not content:
        raise InputError("is empty")
    if not content.startswith(b"PK"):
        return _xls(content)
    archive = ZipFile(io.BytesIO(content))
    if sum(part.file_size for part in archive.infolist()) > MAX_WORKBOOK_BYTES:
        raise InputError(TOO_LARGE)
    return _ods(archive) if is_ods(content) else _xlsx(archive)


def _xlsx(archive: ZipFile) -> Iterator[Block]:
    paths = {name.lower().replace("\\", "/"): name for name in archive.namelist()}

    def part(name: str) -> Element:
        return fromstring(archive.read(paths[str(PurePosixPath("/xl", name.lower()))[1:]]))

    targets = {link.get("Id"): link.attrib["Target"] for link in part("_rels/workbook.xml.rels")}
    shared = part("sharedStrings.xml") if "xl/sharedstrings.xml" in paths else Element("none")
    lengths = [len(_text(each)) for each in shared]
    for sheet in part("workbook.xml").iterfind("{*}sheets/{*}sheet"):
        row = -1
        for line in part(targets[_attributes(sheet)["id"]]).iterfind("{*}sheetData/{*}row"):
            row, column = int(line.get("r", row + 2)) - 1, -1
            for cell in line.iterfind("{*}c"):
                at, column = _position(cell.attrib["r"]) if cell.get("r") else (row, column + 1)
                kind, value, formula = cell.get("t"), cell.findtext("{*}v"), cell.findtext("{*}f")
                has_result = value or kind == "inlineStr" or (kind == "str" and value is not None)
                flaw = "" if formula is None or has_result else f"={formula}"
                flaw = (value or "#N/A") if kind == "e" else flaw
                length = lengths[int(value)] if kind == "s" and value else len(_text(cell))
                if len(cell):
                    yield Block(sheet.attrib["name"], at, column, length, flaw)


def _ods(archive: ZipFile) -> Iterator[Block]:
    for table in fromstring(archive.read("content.xml")).iterfind(".//{*}spreadsheet/{*}table"):
        sheet, row = _attributes(table)["name"], 0
        for line in table.iterfind(".//{*}table-row"):
            rows, column = int(_attributes(line).get("number-rows-repeated", 1)), 0
            for cell in line:
                about, text = _attributes(cell), _text(cell)
                columns = int(about.get("number-columns-repeated", 1))
                flaw = "" if "value-type" in about or len(cell) else about.get("formula", "")
                flaw = (text or "#N/A") if about.get("value-type") == "error" else flaw
                if text or flaw or "value-type" in about:
                    merged = int(about.get("number-rows-spanned", 1))
                    flaw = flaw.removeprefix("of:")
                    yield Block(sheet, row, column, len(text), flaw, merged, rows, columns)
                column += columns
            row += rows


def _xls(content: bytes) -> Iterator[Block]:
    import xlrd

    book = xlrd.open_workbook(file_contents=content, ragged_rows=True, logfile=io.StringIO())
    for sheet in book.sheets():
        for row in range(sheet.nrows):
            for column, kind in enumerate(sheet.row_types(row)):
                if kind != xlrd.XL_CELL_EMPTY:
                    value = sheet.cell_value(row, column)
                    flaw = xlrd.error_text_from_code[value] if kind == xlrd.XL_CELL_ERROR else ""
                    yield Block(sheet.name, row, column, len(str(value)), flaw)


def _position(reference: str) -> tuple[int, int]:
    letters, digits, _ = re.split(r"(\d+)", reference.upper())
    column = sum((ord(letter) - ord("@")) * 26**n for n, letter in enumerate(reversed(letters)))
    return int(digits) - 1, column - 1


def _attributes(element: Element) -> dict[str, str]:
    """An element's attributes without their namespaces, which vary with a format's version."""
    return {name.rpartition("}")[2]: value for name, value in element.attrib.items()}


def _text(element: Element) -> str:
    return "".join(element.itertext())
