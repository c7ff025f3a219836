"""Plays an experiment: its arms, then the stages that depend on what they showed."""

import logging
import math
import time
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import timedelta

from analysis.margin import USUAL_MARGIN, Margin
from analysis.stats.stopping import StoppingRule
from analysis.studies.experiments.layout import confirming, derived_seed, run_name
from analysis.studies.experiments.results import Results
from analysis.studies.experiments.strategies import with_strategy
from analysis.studies.experiments.sweep import Sweep
from analysis.studies.experiments.tries import Stopped, Try, measure
from analysis.studies.record import Arm, Layout, StudyRecord
from analysis.words import counted
from simulator.declaration.board_game import NONE, BoardGame
from simulator.play.plan import Plan
from simulator.runs.run_folder import Run
from simulator.runs.runner import Runner

# Each strategy is tried with a card on this many times fewer games than the arm has.
SCOUTING_SHARE = 8
# An effect's half-width after one game. It shrinks with the square root of the games.
USUAL_HALF_WIDTH = 1.0
AS = "as"  # in the names of runs in which the tested player follows a strategy
log = logging.getLogger("analysis")


@dataclass
class Experiment:
    """An experiment being played.

    Its layout is the one in the study's record, and grows with each stage.
    """

    runner: Runner
    record: StudyRecord
    layout: Layout
    plans: Mapping[str, Plan]
    runs: dict[str, Run] = field(default_factory=dict)

    def results(self, margin: Margin = USUAL_MARGIN) -> Results:
        return Results(self.layout, self.runs, margin)

    @property
    def _card_arms(self) -> list[Arm]:
        return [arm for arm in self.layout.arms if _holds_a_card(self.plans[arm.run].game, arm)]

    def later_plans(self, strategies: bool) -> list[Plan]:
        """Roughly what the stages after the first will play."""
        first = self.plans[self.layout.arms[0].run]
        scouting = self.scouting_plans(first.games) if strategies else {}
        best = {run: self.plans[run] for run, _ in scouting}
        swept = [arm for arm in self.layout.arms if arm.setting]
        again = [self.plans[arm.run] for arm in swept if arm.setting == swept[0].setting]
        return [*scouting.values(), *best.values(), *(again if len(again) < len(swept) else [])]

    def run_names(self, strategies: bool) -> list[str]:
        """The names of all the runs that any stage may play."""
        tried = self.scouting_plans(1) if strategies else {}
        names = [run_name(run, AS, name) for run, name in tried]
        is_swept = any(arm.setting for arm in self.layout.arms)
        return [*self.plans, *names, *map(confirming, self.plans if is_swept else ())]

    def play_until(self, precision: float) -> None:
        """Play all the arms on, in stages, until each effect is known to ± so many points."""
        cap = min(plan.games for plan in self.plans.values())
        block = max(plan.block_size for plan in self.plans.values())
        rule = StoppingRule(precision / 100, cap, block)
        games: int | None = rule.first
        if self.runner.settings.dry_run:  # nothing is known of the spread yet
            games = rule.expected(1, USUAL_HALF_WIDTH)
        before = 0
        while games:
            began = time.monotonic()
            stage = {name: replace(plan, games=games) for name, plan in self.plans.items()}
            self.runs |= self.runner.play(stage)
            if self.runner.stopped:
                return
            pace = (time.monotonic() - began) / (games - before)
            results = self.results()
            half_widths = [results.effect(arm).half_width for arm in self.layout.arms]
            half_width = max((each for each in half_widths if not math.isnan(each)), default=0.0)
            before, games = games, rule.after(games, half_width)
            now = f"±{100 * half_width:.2f} points after {counted(before, 'game')} an arm."
            if games:
                needed = rule.expected(before, half_width)
                left = timedelta(seconds=math.ceil(pace * (needed - before)))
                log.info(f"{now} Going on to about {needed:,}, for about {left} more.")
            elif half_width > rule.target:
                log.warning(f"{now} That is the cap, so ±{precision:g} was missed. Raise --games.")

    def scouting_plans(self, games: int) -> dict[tuple[str, str], Plan]:
        """Each named strategy with each card, by the arm's run and the strategy's name."""
        plans = {}
        for arm in self._card_arms:
            plan = self.plans[arm.run]
            blocks = math.ceil(games / SCOUTING_SHARE / plan.block_size)
            seed, size = derived_seed(plan.seed, "scouting"), min(blocks * plan.block_size, games)
            for strategy in plan.game.strategies:
                seated = with_strategy(plan, strategy.name)
                plans[arm.run, strategy.name] = replace(seated, games=size, seed=seed)
        return plans

    def play_strategies(self) -> None:
        """Choose each card's best strategy on a seed of its own, then play it on the arm's."""
        games = self.results().games
        scouting = self.scouting_plans(games)
        if self.runner.stopped or not scouting:
            return
        with suppress(Stopped):
            found = measure(self.runner, self.record, list(map(Try, scouting.values())))
            wins, plans = dict(zip(scouting, (rates[0, 0] for rates in found), strict=True)), {}
            for arm in self._card_arms:
                best = max((key for key in wins if key[0] == arm.run), key=wins.__getitem__)
                self.layout.strategies[arm.name] = folder = run_name(arm.run, AS, best[1])
                plans[folder] = replace(scouting[best], games=games, seed=self.plans[arm.run].seed)
            self.runs |= self.runner.play(plans)

    def confirm_winner(self) -> None:
        """The best of many arms owes something to luck, so it is played again on a fresh seed."""
        results = self.results()
        if self.runner.stopped or not (winner := (sweep := Sweep(results)).winner):
            return
        fresh = derived_seed(results.plan.seed, "confirmation")
        plans = {
            confirming(name): replace(self.plans[name], games=results.games, seed=fresh)
            for name in sweep.runs_judging(winner)
        }
        self.runs |= self.runner.play(plans)


def _holds_a_card(game: BoardGame, arm: Arm) -> bool:
    """Whether an arm gives the tested player a card or an area, which a strategy might suit."""
    rule = arm.restriction
    if rule is None or arm.setting:
        return False
    is_habit = game.habit(rule.subject) is not None
    return rule.verb != "ban" and rule.value != NONE and not (rule.value.isdigit() or is_habit)
