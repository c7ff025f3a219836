"""Whether a network has been trained on editions like one that it is to play."""

from functools import cache
from typing import Any

from simulator.declaration.board_game import BoardGame
from simulator.editions.edition import Edition, built_in_edition
from simulator.editions.ranges import Sampler
from simulator.players.stored_network import ABSENT, StoredNetwork
from simulator.text.keys import matches
from simulator.training.curriculum import LARGEST_NUDGE

MOST_NUDGED = 6  # values that lie outside their ranges
MOST_DRAWN = 15  # values within them: a network plays a whole drawn edition far below its best


def is_familiar(network: StoredNetwork, edition: Edition) -> bool:
    """It is if only a few values differ from a trained edition's, and those only a little.

    Values that only change the position do not count.
    """
    return any(_is_near(changes, edition) for changes in network.trained.editions)


def _is_near(changes: dict[str, Any], edition: Edition) -> bool:
    """`changes` lead from the built-in edition to the trained one, and so were never drawn."""
    game = edition.game
    known = built_in_edition(game).flat | changes
    keys = [key for key in known | edition.flat if known.get(key, ABSENT) != _value(edition, key)]
    keys = [key for key in keys if not any(matches(key, each) for each in game.training.visible)]
    odd = [k for k in keys if k in changes or not _sampler(game).may_draw(k, _value(edition, k))]
    nudges = sum(_nudges(known.get(key), _value(edition, key)) for key in odd)
    return nudges <= MOST_NUDGED and len(keys) - len(odd) <= MOST_DRAWN


@cache
def _sampler(game: BoardGame) -> Sampler:
    return Sampler(built_in_edition(game))


def _value(edition: Edition, key: str) -> Any:
    return edition.flat.get(key, ABSENT)


def _nudges(old: Any, new: Any) -> int:
    """How many small changes lead from one value to the other, or too many if none do."""
    if old == new:
        return 0
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return sum(map(_nudges, old, new))
    if isinstance(old, dict) and isinstance(new, dict):
        return sum(_nudges(old.get(kind, 0), new.get(kind, 0)) for kind in old | new)
    is_number = isinstance(old, int) and isinstance(new, int)
    is_small = is_number and abs(new - old) <= LARGEST_NUDGE and 2 * abs(new) <= 3 * abs(old) + 2
    return 1 if is_small else MOST_NUDGED + 1
