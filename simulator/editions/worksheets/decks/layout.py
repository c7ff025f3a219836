"""Deals an edition's values out to sheets, rows and columns."""

from collections.abc import Iterator
from typing import Any

from simulator.declaration.board_game import BoardGame, Section
from simulator.declaration.components import ABILITY
from simulator.editions.edition import RULEBOOK, USER, Edition, built_in_edition
from simulator.editions.worksheets.decks.choices import example
from simulator.editions.worksheets.decks.deck import (
    BUILT_IN,
    CARRIED,
    OWN,
    Deck,
    DeckCard,
    DeckColumn,
    Value,
    key_of,
)
from simulator.editions.worksheets.layout import lines, matter_most, star_parts
from simulator.text import keys

VALUE = "Value"
# The sheets, and their first headings, of the values that belong to no deck.
FIRST, OTHER, STATED = (
    ("First values", "Look up first"),
    ("Other values", "Look up later"),
    ("Rulebook and house rules", "Rule"),
)


def decks(edition: Edition) -> list[Deck]:
    """The decks in order of entry: what matters most first, and what the rulebook states last."""
    left = {line.key: line for line in lines(edition)}
    built_in = built_in_edition(edition.game)
    usual, first = [line.key for line in lines(built_in)], matter_most(edition.game)
    sections = [section for section in edition.game.sections if section.sheet]
    found = [_deck(edition, section, usual) for section in sections]
    for deck in found:
        for value in [*deck.stacks.values(), *values_of(deck)]:
            left.pop(value.key, None)
    lists = {kind: Deck(*kind, "", {VALUE: DeckColumn("", "")}) for kind in (FIRST, OTHER, STATED)}
    for key, line in left.items():
        kind = FIRST if line.matters else STATED if built_in.evidence(key) == RULEBOOK else OTHER
        label = f"{line.component}: {line.description}"
        lists[kind].cards.append(_card(edition, label, key, {VALUE: key}))
    found.sort(
        key=lambda deck: first.isdisjoint(whole_key(edition, v.key) for v in values_of(deck))
    )
    ordered = [lists[FIRST], *found, lists[OTHER], lists[STATED]]
    return [deck for deck in ordered if deck.under or deck.cards]


def values_of(deck: Deck) -> Iterator[Value]:
    return (value for card in deck.cards for value in card.values.values())


def whole_key(edition: Edition, key: str) -> str:
    """The single value that a cell is, or is an entry of."""
    return key if key in edition.flat else key.rpartition(".")[0]


def plain_names(edition: Edition) -> dict[str, tuple[str, str]]:
    """For each single value: its sheet, and what it is called there."""
    names: dict[str, tuple[str, str]] = {}
    for deck in decks(edition):
        names |= {stack.key: (deck.sheet, label) for label, stack in deck.stacks.items()}
        for card in deck.cards:
            for heading, value in card.values.items():
                names[value.key] = deck.sheet, card.label + (f": {heading}" if deck.under else "")
    return names


def resized_stacks(edition: Edition) -> dict[str, tuple[int, int]]:
    """The built-in size and the edition's, by what the stack is called."""
    built_in = built_in_edition(edition.game)
    return {
        deck.sheet + (f", {label}" if len(deck.stacks) > 1 else ""): (before, now)
        for deck in decks(edition)
        for label, stack in deck.stacks.items()
        if (before := len(built_in[stack.key])) != (now := len(edition[stack.key]))
    }


def _deck(edition: Edition, section: Section, usual: list[str]) -> Deck:
    built_in = built_in_edition(edition.game)
    deck = Deck(section.sheet, section.row, section.under)
    holder = section.under.rpartition(".")[0]
    for key, cards in _under(edition.values, holder):
        if isinstance(cards, list):
            source = _source(edition, key) if key in edition.flat else BUILT_IN
            is_resized = len(cards) != len(built_in[key])
            source = CARRIED if is_resized and source == BUILT_IN else source
            deck.stacks[_label(holder, key) or section.row] = Value(key, "", source)
    deck.columns = {
        _heading(built_in, section, c.name): c for c in _columns(built_in, section, usual)
    }
    for key, card in _under(edition.values, section.under):
        stack, _, number = key.rpartition(".")
        label = _label(section.under, key)
        if deck.stacks:
            label = f"{_label(holder, stack) or section.row} {number}"
        names = {heading: column.name for heading, column in deck.columns.items()}
        own = {h: key_of(key, name) for h, name in names.items() if not name or name in card}
        deck.cards.append(_card(edition, label, key, own))
    return deck


def _columns(built_in: Edition, section: Section, usual: list[str]) -> Iterator[DeckColumn]:
    """A section's columns: those that matter most first, then those that most cards have."""
    game, own = built_in.game, dict[str, list[str]]()
    for key in _keys_of(game, section, usual):
        own.setdefault(key.rpartition(".")[2], []).append(key)
    # Without such keys, each card is an entry of a list.
    own = own or {"": [key for key, _ in _under(built_in.values, section.under)]}
    first, most = matter_most(game), max(map(len, own.values()))
    for name in sorted(own, key=lambda name: (first.isdisjoint(own[name]), -len(own[name]))):
        is_common = len(own[name]) == most
        yield DeckColumn(name, example(built_in, own[name]) if is_common else "", own[name])
    if (kind := section.under.removesuffix(".*")) in game.open_decks:
        yield DeckColumn(ABILITY, game.cards[kind][-1])


def _keys_of(game: BoardGame, section: Section, usual: list[str]) -> list[str]:
    """A section's keys, without the values that another section of the same cards takes."""
    others = [each for each in game.sections if each.under == section.under]
    elsewhere = {name for each in others if each is not section for name in each.names.split()}
    stacks = [each.under for each in game.sections if each.sheet]
    return [
        key
        for key in usual
        if keys.is_named(key, f"{section.under}.*")
        and key.rpartition(".")[2] not in elsewhere
        and not any(keys.is_named(f"{key}.1", stack) for stack in stacks)
    ]


def _under(values: Any, pattern: str) -> Iterator[tuple[str, Any]]:
    for key, _ in keys.split(values, pattern, None, ()):
        if "*" not in key:  # an empty stack leaves its * unexpanded
            yield key, keys.look_up(values, key)


def _label(pattern: str, key: str) -> str:
    return " ".join(star_parts(pattern, key)).replace("_", " ").title()


def _heading(edition: Edition, section: Section, name: str) -> str:
    name = name or section.under.split(".")[-2]  # an entry of a list is headed by the list's name
    return edition.game.words.headings.get(name, name.replace("_", " ").capitalize())


def _card(edition: Edition, label: str, key: str, own: dict[str, str]) -> DeckCard:
    values = {heading: _value(edition, each) for heading, each in own.items()}
    is_checked = all(value.source == OWN for value in values.values())
    for heading, each in own.items() if is_checked else ():
        if each in edition.flat and built_in_edition(edition.game).flat.get(each) == edition[each]:
            # Only the tick then marks the value as the user's.
            values[heading] = values[heading]._replace(source=BUILT_IN)
    return DeckCard(label, key, values, is_checked)


def _value(edition: Edition, key: str) -> Value:
    return Value(key, edition.format(key), _source(edition, whole_key(edition, key)))


def _source(edition: Edition, key: str) -> str:
    if edition.evidence(key) == USER:
        return OWN
    return BUILT_IN if built_in_edition(edition.game).flat.get(key) == edition[key] else CARRIED
