"""The workbook with a row for each card, as it is exported."""

import re
from dataclasses import replace

import openpyxl
import pytest

from simulator import find_game, load_edition
from simulator.editions.edition import built_in_edition
from simulator.editions.values import parse_typed
from simulator.editions.worksheets.decks.choices import choices
from simulator.editions.worksheets.decks.layout import decks, plain_names, values_of
from simulator.editions.worksheets.writing import write_worksheet

GAMES = ("my-village", "village", "orleans")
BUILT_IN = built_in_edition(find_game())
CUSTOMERS = BUILT_IN["customers.cards"]


@pytest.mark.parametrize("game", GAMES)
def test_every_value_has_one_place_with_a_plain_name(game):
    edition = built_in_edition(find_game(game))
    found, names = decks(edition), plain_names(edition)
    cells = [value.key for deck in found for value in values_of(deck)]
    assert len(set(cells)) == len(cells)
    assert names.keys() >= edition.flat.keys()
    assert len(set(names.values())) == len(names)
    assert not any(re.search(r"[a-z]\.[a-z\d]", name) for _, name in names.values())
    headings = [deck.heading for deck in found]
    assert len(set(headings)) == len(headings)
    assert set(headings).isdisjoint(heading for deck in found for heading in deck.columns)


def test_what_matters_most_comes_first(book):
    assert list(book)[:5] == ["Start here", "First values", "Boards", "Churches", "Councils"]
    assert book["Churches"][2][:5] == ["Church", "Checked", "Banner", "Time to buy", "Prestige"]
    assert [len(book[sheet]) - 4 for sheet in ("Customers", "Craft cards")] == [33, 20]


@pytest.mark.parametrize(
    ("key", "offered", "left_out"),
    [
        ("monk.quill.1.action", "school_twice", "2"),
        ("field.goods", "2 horses", "1 coin"),
        ("travel.a.cards.1.onward", "1 coin", "1 story point"),
        ("life_track", "12", "0"),
        ("school.banner", "any", "13"),
    ],
)
def test_a_drop_down_follows_the_declared_limits(key, offered, left_out):
    texts = choices(BUILT_IN, [key])
    assert offered in texts
    assert left_out not in texts
    assert BUILT_IN[key] in [parse_typed(BUILT_IN.game, key, text) for text in texts]


def test_cells_are_text_and_drop_downs_block_nothing(tmp_path):
    write_worksheet(BUILT_IN, tmp_path / "a.xlsx")
    saved = openpyxl.load_workbook(tmp_path / "a.xlsx")
    sheet = saved["Monks"]
    assert {cell.number_format for cell in sheet["C"][3:]} == {"@"}
    rules = sheet.data_validations.dataValidation
    assert not any(rule.showErrorMessage for rule in rules)
    (action,) = (rule for rule in rules if "H5" in rule.sqref)
    assert "steward" in [c.value for (c,) in saved["Lists"][action.formula1.partition("!")[2]]]


@pytest.mark.parametrize("game", GAMES)
def test_an_edition_that_is_all_the_users_reads_back(tmp_path, game):
    edition = built_in_edition(find_game(game))
    edition = replace(edition, user_keys=frozenset(edition.flat))
    write_worksheet(edition, tmp_path / "a.xlsx")
    assert load_edition(edition.game, tmp_path / "a.xlsx") == edition


@pytest.mark.parametrize("is_credited", [True, False])
def test_added_and_removed_cards_read_back(tmp_path, is_credited):
    changes = {"monk.quill": [], "craft.office.banners": [], "craft.smithy.banners": [5, "any"]}
    changes |= {"customers.cards": CUSTOMERS[:-1], "travel.e.cards": [{"prestige": 1}] * 4}
    changes |= {"church.abbey_2.ability": "cloister", "church.abbey_2.time": 1, "field.time": 2}
    edition = BUILT_IN.changed(changes)
    edition = edition if is_credited else replace(edition, user_keys=frozenset())
    write_worksheet(edition, tmp_path / "a.xlsx")
    assert load_edition(edition.game, tmp_path / "a.xlsx") == edition
