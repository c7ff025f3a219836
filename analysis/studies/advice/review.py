"""A game, turn by turn: the win chances, the costliest turns, and what the dice did."""

from bisect import bisect_right
from typing import NamedTuple

import numpy as np
import pandas as pd

from analysis.stats.intervals import Interval
from analysis.studies.advice.ranking import shortfall, with_played
from analysis.studies.advice.sources import Played
from analysis.studies.experiments.layout import derived_seed
from simulator.advice.evaluator import RolloutEvaluator
from simulator.advice.judging import judged
from simulator.advice.turns import Turn, candidates, turns_of
from simulator.errors import InputError
from simulator.state.state import State

CANDIDATES, SUSPECTS, MAX_MISTAKES = 6, 10, 5
# The first pass's share of the time; the rest measures the suspected mistakes again.
FIRST_PASS = 0.6
IMAGINED, FORECASTS, START_GAMES = 96, 3, 960


class Mistake(NamedTuple):
    number: int  # the turn's number
    played: Turn
    better: Turn
    cost: Interval  # in win chance, measured on other games than those that picked it


class Review(NamedTuple):
    game: Played
    turns: pd.DataFrame  # with each seat's win chance after the turn, and its luck in it
    mistakes: list[Mistake]
    seats: pd.DataFrame  # the chance at the start, what luck and play added, and at the end


def reviewed(evaluator: RolloutEvaluator, game: Played, seed: int, seconds: float) -> Review:
    if not game.moves:
        raise InputError("That game has no moves yet.")
    starts, turns = game.turn_starts, list(turns_of(game.states, game.moves))
    each_pass, seats = FIRST_PASS * seconds / len(turns), range(1, len(game.names) + 1)
    rows, suspects, place = [], [], 0
    for index, (turn, after) in enumerate(turns):
        others, kept = with_played(candidates(evaluator, turn.start, CANDIDATES), turn)
        tried = judged(
            evaluator, others, derived_seed(seed, index), 2, seconds=each_pass, kept=kept
        )
        own, best = next(t for t in tried if t.turn is kept), max(tried, key=lambda t: t.promise)
        number, place = bisect_right(starts, place), place + len(turn.moves)
        if best is not own:
            suspects.append((shortfall(own, best).value, number, own.turn, best.turn))
        chances, luck = (
            own.all_wins.mean(axis=0),
            _luck(evaluator, turn, after, derived_seed(seed, index)),
        )
        rows.append(
            {"turn": number, "round": turn.start.position.round, "seat": turn.start.seat}
            | {"moves": turn.text, "games": len(own.wins)}
            | {f"chance_{seat}": chances[seat - 1] for seat in seats}
            | {f"luck_{seat}": luck[seat - 1] for seat in seats}
        )
    suspects.sort(key=lambda each: -each[0])
    mistakes, again = [], suspects[:SUSPECTS]
    for _, number, played, better in again:
        time = (1 - FIRST_PASS) * seconds / len(again)
        found = {
            t.turn.codes: t for t in judged(evaluator, [played, better], seed, 2, seconds=time)
        }
        if (cost := shortfall(found[played.codes], found[better.codes])).low > 0:
            mistakes.append(Mistake(number, played, better, cost))
    mistakes.sort(key=lambda each: -each.cost.value)
    table = pd.DataFrame(rows)
    return Review(game, table, mistakes[:MAX_MISTAKES], _accounts(evaluator, game, table, seed))


def _luck(evaluator: RolloutEvaluator, turn: Turn, after: State, seed: int) -> np.ndarray:
    """A turn's luck: the forecast after the real outcome, less its mean over possible ones."""
    if not turn.met_chance:
        return np.zeros(after.players)

    def forecast(state: State, line: tuple[int, ...], count: int) -> np.ndarray:
        (found,) = evaluator.rollouts(state, [line], seed, range(count), to_the_end=False)
        return np.asarray((found.wins / found.wins.sum(axis=1, keepdims=True)).mean(axis=0))

    return np.asarray(forecast(after, (), FORECASTS) - forecast(turn.start, turn.codes, IMAGINED))


def _accounts(
    evaluator: RolloutEvaluator, game: Played, turns: pd.DataFrame, seed: int
) -> pd.DataFrame:
    start, end = (
        evaluator.rollouts(state, [()], seed, range(START_GAMES))[0].wins.mean(axis=0)
        for state in (game.states[0], game.states[-1])
    )
    luck = turns.filter(like="luck_").sum().to_numpy()
    columns = {"start": start, "luck": luck, "play": end - start - luck, "end": end}
    return pd.DataFrame({"seat": range(1, len(start) + 1), "player": game.names, **columns})
