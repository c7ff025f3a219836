"""What each card is worth to the named strategy that uses it best."""

from collections.abc import Sequence
from dataclasses import replace

import pandas as pd

from analysis.charts.panels import WIN_CHANGE, WIN_RATE, Dots
from analysis.stats.paired import judge
from analysis.studies.experiments.conduct import tested_bot
from analysis.studies.experiments.measured import PlayerArm
from analysis.studies.experiments.outcomes import basis_of
from analysis.studies.experiments.phrases import (
    NO_EFFECT,
    dot,
    with_span,
)
from analysis.studies.experiments.results import Results
from analysis.studies.findings.finding import Finding
from simulator.core.board_game import AREA


def strategies_finding(main: Finding, results: Results, arms: Sequence[PlayerArm]) -> Finding:
    rows, shown, dots = [], [], []
    thing = AREA if arms[0].rule.subject == AREA else "card"
    for arm in arms:
        new, old = results[results.layout.strategies[arm.pair.name]], results[arm.pair.baseline]
        effect = judge(new.mean() - old.mean(), new.trials(old), results.margin, len(arms))
        spec = tested_bot(new.plan).spec
        numbers = effect.columns("strategy_effect", "strategy_")
        rows.append({"arm": arm.pair.name, "strategy": spec, "strategy_n": new.games, **numbers})
        shown.append(
            {
                str(main.shown.columns[0]): arm.label,
                "best strategy": spec,
                "win rate": WIN_RATE.text(new.mean().value),
                "effect, points (95%)": with_span(effect),
                "verdict": effect.verdict,
                "general player's effect": WIN_CHANGE.text(arm.effect.value),
            }
        )
        dots.append(dot(f"{arm.label}, as {spec.rpartition(':')[2]}", effect))
    dots.sort(key=lambda each: -each.value)
    played = [results[results.layout.strategies[arm.pair.name]] for arm in arms]
    runs = [results[arms[0].pair.baseline], *played]
    return replace(
        main,
        name=f"{main.name}-strategies",
        question=f"What is each {thing} worth to the strategy that uses it best?",
        title=f"The highest win rate with a named strategy: {dots[0].label}",
        detail=f"That is {WIN_CHANGE.text(dots[0].value)} points against the baseline's player.",
        table=pd.DataFrame(rows),
        shown=pd.DataFrame(shown),
        basis=basis_of(runs, results.commands),
        panels=[Dots(dots, WIN_CHANGE, NO_EFFECT)],
        subtitle=f"Each {thing} with its best strategy: win rate less the baseline; 95% intervals",
        notes=[
            f"Each {thing}'s strategy was chosen on a separate seed. The effect is that of {thing} "
            "and strategy together, so a weak strategy lowers it."
        ],
        headline=False,
    )
