import datetime
import zipfile

import openpyxl
import pytest

from simulator.editions.edition import built_in_edition
from simulator.editions.loading import load_edition
from simulator.editions.values import EditionError
from simulator.editions.worksheets.layout import lines
from simulator.editions.worksheets.reading import MAX_ROWS, read_edition
from simulator.editions.worksheets.scan import MAX_WORKBOOK_BYTES
from simulator.editions.worksheets.writing import sheet_rows, write_worksheet
from simulator.errors import InputError
from simulator.games import find_game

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


def test_a_csv_cannot_hold_other_numbers_of_cards(tmp_path):
    edition = BUILT_IN.changed({"travel.e.cards": [{"prestige": 1}], "monk.quill": []})
    write_worksheet(edition, tmp_path / "a.toml")
    assert load_edition(GAME, tmp_path / "a.toml") == edition
    with pytest.raises(InputError, match=r"only \.xlsx and \.toml"):
        write_worksheet(edition, tmp_path / "a.csv")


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


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("key,current,yours\nlife_track,12,", r"typed over 'current'.*\[B2\]"),
        ("key,current,yours\nlife_track,12,11", "typed over"),
        ("key,current,yours\nschool.banner,8-Jun,", "typed over"),
        ("key,yours,evidence\nlife_track,,12", r"not in the column 'yours'.*\[C2\]"),
        ("key,yours,note\nfield.time,1,seen\nmonk.quill.1.action,,steward", r"\[C3\]"),
        ("key,yours\nlife_track,,12", r"\[C2\]"),
        ("life_track,12\nkey,yours\nfield.time,1", r"no headings.*\[B1\]"),
        ('key,yours\nfield.time,1\nlife_track,"\nhand.prestige,"', "row 3: a lone quote.*ditto"),
        ('key,yours,note\nlife_track,9,"\nhand.prestige,3,"', "row 2: a lone quote"),
        ("key,yours\nfield.time,\nlife_track,ditto", "no value right above"),
        ('key,yours\ncraft.smithy.banners,"5, 6"', "four are needed, not 2"),
        ('key,yours\ncraft.smithy.banners,"[5, 6]"', "four are needed"),
        ("key,yours\ntravel.e.cards,[{prestige=1}]", "are needed, not 1"),
        ("key,yours\nhand.prestige,5²", "whole number"),
    ],
)
def test_a_value_that_cannot_be_used_is_a_mistake(read, text, message):
    with pytest.raises(InputError, match=message):
        read(text)


def test_notes_page_numbers_and_a_respelled_current_are_no_values(read):
    rows = ["n,key,current,yours,page", "1,life_track,10.0,12,3", "2,hand.banner,10/4,,4"]
    assert entered(read("\n".join(rows))) == {"life_track": 12}


@pytest.mark.parametrize("mark", ['""""', "''", "〃", "”", "Ditto"])
def test_a_ditto_mark_repeats_the_value_above(read, mark):
    edition = read(f"key,yours\nfield.time,5\nlife_track,{mark}\nhand.prestige,{mark}")
    assert entered(edition) == {"field.time": 5, "life_track": 5, "hand.prestige": 5}


@pytest.mark.parametrize("encoding", ["cp1250", "mac-roman", "utf-8"])
def test_accents_in_a_note_never_matter(read, encoding):
    note = "ťŹ" if encoding == "cp1250" else "êèÅ"
    text = f"# encoding: cp1252\nkey,yours,note\nhand.prestige,–2,{note}"
    if encoding == "mac-roman":  # its dash is another letter in Windows-1252
        with pytest.raises(InputError, match="whole number"):
            read(text, encoding=encoding)
        text = text.replace("–", "-")
    assert entered(read(text, encoding=encoding)) == {"hand.prestige": -2}


def test_a_sheet_opens_after_the_built_in_values_changed(tmp_path, checkout, monkeypatch):
    write_worksheet(BUILT_IN.changed({"field.time": 7}), tmp_path / "a.csv")
    (tmp_path / "a.csv").write_text((tmp_path / "a.csv").read_text().replace(",7,7,", ",7,,"))
    later = BUILT_IN.changed({"hand.prestige": 8, "school.banner": [2]})
    monkeypatch.setattr("simulator.editions.worksheets.key_rows.built_in_edition", lambda _: later)
    assert read_edition(later, tmp_path / "a.csv").values == later.values
    old = read_edition(later, checkout / "tests" / "formats" / "worksheet-1.xlsx")
    assert old.differences(later) == ["life_track", "craft.stables.banners"]
    assert (old["life_track"], old["craft.stables.banners"]) == (12, [[6], [9]])


def test_later_files_win_but_an_exports_repeats_undo_nothing(tmp_path):
    (tmp_path / "a.csv").write_text("key,yours\nlife_track,8\nfield.time,5")
    write_worksheet(BUILT_IN.changed({"life_track": 12}), tmp_path / "b.toml")
    write_worksheet(BUILT_IN.changed({"hand.prestige": 9}), tmp_path / "c.csv")
    edition = load_edition(GAME, [tmp_path / name for name in ("a.csv", "b.toml", "c.csv")])
    assert entered(edition) == {"life_track": 12, "field.time": 5, "hand.prestige": 9}


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("a.csv", "", "no row with the headings 'key' and 'yours'"),
        ("a.txt", "key\tvalue\nlife_track\t9", "no row with the headings"),
        ("a.csv", "key,yours,yours\nlife_track,,9", "more than one column"),
        ("a.csv", 'key,yours,note\nlife_track,9,"open\nfield.time,1,', "row 2: a quote mark"),
        ("a.csv", "key,yours,my-village worksheet format 5", "has format 5"),
        ("a.csv", "key,yours,orleans worksheet format 1", "is for orleans"),
        ("a.xlsx", CLEAN, "not an .xlsx workbook"),
        ("a.xlsx", "", r"a\.xlsx is empty\.$"),
        ("a.numbers", "", "Save .* as .xlsx or .csv"),
        pytest.param("a.csv", "key,yours\n" + "a,1\n" * MAX_ROWS, "5,000 filled rows", id="long"),
    ],
)
def test_a_file_that_is_no_worksheet_is_refused(read, name, text, message):
    with pytest.raises(InputError, match=message):
        read(text, name)


def test_a_workbook_that_is_large_only_when_unpacked_is_refused(tmp_path):
    with zipfile.ZipFile(tmp_path / "a.xlsx", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", " " * (MAX_WORKBOOK_BYTES + 1))
    with pytest.raises(InputError, match="10 MB when unpacked"):
        load_edition(GAME, tmp_path / "a.xlsx")
