"""The columns that `extract` writes: each decision, and what its maker had just before it."""

from collections.abc import Sequence
from functools import partial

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
    texts,
)
from simulator.engine.bits import members
from simulator.engine.bundles import total
from simulator.engine.moves import detail_of, kind_of, subject_of
from simulator.games.my_village.rules import dice, names
from simulator.games.my_village.rules.moves import Kind, number_of
from simulator.games.my_village.rules.position import Phase

WHITE_BANNERS = (
    *("play_banner", "school", "council", "meeting_place", *names.CRAFTS),
    *["field"] * names.MAX_FIELDS,
    *["customer"] * names.MAX_CUSTOMERS,
)
SUBJECTS: dict[Kind, Sequence[str]] = {
    Kind.CRAFT: names.CRAFTS,
    Kind.MONK: names.MONK_STACKS,
    Kind.WALK: names.HEADMAN_SPACES,
    Kind.MARK: names.AREAS,
    Kind.TAKE: [str(number + 1) for number in range(names.MAX_CUSTOMERS)],
    **dict.fromkeys((Kind.PAY_GOOD, Kind.PLOW), (*names.GOODS, "wild")),
    **dict.fromkeys((Kind.USE, Kind.TILE), WHITE_BANNERS),
    **dict.fromkeys((Kind.PLACE_LEFT_PUPIL, Kind.PLACE_RIGHT_PUPIL), names.PROFESSIONS),
    **dict.fromkeys((Kind.BURY, Kind.HIRE), names.PROFESSIONS),
}


def event_columns(cards: Cards, games: np.ndarray, moves: np.ndarray) -> Columns:
    """`games` holds the position before each of `moves`."""
    villages = of_decider(games, games["villages"])
    actions = np.where(games["phase"] == Phase.ACTION, moves, games["turn"]["action"])
    return {
        "event": kind_names(moves, Kind),
        "what": texts(
            partial(_what, cards),
            moves,
            games["phase"],
            villages["council_ability"],
            villages["journeys"],
        ),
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


def _what(cards: Cards, move: int, phase: int, ability: int, journeys: int) -> str:
    kind = kind_of(move)
    if kind == Kind.MARK and ability == names.POPULATION:
        return names.PROFESSIONS[subject_of(move)]
    if kind in (Kind.CHURCH, Kind.COUNCIL):
        return cards[Kind(kind).name.lower()][subject_of(move)]
    if kind in SUBJECTS:
        return SUBJECTS[Kind(kind)][subject_of(move)]
    if kind == Kind.TRAVEL:
        return names.TRAVEL_STACKS[journeys]
    if kind == Kind.DICE:
        taken = (subject_of(move), detail_of(move))
        return " ".join(f"{'wb'[die >= dice.FIRST_BLACK]}{dice.pips_of(die)}" for die in taken)
    return Phase(phase).name.lower() if kind in (Kind.ACCEPT, Kind.DECLINE, Kind.END) else NONE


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
