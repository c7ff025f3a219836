"""How a change to the whole table moves each seat, board and card."""

from collections.abc import Sequence
from typing import Any

from analysis.stats.paired import Effect, band, pairing_gain
from analysis.studies.experiments.results import Results, spread
from analysis.studies.experiments.sweep import Sweep
from analysis.studies.record import Arm
from simulator.declaration.board_game import Factor


def shift_row(
    results: Results, arms: Sequence[Arm], arm: Arm, factor: Factor, level: str
) -> dict[str, Any]:
    new, old = results[arm.run], results[arm.baseline]
    change = results.shift(arm, factor.name, level, len(arms) * len(factor.levels))
    picks = new.pick_rate(factor.name, level)
    more_picks = band(picks - old.pick_rate(factor.name, level), new.trials(old))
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
    return row | {"capped": new.capped}
