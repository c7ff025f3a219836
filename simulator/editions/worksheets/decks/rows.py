"""Finds each deck's rows by their headings, on whatever sheet and in whatever order."""

import re
from collections.abc import Iterable, Iterator
from functools import partial
from typing import NamedTuple

from simulator.editions.worksheets.cells import Cell, Sheet, SheetTable, is_header
from simulator.editions.worksheets.checker import Checker
from simulator.editions.worksheets.decks.deck import (
    CHECKED,
    EXAMPLE,
    EXAMPLE_NOTE,
    HINTS,
    NOTES,
    Deck,
)
from simulator.text.phrases import as_name, tidy

LOOKS_LIKE_A_VALUE = re.compile(r"-?\d.{0,40}|yes|no|none|any")


class DeckRow(NamedTuple):
    at: Cell  # the cell of its label
    texts: dict[str, str]  # by heading, and tidy
    cells: dict[str, Cell]

    @property
    def label(self) -> str:
        return self.at.text

    @property
    def number(self) -> int:
        """The number that its label ends in, or 0."""
        found = re.search(r"\d{1,9}$", self.label)
        return int(found[0]) if found else 0

    @property
    def is_cleared(self) -> bool:
        """Whether the row has no values.

        A tick is none, since it may have been filled down past the last card.
        """
        return not any(text for heading, text in self.texts.items() if heading != CHECKED)


def plain(text: str) -> str:
    """A label or a heading in one normal form, however it is spelled."""
    return "_".join(re.findall(r"[^\W\d_]+|\d+", as_name(text[:300], "_")))


def find_rows(
    checker: Checker, decks: list[Deck], sheets: list[Sheet]
) -> Iterator[tuple[Deck, Cell, list[DeckRow]]]:
    """Each deck that is still there, with its first heading. A hidden copy of one is ignored."""
    tables = [table for sheet in sheets for table in _tables(checker, decks, sheet)]
    for deck in decks:
        found = [table for table in tables if deck.heading in table.columns]
        if found := [table for table in found if not table.sheet.is_hidden] or found:
            rows = [row for table in found for row in _rows(checker, deck, table)]
            _check_for_copies(checker, rows)
            yield deck, found[0].row(found[0].top)[deck.heading], rows


def _tables(checker: Checker, decks: list[Deck], sheet: Sheet) -> list[SheetTable]:
    for number in (number for number, cells in sheet.rows.items() if is_header(cells)):
        message = "Rows of 'key' and 'yours' need a file of their own. Give --edition for each."
        checker.refuse(message, sheet.cell(number, 0))
    above, *tables = sheet.tables(partial(_columns, decks))
    for table in tables:
        deck = next(deck for deck in decks if deck.heading in table.columns)
        _check_unread_columns(checker, deck, table)
        for number in above.numbers if table is tables[0] else ():
            advice = "stands above the headings. Move it to a card's row"
            _check_strays(checker, _values(deck, table.row(number)), advice)
    if not tables:
        _check_headless(checker, decks, sheet)
    return tables


def _columns(decks: list[Deck], cells: list[str]) -> dict[str, int]:
    """The column of each of a deck's headings, if this is a deck's row of headings."""
    shown = [plain(cell) for cell in cells]
    for deck in (deck for deck in decks if plain(deck.heading) in shown):
        known = (deck.heading, *deck.columns, CHECKED, NOTES)
        columns = {each: shown.index(plain(each)) for each in known if plain(each) in shown}
        if columns.keys() - {deck.heading, NOTES}:
            return columns
    return {}


def _check_headless(checker: Checker, decks: list[Deck], sheet: Sheet) -> None:
    """Refuse a deck's sheet that has lost its headings. The user's own sheets are left alone."""
    texts = {plain(cell) for cells in sheet.rows.values() for cell in cells}
    named = [deck for deck in decks if texts and plain(deck.sheet) == plain(sheet.name)]
    for deck in named or ([] if sheet.is_hidden else decks):
        labels = {plain(card.label) for card in deck.cards}
        is_like = len(labels & texts) > len(labels) / 2 and texts & {plain(CHECKED), plain(HINTS)}
        if named or is_like:
            headings = ", ".join([deck.heading, *deck.columns])
            message = f"This sheet has lost its row of headings. Put it back: {headings}."
            checker.refuse(message, sheet.cell(min(sheet.rows), 0))
            return


def _check_unread_columns(checker: Checker, deck: Deck, table: SheetTable) -> None:
    """Refuse the unknown columns that seem to be meant for values, and no others."""
    sheet = table.sheet
    missing = [heading for heading in (*deck.columns, CHECKED) if heading not in table.columns]
    alike = [f"_{plain(heading)}_" for heading in (*deck.columns, CHECKED, "yours", "mine")]
    for column in range(max(len(sheet.rows[n]) for n in [table.top, *table.numbers])):
        top, cells = sheet.cell(table.top, column), [sheet.cell(n, column) for n in table.numbers]
        if column in table.columns.values() or not any(cell.text for cell in cells):
            continue
        title = top.text[:60]
        if missing:
            message = f"This column is not read, and the one headed '{missing[0]}' is missing."
            checker.refuse(f"{message} Put that heading back.", top)
        elif any(each in f"_{plain(title)}_" for each in alike):
            message = f"The added column '{title}' is not read. Type over the sheet's own columns."
            checker.refuse(f"{message} If it holds only notes, call it Remarks.", top)
        elif not title:
            advice = f"has no heading above it. Move it to its column, or to '{NOTES}'"
            _check_strays(checker, cells, advice)


def _rows(checker: Checker, deck: Deck, table: SheetTable) -> Iterator[DeckRow]:
    numbers = [n for n in table.numbers if _is_a_card(checker, deck, table.row(n))]
    headings = table.columns.keys() - {NOTES}
    for cells in checker.rows(table._replace(numbers=numbers), headings):
        texts = {heading: tidy(cells[heading].text) for heading in headings - {deck.heading}}
        row = DeckRow(cells[deck.heading], texts, cells)
        is_example = all(texts.get(h) == column.example for h, column in deck.columns.items())
        if deck.stacks and is_example and not plain(row.label):
            message = "This row repeats the example. Delete it, or give the card a name."
            checker.refuse(message, row.at)
        yield row


def _is_a_card(checker: Checker, deck: Deck, cells: dict[str, Cell]) -> bool:
    """Whether a row is neither the hints nor the example. Values typed in those are refused."""
    label, note = plain(cells[deck.heading].text), cells.pop(NOTES, None)
    if label == plain(HINTS):
        advice = "is in the row of hints. Move it to a card's row"
        _check_strays(checker, _values(deck, cells), advice)
        return False
    if label != plain(EXAMPLE) and not (note and plain(note.text) == plain(EXAMPLE_NOTE)):
        return True
    written = {heading: column.example for heading, column in deck.columns.items()}
    written |= {deck.heading: EXAMPLE, CHECKED: "yes"}
    for heading, cell in cells.items():
        if cell.text and plain(cell.text) != plain(written[heading]):
            message = f"'{cell.text[:60]}' is in the example's row, which is not read."
            checker.refuse(f"{message} Type it in a card's row, and delete this one.", cell)
    return False


def _check_for_copies(checker: Checker, rows: list[DeckRow]) -> None:
    first: dict[str, DeckRow] = {}
    for row in rows:
        other = first.setdefault(plain(row.label), row)
        if other.at.sheet != row.at.sheet:
            message = f"'{row.label[:60]}' is on two sheets. Delete or hide the copy."
            checker.refuse(message, other.at, row.at)
            return


def _values(deck: Deck, cells: dict[str, Cell]) -> list[Cell]:
    return [cell for heading, cell in cells.items() if heading in deck.columns]


def _check_strays(checker: Checker, cells: Iterable[Cell], advice: str) -> None:
    for cell in cells:
        if LOOKS_LIKE_A_VALUE.fullmatch(text := tidy(cell.text)):
            checker.refuse(f"'{text}' {advice}.", cell)
