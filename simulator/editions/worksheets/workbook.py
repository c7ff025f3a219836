"""The look of the .xlsx worksheet."""

import io
import textwrap

from openpyxl import Workbook
from openpyxl.styles import Alignment, Border, Font, PatternFill, Side
from openpyxl.utils import get_column_letter
from openpyxl.worksheet.worksheet import Worksheet

from simulator.editions.worksheets.layout import KEY, YOURS

WIDTHS = {"component": 29, "description": 58, "current": 24, YOURS: 24, KEY: 38}
NARROW, STAMP_WIDTH, HELP_WIDTH = 12, 32, 86
LINE_HEIGHT = 15  # points
TEXT = "@"  # the number format in which 6/8 stays as it was typed
HEADING, TO_FILL, TO_FILL_FIRST = (
    PatternFill("solid", fgColor=colour) for colour in ("27435B", "FFF9E0", "FFD98A")
)
HELP = (
    "How to fill in your copy of {title}",
    "Type what your components show in the yellow column, 'yours'. Leave the others as they are.",
    "Short of time? Do the darker cells, marked 'most'. An empty cell keeps the current value.",
    "Where the current value is right but 'assumed', type it again: it then counts as yours.",
    "Numbers on a banner: 6 or 8, or 6/8. A list: 1, 2, 2, 3. Goods: 2 horses + 1 beer, or none.",
    "Take the cards of a stack in any order, and fill in all the rows of each card.",
    "Evidence: 'rulebook' is stated there; 'reported' rests on a public account or an inference.",
    "A 'single_source' value rests on one account that no other confirms.",
    "An 'assumed' value is a stand-in, not the published one. A 'user' value is yours.",
    "Save the file, then run: villagesim cards check FILE",
    "Play with your values: villagesim balance --edition FILE --out out",
)


def workbook(title: str, rows: list[list[str]]) -> bytes:
    book = Workbook()
    sheet = book.worksheets[0]
    sheet.title = "Cards"
    for row in rows:
        sheet.append([cell or None for cell in row])
    _style_cells(sheet, rows)
    _set_up_page(sheet, rows[0])
    _write_help(book.create_sheet("How to fill it in"), title)
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def _style_cells(sheet: Worksheet, rows: list[list[str]]) -> None:
    yours, matters = rows[0].index(YOURS), rows[0].index("matters")
    for above, row, cells in zip(rows, rows[1:], sheet.iter_rows(min_row=2), strict=False):
        starts_component = row[0] != above[0]
        rule = Side("thin", color="555555" if starts_component else "DDDDDD")
        for cell in cells[:-1]:
            cell.number_format, cell.border = TEXT, Border(top=rule)
            cell.alignment = Alignment("left", "center", wrap_text=True, indent=1)
        cells[0].font = _font(bold=True) if starts_component else _font(color="777777")
        cells[-1].font = _font(color="999999")
        cells[-1].alignment = Alignment("left", "center", indent=1)
        cells[yours].fill = TO_FILL_FIRST if row[matters] else TO_FILL
        widths = (WIDTHS.get(name, NARROW) for name in rows[0])
        sheet.row_dimensions[cells[0].row or 0].height = max(map(_height, row, widths))
    for cell in sheet[1]:
        cell.font, cell.fill, cell.number_format = _font(bold=True, color="FFFFFF"), HEADING, TEXT
        cell.alignment = Alignment("left", indent=1)


def _set_up_page(sheet: Worksheet, header: list[str]) -> None:
    widths = [*(WIDTHS.get(name, NARROW) for name in header[:-1]), STAMP_WIDTH]
    for number, width in enumerate(widths, start=1):
        sheet.column_dimensions[get_column_letter(number)].width = width
    sheet.auto_filter.ref = sheet.dimensions  # so that sorting takes the last column along
    sheet.print_area = f"A1:{get_column_letter(len(header) - 1)}{sheet.max_row}"
    sheet.freeze_panes, sheet.print_title_rows = "A2", "1:1"
    selection = sheet.sheet_view.selection[0]
    selection.activeCell = selection.sqref = f"{get_column_letter(header.index(YOURS) + 1)}2"
    sheet.page_setup.orientation, sheet.page_setup.fitToHeight = "landscape", 0
    sheet.page_setup.fitToPage = True


def _write_help(sheet: Worksheet, title: str) -> None:
    for number, line in enumerate(HELP, start=1):
        cell = sheet.cell(number, 1, line.format(title=title))
        cell.font, cell.alignment = _font(bold=number == 1), Alignment(wrap_text=True)
        sheet.row_dimensions[number].height = _height(line, HELP_WIDTH)
    sheet.column_dimensions["A"].width = HELP_WIDTH


def _height(text: str, width: int) -> int:
    """Not every program fits a row to its wrapped text."""
    return LINE_HEIGHT * max(len(textwrap.wrap(text, width + 2)), 1) + 3


def _font(bold: bool = False, color: str = "000000") -> Font:
    return Font(name="Calibri", size=11, bold=bold, color=color)
