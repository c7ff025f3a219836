"""Tells which exported card each row of a deck is, and which rows are new cards."""

import re
from collections.abc import Iterator

from simulator.editions.worksheets.cells import Cell
from simulator.editions.worksheets.checker import Checker
from simulator.editions.worksheets.decks.deck import Deck, DeckCard
from simulator.editions.worksheets.decks.numbering import one_to_one
from simulator.editions.worksheets.decks.rows import DeckRow, plain
from simulator.text.phrases import as_name, tidy

NAME = re.compile(r"\w+(?: \w+)?")  # too short for a remark
Match = tuple[DeckRow, DeckCard | None]


def match_named(
    checker: Checker, deck: Deck, top: Cell, rows: list[DeckRow]
) -> Iterator[tuple[DeckRow, DeckCard]]:
    """Match a deck's rows to its named cards. A new card comes without values."""
    cards, found = {plain(card.label): card for card in deck.cards}, dict[str, DeckRow]()
    game, kind = checker.game, deck.open_kind(checker.game)
    for row in rows:
        label, shown = plain(row.label), row.label[:60]
        if label in found:
            message = f"'{shown}' has two rows. Delete one, or rename it."
            checker.refuse(message, found[label].at, row.at)
        elif label in cards:
            found[label] = row
            yield row, cards[label]
        elif row.is_cleared and not (kind and NAME.fullmatch(row.label)):
            continue  # the row is a remark
        elif label and kind:
            found[label] = row
            yield row, DeckCard(shown, f"{kind}.{as_name(row.label, '_')}")
        else:
            message = f"'{shown}' is not one of this sheet's rows, and it takes no others."
            message = message if label else f"This row has nothing under '{deck.heading}'."
            checker.refuse(message, row.at)
    for label, card in cards.items() if deck.under else ():
        is_needed = not kind or card.key.split(".")[1] in game.cards[kind]
        if is_needed and label not in found:
            message = f"The row of '{card.label}' is missing, and every game has it."
            advice = "Type that name in an empty row: its values then stay as they were."
            checker.refuse(f"{message} {advice}", top, key=card.key)


def match_stacks(
    checker: Checker, deck: Deck, rows: list[DeckRow]
) -> Iterator[tuple[str, list[Match]]]:
    """Each stack's label, with its rows in the order of the sheet."""
    labels = {plain(label): label for label in deck.stacks}
    piles: dict[str, list[DeckRow]] = {label: [] for label in deck.stacks}
    for row in rows:
        stem = re.sub(r"_?\d+$", "", plain(row.label))
        label = next(iter(piles)) if len(piles) == 1 else labels.get(stem)
        if row.is_cleared:
            if stem in labels:
                message = f"'{row.label}' has no values. To remove the card, clear its name too."
                checker.refuse(message, row.at)
        elif label:
            piles[label].append(row)
        else:
            message = f"'{deck.heading}' should begin with one of: {', '.join(deck.stacks)}."
            checker.refuse(message, row.at)
    for label, pile in piles.items():
        cards = [card for card in deck.cards if card.stack == deck.stacks[label].key]
        yield label, _origins(pile, cards)


def _origins(rows: list[DeckRow], cards: list[DeckCard]) -> list[Match]:
    """Pair rows with cards by number and values, or failing that by one of the two."""
    pairs = [(row, card) for card in range(len(cards)) for row in range(len(rows))]
    alike = [(row, card) for row, card in pairs if same_values(rows[row], cards[card])]
    numbered = [(row, card) for row, card in pairs if rows[row].number == cards[card].number]
    exact = sorted({*alike} & {*numbered})
    moved = one_to_one(exact + alike)
    # Stand-ins that were only renumbered, after a row was added or deleted, are not the user's
    # values.
    is_renumbered = len(rows) != len(cards) and 2 * len(moved) >= len(rows) + len(one_to_one(exact))
    origins = one_to_one(exact + (alike + numbered if is_renumbered else numbered + alike))
    return [(row, cards[origins[n]] if n in origins else None) for n, row in enumerate(rows)]


def same_values(row: DeckRow, card: DeckCard) -> bool:
    return all(row.texts.get(h) in (None, tidy(value.text)) for h, value in card.values.items())
