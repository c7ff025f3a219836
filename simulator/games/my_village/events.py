"""The columns that `extract` writes: each decision, and what its maker had just before it."""

from collections.abc import Sequence

import numpy as np

from simulator.core.bits import members
from simulator.core.board_game import NONE
from simulator.core.moves import detail_of, kind_of, subject_of
from simulator.games.my_village import dice, names
from simulator.games.my_village.moves import Kind
from simulator.games.my_village.state import Phase

WHITE_BANNERS = (
    *("play_banner", "school", "council", "meeting_place", *names.CRAFTS),
    *["field"] * names.MOST_FIELDS,
    *["customer"] * names.MOST_CUSTOMERS,
)
SUBJECTS: dict[Kind, Sequence[str]] = {
    Kind.CHURCH: names.CHURCHES,
    Kind.COUNCIL: names.COUNCILS,
    Kind.CRAFT: names.CRAFTS,
    Kind.MONK: names.MONK_STACKS,
    Kind.WALK: names.HEADMAN_SPACES,
    Kind.MARK: names.AREAS,
    Kind.TAKE: [str(number + 1) for number in range(names.MOST_CUSTOMERS)],
    **dict.fromkeys((Kind.PAY_GOOD, Kind.PLOW), (*names.GOODS, "wild")),
    **dict.fromkeys((Kind.USE, Kind.TILE), WHITE_BANNERS),
    **dict.fromkeys((Kind.PLACE_LEFT_PUPIL, Kind.PLACE_RIGHT_PUPIL), names.PROFESSIONS),
    **dict.fromkeys((Kind.BURY, Kind.HIRE), names.PROFESSIONS),
}


def event_columns(games: np.ndarray, moves: np.ndarray) -> dict[str, np.ndarray]:
    """`games` holds the position before each of `moves`."""
    villages = games["villages"][np.arange(len(games)), games["seat"]]
    opens_turn = games["phase"] == Phase.ACTION
    facts = (moves, games["phase"], villages["council"], villages["journeys"])
    goods = sum(villages["store"] >> 8 * good & 255 for good in range(names.WILD + 1))
    return {
        "event": _named(moves & 255, [kind.name.lower() for kind in Kind]),
        "what": np.array(list(map(_what, *(fact.tolist() for fact in facts))), object),
        "banner_value": np.where(opens_turn, moves, games["turn"]["action"]) >> 24,
        "board": _named(villages["board"], names.BOARDS),
        **_cards(games, "church", "churches", names.CHURCHES),
        **_cards(games, "council", "councils", names.COUNCILS),
        **{name: villages[name] for name in ("coins", "tree", "house", "clock", "time_paid")},
        "goods": goods + np.bitwise_count(villages["plowed_fields"]),
        **{name: villages[name] for name in ("monks", "fields", "journeys")},
        "customers_waiting": np.bitwise_count(villages["market"]).astype(np.int32),
        "customers_served": np.bitwise_count(villages["served"]).astype(np.int32),
        **_flags(villages["villagers"], names.PROFESSIONS),
        **_flags(villages["crafts"], names.CRAFTS),
        "meeting_place": villages["has_meeting_place"],
        "deaths": villages["deaths"],
        "all_deaths": games["deaths"],
        "rat": games["rat"],
    }


def _what(move: int, phase: int, council: int, journeys: int) -> str:
    kind = kind_of(move)
    if kind == Kind.MARK and council == names.POPULATION:
        return names.PROFESSIONS[subject_of(move)]
    if kind in SUBJECTS:
        return SUBJECTS[Kind(kind)][subject_of(move)]
    if kind == Kind.TRAVEL:
        return names.TRAVEL_STACKS[journeys]
    if kind == Kind.DICE:
        taken = (subject_of(move), detail_of(move))
        return " ".join(f"{'wb'[die >= dice.FIRST_BLACK]}{dice.pips_of(die)}" for die in taken)
    return Phase(phase).name.lower() if kind in (Kind.ACCEPT, Kind.DECLINE, Kind.END) else NONE


def _cards(
    games: np.ndarray, kind: str, plural: str, cards: Sequence[str]
) -> dict[str, np.ndarray]:
    """The decider's card of a kind, and the opponents' as names joined by +."""
    owned, seats = games["villages"][kind], np.arange(games["villages"].shape[1])
    is_opponent = (seats < games["players"][:, None]) & (seats != games["seat"][:, None])
    theirs = ((1 << owned + 1 >> 1) * is_opponent).sum(axis=1)  # a set; NONE is -1
    sets = ["+".join(cards[card] for card in members(each)) for each in range(1 << len(cards))]
    return {
        kind: _named(owned[np.arange(len(games)), games["seat"]] + 1, (NONE, *cards)),
        f"opponent_{plural}": _named(theirs, [each or NONE for each in sets]),
    }


def _flags(sets: np.ndarray, columns: Sequence[str]) -> dict[str, np.ndarray]:
    return {name: sets >> bit & 1 == 1 for bit, name in enumerate(columns)}


def _named(numbers: np.ndarray, levels: Sequence[str]) -> np.ndarray:
    named: np.ndarray = np.array(levels, object)[numbers]
    return named
