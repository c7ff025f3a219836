import csv
import datetime
import io
import zipfile

import openpyxl
import pytest

from simulator.core.editions import EditionError, built_in_edition, load_edition
from simulator.core.errors import InputError
from simulator.games import find_game
from simulator.worksheets.cells import LARGEST_WORKBOOK, MOST_ROWS
from simulator.worksheets.layout import lines
from simulator.worksheets.writing import sheet_rows, write_worksheet

GAME = find_game()
BUILT_IN = built_in_edition(GAME)
TYPED = {"life_track": "12", "school.banner": "6/8", "travel.a.goods": "2 horses + 1 beer"}
MEANT = {"life_track": 12, "school.banner": [6, 8], "travel.a.goods": {"horse": 2, "beer": 1}}
CLEAN = "key,yours\n" + "".join(f"{key},{text}\n" for key, text in TYPED.items())


def entered(edition):
    return {key: edition[key] for key in edition.user_keys}


@pytest.fixture
def read(tmp_path):
    def load(text, name="cards.csv", encoding="utf-8"):
        (tmp_path / name).write_bytes(text.encode(encoding))
        return load_edition(GAME, tmp_path / name)

    return load


@pytest.fixture
def read_workbook(tmp_path):
    def load(*sheets):
        book = openpyxl.Workbook()
        for rows in sheets:
            sheet = book.create_sheet()
            for row in rows:
                sheet.append(row)
        book.save(tmp_path / "cards.xlsx")
        return load_edition(GAME, tmp_path / "cards.xlsx")

    return load


def test_every_value_has_one_described_line():
    found = lines(BUILT_IN)
    assert sorted(line.key for line in found) == sorted(BUILT_IN.flat)
    assert all(line.description for line in found)
    assert len({(line.component, line.description) for line in found}) == len(found)
    assert 0 < sum(line.matters for line in found) < len(found) / 5


@pytest.mark.parametrize("name", ["a.xlsx", "a.csv", "a.tsv", "a.txt", "a.toml", "A.XLSX", "A.Csv"])
@pytest.mark.parametrize("changes", [{}, MEANT | {"field.time": 2, "chronicle_story": []}])
def test_an_export_reads_back_with_its_evidence(tmp_path, name, changes):
    edition = BUILT_IN.changed(changes)
    write_worksheet(edition, tmp_path / name)
    assert load_edition(GAME, tmp_path / name) == edition


def test_only_toml_holds_other_numbers_of_cards(tmp_path):
    edition = BUILT_IN.changed({"travel.e.cards": [{"prestige": 1}], "monk.quill": []})
    write_worksheet(edition, tmp_path / "a.toml")
    assert load_edition(GAME, tmp_path / "a.toml") == edition
    with pytest.raises(InputError, match=r"only a \.toml"):
        write_worksheet(edition, tmp_path / "a.csv")


def test_the_workbook_has_the_rows_of_the_csv_as_text_cells(tmp_path):
    write_worksheet(BUILT_IN, tmp_path / "a.xlsx")
    write_worksheet(BUILT_IN, tmp_path / "a.csv")
    sheet = openpyxl.load_workbook(tmp_path / "a.xlsx").worksheets[0]
    rows = list(csv.reader(io.StringIO((tmp_path / "a.csv").read_text("ascii"))))
    assert [[cell or "" for cell in row] for row in sheet.values] == rows
    assert {cell.number_format for column in sheet["C:D"] for cell in column} == {"@"}
    assert not any("/" in row[rows[0].index("current")] for row in rows)


def test_a_sheet_filled_with_its_own_values_leaves_nothing_assumed(read_workbook):
    header, *rows = sheet_rows(BUILT_IN)
    for row in rows:
        row[header.index("yours")] = row[header.index("current")]
    edition = read_workbook([header, *rows])
    assert edition.values == BUILT_IN.values
    assert {edition.evidence(key) for key in edition.flat} == {"user"}


SAVED = {
    "clean": CLEAN,
    "semicolons": CLEAN.replace(",", ";").replace("12", "12,0"),
    "tabs": CLEAN.replace(",", "\t").replace("12", "12.0"),
    "upper case": CLEAN.upper(),
    "stray spaces": CLEAN.replace(",", " ,\xa0").replace("\n", " \n "),
    "quoted": "".join('"' + line.replace(",", '" , "') + '"\n' for line in CLEAN.splitlines()),
    "title": "Éloïse’s copy; the key is yours, 2015\n\n" + CLEAN,  # noqa: RUF001
    "empty rows": CLEAN.replace("\n", "\n,\n\n"),
    "windows": "sep=;\r\n" + CLEAN.replace(",", ";").replace("\n", ";\r\n"),
    "old mac": CLEAN.replace("\n", "\r"),
    "reordered": "yours,note,key\n" + "".join(f'{v},"à\nb",{k}\n' for k, v in TYPED.items()),
    "pasted twice": CLEAN + CLEAN.replace("6/8", "8 or 6"),
    "partly filled": CLEAN + "field.time,\nhand.prestige\nChurches,\n",
}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("way", SAVED)
def test_a_sheet_as_people_save_it(read, way, encoding):
    assert entered(read(SAVED[way], encoding=encoding)) == MEANT


def test_a_txt_file_may_hold_toml(read):
    assert entered(read("life_track = 12", "mine.toml.txt")) == {"life_track": 12}


def test_a_workbook_with_numbers_a_title_and_a_cover_sheet(read_workbook):
    rows = [["Mine"], [], [None, "Yours", "KEY"], [None, 12.0, "life_track", "a note"]]
    rows += [[None, 0, "field.time"], [None, False, "rulings.death_per_crossing"]]
    expected = {"life_track": 12, "field.time": 0, "rulings.death_per_crossing": False}
    assert entered(read_workbook([["Cover"]], rows)) == expected


@pytest.mark.parametrize(
    ("cell", "message"), [(datetime.date(2026, 6, 8), "made a date"), ("=3+4", "=3\\+4")]
)
def test_a_date_or_a_formula_without_a_result_is_named(read_workbook, cell, message):
    with pytest.raises(InputError, match=f"row 2: school.banner.*{message}"):
        read_workbook([["key", "yours"], ["school.banner", cell]])


def test_a_part_wins_over_its_whole_in_any_order(read):
    assert read("key,yours\nstart_coins.4,9\nstart_coins,2 2 2 2")["start_coins"] == [2, 2, 2, 9]


def test_every_mistake_is_listed_with_its_row(read):
    rows = [
        *("Title", "", "key,yours", "life_track,0", "school.banner,08-Jun", "feild.time,1"),
        *("field.time,1", "field.time,2", ",5", "hand.banner,6,8", "steward.time,1 2"),
        *("travel.a.goods,1 coin", "monk.quill.1.action,pray", "hand.prestige,1"),
    ]
    with pytest.raises(EditionError) as error:
        read("\n".join(rows))
    expected = [
        "row 4: life_track = 0",
        "row 5: school.banner = 08-jun: a spreadsheet seems to have made a date",
        "row 6: Unknown key 'feild.time'. Did you mean 'field.time'?",
        "rows 7, 8: field.time is given twice",
        "row 9: '5' has no key",
        "row 10: There are more cells than headings",
        "row 11: steward: time and coins must be lists of the same length",
        "row 12: travel.a.goods.coins",
        "row 13: monk.quill.1.action = pray",
    ]
    for (_, message), part in zip(error.value.problems, expected, strict=True):
        assert part in message


def test_values_that_clash_are_traced_to_their_rows(read):
    with pytest.raises(InputError, match=r"row 3: church\.cloister\.windows is more than"):
        read("key,yours\nlife_track,9\nchurch.cloister.windows,9")


def test_a_value_typed_over_the_current_one_is_pointed_out(read, caplog):
    edition = read("key,current,yours\nfield.time,2,\nlife_track,12,\nhand.banner,10 or 4,")
    assert edition == BUILT_IN
    assert "row 3: 'current' is not the built-in value" in caplog.text


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("a.csv", "", "no row with the headings 'key' and 'yours'"),
        ("a.txt", "key\tvalue\nlife_track\t9", "no row with the headings"),
        ("a.csv", "key,yours,yours\nlife_track,,9", "more than one column"),
        ("a.csv", 'key,yours,note\nlife_track,9,"open\nfield.time,1,', "row 2: a quote mark"),
        ("a.csv", "key,yours,my-village worksheet format 2", "has format 2"),
        ("a.csv", "key,yours,orleans worksheet format 1", "is for orleans"),
        ("a.xlsx", CLEAN, "not an .xlsx workbook"),
        ("a.ods", "", "Save .* as .xlsx or .csv"),
        pytest.param("a.csv", "key,yours\n" + "a,1\n" * MOST_ROWS, "5,000 filled rows", id="long"),
    ],
)
def test_a_file_that_is_no_worksheet_is_refused(read, name, text, message):
    with pytest.raises(InputError, match=message):
        read(text, name)


def test_a_workbook_that_is_large_only_when_unpacked_is_refused(tmp_path):
    with zipfile.ZipFile(tmp_path / "a.xlsx", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", " " * (LARGEST_WORKBOOK + 1))
    with pytest.raises(InputError, match="10 MB when unpacked"):
        load_edition(GAME, tmp_path / "a.xlsx")
