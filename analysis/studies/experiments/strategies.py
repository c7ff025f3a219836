"""What each card is worth to the strategy that uses it best, the general one included."""

from typing import Any, NamedTuple

from analysis.stats.paired import Effect, judge
from analysis.studies.experiments.conduct import tested_bot
from analysis.studies.experiments.measured import PlayerArm
from analysis.studies.experiments.outcomes import Outcome
from analysis.studies.experiments.results import Results


class BestStrategy(NamedTuple):
    general: Outcome
    named: Outcome
    best: Outcome  # one of the two
    effect: Effect
    row: dict[str, Any]


def best_strategy(results: Results, arm: PlayerArm, rows: int) -> BestStrategy:
    named, old = results[results.layout.strategies[arm.pair.name]], results[arm.pair.baseline]
    general = results[arm.pair.run]
    new = max(general, named, key=lambda outcome: outcome.mean().value)
    effect = arm.effect
    if new is named:
        effect = judge(new.mean() - old.mean(), new.trials(old), results.margin, rows)
    spec, named_spec = (each.plan.names[tested_bot(each.plan).spec] for each in (new, named))
    row = {
        "arm": arm.pair.name,
        "strategy": spec,
        "strategy_n": new.games,
        **effect.columns("strategy_effect", "strategy_"),
        "named_strategy": named_spec,
        "named_win_rate": named.mean().value,
    }
    return BestStrategy(general, named, new, effect, row)
