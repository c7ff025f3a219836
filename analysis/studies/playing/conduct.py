"""Plays the games behind the page on how to play: gifts, rules of thumb and openings.

None needs a baseline. Everyone is the same player and a block passes them through every seat, so
a free player's win rate is exactly the fair share, and their lead exactly 0.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

import numpy as np

from analysis.studies.batches import read_batches
from analysis.studies.experiments.layout import derived_seed, run_name
from analysis.studies.experiments.ranking import FREE_PLAY
from analysis.studies.experiments.tries import Stopped, Try, measure
from analysis.studies.playing.traces import FreeChoices, usual_game
from analysis.studies.record import PlayingLayout, StudyRecord
from simulator.declaration.board_game import LATE, BoardGame, Habit, Restriction
from simulator.play.plan import Plan
from simulator.runs.run_folder import Run
from simulator.runs.runner import Runner

OPENING = "opening"  # the habit that every game has
FINALISTS = 3  # the openings that are played again: the best two and the worst


def arm_count(game: BoardGame) -> int:
    """The arms of one player count, with those that are played in memory."""
    rules = sum(bool(habit.advice) for habit in game.habits)
    return 2 * len(game.guide.gifts) + rules + len(_openings(game)) + FINALISTS


@dataclass(frozen=True)
class Playing:
    """One player count's games, while they are being played."""

    record: StudyRecord
    name: str  # of the plain run
    table: Plan  # with the games of one arm

    def lay_out(self) -> dict[str, Plan]:
        """The plans of the gifts, which depend on no other games."""
        plans = self._plans(self._gifts)
        self.record.playing[self.name] = PlayingLayout(gifts=list(plans))
        return plans

    def later_plans(self) -> list[Plan]:
        """Roughly what `play_later` will play."""
        return [self.table] * (arm_count(self.table.game) - len(self._gifts))

    def run_names(self) -> list[str]:
        """The names of all the runs that `play_later` may play."""
        habits = self.table.game.habits
        return [self._run_name(_forced(each, value)) for each in habits for value in each.deeds]

    def choose(self, runner: Runner, runs: Mapping[str, Run]) -> dict[str, Plan]:
        """From the games so far: note the usual games, and return the plans of the later arms."""
        layout, plain = self.record.playing[self.name], runs[self.name]
        # With --for, the gifts' runs were sized by the clock. The later arms get as many games.
        own = replace(self, table=replace(self.table, games=runs[layout.gifts[0]].plan.games))
        rounds = _median_rounds(plain)
        plans = {FREE_PLAY: self.name, **self.record.strategies[self.name]}
        usual = {plan: usual_game(runs[run], rounds) for plan, run in plans.items()}
        layout.usual_games = {plan: each.totals for plan, each in usual.items()}
        layout.main_sources = {plan: each.source for plan, each in usual.items() if each.source}
        choices, rules = FreeChoices(plain), []
        for habit in (each for each in self.table.game.habits if each.advice):
            if found := choices.best_value(habit):
                rules.append(_forced(habit, found[0]))
                layout.rules[self._run_name(rules[-1])] = found[1]
        finalists = own._scout_openings(runner)
        layout.openings = list(map(self._run_name, finalists))
        return own._plans(rules + finalists)

    def _scout_openings(self, runner: Runner) -> list[Restriction]:
        rules, seed = _openings(self.table.game), derived_seed(self.table.seed, OPENING)
        tries = [Try(replace(plan, seed=seed)) for plan in self._plans(rules).values()]
        found = measure(runner, self.record, tries)
        wins = {rule: rates[0, 0] for rule, rates in zip(rules, found, strict=True)}
        best, second, *_, worst = sorted(rules, key=lambda rule: -wins[rule])
        return [best, second, worst]

    @property
    def _gifts(self) -> list[Restriction]:
        return [
            Restriction("grant", when + gift.name, str(abs(gift.amount)))
            for gift in self.table.game.guide.gifts
            for when in ("", LATE)
        ]

    def _plans(self, rules: list[Restriction]) -> dict[str, Plan]:
        rotated = replace(self.table, rotated=True)
        return {self._run_name(rule): replace(rotated, restrictions=(rule,)) for rule in rules}

    def _run_name(self, rule: Restriction) -> str:
        return run_name(self.name, "playing", rule)


def play_later(
    runner: Runner, counts: Sequence[Playing], runs: Mapping[str, Run], later: Sequence[Plan]
) -> None:
    """Play the rules of thumb and the openings. `later` is what the study plays after them."""
    if counts and not runner.stopped:
        with suppress(Stopped):
            chosen = [each.choose(runner, runs) for each in counts]
            runner.play({name: plan for own in chosen for name, plan in own.items()}, later)


def _median_rounds(run: Run) -> int:
    lengths = Counter[int]()
    for rows in read_batches([run], ["rounds"]):
        lengths.update(rows["rounds"].tolist())
    return int(np.quantile([*lengths], 0.5, weights=[*lengths.values()], method="inverted_cdf"))


def _forced(habit: Habit, value: str) -> Restriction:
    return Restriction("force", habit.name, value)


def _openings(game: BoardGame) -> list[Restriction]:
    habit = game.habit(OPENING)
    assert habit
    return [_forced(habit, value) for value in habit.tried]
