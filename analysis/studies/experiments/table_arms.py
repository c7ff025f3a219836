"""The findings of variants and sweeps, judged by their focus."""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import pandas as pd

from analysis.charts.panels import WIN_CHANGE, Dots, Lines, Panel, Scale
from analysis.stats.intervals import CLEAR
from analysis.stats.paired import Effect, band, pairing_gain
from analysis.studies.experiments.arms import setting_text
from analysis.studies.experiments.layout import Pair
from analysis.studies.experiments.measured import PlayerArm
from analysis.studies.experiments.outcomes import factors_of
from analysis.studies.experiments.phrases import (
    CHANGE,
    NO_EFFECT,
    POINTS,
    SECTION,
    Distance,
    curve,
    dot,
    level_name,
    margin_text,
    spread,
    with_span,
)
from analysis.studies.experiments.results import Results
from analysis.studies.findings.finding import Finding
from analysis.studies.findings.words import capital, counted

GAP = Distance("best less worst win rate, percentage points", percent=True)
MOST_CURVES, MOST_DOTS = 6, 20


def table_findings(results: Results) -> list[Finding]:
    arms = results.layout.arms
    variants = [arm for arm in arms if not arm.setting and not arm.restriction]
    swept = [arm for arm in arms if arm.setting]
    findings = [_whole_table(results, "variant", variants)] if variants else []
    if swept:
        sweep = _crossed(results, swept) if swept[0].restriction else None
        findings.append(_with_winner(sweep or _whole_table(results, "sweep", swept), results))
    return findings


def _whole_table(results: Results, name: str, arms: Sequence[Pair]) -> Finding:
    factor, level = results.layout.focus
    kind, effects = factors_of(results.plan)[factor], [results.effect(arm) for arm in arms]
    rows, shown = zip(
        *(_row(results, *each) for each in zip(arms, effects, strict=True)), strict=True
    )
    lines, scale = NO_EFFECT, WIN_CHANGE
    notes = [
        f"The whole table plays each arm, with the baseline's luck, for "
        f"{counted(results.games, 'game')}."
    ]
    if level is None:
        before, scale = results.gap(arms[0].baseline), GAP
        lines = {"baseline": before.value, "margin": results.margin}
        subject = f"the gap between the best and the worst {kind.title}"
        title, detail = _gap_answer(kind.plural, arms, effects, before)
        notes.append(
            f"The interval holds for all pairs of {kind.plural} at once. An arm is fair only if "
            f"all of it lies within the margin of {margin_text(results.margin)}."
        )
    else:
        subject = f"the change in the win rate of {level_name(results.plan, factor, level)}"
        title, detail = _level_answer(level_name(results.plan, factor, level), arms, effects)
    if factor in results.plan.game.cards:
        notes.append(
            f"Players choose their {kind.plural}, so these are rates of owners. Add "
            f"--reserve '{factor}=*' to a sweep to measure what the card causes."
        )
    return Finding(
        name=name,
        question=f"What does {'each value' if name == 'sweep' else 'the variant'} change?",
        title=title,
        detail=detail,
        table=pd.DataFrame(rows),
        shown=pd.DataFrame(shown),
        basis=results.basis(arms),
        panels=[_panel(arms, effects, scale, lines)],
        subtitle=f"{capital(subject)}, with 95% intervals",
        notes=notes,
        observed=not kind.dealt,
        section=SECTION,
        headline=True,
    )


def _row(results: Results, arm: Pair, effect: Effect) -> tuple[dict[str, Any], dict[str, str]]:
    new, old = results[arm.run], results[arm.baseline]
    factor, level = results.layout.focus
    row = {"arm": arm.name, "n": results.games, **effect.columns("effect", "")}
    heading, scale = ("gap", POINTS) if level is None else ("effect", WIN_CHANGE)
    shown = {"arm": arm.name, f"{heading}, points (95%)": with_span(effect, scale)}
    shown["verdict"] = effect.verdict
    row["focus"] = factor if level is None else f"{factor}={level}"
    if level is None:
        row["baseline_gap"] = results.gap(arm.baseline).value
    else:
        after, before = new.win_rate(factor, level), old.win_rate(factor, level)
        row |= {"win_rate": after.value, "baseline_win_rate": before.value}
        row["pairing_gain"] = pairing_gain(after, before, new.count(factor, level))
        if arm.setting:
            edge = results.imbalance(arm.setting)
            row |= edge.columns("edge")
            shown["edge over the rest (95%)"] = with_span(edge)
    for column in ("rounds", "score"):
        change = band(new.mean(column) - old.mean(column), new.trials(old))
        row |= {column: new.mean(column).value, **spread(f"{column}_change", change)}
        shown[f"{column} (95%)"] = with_span(change, CHANGE)
    return row | {"capped": new.capped}, shown


def _gap_answer(
    plural: str, arms: Sequence[Pair], gaps: Sequence[Effect], before: Effect
) -> tuple[str, str]:
    arm, gap = min(zip(arms, gaps, strict=True), key=lambda each: each[1].value)
    state = {"fair": "are fair", "unfair": "are unequal", "unsure": "may or may not be fair"}
    return (
        f"With {arm.name}, the {plural} {state[gap.verdict]}",
        f"The best and the worst are {with_span(gap, POINTS)} points apart, against "
        f"{with_span(before, POINTS)} in the baseline.",
    )


def _level_answer(name: str, arms: Sequence[Pair], effects: Sequence[Effect]) -> tuple[str, str]:
    arm, effect = max(
        zip(arms, effects, strict=True), key=lambda e: (e[1].verdict in CLEAR, abs(e[1].value))
    )
    detail = f"With {arm.name}, its win rate changes by {with_span(effect)} points."
    if effect.verdict in CLEAR:
        return f"With {arm.name}, {name} wins {'more' if effect.value > 0 else 'less'}", detail
    if all(each.verdict == "equivalent" for each in effects):
        return f"{capital(name)} wins as often as before", detail
    return f"The win rate of {name} shows no clear change", detail


def _panel(
    arms: Sequence[Pair], effects: Sequence[Effect], scale: Scale, lines: Mapping[str, float]
) -> Panel:
    """A curve along the last swept key, for each value of the others; or else dots."""
    curves = defaultdict[str, dict[str, Effect]](dict)
    for arm, effect in zip(arms, effects, strict=True):
        if arm.setting:
            *others, (key, value) = arm.setting.items()
            card = [f"{arm.restriction.verb} {arm.restriction.value}"] if arm.restriction else []
            short = {".".join(name.split(".")[-2:]): each for name, each in others}
            curves[", ".join(filter(None, [*card, setting_text(short)]))][value] = effect
    if 0 < len(curves) <= MOST_CURVES and len(curves) < len(arms):
        return Lines([curve(label, points) for label, points in curves.items()], scale, key, lines)
    dots = [dot(arm.name, effect) for arm, effect in zip(arms, effects, strict=True)]
    dots.sort(key=lambda each: each.value if scale == GAP else -abs(each.value))
    which = f"the {MOST_DOTS} {'smallest' if scale == GAP else 'largest'} of {len(dots)}"
    return Dots(dots[:MOST_DOTS], scale, lines, which if len(dots) > MOST_DOTS else "")


def _crossed(results: Results, pairs: Sequence[Pair]) -> Finding:
    """The tested player's arms, at each swept value."""
    arms = [PlayerArm.measure(results, pair) for pair in pairs]
    rows = [arm.row(results) for arm in arms]
    shown = [replace(arm, label=arm.pair.name).shown("arm") for arm in arms]
    for setting in results.settings:
        index, edge = pairs.index(results.judged_by(setting)[0]), results.imbalance(setting)
        rows[index] |= edge.columns("edge")
        shown[index]["edge over the rest (95%)"] = with_span(edge)
    top = max(arms, key=lambda arm: abs(arm.effect.value))
    return Finding(
        name="sweep",
        question="How does the effect change with each value?",
        title=f"The largest effect is that of {top.pair.name}",
        detail=f"It changes the tested player's win rate by {with_span(top.effect)} points.",
        table=pd.DataFrame(rows),
        shown=pd.DataFrame(shown).fillna(""),
        basis=results.basis(pairs),
        panels=[_panel(pairs, [arm.effect for arm in arms], WIN_CHANGE, NO_EFFECT)],
        subtitle="Change in the tested player's win rate, with 95% intervals",
        notes=[
            f"Each value has a baseline of its own, and every arm {counted(results.games, 'game')}."
        ],
        section=SECTION,
        headline=True,
    )


def _with_winner(finding: Finding, results: Results) -> Finding:
    winner, fresh = results.layout.winner, results.confirmation
    if fresh is None or math.isnan(fresh.value):
        return finding
    (factor, level), values = results.layout.focus, setting_text(winner)
    kind, first = factors_of(results.plan)[factor], results.imbalance(winner)
    scale = POINTS if level is None else WIN_CHANGE
    if level is None:
        title = f"The {kind.plural} come closest with {values}"
        what = "the gap between the best and the worst"
    else:
        title = (
            f"{capital(level_name(results.plan, factor, level))} is closest to the rest at {values}"
        )
        rest = "the fair share" if kind.dealt else f"the other {kind.plural}"
        alone = results.judged_by(winner)[0].restriction and len(results.judged_by(winner)) == 1
        what = f"its edge over {'a free choice' if alone else rest}"
    verdicts = {results.imbalance(setting).verdict for setting in results.settings}
    is_answer = level is None or not verdicts <= {"unsure", "equivalent"}  # else none was off
    is_winner = finding.table["arm"] == results.judged_by(winner)[0].name
    columns = pd.DataFrame([fresh.columns("confirmed") if each else {} for each in is_winner])
    return replace(
        finding,
        title=title if is_answer else finding.title,
        detail=(
            ("" if is_answer else f"{finding.detail} {title}. ")
            + f"Played again on a fresh seed, {what} is {with_span(fresh, scale)} points: "
            f"{fresh.verdict}. In the sweep it was {scale.text(first.value)}."
        ),
        table=finding.table.join(columns),
    )
