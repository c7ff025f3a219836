"""Mistakes in a workbook are refused, and traced to their cells."""

import datetime
import re

import pytest

from simulator import InputError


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
