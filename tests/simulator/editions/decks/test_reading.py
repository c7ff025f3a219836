"""The workbook with a row for each card, as its owner edits it."""

from dataclasses import replace

from simulator import find_game
from simulator.editions.edition import built_in_edition

BUILT_IN = built_in_edition(find_game())
CUSTOMERS, SMITHY = BUILT_IN["customers.cards"], BUILT_IN["craft.smithy.banners"]
OFFICE = BUILT_IN["craft.office.banners"]


def entered(edition):
    return {key: edition[key] for key in edition.user_keys}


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
