"""What a card is worth against the others of its kind, in printed prestige, and in money."""

import math
from collections.abc import Sequence
from functools import cached_property

import numpy as np

from analysis.stats.estimates import Estimate
from analysis.stats.intervals import Interval
from analysis.stats.paired import (
    PILES,
    Effect,
    average,
    crossing,
    judge,
    paired_interval,
    pile_up,
    ratio,
)
from analysis.studies.batches import POINT, level_bits, standings
from analysis.studies.experiments.outcomes import Outcome, factors_of, first_games
from analysis.studies.experiments.results import Results
from analysis.studies.record import Arm
from simulator.declaration.board_game import NONE

EXTRA_POINTS = (-12, -8, -5, -3, -2, -1, 0, 1, 2, 3, 4, 5, 6, 8, 10, 12, 15, 20, 25, 30)


def rescored(outcome: Outcome, kind: str, card: str, extras: Sequence[int]) -> list[Estimate]:
    """The tested player's win rates if the same games were scored with more points on a card."""
    players, factor = outcome.plan.players, outcome.factors[kind]
    wins, counts = np.zeros((len(extras), PILES)), np.zeros(PILES)
    for rows in first_games(outcome.run, outcome.games, [kind, "score", "tiebreak", "tested"]):
        held = rows[kind]
        has_card = held & level_bits(factor)[card] != 0 if factor.flags else held == card
        standing, owns, tested = (
            np.ascontiguousarray(np.asarray(column, np.int64).reshape(-1, players).T)
            for column in (standings(rows), has_card, rows["tested"])
        )
        blocks = rows["block"].to_numpy()[::players]
        counts += pile_up(blocks, None)[0]
        for index, extra in enumerate(extras):
            changed = standing + owns * (extra * POINT)
            winners = changed == changed.max(axis=0)
            wins[index] += pile_up(blocks, (winners * tested).sum(axis=0) / winners.sum(axis=0))[0]
    return [ratio(each, counts) for each in wins]


def break_even(behind: Outcome, ahead: Outcome) -> Interval:
    """The points that one arm's card would have to print more, to draw level with another's.

    They go to whoever owns the card, so also to an opponent in the other arm.
    """
    rule = behind.plan.restrictions[0]
    own, other = (
        rescored(each, rule.subject, rule.value, EXTRA_POINTS) for each in (behind, ahead)
    )
    curve = [
        paired_interval(mine - theirs, behind.games)
        for mine, theirs in zip(own, other, strict=True)
    ]
    return crossing(EXTRA_POINTS, curve)


def money_arms(results: Results, arm: Arm) -> dict[int, Arm]:
    """The arms that grant the game's first kind of gift, by the amount."""
    money = next(iter(results.plan.game.gifts), None)
    gifts = {
        int(other.restriction.value): other
        for other in [*results.layout.arms, *results.layout.yardsticks]
        if other.restriction and other.restriction.subject == money
        if other.baseline == arm.baseline
    }
    return dict(sorted(gifts.items()))


def worth_in_money(results: Results, arm: Arm) -> Interval:
    """The gift of money that wins as often as the arm's gift."""
    runs = {0: arm.baseline} | {n: other.run for n, other in money_arms(results, arm).items()}
    gift = results[arm.run].mean()
    curve = [paired_interval(results[run].mean() - gift, results.games) for run in runs.values()]
    return crossing(list(runs), curve)


class CardRanking:
    """The reserved cards of one kind. `arms` has the best first, and any arm with no card last."""

    def __init__(self, results: Results, arms: Sequence[Arm]) -> None:
        self.results, self.arms, self.plan = results, arms, results.plan
        rules = {arm.name: arm.restriction for arm in arms if arm.restriction}
        self.factor = factors_of(self.plan)[rules[arms[0].name].subject]
        self.card = {name: rule.value for name, rule in rules.items()}
        self.best, *self.rivals = [arm for arm in arms if self.card[arm.name] != NONE]

    def lead(self, first: Arm, second: Arm) -> Effect:
        one, other = self.results[first.run], self.results[second.run]
        pairs = math.comb(len(self.arms), 2)
        return judge(one.mean() - other.mean(), one.games, self.results.margin, pairs)

    def over_the_others(self, arm: Arm) -> Effect:
        others = [self.results[e.run].mean() for e in [self.best, *self.rivals] if e is not arm]
        own = self.results[arm.run]
        return judge(own.mean() - average(others), own.games, self.results.margin, len(self.arms))

    @cached_property
    def contenders(self) -> list[Arm]:
        """The cards that the best is not clearly ahead of."""
        return [arm for arm in self.rivals if self.lead(self.best, arm).verdict != "better"]

    @cached_property
    def break_evens(self) -> dict[str, Interval]:
        best = self.results[self.best.run]
        rivals = self.rivals if self.factor.prestige_key else []
        return {arm.name: break_even(self.results[arm.run], best) for arm in rivals}

    @cached_property
    def prestige_edges(self) -> dict[str, Interval]:
        """How far each card is behind the best, and the best ahead of its nearest rival."""
        edges = {
            name: Interval(-v, -high, -low) for name, (v, low, high) in self.break_evens.items()
        }
        return edges | ({self.best.name: min(self.break_evens.values())} if edges else {})
