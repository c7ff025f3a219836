"""What each card is worth to the strategy that uses it best, the general one included."""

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
from simulator.declaration.board_game import AREA


def strategies_finding(main: Finding, results: Results, arms: Sequence[PlayerArm]) -> Finding:
    rows, shown, dots, played = [], [], [], []
    thing = AREA if arms[0].rule.subject == AREA else "card"
    for arm in arms:
        named, old = results[results.layout.strategies[arm.pair.name]], results[arm.pair.baseline]
        general = results[arm.pair.run]
        new = max(general, named, key=lambda outcome: outcome.mean().value)
        effect = arm.effect
        if new is named:
            effect = judge(new.mean() - old.mean(), new.trials(old), results.margin, len(arms))
        spec, named_spec = (each.plan.names[tested_bot(each.plan).spec] for each in (new, named))
        played += [general, named]
        rows.append(
            {
                "arm": arm.pair.name,
                "strategy": spec,
                "strategy_n": new.games,
                **effect.columns("strategy_effect", "strategy_"),
                "named_strategy": named_spec,
                "named_win_rate": named.mean().value,
            }
        )
        name = named_spec.rpartition(":")[2]
        shown.append(
            {
                str(main.shown.columns[0]): arm.label,
                "best strategy": spec,
                "win rate": WIN_RATE.text(new.mean().value),
                "effect, points (95%)": with_span(effect),
                "verdict": effect.verdict,
                "general player": WIN_RATE.text(arm.win_rate),
                "best named strategy": f"{name}, {WIN_RATE.text(named.mean().value)}",
            }
        )
        dots.append(
            dot(f"{arm.label}, as {name if new is named else 'the general player'}", effect)
        )
    dots.sort(key=lambda each: -each.value)
    runs = [results[arms[0].pair.baseline], *played]
    return replace(
        main,
        name=f"{main.name}-strategies",
        question=f"What is each {thing} worth to the strategy that uses it best?",
        title=f"The highest win rate of any strategy: {dots[0].label}",
        detail=f"That is {WIN_CHANGE.text(dots[0].value)} points against the baseline's player.",
        table=pd.DataFrame(rows),
        shown=pd.DataFrame(shown),
        basis=basis_of(runs, results.commands),
        panels=[Dots(dots, WIN_CHANGE, NO_EFFECT)],
        subtitle=f"Each {thing} with its best strategy: win rate less the baseline; 95% intervals",
        notes=[
            f"Each {thing}'s named strategy was chosen on a separate seed, and counts as best only "
            f"if it wins more than the general player. The effect is that of {thing} and strategy "
            "together."
        ],
        headline=False,
    )
