"""The best turns of one position."""

import math
import time
from dataclasses import replace

import pandas as pd
from scipy.special import ndtri

from analysis.stats.intervals import ALPHA, Interval, wilson_interval
from analysis.studies.advice.advantage import advantage, standard_error
from simulator.advice.evaluator import RolloutEvaluator
from simulator.advice.judging import CandidateTurn, judged
from simulator.advice.turns import Turn, candidates, following
from simulator.errors import InputError
from simulator.state.state import State

MAX_CANDIDATES, FINALISTS = 36, 6
CRITICAL_Z = float(ndtri(1 - ALPHA / 2))


def ranked_turns(
    evaluator: RolloutEvaluator,
    state: State,
    played: Turn | None,
    seed: int,
    seconds: float = math.inf,
    games: float = math.inf,
) -> pd.DataFrame:
    """The best turn first. Its `advantage` is over the second, and the others' over the first."""
    if state.is_over:
        raise InputError("That game is over. Name one of its turns with --turn, or review it.")
    began = time.monotonic()
    turns, kept = with_played(candidates(evaluator, state, MAX_CANDIDATES), played)
    seconds = max(seconds - (time.monotonic() - began), seconds / 2)
    tried = judged(evaluator, turns, seed, FINALISTS, seconds=seconds, games=games, kept=kept)
    rows = []
    for each in tried:
        chance = wilson(float(each.wins.mean()), len(each.wins))
        gap = shortfall(each, tried[0], len(tried) - 1)
        then = [f"seat {turn.start.seat}: {turn.text}" for turn in following(evaluator, each.turn)]
        verdict = "worse" if gap.low > 0 else "too close to call"
        rival = next((other for other in tried if other is not each), None)
        rows.append(
            {
                "turn": each.turn.text,
                **chance.columns("win_chance", ""),
                "lead": float(each.leads.mean()),
                "behind": gap.value,
                "verdict": "first" if each is tried[0] else verdict,
                "played": each.turn is kept,
                "games": len(each.wins),
                "line": ". ".join(then),
                "advantage": rival and advantage(each, rival),
            }
        )
    return pd.DataFrame(rows)


def with_played(turns: list[Turn], played: Turn | None) -> tuple[list[Turn], Turn | None]:
    """Put the played turn first, in place of any that ends alike. Return the list and that turn."""
    if played is None:
        return turns, None
    twins = [turn for turn in turns if turn.result == played.result]
    probability = twins[0].probability if twins else min(turn.probability for turn in turns)
    kept = replace(played, probability=probability)
    return [kept, *(turn for turn in turns if turn.result != played.result)], kept


def wilson(rate: float, games: int) -> Interval:
    return wilson_interval(rate, games, CRITICAL_Z)


def shortfall(own: CandidateTurn, best: CandidateTurn, comparisons: int = 1) -> Interval:
    """How much less often a turn wins than the best, on the same luck."""
    gaps = best.wins - own.wins
    mean = float(gaps.mean())
    half_width = float(ndtri(1 - ALPHA / 2 / max(comparisons, 1))) * standard_error(gaps)
    return Interval(mean, mean - half_width, mean + half_width)
