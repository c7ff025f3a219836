"""How far one edition lies from another, for a player who has practised the first."""

import re
from collections.abc import Mapping
from typing import Any

from simulator.declaration.board_game import BoardGame
from simulator.editions.edition import Edition, built_in_edition
from simulator.text.keys import is_named

MAX_SMALL_CHANGE = 12  # the largest change that counts as small: about the values of one card
MAX_FAMILIAR_CHANGE = 36  # beyond this, a general network plays better than a practised one
SWITCH_SIZE = 4  # a ruling counts as this many changed numbers

Flat = Mapping[str, Any]  # an edition's values, by their dotted keys


def change_size(game: BoardGame, old: Flat, new: Flat) -> int:
    """The number of changed values. The same step on many cards of a deck counts once.

    Bonuses that the players practise do not count.
    """
    sizes: dict[object, int] = {}
    for key in old.keys() | new.keys():
        before, after = old.get(key), new.get(key)
        if _is_within(before, after, largest_bonus(game, key)):
            continue
        if isinstance(before, bool):
            sizes[key] = SWITCH_SIZE
        elif isinstance(before, int) and isinstance(after, int):
            sizes[re.sub(r"\.\d+\.", ".*.", key), after - before] = 1
        else:
            sizes[key] = 1
    return sum(sizes.values())


def is_small_change(game: BoardGame, old: Flat, new: Flat) -> bool:
    return change_size(game, old, new) <= MAX_SMALL_CHANGE


def is_familiar(practised: Edition, other: Edition) -> bool:
    """Whether the players of one edition can play another with no practice on it."""
    return change_size(other.game, practised.flat, other.flat) <= MAX_FAMILIAR_CHANGE


def without_bonuses(edition: Edition) -> Edition:
    """The edition without starting bonuses.

    The players practise those anyway, so they need no new training.
    """
    game, usual = edition.game, built_in_edition(edition.game)
    bonuses = {
        key: usual.flat[key]
        for key in edition.differences(usual)
        if key in usual.flat
        and _is_within(usual.flat[key], edition.flat.get(key), largest_bonus(game, key))
    }
    return edition.changed(bonuses) if bonuses else edition


def largest_bonus(game: BoardGame, key: str) -> int:
    """The largest change to this value that the players practise; 0 unless it is a bonus."""
    bonuses = game.training.bonuses.items()
    return next((most for pattern, most in bonuses if is_named(key, pattern)), 0)


def _is_within(before: Any, after: Any, step: int) -> bool:
    if before == after or not step:
        return bool(before == after)
    if isinstance(before, list) and isinstance(after, list):
        return all(abs(new - old) <= step for old, new in zip(before, after, strict=False))
    return bool(abs(after - before) <= step)
