"""Ranks whole turns by playing games on from each, with ever more games for ever fewer turns."""

import math
import time
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from simulator.advice.evaluator import RolloutEvaluator, Rollouts
from simulator.advice.turns import Turn
from simulator.players.network import WIN_POINTS

FIRST_GAMES = 6  # for each turn
MAX_ALIKE = 2  # turns with the same first move
NARROWING = 0.4  # after this share of the budget, only the finalists play
# The network's log probability of a turn counts in full, as points, up to so many games.
PRIOR_GAMES = 25


@dataclass(eq=False)
class CandidateTurn:
    turn: Turn
    parts: list[Rollouts] = field(default_factory=list)

    @property
    def all_wins(self) -> np.ndarray:
        """The wins by game and seat."""
        return np.concatenate([part.wins for part in self.parts])

    @property
    def wins(self) -> np.ndarray:
        return self.all_wins[:, self.turn.start.seat - 1]

    @property
    def leads(self) -> np.ndarray:
        """The player's final lead over the best opponent, in each game."""
        scores, seat = np.concatenate([p.scores for p in self.parts]), self.turn.start.seat - 1
        return np.asarray(scores[:, seat] - np.delete(scores, seat, axis=1).max(axis=1))

    @property
    def promise(self) -> float:
        """A score for pruning, from the lead, the wins and the prior.

        It is steadier than the wins of a few games.
        """
        worth = self.leads + WIN_POINTS * self.wins
        return float(
            worth.mean() + math.log(self.turn.probability + 1e-9) * min(PRIOR_GAMES / len(worth), 1)
        )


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
    live, began = [CandidateTurn(turn) for turn in turns], time.monotonic()
    played = total = 0
    more = FIRST_GAMES
    while True:
        lines = [each.turn.codes for each in live]
        found = evaluator.rollouts(turns[0].start, lines, seed, range(played, played + more))
        for each, part in zip(live, found, strict=True):
            each.parts.append(part)
        played, total = played + more, total + more * len(live)
        elapsed = time.monotonic() - began
        spent = max(elapsed / seconds, total / games)
        count = max(round(len(turns) * (1 - spent / NARROWING)), finalists)
        live = _varied(sorted(live, key=lambda each: -each.promise))
        live = live[:count] + [each for each in live[count:] if each.turn is kept]
        room = total * (1 - spent) / spent / len(live)
        if (more := int(min(room, played / 2 + FIRST_GAMES))) < 1:
            return sorted(live, key=lambda each: (-each.wins.mean(), -each.leads.mean()))


def _varied(live: list[CandidateTurn]) -> list[CandidateTurn]:
    """The candidates in order, but with those beyond `MAX_ALIKE` for one first move at the end."""
    firsts = [each.turn.first_choice for each in live]
    is_further = [firsts[:place].count(first) >= MAX_ALIKE for place, first in enumerate(firsts)]
    return [live[place] for place in np.argsort(is_further, kind="stable")]
