"""The findings of arms that change the game for the whole table: variants and sweeps."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence

import pandas as pd

from analysis.charts.panels import WIN_CHANGE, Curve, Lines, Panel, Scale
from analysis.report.experiments.advice import with_advice
from analysis.report.experiments.player_arms import EFFECTS, HAD, SCORE, SECTION
from analysis.report.finding import (
    CHANGE,
    EFFECT,
    NAME,
    NO_EFFECT,
    POINTS,
    VERDICT,
    Column,
    Finding,
    Row,
    named,
)
from analysis.stats.intervals import CLEAR
from analysis.studies.experiments.arms import setting_text
from analysis.studies.experiments.labels import level_name
from analysis.studies.experiments.measured import player_row, variant_row
from analysis.studies.experiments.outcomes import factors_of
from analysis.studies.experiments.results import Results
from analysis.studies.experiments.sweep import Sweep
from analysis.studies.record import Arm
from analysis.words import capital, counted

_GAP = Scale("best less worst win rate, percentage points", percent=True, in_points=True)
GAP = Column("gap, percentage points (95%)", "effect", _GAP, "")
EDGE = Column("edge over the rest (95%)", "edge", WIN_CHANGE, "edge_")
ARM, ROUNDS = Column("arm", NAME), Column("rounds (95%)", "rounds_change", CHANGE, "rounds_change_")
MAX_CURVES, MAX_DOTS = 6, 20


def table_findings(results: Results) -> list[Finding]:
    arms = results.layout.arms
    variants = [arm for arm in arms if not arm.setting and not arm.restriction]
    swept = [arm for arm in arms if arm.setting]
    sweep = Sweep(results)
    findings = [_whole_table(sweep, "variant", variants)] if variants else []
    if swept:
        crossed = _crossed(sweep, swept) if swept[0].restriction else None
        findings.append(with_advice(crossed or _whole_table(sweep, "sweep", swept), sweep))
    return findings


def curve(label: str, points: Mapping[str, Sequence[float]]) -> Curve:
    """A curve through a figure and its interval at each swept value. Numbers lie to scale."""
    values = list(points)
    xs: list[float] | list[str] = values
    if all(re.fullmatch(r"[+-]?\d+", value) for value in values):
        values.sort(key=int)
        xs = [float(value) for value in values]
    y, low, high = zip(*(points[value] for value in values), strict=True)
    return Curve(label, xs, y, low, high)


def _whole_table(sweep: Sweep, name: str, arms: Sequence[Arm]) -> Finding:
    results = sweep.results
    factor, level = results.layout.focus
    kind = factors_of(results.plan)[factor]
    table = pd.DataFrame(variant_row(sweep, arm) for arm in arms)
    rows, main, lines, baseline = named(table, table["arm"]), EFFECT, NO_EFFECT, list[Row]()
    games = counted(results.games, "game")
    notes = [f"The whole table plays each arm, with the baseline's luck, for {games}."]
    if level is None:
        before, main = results.gap(results[arms[0].baseline]), GAP
        lines = {"baseline": before.value, "margin": results.margin.fraction}
        baseline = [{NAME: "baseline", **before.columns("effect", "")}]
        subject = f"the gap between the best and the worst {kind.title}"
        title, detail = _gap_answer(kind.plural, rows, baseline[0])
        notes.append(
            f"The interval holds for all pairs of {kind.plural} at once. An arm is fair only if "
            f"all of it lies within the margin of {results.margin.text()}."
        )
    else:
        subject = f"the change in the win rate of {level_name(results.plan, factor, level)}"
        title, detail = _level_answer(level_name(results.plan, factor, level), rows)
        if name == "sweep":
            baseline = [{NAME: "baseline", **sweep.imbalance({}).columns("edge")}]
    if all(results[arm.run].went_like(results[arm.baseline]) for arm in arms):
        title = f"{arms[0].name} changes no game" if len(arms) == 1 else "No arm changes a game"
    if factor in results.plan.game.cards:
        notes.append(
            f"Players choose their {kind.plural}, so these are rates of owners. Add "
            f'--reserve "{factor}=*" to a sweep to measure what the card causes.'
        )
    return Finding(
        name=name,
        question=f"What does {'each value' if name == 'sweep' else 'the variant'} change?",
        title=title,
        detail=detail,
        provenance=results.provenance(arms),
        table=table,
        rows=baseline + rows,
        columns=[ARM, main, VERDICT, *([EDGE] if "edge" in table else []), ROUNDS, SCORE],
        panels=[_panel(arms, rows, main, lines)],
        subtitle=f"{capital(subject)}, with 95% intervals",
        notes=notes,
        observed=not kind.dealt,
        section=SECTION,
        headline=True,
    )


def _gap_answer(plural: str, rows: Sequence[Row], before: Row) -> tuple[str, str]:
    best = min(rows, key=lambda row: row["effect"])
    state = {"fair": "are fair", "unfair": "are unequal", "unsure": "may or may not be fair"}
    return (
        f"With {best[NAME]}, the {plural} {state[best['verdict']]}",
        f"The best and the worst are {GAP.text(best)} percentage points apart, against "
        f"{GAP.text(before)} in the baseline.",
    )


def _level_answer(name: str, rows: Sequence[Row]) -> tuple[str, str]:
    top = max(rows, key=lambda row: (row["verdict"] in CLEAR, abs(row["effect"])))
    detail = f"With {top[NAME]}, its win rate changes by {EFFECT.text(top)} percentage points."
    if top["verdict"] in CLEAR:
        return f"With {top[NAME]}, {name} wins {'more' if top['effect'] > 0 else 'less'}", detail
    if all(row["verdict"] == "equivalent" for row in rows):
        return f"{capital(name)} wins as often as before", detail
    return f"The win rate of {name} shows no clear change", detail


def _panel(
    arms: Sequence[Arm], rows: Sequence[Row], column: Column, lines: Mapping[str, float]
) -> Panel:
    """A curve along the last swept key, for each value of the others; or else dots."""
    curves = defaultdict[str, dict[str, Sequence[float]]](dict)
    for arm, row in zip(arms, rows, strict=True):
        if arm.setting:
            *others, (key, value) = arm.setting.items()
            card = [f"{arm.restriction.verb} {arm.restriction.value}"] if arm.restriction else []
            short = {".".join(name.split(".")[-2:]): each for name, each in others}
            label = ", ".join(filter(None, [*card, setting_text(short)]))
            curves[label][value] = column.figures(row)
    if column.scale and 0 < len(curves) <= MAX_CURVES and len(curves) < len(arms):
        return Lines([curve(*each) for each in curves.items()], column.scale, key, lines)
    rows = sorted(rows, key=lambda row: row["effect"] if column == GAP else -abs(row["effect"]))
    which = f"the {MAX_DOTS} {'smallest' if column == GAP else 'largest'} of {len(rows)}"
    return column.dots(rows[:MAX_DOTS], lines, which if len(rows) > MAX_DOTS else "")


def _crossed(sweep: Sweep, arms: Sequence[Arm]) -> Finding:
    """The tested player's arms, at each swept value. People also see those of the baseline."""
    results = sweep.results
    baseline = [arm for arm in results.layout.unswept if not arm.setting]
    rows = {arm.name: player_row(results, arm) for arm in [*baseline, *arms]}
    for setting in [{}, *sweep.settings] if baseline else sweep.settings:
        row = rows[sweep.judged_by(setting)[0].name]
        row |= sweep.imbalance(setting).columns("edge")
        row |= sweep.gap(setting).columns("gap") if sweep.ranks_cards else {}
        if sweep.baseline is not None:
            row["baseline_edge"] = sweep.imbalance({}).value
            row |= {"baseline_gap": sweep.gap({}).value} if sweep.ranks_cards else {}
    table = pd.DataFrame(rows[arm.name] for arm in arms)
    swept = named(table, table["arm"])
    before: list[Row] = [rows[arm.name] | {NAME: f"{arm.name} at baseline"} for arm in baseline]
    columns = [HAD, *EFFECTS, EDGE, Column(GAP.heading, "gap", POINTS, "gap_")]
    top, games = max(swept, key=lambda row: abs(row["effect"])), counted(results.games, "game")
    return Finding(
        name="sweep",
        question="How does the effect change with each value?",
        title=f"The largest effect is that of {top[NAME]}",
        detail=f"It changes the win rate by {EFFECT.text(top)} percentage points.",
        provenance=results.provenance([*baseline, *arms]),
        table=table,
        rows=before + swept,
        columns=[ARM, *(c for c in columns if c.name in table and table[c.name].notna().any())],
        panels=[_panel(arms, swept, EFFECT, NO_EFFECT)],
        subtitle="Change in the tested player's win rate, with 95% intervals",
        notes=[f"Each value has a baseline of its own, and every arm {games}."],
        section=SECTION,
        headline=True,
    )
