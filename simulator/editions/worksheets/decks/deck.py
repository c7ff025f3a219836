"""What a workbook was exported with, which it carries on a hidden sheet.

A workbook is read by this record, and not by today's layout. So a later release can change its
built-in values and its headings, and still tell which cells the user changed.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from simulator.declaration.board_game import BoardGame
from simulator.text.phrases import tidy

CHECKED, NOTES = "Checked", "Notes"  # the last two headings of every sheet
HINTS, EXAMPLE = "What to enter", "Example"  # the names of the two rows that are no cards
EXAMPLE_NOTE = "Only an example, not a card"
# Where a cell's text came from: the game's data, the user, or elsewhere, such as a printing.
BUILT_IN, OWN, CARRIED = "built in", "user", "carried"


class Value(NamedTuple):
    key: str
    text: str
    source: str


class DeckColumn(NamedTuple):
    name: str  # the value's name in its card; empty if the row is a single value
    example: str
    built_in_keys: Sequence[str] = ()  # for its hint and drop-down list, so not recorded


@dataclass
class DeckCard:
    label: str
    key: str
    values: dict[str, Value] = field(default_factory=dict)  # by heading
    is_checked: bool = False  # shown in the workbook, but not recorded on the hidden sheet

    @property
    def stack(self) -> str:
        return self.key.rpartition(".")[0]

    @property
    def number(self) -> int:
        """The card's number in its stack."""
        return int(self.key.rpartition(".")[2])


@dataclass
class Deck:
    sheet: str
    heading: str  # the heading above the cards' labels
    under: str  # the pattern of the cards' keys; empty for a list of single values
    columns: dict[str, DeckColumn] = field(default_factory=dict)  # by heading
    stacks: dict[str, Value] = field(default_factory=dict)  # by label, if cards are nameless
    cards: list[DeckCard] = field(default_factory=list)

    def open_kind(self, game: BoardGame) -> str:
        """The kind of its cards, if it takes more under new names, or else nothing."""
        kind = self.under.removesuffix(".*")
        return kind if kind in game.open_decks else ""


def to_rows(decks: Iterable[Deck]) -> Iterator[list[str]]:
    for deck in decks:
        yield ["deck", deck.sheet, deck.heading, deck.under]
        yield from (["column", h, c.name, c.example] for h, c in deck.columns.items())
        yield from (["stack", label, *value] for label, value in deck.stacks.items())
        for card in deck.cards:
            yield ["card", card.label, card.key]
            yield from (["value", heading, *value] for heading, value in card.values.items())
    yield ["end"]


def from_rows(rows: Iterable[list[str]]) -> list[Deck]:
    """Read the decks from the hidden sheet's rows. Raises LookupError if those were altered."""
    decks: list[Deck] = []
    for row in rows:
        kind, title, first, second, third = (cell.strip() for cell in [*row, *[""] * 5][:5])
        value = Value(tidy(first), second, tidy(third))
        match tidy(kind):
            case "deck":
                decks.append(Deck(title, first, tidy(second)))
            case "column":
                decks[-1].columns[title] = DeckColumn(tidy(first), second)
            case "stack":
                decks[-1].stacks[title] = value
            case "card" if not decks[-1].stacks or re.fullmatch(r".*\.[1-9]\d{0,3}", value.key):
                decks[-1].cards.append(DeckCard(title, value.key))
            case "value" if title in decks[-1].columns:
                decks[-1].cards[-1].values[title] = value
            case "end" if decks:
                return decks
            case _:
                break
    raise LookupError


def key_of(card: str, name: str) -> str:
    return f"{card}.{name}".rstrip(".")
