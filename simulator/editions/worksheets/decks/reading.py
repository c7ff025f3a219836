"""From a workbook's rows to an edition. Only what was changed or checked is the user's."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any

from simulator.declaration.components import ABILITY
from simulator.declaration.limits import check_new_card
from simulator.editions.edition import Edition, EditionError, form_of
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
from simulator.editions.worksheets.decks.matching import Match, is_open, match_named, match_stacks
from simulator.editions.worksheets.decks.rows import Row, find_rows
from simulator.editions.worksheets.entries import Mistake
from simulator.errors import InputError
from simulator.text import keys
from simulator.text.phrases import NO, NOTHING, YES, Form, as_name, tidy

TICKS = (*YES, "ok", "done", "✓", "✔", "☑", "√")
BLANKS = (*NOTHING, "0", "n/a", "")


def read_decks(
    base: Edition, decks: list[Deck], sheets: list[Sheet]
) -> tuple[Edition, list[Mistake]]:
    reader = _Reader(base)
    for deck, top, rows in find_rows(decks, sheets, reader.mistakes):
        if deck.stacks:
            for label, matches in match_stacks(deck, rows, reader.mistakes):
                reader.read_stack(deck, top, label, matches)
        else:
            for row, card in match_named(base.game, deck, top, rows, reader.mistakes):
                reader.read_named(deck, row, card)
    return reader.edition(), reader.mistakes


class _Reader:
    def __init__(self, base: Edition) -> None:
        self.base, self.game = base, base.game
        self.changes: dict[str, Any] = {}
        self.own: set[str] = set()  # the keys that the user vouches for
        self.places: dict[str, tuple[Cell, str]] = {}  # by key: its cell, and what to call it
        self.mistakes: list[Mistake] = []

    def read_named(self, deck: Deck, row: Row, card: Card) -> None:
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
            elif text or not is_added:  # what a new card leaves empty, it copies
                value = self._take(key, None if is_kept and not text else text, was, is_checked)
                if value is not None and (key in self.own or not was or was.source != BUILT_IN):
                    self.changes[key] = value

    def read_stack(self, deck: Deck, top: Cell, label: str, matches: list[Match]) -> None:
        stack = deck.stacks[label]
        exported = [card for card in deck.cards if card.stack == stack.key]
        added = [row.at for row, card in matches if not card]
        self.places[stack.key] = (added or [top])[-1], label
        cards, changes = [], {}
        for number, (row, card) in enumerate(matches, start=1):
            values, is_checked = {}, self._is_checked(row)
            name = row.label[:60] or f"New {deck.heading.lower()}"
            for heading, column in deck.columns.items():
                key = key_of(f"{stack.key}.{number}", column.name)
                text, was = self._locate(deck, row, heading, key, name), None
                if card or not text:
                    was = card.values.get(heading) if card else _usual(deck, heading)
                values[column.name] = value = self._take(key, text, was, is_checked)
                if key in self.own or (was and was.source != BUILT_IN):
                    changes[key] = value
            cards.append(values.get("", {n: v for n, v in values.items() if v is not None}))
        is_rebuilt = [card for _, card in matches] != exported
        is_single = not cards or not isinstance(cards[0], dict)  # the stack is one value
        if is_single:
            typed = {key for key in changes if key in self.own}
            is_typed = is_rebuilt or cards != self._exported(exported)
            if is_typed or stack.source == OWN or (cards and len(typed) == len(cards)):
                self.own.add(stack.key)
        is_unlike = is_single or len(self.base[stack.key]) != len(cards)
        if is_rebuilt or stack.source != BUILT_IN or (changes and is_unlike):
            self.changes[stack.key] = cards
        else:
            self.changes |= {key: value for key, value in changes.items() if value is not None}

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
        return replace(edition, user_keys=frozenset(kept | self.own).intersection(edition.flat))

    def _is_valid_addition(self, row: Row, card: Card, model: str, cell: Cell) -> bool:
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

    def _locate(self, deck: Deck, row: Row, heading: str, key: str, label: str) -> str | None:
        """A cell's text, or None if its column was deleted."""
        title = label + f", {heading}" * bool(deck.under)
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
            value = self._heard(key, text)
            old = self._heard(key, was.text) if was else None
            if key in self.base.flat and isinstance(old, list) and len(value) != len(old):
                self.base.check_size(key, value)
        except InputError as error:
            self._blame(key, f"'{text[:60]}': {self._plainly(key, str(error))}")
            return None
        if not was or value != old or was.source == OWN or (is_checked and is_shown):
            self.own.add(key)
        return value

    def _heard(self, key: str, text: str) -> Any:
        if text.startswith(("=", "#")):
            raise InputError("is an error, or a formula without a result. Type the value")
        return self.game.words.hear(form_of(self.game, key) or Form.WORD, text)

    def _exported(self, cards: list[Card]) -> list[Any]:
        with suppress(InputError):
            return [self._heard(v.key, v.text) for card in cards for v in card.values.values()]
        return []

    def _is_checked(self, row: Row) -> bool:
        text = row.texts.get(CHECKED, "").removesuffix("\ufe0f")
        if text not in (*TICKS, *NO, ""):
            message = f"'{text[:60]}' under '{CHECKED}' should be yes or no."
            self._refuse(row.cells[CHECKED], "", message)
        return text in TICKS

    def _blame(self, key: str, problem: str) -> None:
        cell, title = self.places[key]
        self._refuse(cell, key, f"{title}: {problem}")

    def _refuse(self, cell: Cell, key: str, message: str) -> None:
        self.mistakes.append(Mistake([cell], key, message))

    def _traced(self, key: str, message: str) -> Mistake:
        """A complaint of the schema, with the cells that may have caused it."""
        text = self._plainly(key, message)
        place = next((self.places[each] for each in _and_above(key) if each in self.places), None)
        edited = [each for each in self.own if each in self.places]
        inside = [each for each in edited if keys.matches(each, key or "*")]
        named = [each for each in inside if each.split(".")[-1].replace("_", " ") in text]
        cells = sorted(self.places[each][0] for each in named or ([] if place else inside))
        if place:
            return Mistake(cells or [place[0]], key, f"{place[1]}: {text}")
        return Mistake(cells, key, text[0].upper() + text[1:])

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


def _usual(deck: Deck, heading: str) -> Value | None:
    """What a new card may leave empty: a 0 or none that some other card has."""
    texts = [card.values[heading].text for card in deck.cards if heading in card.values]
    return next((Value("", text, BUILT_IN) for text in texts if text in BLANKS), None)


def _and_above(key: str) -> Iterator[str]:
    while key:
        yield key
        key = key.rpartition(".")[0]
