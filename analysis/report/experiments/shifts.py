"""How a change to the whole table moves each seat, board and card."""

from collections.abc import Sequence
from dataclasses import replace

import pandas as pd

from analysis.charts.panels import WIN_CHANGE, WIN_RATE, Dot, Dots, Lines, Panel
from analysis.report.experiments.player_arms import SECTION
from analysis.report.experiments.table_arms import curve
from analysis.report.finding import NAME, VERDICT, Column, Finding, named
from analysis.stats.intervals import CLEAR, Interval, rate_interval
from analysis.studies.experiments.labels import level_label, level_name
from analysis.studies.experiments.measured import shift_row
from analysis.studies.experiments.outcomes import Outcome, factors_of
from analysis.studies.experiments.results import Results
from analysis.studies.experiments.sweep import Sweep
from analysis.studies.record import Arm
from simulator.declaration.board_game import Factor

MAX_PANELS = 3  # beside the baseline's
MAX_LEVELS = 6  # in one chart
CHANGE = Column("change, percentage points (95%)", "change", WIN_CHANGE, "")
WINS = (Column("win rate", "win_rate", WIN_RATE), CHANGE, VERDICT)
PICKS = (Column("taken by", "pick_rate", WIN_RATE), Column("change", "pick_change", WIN_CHANGE))


def shift_findings(results: Results) -> list[Finding]:
    arms = [arm for arm in results.layout.arms if not arm.restriction]
    factors = factors_of(results.plan).values() if arms else []
    return [_shifts(results, arms, factor) for factor in factors]


def _shifts(results: Results, arms: Sequence[Arm], factor: Factor) -> Finding:
    # An arm may add cards.
    own = [(arm, results[arm.run].factors[factor.name].levels) for arm in arms]
    every = dict.fromkeys(level for _, levels in own for level in levels)
    factor = replace(factor, levels=tuple(every))
    rows = [shift_row(results, arms, arm, factor, level) for arm, levels in own for level in levels]
    table = pd.DataFrame(rows)
    clear = [row for row in rows if row["verdict"] in CLEAR]
    if clear:
        top = max(clear, key=lambda row: abs(row["change"]))
        name = level_name(results.plan, factor.name, top["level"])
        title = f"Among the {factor.plural}, {name} moves most"
        detail = f"With {top['arm']}, its win rate changes by {CHANGE.text(top)} percentage points."
    else:
        is_settled = all(row["verdict"] == "equivalent" for row in rows)
        title = f"No {factor.title} moves " + ("much" if is_settled else "clearly")
        detail = "Every change lies within the margin." if is_settled else "More games may tell."
    drawn = _most_moved(factor, table, factors_of(results.plan)[factor.name].levels)
    which = f", for the {len(drawn)} that move most" if len(drawn) < len(factor.levels) else ""
    rates = "Win rate" if factor.dealt else "Observed win rate"
    return Finding(
        name=f"shifts-{factor.name}",
        question=f"How do the {factor.plural} move?",
        title=title,
        detail=detail,
        table=table,
        rows=named(table, (level_label(results.plan, factor.name, v) for v in table["level"])),
        columns=[
            Column("arm", "arm"),
            Column(factor.title, NAME),
            *WINS,
            *(() if factor.dealt else PICKS),
        ],
        provenance=results.provenance(arms),
        panels=_panels(results, arms, factor, drawn),
        subtitle=f"{rates} by {factor.title}{which}; 95% intervals",
        observed=not factor.dealt,
        section=SECTION,
    )


def _most_moved(factor: Factor, table: pd.DataFrame, old_levels: Sequence[str]) -> list[str]:
    """The levels to draw: new cards first, then those that moved most.

    Rare levels move by chance, so a move is measured by the end of its interval that is nearest 0.
    """
    surely = table["low"].combine(-table["high"], max).groupby(table["level"]).max()
    surely[~surely.index.isin(old_levels)] = 1
    most = surely.sort_values(ascending=False).index[:MAX_LEVELS]
    return [level for level in factor.levels if level in most]


def _panels(
    results: Results, arms: Sequence[Arm], factor: Factor, levels: Sequence[str]
) -> list[Panel]:
    lines = {"fair share": 1 / results.plan.players} if factor.dealt else {}
    labels = {level: level_label(results.plan, factor.name, level) for level in levels}

    def rate(outcome: Outcome, level: str) -> Interval:
        return rate_interval(outcome.win_rate(factor.name, level))

    if len(arms) > 1 and all(len(arm.setting) == 1 for arm in arms):
        (key,) = arms[0].setting
        curves = [
            curve(label, {arm.setting[key]: rate(results[arm.run], level) for arm in arms})
            for level, label in labels.items()
        ]
        return [Lines(curves, WIN_RATE, key, lines)]
    best = Sweep(results).winner
    winners = [arm for arm in arms if arm.setting and arm.setting == best]
    drawn = [*winners, *(arm for arm in arms if not (winners and arm.setting))][:MAX_PANELS]
    runs = {"baseline": arms[0].baseline} | {arm.name: arm.run for arm in drawn}
    return [
        Dots([Dot(labels[v], *rate(results[run], v)) for v in labels], WIN_RATE, lines, title)
        for title, run in runs.items()
    ]
