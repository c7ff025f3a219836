"""What the runs of an experiment show once played."""

import math
from collections.abc import Mapping, Sequence
from functools import cached_property

from analysis.margin import Margin
from analysis.stats.intervals import Interval
from analysis.stats.paired import Effect, judge, paired_interval
from analysis.studies.experiments.comparison import Comparison
from analysis.studies.experiments.outcomes import Outcome, provenance_of
from analysis.studies.provenance import Provenance
from analysis.studies.record import Arm, Layout, SavedStudy
from simulator.declaration.board_game import NONE
from simulator.play.plan import Plan
from simulator.runs.run_folder import Run

BEYOND_DICE = 1.2  # widens a 95% interval, since the gap that it tests is the widest of three


class Results:
    """An experiment's estimates, from the games that all of its arms have reached."""

    def __init__(self, layout: Layout, runs: Mapping[str, Run], margin: Margin) -> None:
        self.layout, self.runs, self.margin = layout.with_short_names(), runs, margin
        self.games = min(runs[name].games_played if name in runs else 0 for name in layout.runs)
        self._outcomes: dict[str, Outcome] = {}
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
            self._outcomes[name] = Outcome.of(self.runs[name], self.games)
        return self._outcomes[name]

    def provenance(self, arms: Sequence[Arm]) -> Provenance:
        names = dict.fromkeys(name for arm in arms for name in (arm.baseline, arm.run))
        return provenance_of([self[name] for name in names])

    def comparison(self, arms: Sequence[Arm], is_free: bool = False) -> Comparison:
        """Of arms that bind the tested player to levels of one factor.

        Each is played by its best plan, unless `is_free`. Only cards are rivals of each other.
        """
        rules = [(arm, arm.restriction) for arm in arms if arm.restriction]
        runs = {rule.value: self.free_runs[a.name] if is_free else a.run for a, rule in rules}
        factor, cards = rules[0][1].subject, [level for level in runs if level != NONE]
        has_rivals = factor in self.plan.game.cards and len(cards) > 1
        baseline = None if has_rivals else self[arms[0].baseline]
        return Comparison(factor, {level: self[run] for level, run in runs.items()}, baseline)

    def effect(self, arm: Arm, network: int | None = None) -> Effect:
        """The arm's row of the main table: of all its games, or of one network's."""
        new, old = (self[run] for run in (arm.run, arm.baseline))
        if network is not None:
            new, old = new.by_network[network], old.by_network[network]
        (factor, level), rows = self.layout.focus, len(self.layout.arms)
        if arm.restriction:
            return judge(new.mean() - old.mean(), new.trials(old), self.margin.fraction, rows)
        if level is None:
            return self.gap(new, rows)
        return self.shift(new, old, factor, level, rows)

    def between_players(self, arm: Arm) -> dict[str, float | bool]:
        """The smallest and the largest of an arm's effects by network, if several took turns."""
        if self.plan.network_count == 1:
            return {}
        effects = [self.effect(arm, network) for network in range(self.plan.network_count)]
        least, most = (pick(effects, key=lambda effect: effect.value) for pick in (min, max))
        noise = BEYOND_DICE * math.hypot(least.half_width, most.half_width)
        return {
            "players_least": least.value,
            "players_most": most.value,
            "players_disagree": least.value < 0 < most.value and most.value - least.value > noise,
        }

    def change(self, arm: Arm, column: str) -> Interval:
        """An arm's change in the mean of a column, such as the score."""
        new, old = self[arm.run], self[arm.baseline]
        return paired_interval(new.mean(column) - old.mean(column), new.trials(old))

    def shift(self, new: Outcome, old: Outcome, factor: str, level: str, rows: int) -> Effect:
        """The change in one level's win rate under a change to the whole table."""
        change = new.win_rate(factor, level) - old.win_rate(factor, level)
        trials = new.trials(old, min(new.count(factor, level), old.count(factor, level)))
        return judge(change, trials, self.margin.fraction, rows, not new.factors[factor].dealt)

    def gap(self, outcome: Outcome, rows: int = 1) -> Effect:
        levels = Comparison.within(outcome, self.layout.focus.factor)
        return levels.judged_gap(self.margin.fraction, rows)


def stored_results(study: SavedStudy, key: str, margin: Margin) -> Results | None:
    """None until each of the experiment's runs has games."""
    layout = study.record.layouts.get(key)
    return results if layout and (results := Results(layout, study.runs, margin)).games else None
