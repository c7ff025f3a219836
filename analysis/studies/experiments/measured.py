"""What is measured of each kind of arm: the rows of an experiment's tables."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from analysis.stats.intervals import Interval
from analysis.stats.paired import Effect, judge, paired_interval, pairing_gain
from analysis.studies.experiments.labels import level_label
from analysis.studies.experiments.outcomes import Outcome
from analysis.studies.experiments.results import Results, spread
from analysis.studies.experiments.sweep import Sweep
from analysis.studies.record import Arm
from simulator.declaration.board_game import AREA, NONE, Factor, Restriction


@dataclass(frozen=True)
class PlayerArm:
    """An arm that binds the tested player."""

    pair: Arm
    rule: Restriction
    label: str
    effect: Effect
    win_rate: float
    score: Interval
    got: float  # the share of games that the tested player ended with the card
    is_card: bool

    @staticmethod
    def measure(results: Results, pair: Arm) -> "PlayerArm":
        assert pair.restriction
        new, rule = results[pair.run], pair.restriction
        score = results.change(pair, "score")
        if rule.subject in new.plan.game.gifts:
            unit = rule.subject.removesuffix("s") if rule.value == "1" else rule.subject
            label, got = f"{rule.value} {unit}", math.nan
        elif rule.subject == AREA or new.plan.game.habit(rule.subject):
            label, got = rule.value.replace("_", " "), math.nan
        else:
            label = level_label(new.plan, rule.subject, rule.value)
            got = new.pick_rate(rule.subject, rule.value).value if rule.value != NONE else math.nan
        effect, is_card = results.effect(pair), rule.subject in new.plan.game.cards
        return PlayerArm(pair, rule, label, effect, new.mean().value, score, got, is_card)

    def row(self, results: Results) -> dict[str, Any]:
        new, old = results[self.pair.run].mean(), results[self.pair.baseline].mean()
        return {
            "arm": self.pair.name,
            "n": results.games,
            **self.effect.columns("effect", ""),
            "win_rate": self.win_rate,
            "baseline_win_rate": old.value,
            "got": self.got,
            **spread("score_change", self.score),
            "pairing_gain": pairing_gain(new, old, results.games),
            **results.between_players(self.pair),
        }


class BestStrategy(NamedTuple):
    general: Outcome
    named: Outcome
    best: Outcome  # the better of the general player and the named strategy
    effect: Effect
    row: dict[str, Any]


def best_strategy(results: Results, arm: PlayerArm) -> BestStrategy:
    """What a card is worth to the strategy that uses it best, the general one included."""
    named = results[results.layout.strategies[arm.pair.name]]
    general, new, effect = (
        results[results.free_runs[arm.pair.name]],
        results[arm.pair.run],
        arm.effect,
    )
    spec, named_spec = (each.plan.names[each.plan.lineup[0].spec] for each in (new, named))
    row = {
        "arm": arm.pair.name,
        "strategy": spec,
        "strategy_n": new.games,
        **effect.columns("strategy_effect", "strategy_"),
        "free_win_rate": general.mean().value,
        "named_strategy": named_spec,
        "named_win_rate": named.mean().value,
    }
    return BestStrategy(general, named, new, effect, row)


def shift_row(
    results: Results, arms: Sequence[Arm], arm: Arm, factor: Factor, level: str
) -> dict[str, Any]:
    new, old = results[arm.run], results[arm.baseline]
    change = results.shift(arm, factor.name, level, len(arms) * len(factor.levels))
    picks = new.pick_rate(factor.name, level)
    more_picks = paired_interval(picks - old.pick_rate(factor.name, level), new.trials(old))
    return {
        "arm": arm.name,
        "factor": factor.name,
        "level": level,
        "n": new.count(factor.name, level),
        "win_rate": new.win_rate(factor.name, level).value,
        **change.columns("change", ""),
        "pick_rate": picks.value,
        **spread("pick_change", more_picks),
    }


def variant_row(sweep: Sweep, arm: Arm, effect: Effect) -> dict[str, Any]:
    results = sweep.results
    new, old = results[arm.run], results[arm.baseline]
    factor, level = results.layout.focus
    row = {"arm": arm.name, "n": results.games, **effect.columns("effect", "")}
    row["focus"] = factor if level is None else f"{factor}={level}"
    if level is None:
        row["baseline_gap"] = results.gap(arm.baseline).value
    else:
        after, before = new.win_rate(factor, level), old.win_rate(factor, level)
        row |= {"win_rate": after.value, "baseline_win_rate": before.value}
        row["pairing_gain"] = pairing_gain(after, before, new.count(factor, level))
        if arm.setting:
            edge = sweep.imbalance(arm.setting)
            row |= edge.columns("edge") | {"baseline_edge": sweep.imbalance({}).value}
    for column in ("rounds", "score"):
        change = results.change(arm, column)
        row |= {column: new.mean(column).value, **spread(f"{column}_change", change)}
    return row | {"capped": new.capped} | results.between_players(arm)


def version_difference(results: Results) -> Effect:
    """The variant's effect, less the usual version's."""
    pairs = results.layout.arms
    before, after = (results[pair.run].mean() - results[pair.baseline].mean() for pair in pairs)
    return judge(after - before, results.games, results.margin)
