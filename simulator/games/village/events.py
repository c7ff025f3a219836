"""The columns that `extract` writes: each decision, and what its maker had just before it."""

from collections.abc import Sequence

import numpy as np

from simulator.core.board_game import NONE
from simulator.core.moves import detail_of, kind_of, subject_of
from simulator.games.village import names
from simulator.games.village.moves import Kind
from simulator.games.village.state import Phase

PLACES = ["_".join(filter(None, place)) for place in names.PLACES]
WITH_A_MEMBER = (
    *(Kind.RECALL, Kind.TRAIN, Kind.TRAVEL, Kind.COUNCIL, Kind.CHURCH),
    *(Kind.BURY, Kind.PICK, Kind.PROMOTE),
)
SUBJECTS: dict[Kind, Sequence[str]] = {
    Kind.PRIVILEGE: ("next_starter", "cubes", "good", "prestige"),
    Kind.SERVE: [str(number + 1) for number in range(names.MOST_CUSTOMERS)],
    **dict.fromkeys((Kind.TAKE, Kind.CHOOSE), names.SPACES),
    **dict.fromkeys((Kind.OFFER, Kind.PAY, Kind.CUBE), (*names.COLOURS, "coins")),
    **dict.fromkeys((Kind.PRODUCE, Kind.BUY, Kind.GOOD), names.GOODS),
    **dict.fromkeys(WITH_A_MEMBER, PLACES),
}


def event_columns(games: np.ndarray, moves: np.ndarray) -> dict[str, np.ndarray]:
    """`games` holds the position before each of `moves`."""
    families = games["families"][np.arange(len(games)), games["seat"]]
    kinds, details, listed = moves & 255, moves >> 16 & 255, moves.tolist()
    members = sum(_counts(families["people"], names.RANKS).values(), np.int32(0))
    chapters = np.array([chapter for chapter, _ in names.PLACES])
    return {
        "event": np.array([kind.name.lower() for kind in Kind], object)[kinds],
        "what": np.array(list(map(_what, listed, games["phase"].tolist())), object),
        "cube": np.array(list(map(_cube, listed)), object),
        "generation": (details + 1) * np.isin(kinds, WITH_A_MEMBER),
        "coins_spent": details * np.isin(kinds, (Kind.OFFER, Kind.PAY)),
        **{name: families[name] for name in ("coins", "clock", "time_paid", "deaths")},
        **_counts(families["cubes"], names.COLOURS),
        **_counts(families["wares"], names.WARES),
        **{
            f"in_{name}": np.asarray(members)[:, chapters == name].sum(axis=1)
            for name in (*names.CHAPTERS, "bag")
        },
        "cities": np.bitwise_count(families["cities"]).astype(np.int32),
        "customers_served": np.bitwise_count(families["served"]).astype(np.int32),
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


def _counts(bundles: np.ndarray, kinds: Sequence[str]) -> dict[str, np.ndarray]:
    return {name: (bundles >> 8 * kind & 255).astype(np.int32) for kind, name in enumerate(kinds)}
