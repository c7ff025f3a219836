"""What is measured of each kind of arm: the rows of an experiment's tables."""

import math
from collections.abc import Sequence
from typing import Any

from analysis.stats.paired import Effect, judge, paired_interval, pairing_gain
from analysis.studies.experiments.results import Results
from analysis.studies.experiments.sweep import Sweep
from analysis.studies.record import Arm
from simulator.declaration.board_game import NONE, Factor

Row = dict[str, Any]


def player_row(results: Results, arm: Arm) -> Row:
    """The row of an arm that binds the tested player."""
    new, old, rule = results[arm.run], results[arm.baseline], arm.restriction
    assert rule
    has_card = rule.subject in new.plan.game.cards and rule.value != NONE
    return {
        "arm": arm.name,
        "n": results.games,
        **results.effect(arm).columns("effect", ""),
        "win_rate": new.mean().value,
        "baseline_win_rate": old.mean().value,
        "got": new.pick_rate(rule.subject, rule.value).value if has_card else math.nan,
        **results.change(arm, "score").columns("score_change"),
        "pairing_gain": pairing_gain(new.mean(), old.mean(), results.games),
        **results.between_players(arm),
    }


def strategy_row(results: Results, arm: Arm) -> Row:
    """How a card fares with its best named strategy and in free play. Empty if none was tried."""
    if not results.has(run := results.layout.strategies.get(arm.name, "")):
        return {}
    best, named = results[arm.run], results[run]
    spec, named_spec = (each.plan.names[each.plan.lineup[0].spec] for each in (best, named))
    return {
        "strategy": spec,
        "strategy_n": best.games,
        **results.effect(arm).columns("strategy_effect", "strategy_"),
        "free_win_rate": results[results.free_runs[arm.name]].mean().value,
        "named_strategy": named_spec,
        "named_win_rate": named.mean().value,
    }


def shift_row(results: Results, arms: Sequence[Arm], arm: Arm, factor: Factor, level: str) -> Row:
    new, old = results[arm.run], results[arm.baseline]
    change = results.shift(new, old, factor.name, level, len(arms) * len(factor.levels))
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
        **more_picks.columns("pick_change"),
    }


def variant_row(sweep: Sweep, arm: Arm) -> Row:
    results = sweep.results
    factor, level = results.layout.focus
    new, old = (results[run].read("rounds", factor) for run in (arm.run, arm.baseline))
    row: Row = {"arm": arm.name, "n": results.games, **results.effect(arm).columns("effect", "")}
    row["focus"] = factor if level is None else f"{factor}={level}"
    if level is None:
        row["baseline_gap"] = results.gap(old).value
    else:
        after, before = new.win_rate(factor, level), old.win_rate(factor, level)
        row |= {"win_rate": after.value, "baseline_win_rate": before.value}
        row["pairing_gain"] = pairing_gain(after, before, new.count(factor, level))
        if arm.setting:
            edge = sweep.imbalance(arm.setting)
            row |= edge.columns("edge") | {"baseline_edge": sweep.imbalance({}).value}
    for column in ("rounds", "score"):
        row[column] = new.mean(column).value
        row |= results.change(arm, column).columns(f"{column}_change")
    return row | {"capped": new.capped} | results.between_players(arm)


def version_difference(results: Results) -> Effect:
    """The variant's effect, less the usual version's."""
    pairs = results.layout.arms
    before, after = (results[pair.run].mean() - results[pair.baseline].mean() for pair in pairs)
    return judge(after - before, results.games, results.margin.fraction)
