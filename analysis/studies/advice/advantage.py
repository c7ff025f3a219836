"""How one turn differs from another: in what the player has after it, and in the final points."""

import math
from typing import NamedTuple

import numpy as np

from simulator.advice.judging import CandidateTurn
from simulator.advice.turns import Turn

IMAGINED_LUCKS = 8  # a difference counts only if it is the same under so many rolls and draws
MIN_ERRORS = 2.5  # standard errors that a difference in points needs, since several are tested


class Advantage(NamedTuple):
    """What one turn has over another. `saved`, `gained` and `lost` count things, such as coins."""

    saved: dict[str, int]
    gained: dict[str, int]
    lost: dict[str, int]
    points: dict[str, float]  # at the end, by score category; only the clear differences


def advantage(own: CandidateTurn, other: CandidateTurn) -> Advantage:
    """`own` less `other`. Both must have played the same games."""
    lucks = range(IMAGINED_LUCKS if own.turn.met_chance or other.turn.met_chance else 1)
    ours, theirs = ([_changes(each.turn, luck) for luck in lucks] for each in (own, other))
    found = Advantage({}, {}, {}, {})
    for noun in ours[0]:
        gaps = {a[noun] - b[noun] for a, b in zip(ours, theirs, strict=True)}
        if len(gaps) == 1 and (gap := gaps.pop()):
            kind = found.lost if gap < 0 else found.gained if ours[0][noun] > 0 else found.saved
            kind[noun] = abs(gap)
    titles = [*own.turn.start.edition.game.score_categories.values(), "the best opponent"]
    a, b = (np.c_[each.rollouts.points, each.best_other_scores] for each in (own, other))
    for title, column in zip(titles, (a - b).T, strict=True):
        if abs(column.mean()) > MIN_ERRORS * standard_error(column):
            found.points[title] = float(column.mean())
    return found


def standard_error(differences: np.ndarray) -> float:
    """Of the mean of paired differences. It allows for one unseen upset, so it is never 0."""
    return math.sqrt((differences.var() + 1 / len(differences)) / len(differences))


def _changes(turn: Turn, luck: int) -> dict[str, int]:
    """What a turn brings its player, or takes if negative. It never meets the game's real luck."""
    start, seat = turn.start, turn.start.seat - 1
    end, points = start.at(start.position, luck), start.edition.game.points.removesuffix("s")
    for move in turn.moves:
        end.apply(move)
    had, has = (
        start.rules.narrator.wealth(each.position, seat) | {points: each.scores()[seat]}
        for each in (start, end)
    )
    return {noun: has[noun] - had[noun] for noun in had}
