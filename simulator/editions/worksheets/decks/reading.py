"""From a workbook's rows to an edition. Only what was changed or checked is the user's."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any

from simulator.declaration.components import ABILITY
from simulator.declaration.limits import check_new_card
from simulator.editions.edition import Edition, EditionError, built_in_edition, form_of
from simulator.editions.worksheets.cells import Cell, Sheet
from simulator.editions.worksheets.decks.deck import (
    BUILT_IN,
    CHECKED,
    OWN,
    Card,
    Deck,
    Value,
    key_of,
)
from simulator.editions.worksheets.decks.matching import (
    Match,
    is_open,
    match_named,
    match_stacks,
    same_values,
)
from simulator.editions.worksheets.decks.numbering import Member, in_order, places_among
from simulator.editions.worksheets.decks.rows import DeckRow, find_rows
from simulator.editions.worksheets.entries import CellMistake
from simulator.errors import InputError
from simulator.text import keys
from simulator.text.phrases import NO, NOTHING, YES, Form, as_name, tidy

TICKS = (*YES, "ok", "done", "✓", "✔", "☑", "√")
BLANKS = (*NOTHING, "0", "n/a", "")


def read_decks(
    base: Edition, decks: list[Deck], sheets: list[Sheet]
) -> tuple[Edition, list[CellMistake], list[str]]:
    """The edition, the mistakes, and a phrase for each card that could not keep its number."""
    reader = _DeckReader(base)
    for deck, top, rows in find_rows(decks, sheets, reader.mistakes):
        if deck.stacks:
            for label, matches in match_stacks(deck, rows, reader.mistakes):
                reader.read_stack(deck, top, label, matches)
        else:
            for row, card in match_named(base.game, deck, top, rows, reader.mistakes):
                reader.read_named(deck, row, card)
    return reader.edition(), reader.mistakes, reader.renumbered


class _DeckReader:
    def __init__(self, base: Edition) -> None:
        self.base, self.game = base, base.game
        self.changes: dict[str, Any] = {}
        self.own: set[str] = set()  # the keys that the user vouches for
        self.inherited: set[str] = set()  # the keys of stacks that an earlier file vouched for
        self.renumbered: list[str] = []
        self.places: dict[str, tuple[Cell, str]] = {}  # by key: its cell, and what to call it
        self.mistakes: list[CellMistake] = []

    def read_named(self, deck: Deck, row: DeckRow, card: Card) -> None:
        kind, _, name = card.key.partition(".")
        is_added = is_open(self.game, deck) and name not in self.game.cards[kind]
        model, names = name, {column.name: heading for heading, column in deck.columns.items()}
        self.places[card.key] = row.at, card.label
        if is_added:
            model = as_name(row.texts.get(names[ABILITY], ""), "_")
            if not self._is_valid_addition(row, card, model, row.cells.get(names[ABILITY], row.at)):
                return
        is_checked, is_kept = self._is_checked(row), row.is_cleared
        for heading, column in deck.columns.items():
            key, was = key_of(card.key, column.name), card.values.get(heading)
            text = self._locate(deck, row, heading, key, card.label)
            if is_added:
                has_it = column.name in (*self.base.values[kind][model], ABILITY)
            else:
                has_it = was is not None
            if not has_it:
                if text not in (None, *BLANKS) and (column.name, text) != (ABILITY, name):
                    self._blame(key, "this card has no such value. Leave the cell empty.")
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
        self.places[stack.key] = (added or [top])[-1], label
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
        self, deck: Deck, stack: str, exported: list[Card], matches: list[Match]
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

    def edition(self) -> Edition:
        try:
            edition = self.base.changed(self.changes)
        except EditionError as error:
            known = {mistake.key for mistake in self.mistakes if mistake.key}
            for key, message in error.problems:
                if not any(keys.overlap(key, each) for each in known):
                    self.mistakes.append(self._traced(key, message))
            return self.base
        kept = {key for key in self.base.user_keys if edition.flat.get(key) == self.base.flat[key]}
        # In a changed stack, a key may now belong to another card.
        stacks = tuple(f"{key}." for key in self.changes)
        credited = {key for key in kept if not key.startswith(stacks)} | self.own | self.inherited
        return replace(edition, user_keys=frozenset(credited).intersection(edition.flat))

    def _is_valid_addition(self, row: DeckRow, card: Card, model: str, cell: Cell) -> bool:
        kind, _, name = card.key.partition(".")
        if model not in (abilities := self.game.cards[kind]):
            message = f"{card.label} is new, and needs an ability: {', '.join(abilities)}."
            self._refuse(cell, card.key, message)
            return False
        try:
            check_new_card(name, model, abilities)
        except ValueError as error:
            self._refuse(row.at, card.key, f"{card.label}: {error}.")
            return False
        return True

    def _locate(self, deck: Deck, row: DeckRow, heading: str, key: str, label: str) -> str | None:
        """A cell's text, or None if its column was deleted."""
        title = label + (f", {heading}" if deck.under else "")
        self.places[key] = row.cells.get(heading, row.at), title
        return row.texts.get(heading)

    def _take(self, key: str, text: str | None, was: Value | None, is_checked: bool) -> Any:
        """What a cell means, or None after a mistake."""
        is_shown = text is not None
        if not text:
            if not was or (is_shown and tidy(was.text) not in BLANKS):
                self._blame(key, "is empty. Type the value, which may be 0 or none.")
                return None
            text = was.text
        try:
            value = self._parsed(key, text)
            old = self._parsed(key, was.text) if was else None
            if key in self.base.flat and isinstance(old, list) and len(value) != len(old):
                self.base.check_size(key, value)
        except InputError as error:
            self._blame(key, f"'{text[:60]}': {self._plainly(key, str(error))}")
            return None
        if not was or value != old or was.source == OWN or (is_checked and is_shown):
            self.own.add(key)
        return value

    def _parsed(self, key: str, text: str) -> Any:
        if text.startswith(("=", "#")):
            raise InputError("is an error, or a formula without a result. Type the value")
        return self.game.words.parse(form_of(self.game, key) or Form.WORD, text)

    def _exported(self, cards: list[Card]) -> list[Any]:
        with suppress(InputError):
            return [self._parsed(v.key, v.text) for card in cards for v in card.values.values()]
        return []

    def _is_checked(self, row: DeckRow) -> bool:
        text = row.texts.get(CHECKED, "").removesuffix("\ufe0f")
        if text not in (*TICKS, *NO, ""):
            message = f"'{text[:60]}' under '{CHECKED}' should be yes or no."
            self._refuse(row.cells[CHECKED], "", message)
        return text in TICKS

    def _blame(self, key: str, problem: str) -> None:
        cell, title = self.places[key]
        self._refuse(cell, key, f"{title}: {problem}")

    def _refuse(self, cell: Cell, key: str, message: str) -> None:
        self.mistakes.append(CellMistake([cell], key, message))

    def _traced(self, key: str, message: str) -> CellMistake:
        """A complaint of the schema, with the cells that may have caused it."""
        text = self._plainly(key, message)
        place = next((self.places[each] for each in _and_above(key) if each in self.places), None)
        edited = [each for each in self.own if each in self.places]
        inside = [each for each in edited if keys.matches(each, key or "*")]
        named = [each for each in inside if each.split(".")[-1].replace("_", " ") in text]
        cells = sorted(self.places[each][0] for each in named or ([] if place else inside))
        if place:
            return CellMistake(cells or [place[0]], key, f"{place[1]}: {text}")
        return CellMistake(cells, key, text[0].upper() + text[1:])

    def _plainly(self, key: str, message: str) -> str:
        """A message without its keys."""
        text = re.sub(
            rf"^{re.escape(key)}(?: = .*?)?:(?= (?!True|False)[A-Za-z])|^{re.escape(key)}",
            "",
            message,
        )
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


def _and_above(key: str) -> Iterator[str]:
    while key:
        yield key
        key = key.rpartition(".")[0]
