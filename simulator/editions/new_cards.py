"""The cards that an edition adds to a deck. Each begins as a copy of the card that it plays as."""

import copy
from collections.abc import Collection, Iterable, Iterator
from typing import Any

from simulator.declaration.board_game import BoardGame, Values
from simulator.declaration.components import ABILITY
from simulator.declaration.limits import check_new_card
from simulator.errors import InputError
from simulator.text import keys


def abilities_in(game: BoardGame, changes: Iterable[tuple[str, Any]]) -> Iterator[tuple[str, str]]:
    """The key of each new card that the changes give an ability, and that ability."""
    for typed, new in changes:
        for key, ability in keys.flatten({str(typed): new}, ()):
            card, _, last = keys.clean(key).rpartition(".")
            kind, dot, name = card.partition(".")
            is_card = last == ABILITY and kind in game.open_decks and dot
            if is_card and name.partition(".")[0] not in (*game.cards[kind], "*"):
                yield card, keys.clean(ability)


def add_card(game: BoardGame, values: Values, card: str, ability: str) -> bool:
    """Add a card or change its ability. Return whether anything changed."""
    kind, _, name = card.partition(".")
    deck, most = values[kind], game.open_decks[kind]
    try:
        check_new_card(name, ability, game.cards[kind])
    except ValueError as error:
        raise InputError(f"{card[:60]}: {error}.") from None
    if name not in deck and len(deck) >= most:
        raise InputError(f"{card} is one too many: the limit is {most} {kind} cards in all.")
    old = deck.get(name, {})
    kept = {key: old.get(key, value) for key, value in copy.deepcopy(deck[ability]).items()}
    deck[name] = kept | {ABILITY: ability}
    return bool(old.get(ABILITY) != ability)


def fill_in(values: Values, card: str, ability: str, given: Collection[str]) -> None:
    """Give the card the values of its model, wherever none was given."""
    kind, _, name = card.partition(".")
    own, given = values[kind][name], [each for each in given if each.startswith(card)]
    for key, value in values[kind][ability].items():
        if not any(keys.overlap(f"{card}.{key}", each) for each in given):
            own[key] = value


def how_to_add(game: BoardGame, values: Values, key: str) -> str:
    """A sentence to follow the error for a key of a card that is not there, if it is one."""
    card = ".".join(key.split(".")[:2])
    is_lacking = card.partition(".")[0] in game.open_decks and keys.find(values, card) is None
    return f" A new card needs {card[:60]}.{ABILITY}." if is_lacking else ""
