"""What each card is worth to the strategy that uses it best, the general one included."""

from collections.abc import Sequence
from dataclasses import replace

import pandas as pd

from analysis.charts.panels import WIN_CHANGE, WIN_RATE, Dots
from analysis.report.experiments.phrases import NO_EFFECT, dot, with_span
from analysis.report.finding import Finding
from analysis.studies.experiments.measured import PlayerArm, best_strategy
from analysis.studies.experiments.outcomes import basis_of
from analysis.studies.experiments.results import Results
from simulator.declaration.board_game import AREA


def strategies_finding(main: Finding, results: Results, arms: Sequence[PlayerArm]) -> Finding:
    rows, shown, dots, played = [], [], [], []
    thing = AREA if arms[0].rule.subject == AREA else "card"
    for arm in arms:
        general, named, new, effect, row = best_strategy(results, arm, len(arms))
        played += [general, named]
        rows.append(row)
        name = row["named_strategy"].rpartition(":")[2]
        shown.append(
            {
                str(main.shown.columns[0]): arm.label,
                "best strategy": row["strategy"],
                "win rate": WIN_RATE.text(new.mean().value),
                "effect, points (95%)": with_span(effect),
                "verdict": effect.verdict,
                "general player": WIN_RATE.text(arm.win_rate),
                "best named strategy": f"{name}, {WIN_RATE.text(named.mean().value)}",
            }
        )
        who = name if new is named else "the general player"
        dots.append(dot(f"{arm.label}, as {who}", effect))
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
