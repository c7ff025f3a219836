"""Ranks the reserved cards of one kind against each other."""

import math
from collections.abc import Sequence
from functools import cached_property

from analysis.stats.intervals import Interval
from analysis.stats.paired import Effect, judge
from analysis.studies.experiments.outcomes import factors_of
from analysis.studies.experiments.results import Results
from analysis.studies.experiments.worth import break_even
from analysis.studies.record import Arm
from simulator.declaration.board_game import NONE


class CardRanking:
    """`arms` are in order, the best first, and then the arm with no card if there is one."""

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
