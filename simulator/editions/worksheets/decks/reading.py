"""From a workbook's rows to an edition. Only what was changed or checked is the user's."""

import logging
import re
from pathlib import Path
from typing import Any

from simulator.declaration.components import ABILITY
from simulator.declaration.limits import check_new_card
from simulator.editions.edition import Edition, built_in_edition
from simulator.editions.worksheets.cells import Cell, Sheet
from simulator.editions.worksheets.checker import Checker, parsed
from simulator.editions.worksheets.decks.deck import (
    BUILT_IN,
    CHECKED,
    OWN,
    Deck,
    DeckCard,
    Value,
    from_rows,
    key_of,
)
from simulator.editions.worksheets.decks.matching import (
    Match,
    match_named,
    match_stacks,
    same_values,
)
from simulator.editions.worksheets.decks.numbering import Member, in_order, places_among
from simulator.editions.worksheets.decks.rows import DeckRow, find_rows
from simulator.errors import InputError
from simulator.text import keys
from simulator.text.phrases import NO, NOTHING, YES, as_name, tidy

log = logging.getLogger(__name__)
TICKS = (*YES, "ok", "done", "✓", "✔", "☑", "√")
BLANKS = (*NOTHING, "0", "n/a", "")


def read_decks(base: Edition, record: Sheet, sheets: list[Sheet], path: Path) -> Edition:
    """Read a workbook's sheets. The hidden `record` says what they were exported with."""
    try:
        decks = from_rows(list(record.rows.values())[1:])
    except LookupError:
        raise InputError(
            f"The sheet '{record.name}' of {path} was changed, so your values cannot be told from "
            "the built-in ones. Export a new workbook, and paste your rows into it."
        ) from None
    reader = _DeckReader(base, path)
    for deck, top, rows in find_rows(reader, decks, [s for s in sheets if s is not record]):
        if deck.stacks:
            for label, matches in match_stacks(reader, deck, rows):
                reader.read_stack(deck, top, label, matches)
        else:
            for row, card in match_named(reader, deck, top, rows):
                reader.read_named(deck, row, card)
    edition = reader.edition()
    reader.finish()
    if reader.renumbered:
        log.warning(
            f"{path}: {'; '.join(reader.renumbered)} from here on, since a stack is numbered from "
            "1 without gaps or repeats. Change the numbers in the workbook to match."
        )
    kept = {key for key in base.user_keys if edition.flat.get(key) == base.flat[key]}
    # In a changed stack, a key may now belong to another card.
    stacks = tuple(f"{key}." for key in reader.changes)
    kept = {key for key in kept if not key.startswith(stacks)}
    return edition.credited(kept | reader.own | reader.inherited)


class _DeckReader(Checker):
    def __init__(self, base: Edition, path: Path) -> None:
        super().__init__(base, path)
        self.titles: dict[str, str] = {}  # what the workbook calls each key
        self.inherited: set[str] = set()  # the keys of stacks that an earlier file vouched for
        self.renumbered: list[str] = []  # a phrase for each card that could not keep its number

    def read_named(self, deck: Deck, row: DeckRow, card: DeckCard) -> None:
        kind, name = deck.open_kind(self.game), card.key.partition(".")[2]
        is_added = bool(kind) and name not in self.game.cards[kind]
        self.places[card.key], self.titles[card.key] = row.at, card.label
        names = self._names_of_new_card(deck, row, card) if is_added else []
        if is_added and not names:
            return
        is_checked, is_kept = self._is_checked(row), row.is_cleared
        for heading, column in deck.columns.items():
            key, was = key_of(card.key, column.name), card.values.get(heading)
            text = self._locate(deck, row, heading, key, card.label)
            if not (column.name in names if is_added else was):
                if text not in (None, *BLANKS) and (column.name, text) != (ABILITY, name):
                    message = "this card has no such value. Leave the cell empty."
                    self.blame(self.places[key], key, message)
            elif text or not is_added:  # a new card's empty cells are copied from its model
                value = self._take(key, None if is_kept and not text else text, was, is_checked)
                if value is not None and (key in self.own or not was or was.source != BUILT_IN):
                    self.changes[key] = value

    def read_stack(self, deck: Deck, top: Cell, label: str, matches: list[Match]) -> None:
        """Read a stack.

        Values that the rows leave as built in stay as the earlier files have them.
        """
        stack = deck.stacks[label]
        exported = [card for card in deck.cards if card.stack == stack.key]
        added = [row.at for row, card in matches if not card]
        self.places[stack.key], self.titles[stack.key] = (added or [top])[-1], label
        members = in_order(self._members(deck, stack.key, exported, matches))
        cards, shown, renumbered = [], [], []
        for number, member in enumerate(members, start=1):
            in_row = self._read_card(deck, f"{stack.key}.{number}", member)
            values = self._merged(stack.key, number, member, in_row)
            cards.append(values.get("", {n: v for n, v in values.items() if v is not None}))
            shown += [in_row.get("")] if member.row else []
            if (member.row.number if member.row else member.origin) not in (0, number):
                name = member.row.label[:60] if member.row else f"{label} {member.origin}"
                renumbered.append(f"'{name}' is {label} {number}")
        if not cards or not isinstance(cards[0], dict):  # the stack is one value
            kept = sorted((each.card for each in members if each.card), key=lambda c: c.number)
            is_typed = len(matches) != len(exported) or shown != self._exported(kept)
            is_vouched = all(f"{stack.key}.{n + 1}" in self.own for n in range(len(cards)))
            if is_typed or stack.source == OWN or (cards and is_vouched):
                self.own.add(stack.key)
        if cards != self.base[stack.key]:
            self.changes[stack.key] = cards
            self.renumbered += renumbered

    def _members(
        self, deck: Deck, stack: str, exported: list[DeckCard], matches: list[Match]
    ) -> list[Member]:
        """The rows, with the cards that earlier files added and without those they removed."""
        before, usual = self.base[stack], built_in_edition(self.game)[stack]
        faces = [self._exported([card]) for card in exported]
        names = [column.name for column in deck.columns.values()]
        origins = places_among(faces, [[_by_name(c).get(name) for name in names] for c in before])
        members = [
            Member(row, card, origins.get(card.number, 0) if card else 0) for row, card in matches
        ]
        members = [each for each in members if each.origin or not _is_untouched(each)]
        # Rows replace the earlier cards of the same numbers, as when one file is a copy of another.
        given = {row.number for row, _ in matches}
        size = len(matches) - sum(not card and row.number > len(matches) for row, card in matches)
        later = range(max(size, len(exported), len(usual)) + 1, len(before) + 1)
        return members + [Member(None, None, number) for number in later if number not in given]

    def _read_card(self, deck: Deck, card_key: str, member: Member) -> dict[str, Any]:
        """The values in its row, by their names."""
        row, card, values = member.row, member.card, dict[str, Any]()
        if not row:
            return values
        name, is_checked = row.label[:60] or f"New {deck.heading.lower()}", self._is_checked(row)
        for heading, column in deck.columns.items():
            key = key_of(card_key, column.name)
            text, was = self._locate(deck, row, heading, key, name), None
            if card or not text:
                was = card.values.get(heading) if card else _usual(deck, heading)
            values[column.name] = self._take(key, text, was, is_checked)
        return values

    def _merged(
        self, stack: str, number: int, member: Member, shown: dict[str, Any]
    ) -> dict[str, Any]:
        """The card as the earlier files have it, with what its row says anew."""
        if not member.origin:
            return shown
        old_key, new_key = f"{stack}.{member.origin}", f"{stack}.{number}"
        before, card = _by_name(self.base[old_key]), member.card
        repeated = {v.key for v in card.values.values() if v.source == BUILT_IN} if card else ()
        values = before | {
            name: value
            for name, value in shown.items()
            if key_of(new_key, name) in self.own
            or not card
            or key_of(card.key, name) not in repeated
        }
        for name, value in before.items():
            if values[name] == value and key_of(old_key, name) in self.base.user_keys:
                self.inherited.add(key_of(new_key, name))
        return values

    def _names_of_new_card(self, deck: Deck, row: DeckRow, card: DeckCard) -> list[str]:
        """The names of the values that a new card's ability gives it, or none after a mistake."""
        kind, _, name = card.key.partition(".")
        heading = next(h for h, column in deck.columns.items() if column.name == ABILITY)
        model, abilities = as_name(row.texts.get(heading, ""), "_"), self.game.cards[kind]
        if model not in abilities:
            message = f"{card.label} is new, and needs an ability: {', '.join(abilities)}."
            self.refuse(message, row.cells.get(heading, row.at), key=card.key)
            return []
        try:
            check_new_card(name, model, abilities)
        except ValueError as error:
            self.refuse(f"{card.label}: {error}.", row.at, key=card.key)
            return []
        return [*self.base.values[kind][model], ABILITY]

    def _locate(self, deck: Deck, row: DeckRow, heading: str, key: str, label: str) -> str | None:
        """A cell's text, or None if its column was deleted."""
        self.places[key] = row.cells.get(heading, row.at)
        self.titles[key] = label + (f", {heading}" if deck.under else "")
        return row.texts.get(heading)

    def _take(self, key: str, text: str | None, was: Value | None, is_checked: bool) -> Any:
        """What a cell means, or None after a mistake."""
        is_shown, exported = text is not None, was.text if was else ""
        if not text and (not was or (is_shown and tidy(exported) not in BLANKS)):
            self.blame(self.places[key], key, "is empty. Type the value, which may be 0 or none.")
            return None
        value = self.parse(self.places[key], key, text or exported, exported)
        is_new = not was or was.source == OWN or value != parsed(self.game, key, exported)
        if value is not None and (is_new or (is_checked and is_shown)):
            self.own.add(key)
        return value

    def _exported(self, cards: list[DeckCard]) -> list[Any]:
        return [parsed(self.game, v.key, v.text) for card in cards for v in card.values.values()]

    def _is_checked(self, row: DeckRow) -> bool:
        text = row.texts.get(CHECKED, "").removesuffix("\ufe0f")
        if text not in (*TICKS, *NO, ""):
            self.refuse(f"'{text[:60]}' under '{CHECKED}' should be yes or no.", row.cells[CHECKED])
        return text in TICKS

    def _worded(self, key: str, message: str, typed: str = "") -> str:
        text = _without_keys(key, message.removeprefix(f"{key} = {typed}: "))
        text = f"'{typed}': {text}" if typed else text
        title = next((self.titles[each] for each in keys.upwards(key) if each in self.titles), "")
        return f"{title}: {text}" if title else text[0].upper() + text[1:]


def _without_keys(key: str, message: str) -> str:
    start = re.escape(key)
    text = re.sub(rf"^{start}(?: = .*?)?:(?= (?!True|False)[A-Za-z])|^{start}", "", message)
    text = re.sub(r"List (should .*) items? after validation", r"\1 entries", text)
    text = re.sub(r"\b\w+(?:\.\w+)+", lambda found: found[0].replace(".", " "), text)
    text = text.partition(" To change how many")[0]
    return text.replace("_", " ").strip(" .") + "."


def _by_name(card: Any) -> dict[str, Any]:
    """A card's values by name. A card that is a single value has it under the empty name."""
    return card if isinstance(card, dict) else {"": card}


def _is_untouched(member: Member) -> bool:
    row, card, _ = member
    if not (row and card) or row.texts.get(CHECKED, "") not in (*NO, ""):
        return False
    return same_values(row, card) and all(v.source == BUILT_IN for v in card.values.values())


def _usual(deck: Deck, heading: str) -> Value | None:
    """The default for a new card's empty cell: a 0 or none, if some other card has that."""
    texts = [card.values[heading].text for card in deck.cards if heading in card.values]
    return next((Value("", text, BUILT_IN) for text in texts if text in BLANKS), None)
