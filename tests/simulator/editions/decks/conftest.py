"""A workbook as its sheets' rows, which a test edits and then reads."""

import re
from functools import cache

import pytest

from simulator import find_game, load_edition
from simulator.editions.edition import built_in_edition
from simulator.editions.worksheets import reading
from simulator.editions.worksheets.cells import Sheet
from simulator.editions.worksheets.writing import write_worksheet

BUILT_IN = built_in_edition(find_game())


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
