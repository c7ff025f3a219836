"""The columns that `extract` writes: each decision, and what its maker had just before it."""

from collections.abc import Sequence

import numpy as np

from simulator.declaration.board_game import NONE, Cards
from simulator.declaration.columns import (
    Columns,
    at_once,
    counts,
    kind_names,
    of_decider,
    sizes,
    texts,
)
from simulator.engine.bundles import total
from simulator.engine.moves import detail_of, kind_of, subject_of
from simulator.games.village.rules import names
from simulator.games.village.rules.moves import Kind
from simulator.games.village.rules.position import Phase

PLACES = ["_".join(filter(None, place)) for place in names.PLACES]
WITH_A_MEMBER = (
    *(Kind.RECALL, Kind.TRAIN, Kind.TRAVEL, Kind.COUNCIL, Kind.CHURCH),
    *(Kind.BURY, Kind.PICK, Kind.PROMOTE),
)
SUBJECTS: dict[Kind, Sequence[str]] = {
    Kind.PRIVILEGE: ("next_starter", "cubes", "good", "prestige"),
    Kind.SERVE: [str(number + 1) for number in range(names.MAX_CUSTOMERS)],
    **dict.fromkeys((Kind.TAKE, Kind.CHOOSE), names.SPACES),
    **dict.fromkeys((Kind.OFFER, Kind.PAY, Kind.CUBE), (*names.COLOURS, "coins")),
    **dict.fromkeys((Kind.PRODUCE, Kind.BUY, Kind.GOOD), names.GOODS),
    **dict.fromkeys(WITH_A_MEMBER, PLACES),
}


def event_columns(cards: Cards, games: np.ndarray, moves: np.ndarray) -> Columns:
    """`games` holds the position before each of `moves`."""
    families = of_decider(games, games["families"])
    kinds, details = at_once(kind_of, moves), at_once(detail_of, moves)
    members = at_once(total, families["people"])
    chapters = np.array([chapter for chapter, _ in names.PLACES])
    return {
        "event": kind_names(moves, Kind),
        "what": texts(_what, moves, games["phase"]),
        "cube": texts(_cube, moves),
        "generation": (details + 1) * np.isin(kinds, WITH_A_MEMBER),
        "coins_spent": details * np.isin(kinds, (Kind.OFFER, Kind.PAY)),
        **{name: families[name] for name in ("coins", "clock", "time_paid", "deaths")},
        **counts(families["cubes"], names.COLOURS),
        **counts(families["wares"], names.WARES),
        **{
            f"in_{name}": members[:, chapters == name].sum(axis=1)
            for name in (*names.CHAPTERS, "bag")
        },
        "cities": sizes(families["cities"]),
        "customers_served": sizes(families["served"]),
        "chronicle": families["chronicled"],
        "all_deaths": games["deaths"],
        "cubes_left": games["cubes_left"],
    }


def _what(move: int, phase: int) -> str:
    kind = Kind(kind_of(move))
    if kind == Kind.PASS:
        return Phase(phase).name.lower()
    return SUBJECTS[kind][subject_of(move)] if kind in SUBJECTS else NONE


def _cube(move: int) -> str:
    return names.CUBES[detail_of(move)] if kind_of(move) == Kind.TAKE else NONE
