"""The columns that `extract` writes: each decision, and what its maker had just before it."""

from collections.abc import Sequence

import numpy as np

from simulator.declaration.board_game import NONE, Cards
from simulator.declaration.columns import (
    Columns,
    at_once,
    flags,
    kind_names,
    named,
    of_decider,
    sizes,
)
from simulator.declaration.events import move_columns
from simulator.engine.bits import members
from simulator.engine.bundles import total
from simulator.games.my_village.notation.moves import MOVES
from simulator.games.my_village.rules import names
from simulator.games.my_village.rules.moves import Kind, number_of
from simulator.games.my_village.rules.position import Phase, Position


def event_columns(cards: Cards, games: np.ndarray, moves: np.ndarray) -> Columns:
    """`games` holds the position before each of `moves`."""
    villages = of_decider(games, games["villages"])
    actions = np.where(games["phase"] == Phase.ACTION, moves, games["turn"]["action"])
    depends_on = villages["council_ability"], villages["journeys"]
    return {
        "event": kind_names(moves, Kind),
        **move_columns(MOVES, {"what": NONE}, cards, Position, games, moves, *depends_on),
        "banner_value": at_once(number_of, actions),
        "board": named(villages["board"], names.BOARDS),
        **_cards(games, "church", "churches", cards["church"]),
        **_cards(games, "council", "councils", cards["council"]),
        **{name: villages[name] for name in ("coins", "tree", "house", "clock", "time_paid")},
        "goods": at_once(total, villages["store"]) + sizes(villages["plowed_fields"]),
        **{name: villages[name] for name in ("monks", "fields", "journeys")},
        "customers_waiting": sizes(villages["market"]),
        "customers_served": sizes(villages["served"]),
        **flags(villages["villagers"], names.PROFESSIONS),
        **flags(villages["crafts"], names.CRAFTS),
        "meeting_place": villages["has_meeting_place"],
        "deaths": villages["deaths"],
        "all_deaths": games["deaths"],
        "rat": games["rat"],
    }


def _cards(games: np.ndarray, kind: str, plural: str, cards: Sequence[str]) -> Columns:
    """The decider's card of a kind, and the opponents' as names joined by +."""
    owned, seats = games["villages"][kind], np.arange(games["villages"].shape[1])
    is_opponent = (seats < games["players"][:, None]) & (seats != games["seat"][:, None])
    theirs = ((1 << owned.astype(np.int64) + 1 >> 1) * is_opponent).sum(axis=1)  # a set; NONE is -1
    distinct, places = np.unique(theirs, return_inverse=True)
    sets = ["+".join(cards[card] for card in members(each)) for each in distinct.tolist()]
    return {
        kind: named(of_decider(games, owned) + 1, (NONE, *cards)),
        f"opponent_{plural}": named(places, [each or NONE for each in sets]),
    }
