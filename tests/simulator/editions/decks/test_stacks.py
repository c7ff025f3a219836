"""Rows that add, remove and renumber the cards of a stack."""

import pytest

from simulator import find_game, load_edition
from simulator.editions.edition import built_in_edition
from simulator.editions.worksheets import reading
from simulator.editions.worksheets.writing import write_worksheet

BUILT_IN = built_in_edition(find_game())
CUSTOMERS = BUILT_IN["customers.cards"]
STACKS = [  # of each kind: its game, sheet, label and key, and one of its cards' values
    ("my-village", "Customers", "Customer", "customers.cards", ".prestige"),
    ("my-village", "Monks", "Rosary", "monk.rosary", ".time"),
    ("my-village", "Travel cards", "D", "travel.d.cards", ".prestige"),
    ("my-village", "Craft cards", "Smithy", "craft.smithy.banners", ""),
    ("village", "Customers", "Customer", "customers.cards", ".prestige"),
]
each_stack = pytest.mark.parametrize(("game", "sheet", "label", "stack", "name"), STACKS)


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
