"""The workbook with a row for each card, as its owner edits it."""

import datetime
import re
from dataclasses import replace
from functools import cache

import openpyxl
import pytest

from simulator import InputError, find_game, load_edition
from simulator.editions.edition import built_in_edition
from simulator.editions.values import parse_typed
from simulator.editions.worksheets import reading
from simulator.editions.worksheets.cells import Sheet
from simulator.editions.worksheets.decks.choices import choices
from simulator.editions.worksheets.decks.layout import decks, plain_names, values_of
from simulator.editions.worksheets.writing import write_worksheet

GAMES = ("my-village", "village", "orleans")
BUILT_IN = built_in_edition(find_game())
CUSTOMERS, SMITHY = BUILT_IN["customers.cards"], BUILT_IN["craft.smithy.banners"]
OFFICE = BUILT_IN["craft.office.banners"]
STACKS = [  # of each kind: its game, sheet, label and key, and one of its cards' values
    ("my-village", "Customers", "Customer", "customers.cards", ".prestige"),
    ("my-village", "Monks", "Rosary", "monk.rosary", ".time"),
    ("my-village", "Travel cards", "D", "travel.d.cards", ".prestige"),
    ("my-village", "Craft cards", "Smithy", "craft.smithy.banners", ""),
    ("village", "Customers", "Customer", "customers.cards", ".prestige"),
]
each_stack = pytest.mark.parametrize(("game", "sheet", "label", "stack", "name"), STACKS)


class Book(dict):
    """Each sheet's rows, as the file gives them."""

    hidden = ("Lists", "As exported")

    def row(self, sheet, label):
        """The first with that label, or whose label goes on after it."""
        return next((row for row in self[sheet] if re.match(rf"{label}\b", row[0])), None)

    def put(self, sheet, label, **texts):
        if not self.row(sheet, label):
            self[sheet].append([label, *[""] * (len(self[sheet][2]) - 1)])
        row = self.row(sheet, label)
        for heading, text in texts.items():
            row[self[sheet][2].index(heading.replace("_", " "))] = str(text)

    def delete(self, sheet, label):
        self[sheet].remove(self.row(sheet, label))


@pytest.fixture(scope="module")
def exported(tmp_path_factory):
    @cache
    def sheets(game, *settings):
        path = tmp_path_factory.mktemp("decks") / "cards.xlsx"
        write_worksheet(load_edition(find_game(game), settings=settings), path)
        return reading.read_workbook(path)

    return lambda *settings, game="my-village": Book(
        {
            sheet.name: [list(row) for row in sheet.rows.values()]
            for sheet in sheets(game, *settings)
        }
    )


@pytest.fixture
def book(exported):
    return exported()


@pytest.fixture
def read(monkeypatch, tmp_path):
    """Without saving the book, which is slow. Other tests read real files."""

    def load(book, base=BUILT_IN):
        sheets = [
            Sheet({n: r for n, r in enumerate(rows, 1) if any(r)}, name, name in book.hidden)
            for name, rows in book.items()
        ]
        monkeypatch.setitem(reading.READERS, ".xlsx", lambda path: sheets)
        return reading.read_edition(base, tmp_path / "cards.xlsx")

    return load


def entered(edition):
    return {key: edition[key] for key in edition.user_keys}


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


def test_an_untouched_workbook_follows_later_built_in_values(book, read):
    changes = {"life_track": 7, "customers.cards": CUSTOMERS[5:], "craft.smithy.banners": [2]}
    later = replace(BUILT_IN.changed(changes), user_keys=frozenset())
    assert read(book, later) == later


def test_a_workbook_undoes_nothing_of_an_earlier_file(book, read):
    earlier = {"life_track": 7, "customers.cards.2.prestige": 9}
    book.put("Customers", "Customer 3", Prestige=8)
    edition = read(book, BUILT_IN.changed(earlier))
    assert entered(edition) == earlier | {"customers.cards.3.prestige": 8}


def test_only_changed_cells_and_checked_rows_are_the_users(book, read):
    book.put("Churches", "Trading", Banner="8/6", Prestige=5, Notes="4")
    book.put("Boards", "B", Checked="Yes")
    book.put("First values", "Any village board", Value=12)
    book.put("Travel cards", "A 3", Gray_banner="none")
    book.put("Craft cards", "Office 2", Checked="yes")
    book.put("Craft cards", "Smithy 2", Banner=9)
    for number in "1234":
        book.put("Craft cards", f"Brewery {number}", Checked="✓")
    assert entered(read(book)) == {
        "church.trading.prestige": 5,
        "board.b.banner": [5, 8],
        "life_track": 12,
        "travel.a.cards.3.onward": {},
        "craft.smithy.banners": [SMITHY[0], [9], *SMITHY[2:]],
        "craft.brewery.banners": [[5], [5], [8], [8]],
    }


def test_a_confirmation_can_be_taken_back(exported, read):
    book = exported("board.a.banner=5/6", "board.b.banner=2/3")
    for board in "AB":
        book.put("Boards", board, Checked="")
    assert entered(read(book)) == {"board.b.banner": [2, 3]}


def test_rearranging_changes_nothing(book, read):
    book.put("Monks", "Goblet 2", Action="Story 3")
    book["Customers (2)"] = [list(row) for row in book["Customers"]]
    book.put("Customers (2)", "Customer 1", Prestige=9)
    book.hidden = (*book.hidden, "Customers (2)", "Monks")
    del book["Councils"], book["Start here"]
    book["Boards"] += [[""], *book.pop("Churches"), ["Looked up on Sunday"]]
    for name in ("Customers", "Monks", "Craft cards", "Travel stacks", "Other values"):
        top, rows = book[name][:3], sorted(book[name][3:], reverse=True)
        pages = ["", "", "Page", *map(str, range(len(rows)))]
        book[name] = [
            [page, *(f" {text.upper()} " for text in row[::-1])]
            for page, row in zip(pages, top + rows, strict=True)
        ]
    book["Mine"] = book.pop("Craft cards")
    book["Shopping"] = [["Sanatory", "3"]]
    assert read(book) == BUILT_IN.changed({"monk.goblet.2.action": "story_3"})


def test_rows_add_and_remove_cards(book, read):
    book.delete("Customers", "Customer 1")
    book["Customers"].insert(6, ["", "", "7", "3 plows", "9"])
    book["Monks"].append([*book.row("Monks", "Quill 1")[:-2], "steward"])
    book["Travel cards"].append(["e", "", "12"])
    book.delete("Craft cards", "Office 1")
    book["Craft cards"].append(["Smithy", "", "2/12"])
    edition = read(book)
    assert edition["customers.cards"][1:] == CUSTOMERS[1:]
    assert edition["monk.quill"][:-1] == BUILT_IN["monk.quill"]
    assert {key: v for key, v in entered(edition).items() if "monk.quill.4" not in key} == {
        "customers.cards.1.banner": [7],
        "customers.cards.1.goods": {"plow": 3},
        "customers.cards.1.prestige": 9,
        "travel.e.cards.4.prestige": 12,
        "craft.office.banners": [OFFICE[3], *OFFICE[1:3]],
        "craft.smithy.banners": [*SMITHY, [2, 12]],
    }
    assert edition["monk.quill.4.action"] == "steward"


@each_stack
def test_adding_a_card_undoes_nothing_of_an_earlier_file(
    exported, read, game, sheet, label, stack, name
):
    book, earlier = (
        exported(game=game),
        load_edition(find_game(game), None, [f"{stack}.2{name}=12"]),
    )
    size = len(earlier[stack])
    book[sheet].append([f"{label} {size + 1}", *book.row(sheet, f"{label} 1")[1:]])
    edition = read(book, earlier)
    assert edition[stack] == [*earlier[stack], earlier[stack][0]]
    assert edition.user_keys >= earlier.user_keys


@each_stack
def test_a_deleted_cards_number_goes_to_the_last_card_and_no_other_moves(
    exported, read, caplog, game, sheet, label, stack, name
):
    built_in, book = built_in_edition(find_game(game)), exported(game=game)
    size = len(built_in[stack])
    earlier = built_in.changed({f"{stack}.{size}{name}": 12})
    book.delete(sheet, f"{label} 1")
    edition = read(book, earlier)
    assert edition[stack] == [earlier[stack][-1], *earlier[stack][1:-1]]
    assert edition.user_keys == {f"{stack}.1{name}" if name else stack}
    assert f"'{label} {size}' is {label} 1 from here on" in caplog.text
    caplog.clear()
    book.row(sheet, f"{label} {size}")[0] = f"{label} 1"  # as it advises
    assert read(book, earlier) == edition and not caplog.text


@each_stack
def test_a_renamed_row_keeps_its_number(exported, read, game, sheet, label, stack, name):
    built_in, book = built_in_edition(find_game(game)), exported(game=game)
    book.row(sheet, f"{label} 2")[0] = "The baker" if sheet == "Customers" else label
    book[sheet][4:] = book[sheet][:3:-1]
    assert read(book, built_in) == built_in


def test_a_row_that_was_renamed_and_changed_keeps_its_number(book, read):
    book.put("Customers", "Customer 2", Prestige=9, Customer="The baker")
    cards = read(book)["customers.cards"]
    assert cards == [CUSTOMERS[0], CUSTOMERS[1] | {"prestige": 9}, *CUSTOMERS[2:]]


def test_new_rows_have_their_own_numbers_in_any_order(book, read):
    for label, prestige in ("Customer 36", 36), ("Miller", 35), ("Customer 34", 34):
        book["Customers"].insert(4, [label, "", "7", "1 beer", str(prestige)])
    assert [card["prestige"] for card in read(book)["customers.cards"][33:]] == [34, 35, 36]


def test_cards_that_an_earlier_file_added_or_removed_stay_so(book, read):
    extra = CUSTOMERS[0] | {"prestige": 34}
    book.put("Customers", "Customer 1", Prestige=9)
    book.put("Customers", "Customer 35", Banner=7, Goods="1 beer", Prestige=35)
    first, new = (
        CUSTOMERS[0] | {"prestige": 9},
        {"banner": [7], "goods": {"beer": 1}, "prestige": 35},
    )
    for cards in ([*CUSTOMERS, extra], CUSTOMERS[:30]):
        edition = read(book, BUILT_IN.changed({"customers.cards": cards}))
        assert edition["customers.cards"] == [first, *cards[1:], new]


def test_two_workbooks_each_delete_a_card(exported, read):
    first, second = exported(), exported()
    first.delete("Customers", "Customer 3")
    second.delete("Customers", "Customer 5")
    expected = [*CUSTOMERS[:2], CUSTOMERS[32], CUSTOMERS[3], CUSTOMERS[31], *CUSTOMERS[5:31]]
    assert read(second, read(first))["customers.cards"] == expected


@pytest.mark.parametrize("deleted", [[], [3], [3, 33], [1, 2, 32]])
@pytest.mark.parametrize("added", [[], ["Miller"], ["Customer 34", "Smith"]])
def test_a_copy_of_a_workbook_changes_only_what_differs_from_it(book, read, deleted, added):
    for number in deleted:
        book.delete("Customers", f"Customer {number}")
    for label in added:
        book.put("Customers", label, Banner=7, Goods="1 beer", Prestige=len(label))
    earlier = read(book)
    book.put("Customers", "Customer 9", Prestige=20)
    assert read(book, earlier) == earlier.changed({"customers.cards.9.prestige": 20})


@pytest.mark.parametrize("cards", [[*CUSTOMERS, CUSTOMERS[0]], CUSTOMERS[:30], []])
def test_nor_does_a_toml_export_undo_that(tmp_path, cards):
    earlier = BUILT_IN.changed({"customers.cards": cards})
    write_worksheet(BUILT_IN.changed({"life_track": 7}), file := tmp_path / "a.toml")
    assert reading.read_edition(earlier, file) == earlier.changed({"life_track": 7})


def test_stand_ins_that_were_numbered_anew_are_not_the_users(book, read):
    book.delete("Customers", "Customer 2")
    for number, row in enumerate(book["Customers"][4:], start=1):
        row[0] = f"Customer {number}"
    edition = read(book)
    assert edition["customers.cards"] == CUSTOMERS[:1] + CUSTOMERS[2:]
    assert not edition.user_keys


def test_a_new_row_adds_a_council_that_copies_what_it_leaves_empty(book, read):
    book.put("Councils", "Monetary", Prestige=3)
    book.put("Councils", "Royal Mint", Ability="Monetary", Coins_gained=5, Spaces=0)
    changes = {"council.monetary.prestige": 3, "council.royal_mint.ability": "monetary"}
    assert read(book) == BUILT_IN.changed(changes | {"council.royal_mint.coins_gained": 5})


def test_deleting_a_new_cards_row_removes_it(exported, read):
    book = exported("church.abbey.ability=travel")
    book.delete("Churches", "Abbey")
    assert read(book) == BUILT_IN


def test_a_cleared_row_of_a_fixed_card_keeps_its_values(book, read):
    del book.row("Churches", "Trading")[1:]
    book.put("First values", "Any village board", Value="")
    book.delete("Other values", "Ruling")
    assert read(book) == BUILT_IN


def test_ticks_may_be_filled_down_too_far(book, read):
    for sheet, cards in (("Churches", 4), ("Customers", 33)):
        book[sheet].append(["", ""])
        for row in book[sheet][3], book[sheet][4 + cards]:
            row[1] = "yes"
    assert read(book) == BUILT_IN


def test_a_ditto_mark_repeats_the_cell_above(book, read):
    book.put("Craft buildings", "Stables", Spaces=5)
    book.put("Craft buildings", "Brewery", Spaces='"')
    book.put("Craft buildings", "Smithy", Spaces="ditto")
    assert entered(read(book)) == {f"craft.{c}.spaces": 5 for c in ("stables", "brewery", "smithy")}


def put(sheet, label, **texts):
    return lambda book: book.put(sheet, label, **texts)


def cell(sheet, row, column, text):
    def edit(book):
        cells = book[sheet][row - 1]
        cells += [""] * (column + 1 - len(cells))
        cells[column] = text

    return edit


def add(sheet, *rows):
    return lambda book: book.setdefault(sheet, []).extend(map(list, rows))


MISTAKES = [
    (put("Boards", "A", Banner=datetime.date(2026, 6, 8)), "A, Banner: .* a date", "Boards!C5"),
    (put("Boards", "A", Banner=13), "A, Banner: should be .* 2 to 12", "Boards!C5"),
    (put("Boards", "A", Banner="#REF!"), "A, Banner: holds the error #REF!", "Boards!C5"),
    (put("Boards", "A", Banner='"'), "ditto mark has no value", "Boards!C5"),
    (put("Boards", "A", Checked="5/9"), "should be yes or no", "Boards!B5"),
    (put("Boards", "E", Banner=7), "'E' is not one of", "Boards!A9"),
    (put("Boards", "Example", Banner=7), "'7' is in the example's row", "Boards!C4"),
    (cell("Customers", 4, 0, "Customer 34"), "in the example's row", "Customers!A4"),
    (
        lambda book: book["Customers"].append(["", "", *book["Customers"][3][2:5]]),
        "example",
        "Customers!A38",
    ),
    (cell("Boards", 2, 2, "5 or 9"), "above the headings", "Boards!C2"),
    (cell("Boards", 6, 4, "5 or 9"), "no heading above it", "Boards!E6"),
    (cell("Customers", 3, 4, "Points"), "'Prestige' is missing", "Customers!E3"),
    (cell("Customers", 3, 5, "Real prestige"), "is not read", "Customers!F3"),
    (cell("Customers", 3, 0, "Card"), "lost its row of headings", "Customers!A1"),
    (lambda book: book.update(X=[r for r in book.pop("Monks") if r[0] != "Monk"]), "lost", "X!A1"),
    (lambda book: book.update(X=book["Boards"]), "on two sheets", "Boards!A5, X!A5"),
    (lambda book: book.delete("Churches", "Trading"), "'Trading' is missing", "Churches!A3"),
    (add("Boards", ["a", "", "7"]), "has two rows", "Boards!A5, Boards!A9"),
    (put("Churches", "Trading", Windows=2), "no such value", "Churches!K7"),
    (put("Churches", "Trading", Ability="travel"), "no such value", "Churches!L7"),
    (put("Churches", "Cloister", Windows=9), "windows is more than", "Churches!K6"),
    (put("Churches", "Abbey"), "needs an ability", "Churches!L9"),
    (put("Monks", "Quill 4"), "has no values", "Monks!A17"),
    (put("Churches", "Abbey", Prestige=2), "needs an ability", "Churches!L9"),
    (put("Churches", "St. Paul", Ability="travel"), "a card's name has", "Churches!A9"),
    (put("Customers", "Customer 2", Goods=""), "Customer 2, Goods: is empty", "Customers!D6"),
    (add("Customers", ["", "", "7", "", "3"]), "New customer, Goods: is empty", "Customers!D38"),
    (put("Customers", "Customer 2", Banner="", Goods="", Prestige=""), "no val", "Customers!A6"),
    (put("Monks", "Quill 1", Action="pray"), "Quill 1, Action: should be", "Monks!H5"),
    (put("Monks", "Candle", Banner=7), "one of: Quill, Goblet, Rosary", "Monks!A17"),
    (put("Craft cards", "Smithy 2", Banner=1), "Smithy 2, Banner: should", "Craft cards!C14"),
    (add("Travel cards", *[["A", "", "3"]] * 20), "A: should have at most", "Travel cards!A43"),
    (put("First values", "Any village", Value=0), "Clouds.*: should be", "First values!C4"),
    (put("Rulebook and house rules", "Rulebook, 2", Value=1), "A round needs", r".*rules!C\d+"),
    (add("X", ["key", "yours"], ["life_track", "9"]), "a file of their own", "X!A1"),
]


@pytest.mark.parametrize(("edit", "message", "place"), MISTAKES)
def test_a_mistake_names_its_cell_and_no_key(book, read, edit, message, place):
    edit(book)
    with pytest.raises(InputError, match=rf"{message}.* \[{place}\]") as caught:
        read(book)
    assert not re.search(r"[a-z]\.[a-z\d]", re.sub(r".*cards\.xlsx", "", str(caught.value)))


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        (lambda book: book.pop("As exported"), "not a whole workbook"),
        (lambda book: book["As exported"].pop(), "'As exported' .* was changed"),
        (cell("As exported", 1, 0, "my-village worksheet format 5"), "Upgrade"),
        (cell("As exported", 1, 0, "village worksheet format 2"), "is for village"),
    ],
)
def test_a_workbook_needs_what_it_was_exported_with(book, read, edit, message):
    edit(book)
    with pytest.raises(InputError, match=message):
        read(book)
