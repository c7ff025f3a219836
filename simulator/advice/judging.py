"""Ranks whole turns by racing them: all play the same games, and those that fall behind drop out.

Every game is played to the end. The network's forecasts of two turns err by about as much as the
turns differ, so games that are cut short would drop good turns.
"""

import math
import time
from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from simulator.advice.evaluator import RolloutEvaluator, Rollouts
from simulator.advice.turns import Turn
from simulator.players.network import WIN_POINTS

FIRST_GAMES = 6  # for each turn
# The field shrinks steadily, so that only the finalists are left after this share of the budget.
NARROWING = 0.75
# Each turn plays `MIN_GAMES` if the budget allows. After that it drops out early if it is more than
# `MAX_ERRORS_BEHIND` standard errors behind the leader.
MIN_GAMES, MAX_ERRORS_BEHIND = 20, 3.5
# A turn's total over all its games starts at so many points for each unit of its log probability.
# That is little, because the network's policy explains only a small part of how turns differ.
PRIOR_POINTS = 5


@dataclass(frozen=True, eq=False)
class CandidateTurn:
    turn: Turn
    rollouts: Rollouts

    @property
    def wins(self) -> np.ndarray:
        return self.rollouts.wins[:, self.turn.start.seat - 1]

    @cached_property
    def best_other_scores(self) -> np.ndarray:
        return np.asarray(np.delete(self.rollouts.scores, self.turn.start.seat - 1, 1).max(axis=1))

    @property
    def leads(self) -> np.ndarray:
        """The player's final lead over the best opponent, in each game."""
        return np.asarray(
            self.rollouts.scores[:, self.turn.start.seat - 1] - self.best_other_scores
        )

    @cached_property
    def worths(self) -> np.ndarray:
        """Each game's lead and win together, which vary less than the win alone."""
        return np.asarray(self.leads + WIN_POINTS * self.wins)

    @cached_property
    def promise(self) -> float:
        """The mean worth, with the network's prior."""
        prior = PRIOR_POINTS * math.log(self.turn.probability + 1e-9)
        return float(self.worths.sum() + prior) / len(self.worths)

    @property
    def standing(self) -> tuple[float, float]:
        """The key that ranks turns: their win rate, and then their promise."""
        return float(self.wins.mean()), self.promise


def judged(
    evaluator: RolloutEvaluator,
    turns: Sequence[Turn],
    seed: int,
    finalists: int,
    *,
    seconds: float = math.inf,
    games: float = math.inf,
    kept: Turn | None = None,
) -> list[CandidateTurn]:
    """The finalists, and `kept`, by their wins in the same games: the best first."""
    ((live, _),) = deque(race(evaluator, turns, seed, finalists, seconds, games, kept), maxlen=1)
    return sorted(live, key=lambda each: each.standing, reverse=True)


def race(
    evaluator: RolloutEvaluator,
    turns: Sequence[Turn],
    seed: int,
    finalists: int,
    seconds: float,
    games: float,
    kept: Turn | None = None,
) -> Iterator[tuple[list[CandidateTurn], float]]:
    """After each round, the turns that are left and the share of the budget that is spent."""
    start, began = turns[0].start, time.monotonic()
    found = evaluator.rollouts(start, [turn.codes for turn in turns], seed, range(FIRST_GAMES))
    live = list(map(CandidateTurn, turns, found))
    played, total = FIRST_GAMES, FIRST_GAMES * len(turns)
    while True:
        spent = max((time.monotonic() - began) / seconds, total / games, 1e-9)
        share = min(spent / NARROWING, 1) if played >= MIN_GAMES or spent >= NARROWING else 0
        most = math.ceil(len(turns) - share * (len(turns) - finalists))
        contenders, others = _contenders(live)
        live, count = contenders + others, max(min(len(contenders), most), finalists)
        live = live[:count] + [each for each in live[count:] if each.turn is kept]
        yield live, spent
        room = total * (1 - spent) / spent / len(live)
        if (more := int(min(room, played / 2 + FIRST_GAMES))) < 1:
            return
        live = played_on(evaluator, live, seed, more)
        played, total = played + more, total + more * len(live)


def played_on(
    evaluator: RolloutEvaluator, live: Sequence[CandidateTurn], seed: int, games: int
) -> list[CandidateTurn]:
    """The turns, after each has played so many more games."""
    played, lines = len(live[0].wins), [each.turn.codes for each in live]
    found = evaluator.rollouts(live[0].turn.start, lines, seed, range(played, played + games))
    return [
        CandidateTurn(each.turn, Rollouts.joined([each.rollouts, part]))
        for each, part in zip(live, found, strict=True)
    ]


def _contenders(live: list[CandidateTurn]) -> tuple[list[CandidateTurn], list[CandidateTurn]]:
    """The turns that may yet be the best, and the others; each with the most promising first."""
    live = sorted(live, key=lambda each: -each.promise)
    leader, games = live[0], len(live[0].wins)
    if games < MIN_GAMES:
        return live, []
    # A turn may give up lead to make a win safe, so the one that wins most always goes on.
    winner = max(live, key=lambda each: each.standing)
    contenders, seen = [winner], {winner.rollouts.scores.tobytes()}
    for each in live:
        error = (leader.worths - each.worths).std() / math.sqrt(games)
        is_close = leader.promise - each.promise <= MAX_ERRORS_BEHIND * error
        # Turns that end every game alike, as some ways to pay do, count as one.
        if is_close and (scores := each.rollouts.scores.tobytes()) not in seen:
            contenders.append(each)
            seen.add(scores)
    return contenders, [each for each in live if each not in contenders]
