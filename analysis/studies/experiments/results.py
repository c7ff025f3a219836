"""What the runs of an experiment show once played."""

import math
from collections.abc import Mapping, Sequence
from copy import copy
from functools import cached_property

from analysis.stats.intervals import Interval
from analysis.stats.paired import Effect, judge, judge_gap, paired_interval
from analysis.studies.experiments.outcomes import Outcome, provenance_of
from analysis.studies.provenance import Provenance
from analysis.studies.record import Arm, Layout, SavedStudy
from simulator.errors import InputError
from simulator.play.plan import Plan
from simulator.runs.run_folder import Run

BEYOND_DICE = 1.2  # widens a 95% interval, since the gap that it tests is the widest of three


class Results:
    """An experiment's estimates, from the games that all of its arms have reached."""

    def __init__(
        self, layout: Layout, runs: Mapping[str, Run], margin: float, commands: Sequence[str] = ()
    ) -> None:
        self.layout, self.runs, self.commands = layout.with_short_names(), runs, commands
        self.margin = margin / 100
        self.games = min(runs[name].games_played if name in runs else 0 for name in layout.runs)
        self._outcomes: dict[str, Outcome] = {}
        self._network: int | None = None
        self.free_runs = {arm.name: arm.run for arm in self.layout.arms}
        self.layout.arms = list(map(self._with_best_plan, self.layout.arms))

    def _with_best_plan(self, arm: Arm) -> Arm:
        """The arm with its better plan: free play, or the strategy that was picked for its card."""
        run = self.runs.get(name := self.layout.strategies.get(arm.name, ""))
        if not (run and run.games_played >= self.games > 0):
            return arm
        is_better = self[name].mean().value > self[arm.run].mean().value
        return arm.model_copy(update={"run": name}) if is_better else arm

    @cached_property
    def plan(self) -> Plan:
        return self.runs[self.layout.arms[0].baseline].plan

    def has(self, name: str) -> bool:
        return name in self.runs and self.runs[name].games_played > 0

    def __getitem__(self, name: str) -> Outcome:
        if name not in self._outcomes:
            run = self.runs[name]
            self._outcomes[name] = Outcome(run, min(run.games_played, self.games), self._network)
        return self._outcomes[name]

    def provenance(self, arms: Sequence[Arm]) -> Provenance:
        names = dict.fromkeys(name for arm in arms for name in (arm.baseline, arm.run))
        return provenance_of([self[name] for name in names], self.commands)

    def effect(self, arm: Arm) -> Effect:
        """The arm's row of the main table."""
        new, old, rows = self[arm.run], self[arm.baseline], len(self.layout.arms)
        factor, level = self.layout.focus
        if arm.restriction:
            return judge(new.mean() - old.mean(), new.trials(old), self.margin, rows)
        if level is None:
            return self.gap(arm.run, rows)
        return self.shift(arm, factor, level, rows)

    def between_players(self, arm: Arm) -> dict[str, float | bool]:
        """The smallest and the largest of an arm's effects by network, if several took turns."""
        if self.plan.network_count == 1:
            return {}
        effects = [each.effect(arm) for each in self._by_turn]
        least, most = (pick(effects, key=lambda effect: effect.value) for pick in (min, max))
        is_real = most.value - least.value > BEYOND_DICE * math.hypot(
            least.half_width, most.half_width
        )
        return {
            "players_least": least.value,
            "players_most": most.value,
            "players_disagree": least.value < 0 < most.value and is_real,
        }

    @cached_property
    def _by_turn(self) -> list["Results"]:
        parts = [copy(self) for _ in range(self.plan.network_count)]
        for network, part in enumerate(parts):
            part._network, part._outcomes = network, {}
        return parts

    def change(self, arm: Arm, column: str) -> Interval:
        """An arm's change in the mean of a column, such as the score."""
        new, old = self[arm.run], self[arm.baseline]
        return paired_interval(new.mean(column) - old.mean(column), new.trials(old))

    def shift(self, arm: Arm, factor: str, level: str, rows: int) -> Effect:
        """The change in one level's win rate under a change to the whole table."""
        new, old = self[arm.run], self[arm.baseline]
        change = new.win_rate(factor, level) - old.win_rate(factor, level)
        trials = new.trials(old, min(new.count(factor, level), old.count(factor, level)))
        return judge(change, trials, self.margin, rows, observed=not new.factors[factor].dealt)

    def gap(self, run: str, rows: int = 1) -> Effect:
        outcome, factor = self[run], self.layout.focus.factor
        levels = outcome.factors[factor].levels
        rates = [outcome.win_rate(factor, level) for level in levels]
        trials = min(outcome.count(factor, level) for level in levels)
        return judge_gap(rates, trials, self.margin, rows)


def spread(name: str, estimate: Interval) -> dict[str, float]:
    """An interval as three columns. An end that lies beyond the measured steps is left empty."""
    numbers = [math.nan if math.isinf(each) else each for each in estimate]
    return dict(zip([name, f"{name}_low", f"{name}_high"], numbers, strict=True))


def stored_results(study: SavedStudy, key: str, margin: float) -> Results:
    if not (layout := study.record.layouts.get(key)):
        raise InputError(f"The study {study.path} does not say what its arms are.")
    return Results(layout, study.runs, margin, [study.command] if study.command else [])
