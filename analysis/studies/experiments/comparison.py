"""The win rates of a factor's levels on the same dice, with their edges, gap and pairs."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Self

from analysis.stats.estimates import UNKNOWN, Estimate, average
from analysis.stats.paired import Effect, judge, judge_gap
from analysis.studies.experiments.outcomes import LEAD, Outcome
from simulator.declaration.board_game import NONE
from simulator.play.plan import Plan


@dataclass(frozen=True, eq=False)
class Comparison:
    """Either each level has an arm that binds the tested player, or all share one plain run."""

    factor: str
    outcomes: Mapping[str, Outcome]  # by level; `none` is measured, but is nobody's rival
    baseline: Outcome | None = None  # if given, edges are over this and not over the other levels

    @classmethod
    def within(cls, plain: Outcome, factor: str) -> Self:
        """A factor's levels as they occur in one plain run."""
        return cls(factor, dict.fromkeys(plain.factors[factor].levels, plain))

    @property
    def plan(self) -> Plan:
        return next(iter(self.outcomes.values())).plan

    @property
    def is_bound(self) -> bool:
        """Whether each level has an arm of its own."""
        return self.plan.rotated

    @property
    def is_observed(self) -> bool:
        own = next(iter(self.outcomes.values()))
        return not (self.is_bound or own.factors[self.factor].dealt)

    @property
    def levels(self) -> list[str]:
        return [level for level in self.outcomes if level != NONE]

    @cached_property
    def by_network(self) -> list["Comparison"]:
        return [
            Comparison(
                self.factor,
                {level: each.by_network[index] for level, each in self.outcomes.items()},
                self.baseline and self.baseline.by_network[index],
            )
            for index in range(self.plan.network_count)
        ]

    def trials(self, *levels: str) -> int:
        """The games behind the least precise rate of these levels, or of all."""
        own = {level: self.outcomes[level] for level in levels or self.levels}
        return min(
            each.games if self.is_bound else each.count(self.factor, level)
            for level, each in own.items()
        )

    def rate(self, level: str) -> Estimate:
        own = self.outcomes[level]
        return own.mean() if self.is_bound else own.win_rate(self.factor, level)

    def lead(self, level: str) -> Estimate:
        """The points by which its player finishes ahead of the others' mean."""
        own = self.outcomes[level]
        return own.mean(LEAD) if self.is_bound else own.lead(self.factor, level)

    def edge(self, level: str) -> Estimate:
        if not self.is_bound:
            return self.outcomes[level].edge(self.factor, level)
        if self.baseline:
            return self.rate(level) - self.baseline.mean()
        return self.rate(level) - average([self.rate(o) for o in self.levels if o != level])

    def judged_edge(self, level: str, margin: float, comparisons: int) -> Effect:
        return judge(self.edge(level), self.trials(level), margin, comparisons, self.is_observed)

    def judged_pair(self, first: str, second: str, margin: float) -> Effect:
        pairs = math.comb(len(self.outcomes), 2)
        difference = self.rate(first) - self.rate(second)
        return judge(difference, self.trials(first, second), margin, pairs)

    def judged_gap(self, margin: float, comparisons: int = 1) -> Effect:
        return judge_gap(list(map(self.rate, self.levels)), self.trials(), margin, comparisons)

    @property
    def gap(self) -> Estimate:
        """The best level's win rate less the worst's."""
        rates = [rate for rate in map(self.rate, self.levels) if not math.isnan(rate.value)]
        rates.sort(key=lambda rate: rate.value)
        return rates[-1] - rates[0] if len(rates) > 1 else UNKNOWN
