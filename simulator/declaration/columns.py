"""Helps a game's `event_columns` to unpack whole arrays of moves and positions at once."""

from collections.abc import Callable, Sequence
from enum import IntEnum
from typing import Any

import numpy as np

from simulator.engine.bundles import count_of
from simulator.engine.moves import kind_of

Columns = dict[str, np.ndarray]


def at_once(function: Callable[..., int], *arguments: Any) -> np.ndarray:
    """Apply to arrays a function that is nothing but arithmetic, such as `detail_of`."""
    # Compiled code computes in 64 bits, however narrow a record's field is.
    return np.asarray(function(*(np.asarray(each, np.int64) for each in arguments)))


def of_decider(games: np.ndarray, by_seat: np.ndarray) -> np.ndarray:
    """From each position's entries for all seats, pick that of the player who decides."""
    chosen: np.ndarray = by_seat[np.arange(len(games)), games["seat"]]
    return chosen


def named(numbers: np.ndarray, names: Sequence[str]) -> np.ndarray:
    chosen: np.ndarray = np.array(names, object)[numbers]
    return chosen


def kind_names(moves: np.ndarray, kinds: type[IntEnum]) -> np.ndarray:
    return named(at_once(kind_of, moves), [kind.name.lower() for kind in kinds])


def sizes(sets: np.ndarray) -> np.ndarray:
    return np.asarray(np.bitwise_count(sets), np.int32)


def flags(sets: np.ndarray, names: Sequence[str]) -> Columns:
    """A yes-or-no column for each possible member."""
    return {name: sets >> member & 1 == 1 for member, name in enumerate(names)}


def counts(bundles: np.ndarray, names: Sequence[str]) -> Columns:
    """A column for each kind."""
    numbered = enumerate(names)
    return {name: at_once(count_of, bundles, kind).astype(np.int32) for kind, name in numbered}
