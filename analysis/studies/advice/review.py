"""A game, turn by turn: the win chances, and each player's costliest turns.

A turn is judged in parts, each as far as a roll, a draw or another seat's decision, since nobody
can plan past those. It is reported whole.
"""

from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

import pandas as pd

from analysis.stats.intervals import Interval
from analysis.studies.advice.advantage import Advantage, advantage
from analysis.studies.advice.ranking import shortfall, with_played
from analysis.studies.advice.sources import GameHistory
from analysis.studies.experiments.layout import derived_seed
from simulator.advice.evaluator import RolloutEvaluator
from simulator.advice.judging import judged
from simulator.advice.turns import Turn, candidates, turns_of
from simulator.errors import InputError
from simulator.state.game import HUMAN

CANDIDATES, START_GAMES = 6, 960
MAX_SUSPECTS, MAX_MISTAKES = 10, 5  # for each person, and for all the bots together
# The first pass's share of the time; the rest measures the suspected mistakes again.
FIRST_PASS = 0.6
PERSON_WEIGHT = 3  # a person's turn gets so many times the time of a bot's


class Mistake(NamedTuple):
    number: int  # the turn's number
    played: Turn  # the part of the turn that went wrong
    better: Turn
    cost: Interval  # in win chance, measured on other games than those that picked it
    played_text: str  # the whole turn
    better_text: str  # from the turn's beginning
    advantage: Advantage | None = None  # the better turn's, once the mistake is confirmed


class Review(NamedTuple):
    game: GameHistory
    turns: pd.DataFrame  # with each seat's win chance after the turn
    mistakes: list[Mistake]  # each person's, and then the bots'; the costliest first
    seats: pd.DataFrame  # the win chance at the start and at the end


def reviewed(evaluator: RolloutEvaluator, game: GameHistory, seed: int, seconds: float) -> Review:
    if not game.moves:
        raise InputError("That game has no moves yet.")
    turns = [
        [part for part, _ in turns_of(game.states[first : end + 1], game.moves[first:end])]
        for first, end in pairwise([*game.turn_starts, len(game.moves)])
    ]
    unit = FIRST_PASS * seconds / sum(_weight(game, part) for parts in turns for part in parts)
    rows, suspects = [], []
    for number, parts in enumerate(turns, start=1):
        for index, part in enumerate(parts):
            others, kept = with_played(candidates(evaluator, part.start, CANDIDATES), part)
            luck, time = derived_seed(derived_seed(seed, number), index), unit * _weight(game, part)
            tried = judged(evaluator, others, luck, 2, seconds=time, kept=kept)
            own = next(each for each in tried if each.turn is kept)
            best = max(tried, key=lambda each: each.promise)
            if best is not own:
                texts = _text(parts), _text([*parts[:index], best.turn])
                suspects.append(Mistake(number, own.turn, best.turn, shortfall(own, best), *texts))
        start, chances = parts[0].start, own.rollouts.wins.mean(axis=0)
        rows.append(
            {"turn": number, "round": start.position.round, "seat": start.seat}
            | {"moves": _text(parts), "games": len(own.wins)}
            | {f"chance_{seat}": chance for seat, chance in enumerate(chances, start=1)}
        )
    suspects = _costliest(game, suspects, MAX_SUSPECTS)
    confirmed = list(_confirmed(evaluator, game, suspects, seed, (1 - FIRST_PASS) * seconds))
    mistakes = _costliest(game, confirmed, MAX_MISTAKES)
    return Review(game, pd.DataFrame(rows), mistakes, _seats(evaluator, game, seed))


def _confirmed(
    evaluator: RolloutEvaluator,
    game: GameHistory,
    suspects: list[Mistake],
    seed: int,
    seconds: float,
) -> Iterator[Mistake]:
    """Those that are clearly mistakes in fresh games, with their cost there."""
    total = sum(_weight(game, each.played) for each in suspects)
    for each in suspects:
        time = seconds * _weight(game, each.played) / total
        tried = judged(evaluator, [each.played, each.better], seed, 2, seconds=time)
        played, better = sorted(tried, key=lambda t: t.turn is each.better)
        if (cost := shortfall(played, better)).low > 0:
            yield each._replace(cost=cost, advantage=advantage(better, played))


def _costliest(game: GameHistory, mistakes: list[Mistake], most: int) -> list[Mistake]:
    """The `most` costliest of each person, then of all the bots, with one for a seat and turn."""

    def owner(mistake: Mistake) -> int:
        seat = mistake.played.start.seat
        return seat if game.names[seat - 1] == HUMAN else len(game.names) + 1

    once: dict[tuple[int, int], Mistake] = {}
    for each in sorted(mistakes, key=lambda each: (owner(each), -each.cost.value)):
        once.setdefault((each.number, each.played.start.seat), each)
    return [each for _, own in groupby(once.values(), owner) for each in list(own)[:most]]


def _weight(game: GameHistory, part: Turn) -> int:
    return PERSON_WEIGHT if game.names[part.start.seat - 1] == HUMAN else 1


def _text(parts: Sequence[Turn]) -> str:
    """A turn's moves. Where another seat takes over, as on a market day, it is named."""
    return parts[0].text + "".join(
        f"; {b.text}" if a.start.seat == b.start.seat else f"; seat {b.start.seat}: {b.text}"
        for a, b in pairwise(parts)
    )


def _seats(evaluator: RolloutEvaluator, game: GameHistory, seed: int) -> pd.DataFrame:
    start, end = (
        evaluator.rollouts(state, [()], seed, range(START_GAMES))[0].wins.mean(axis=0)
        for state in (game.states[0], game.states[-1])
    )
    seats = range(1, len(start) + 1)
    return pd.DataFrame({"seat": seats, "player": game.names, "start": start, "end": end})
