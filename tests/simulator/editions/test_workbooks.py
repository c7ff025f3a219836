"""The same sheets, saved in each kind of workbook."""

import zipfile

import openpyxl
import pytest
import xlwt

from simulator import InputError, find_game, load_edition

HEADER = ["key", "yours"]
ERROR = "#DIV/0!"
ODF = "urn:oasis:names:tc:opendocument:xmlns"


def save_xlsx(path, sheets, merged):
    book = openpyxl.Workbook()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        sheet.sheet_state = "hidden" if name == "Hidden" else "visible"
        for number, row in rows.items():
            for column, value in enumerate(row, start=1):
                sheet.cell(number, column, value)
        sheet.row_dimensions[2].hidden = True
        if merged:
            sheet.merge_cells("B2:B3")
    book.save(path)


def save_xls(path, sheets, merged):
    book = xlwt.Workbook()
    for name, rows in sheets.items():
        sheet = book.add_sheet(name)
        sheet.visibility = int(name == "Hidden")
        for number, row in rows.items():
            for column, value in enumerate(row):
                if value == ERROR:
                    sheet.row(number - 1).set_cell_error(column, ERROR)
                elif value is not None:
                    sheet.write(number - 1, column, value)
        if merged:
            sheet.merge(1, 2, 1, 1)
    book.save(path)


def save_ods(path, sheets, merged):
    def cell(value, span):
        kind = f'"float" office:value="{value}"' if isinstance(value, int) else '"string"'
        if value == ERROR:
            kind += ' office:string-value="" calcext:value-type="error"'
        about = f'table:number-rows-spanned="{span}" office:value-type={kind}'
        filled = f"<table:table-cell {about}><text:p>{value}</text:p></table:table-cell>"
        return "<table:table-cell/>" if value is None else filled

    body = ""
    for name, rows in sheets.items():
        body += f'<table:table table:name="{name}" table:style-name="{name}">'
        for last, (number, row) in zip([0, *rows], rows.items(), strict=False):
            if gap := number - last - 1:
                body += f'<table:table-row table:number-rows-repeated="{gap}">'
                body += "<table:table-cell/></table:table-row>"
            cells = (cell(v, 1 + (merged and (number, n) == (2, 1))) for n, v in enumerate(row))
            body += f"<table:table-row>{''.join(cells)}</table:table-row>"
        body += '<table:table-row table:number-rows-repeated="900000">'  # as LibreOffice pads
        body += '<table:table-cell table:number-columns-repeated="16384"/></table:table-row>'
        body += "</table:table>"
    prefixes = ("office", "table", "text", "style", "calcext")
    spaces = " ".join(f'xmlns:{prefix}="{ODF}:{prefix}:1.0"' for prefix in prefixes)
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr(
            "content.xml",
            f"<office:document-content {spaces}><office:automatic-styles>"
            '<style:style style:name="Hidden" style:family="table">'
            '<style:table-properties table:display="false"/></style:style>'
            f"</office:automatic-styles><office:body><office:spreadsheet>{body}"
            "</office:spreadsheet></office:body></office:document-content>",
        )


SAVERS = {"xlsx": save_xlsx, "xlsm": save_xlsx, "xls": save_xls, "ods": save_ods}


@pytest.fixture(params=SAVERS)
def read(request, tmp_path):
    def load(merged=False, **sheets):
        path = tmp_path / f"cards.{request.param}"
        numbered = {
            n: r if isinstance(r, dict) else dict(enumerate(r, 1)) for n, r in sheets.items()
        }
        SAVERS[request.param](path, numbered, merged)
        edition = load_edition(find_game(), path)
        return {key: edition[key] for key in edition.user_keys}

    return load


def test_all_visible_sheets_are_read(read):
    sheets = {"Hidden": [HEADER, ["life_track", 5]], "Blank": [HEADER, ["life_track"]]}
    sheets |= {"One": [HEADER, ["life_track", 7, ERROR]], "Two": [HEADER, ["field.time", 4]]}
    assert read(**sheets, Notes=[["life_track", "look again"]]) == {
        "life_track": 7,
        "field.time": 4,
    }


def test_a_merged_cell_counts_for_each_of_its_rows(read):
    rows = [HEADER, ["life_track", 5], ["field.time"], ["hand.prestige"]]
    assert read(merged=True, One=rows) == {"life_track": 5, "field.time": 5}


@pytest.mark.parametrize(
    ("other", "message"),
    [
        ({"Two": [[], HEADER, ["life_track", 8]]}, r"given twice.*\[One!B2, Two!B3\]"),
        ({"Two": [["field.time", 8]]}, r"no headings.*\[Two!B1\]"),
        ({"Hidden": [HEADER, ["field.time", 8]]}, r"only on a hidden sheet.*\[Hidden!B2\]"),
        ({"Two": [HEADER, ["field.time", ERROR]]}, r"#DIV/0!.*\[Two!B2\]"),
        ({"Two": {60_000: [*[None] * 250, "far"]}}, "'Two' reaches row 60,000"),
    ],
)
def test_a_mistake_names_its_sheet(read, other, message):
    with pytest.raises(InputError, match=message):
        read(One=[HEADER, ["life_track", 7]], **other)
