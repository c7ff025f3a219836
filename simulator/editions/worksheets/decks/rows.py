"""Finds each deck's rows by their headings, on whatever sheet and in whatever order."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from simulator.editions.worksheets.cells import Cell, Sheet, is_header
from simulator.editions.worksheets.decks.deck import (
    CHECKED,
    EXAMPLE,
    EXAMPLE_NOTE,
    HINTS,
    NOTES,
    Deck,
)
from simulator.editions.worksheets.entries import DITTO, CellMistake
from simulator.text.phrases import as_name, tidy

LOOKS_LIKE_A_VALUE = re.compile(r"-?\d.{0,40}|yes|no|none|any")


class DeckRow(NamedTuple):
    at: Cell  # the cell of its label
    label: str
    texts: dict[str, str]  # by heading, tidy, and with ditto marks replaced
    cells: dict[str, Cell]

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


class DeckTable(NamedTuple):
    """The rows from one row of headings to the next."""

    deck: Deck
    sheet: Sheet
    top: int
    columns: dict[str, int]  # by heading
    numbers: list[int]

    def cell(self, number: int, heading: str = "") -> Cell:
        return Cell(self.sheet.name, number, self.columns[heading or self.deck.heading])


def plain(text: str) -> str:
    """A label or a heading in one normal form, however it is spelled."""
    return "_".join(re.findall(r"[^\W\d_]+|\d+", as_name(text[:300], "_")))


def find_rows(
    decks: list[Deck], sheets: list[Sheet], mistakes: list[CellMistake]
) -> Iterator[tuple[Deck, Cell, list[DeckRow]]]:
    """Each deck that is still there, with its first heading. A hidden copy of one is ignored."""
    tables: dict[str, list[DeckTable]] = defaultdict(list)
    for sheet in sheets:
        for table in _tables(decks, sheet, mistakes):
            tables[table.deck.sheet].append(table)
    for deck in decks:
        found = tables[deck.sheet]
        if found := [table for table in found if not table.sheet.is_hidden] or found:
            rows = [row for table in found for row in _rows(table, mistakes)]
            mistakes += _on_two_sheets(rows)
            yield deck, found[0].cell(found[0].top), rows


def _tables(decks: list[Deck], sheet: Sheet, mistakes: list[CellMistake]) -> list[DeckTable]:
    tables, above = list[DeckTable](), list[int]()
    for number, cells in sheet.rows.items():
        headings = [plain(cell) for cell in cells]
        if is_header(cells):
            message = "Rows of 'key' and 'yours' need a file of their own. Give --edition for each."
            mistakes.append(CellMistake([Cell(sheet.name, number, 0)], "", message))
        if deck := next((deck for deck in decks if _heads(deck, headings)), None):
            known = (deck.heading, *deck.columns, CHECKED, NOTES)
            columns = {h: headings.index(plain(h)) for h in known if plain(h) in headings}
            tables.append(DeckTable(deck, sheet, number, columns, []))
        else:
            (tables[-1].numbers if tables else above).append(number)
    for table in tables:
        mistakes += _unread_columns(table)
    if tables:
        places = [tables[0].cell(n, heading) for n in above for heading in _valued(tables[0])]
        mistakes += _strays(sheet, places, "stands above the headings. Move it to a card's row")
    elif not sheet.is_hidden or plain(sheet.name) in {plain(deck.sheet) for deck in decks}:
        mistakes += _headless(decks, sheet)
    return tables


def _heads(deck: Deck, headings: list[str]) -> bool:
    others = (plain(heading) for heading in (*deck.columns, CHECKED))
    return plain(deck.heading) in headings and any(other in headings for other in others)


def _headless(decks: list[Deck], sheet: Sheet) -> Iterator[CellMistake]:
    """Whether this is a deck's sheet that has lost its headings, and not the user's own."""
    texts = {plain(cell) for cells in sheet.rows.values() for cell in cells}
    named = [deck for deck in decks if texts and plain(deck.sheet) == plain(sheet.name)]
    for deck in named or decks:
        labels = {plain(card.label) for card in deck.cards}
        is_like = len(labels & texts) > len(labels) / 2 and texts & {plain(CHECKED), plain(HINTS)}
        if named or is_like:
            headings = ", ".join([deck.heading, *deck.columns])
            message = f"This sheet has lost its row of headings. Put it back: {headings}."
            yield CellMistake([Cell(sheet.name, min(sheet.rows), 0)], "", message)
            return


def _unread_columns(table: DeckTable) -> Iterator[CellMistake]:
    """The unknown columns that seem to be meant for values.

    The user's other columns are left alone.
    """
    deck, sheet, header = table.deck, table.sheet, table.sheet.rows[table.top]
    missing = [heading for heading in (*deck.columns, CHECKED) if heading not in table.columns]
    alike = [f"_{plain(heading)}_" for heading in (*deck.columns, CHECKED, "yours", "mine")]
    for column in range(max(len(sheet.rows[n]) for n in [table.top, *table.numbers])):
        top = Cell(sheet.name, table.top, column)
        places = [top._replace(row=number) for number in table.numbers]
        if column in table.columns.values() or not any(_text(sheet, each) for each in places):
            continue
        title = header[column].strip()[:60] if column < len(header) else ""
        if missing:
            message = f"This column is not read, and the one headed '{missing[0]}' is missing."
            yield CellMistake([top], "", f"{message} Put that heading back.")
        elif any(each in f"_{plain(title)}_" for each in alike):
            message = f"The added column '{title}' is not read. Type over the sheet's own columns."
            yield CellMistake([top], "", f"{message} If it holds only notes, call it Remarks.")
        elif not title:
            advice = f"has no heading above it. Move it to its column, or to '{NOTES}'"
            yield from _strays(sheet, places, advice)


def _rows(table: DeckTable, mistakes: list[CellMistake]) -> Iterator[DeckRow]:
    deck, sheet, above = table.deck, table.sheet, dict[str, str]()
    for number in table.numbers:
        cells = {heading: table.cell(number, heading) for heading in table.columns}
        texts = {heading: _text(sheet, cell) for heading, cell in cells.items()}
        above = above if number - 1 in sheet.rows else {}
        label, note = plain(texts[deck.heading]), texts.pop(NOTES, "")
        if label == plain(HINTS):
            places = [cells[heading] for heading in _valued(table)]
            mistakes += _strays(sheet, places, "is in the row of hints. Move it to a card's row")
        elif label == plain(EXAMPLE) or plain(note) == plain(EXAMPLE_NOTE):
            mistakes += _over_the_example(deck, texts, cells)
        else:
            for heading, text in texts.items():
                if DITTO.fullmatch(text.lower()):
                    texts[heading] = above.get(heading, "")
                    if not texts[heading]:
                        message = "The ditto mark has no value right above it."
                        mistakes.append(CellMistake([cells[heading]], "", message))
            values = {h: tidy(text) for h, text in texts.items() if h != deck.heading}
            examples = [values.get(h) == column.example for h, column in deck.columns.items()]
            if deck.stacks and not label and all(examples):
                message = "This row repeats the example. Delete it, or give the card a name."
                mistakes.append(CellMistake([cells[deck.heading]], "", message))
            yield DeckRow(cells[deck.heading], texts[deck.heading], values, cells)
            above = texts


def _over_the_example(
    deck: Deck, texts: dict[str, str], cells: dict[str, Cell]
) -> Iterator[CellMistake]:
    written = {heading: column.example for heading, column in deck.columns.items()}
    written |= {deck.heading: EXAMPLE, CHECKED: "yes"}
    for heading, text in texts.items():
        if text and plain(text) != plain(written.get(heading, "")):
            message = f"'{text[:60]}' is in the example's row, which is not read."
            advice = "Type it in a card's row, and delete this one."
            yield CellMistake([cells[heading]], "", f"{message} {advice}")


def _on_two_sheets(rows: list[DeckRow]) -> Iterator[CellMistake]:
    first: dict[str, DeckRow] = {}
    for row in rows:
        other = first.setdefault(plain(row.label), row)
        if other.at.sheet != row.at.sheet:
            message = f"'{row.label[:60]}' is on two sheets. Delete or hide the copy."
            yield CellMistake([other.at, row.at], "", message)
            return


def _valued(table: DeckTable) -> list[str]:
    return [heading for heading in table.deck.columns if heading in table.columns]


def _strays(sheet: Sheet, places: list[Cell], advice: str) -> Iterator[CellMistake]:
    for cell in places:
        if LOOKS_LIKE_A_VALUE.fullmatch(text := tidy(_text(sheet, cell))):
            yield CellMistake([cell], "", f"'{text}' {advice}.")


def _text(sheet: Sheet, cell: Cell) -> str:
    return "".join(sheet.rows[cell.row][cell.column : cell.column + 1]).strip()
