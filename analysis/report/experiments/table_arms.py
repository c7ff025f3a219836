"""The findings of variants and sweeps, judged by their focus."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

import pandas as pd

from analysis.charts.panels import WIN_CHANGE, Dots, Lines, Panel, Scale
from analysis.report.experiments.advice import with_advice
from analysis.report.experiments.phrases import (
    CHANGE,
    NO_EFFECT,
    POINTS,
    SECTION,
    Distance,
    arm_cells,
    curve,
    dot,
    margin_text,
    with_span,
)
from analysis.report.finding import Finding
from analysis.stats.intervals import CLEAR
from analysis.stats.paired import Effect
from analysis.studies.experiments.arms import setting_text
from analysis.studies.experiments.labels import level_name
from analysis.studies.experiments.measured import PlayerArm, variant_row
from analysis.studies.experiments.outcomes import factors_of
from analysis.studies.experiments.results import Results
from analysis.studies.experiments.sweep import Sweep
from analysis.studies.record import Arm
from analysis.words import capital, counted

GAP = Distance("best less worst win rate, percentage points", percent=True)
GAP_HEADING, EDGE_HEADING = "gap, percentage points (95%)", "edge over the rest (95%)"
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


def _whole_table(sweep: Sweep, name: str, arms: Sequence[Arm]) -> Finding:
    results = sweep.results
    factor, level = results.layout.focus
    kind, effects = factors_of(results.plan)[factor], [results.effect(arm) for arm in arms]
    rows = [variant_row(sweep, *each) for each in zip(arms, effects, strict=True)]
    shown = [_cells(sweep, *each) for each in zip(arms, effects, strict=True)]
    lines, scale, standing = NO_EFFECT, WIN_CHANGE, []
    notes = [
        f"The whole table plays each arm, with the baseline's luck, for "
        f"{counted(results.games, 'game')}."
    ]
    if level is None:
        before, scale = results.gap(arms[0].baseline), GAP
        lines = {"baseline": before.value, "margin": results.margin}
        standing = [
            {"arm": "baseline", GAP_HEADING: with_span(before, POINTS), "verdict": before.verdict}
        ]
        subject = f"the gap between the best and the worst {kind.title}"
        title, detail = _gap_answer(kind.plural, arms, effects, before)
        notes.append(
            f"The interval holds for all pairs of {kind.plural} at once. An arm is fair only if "
            f"all of it lies within the margin of {margin_text(results.margin)}."
        )
    else:
        subject = f"the change in the win rate of {level_name(results.plan, factor, level)}"
        title, detail = _level_answer(level_name(results.plan, factor, level), arms, effects)
        if name == "sweep":
            standing = [{"arm": "baseline", EDGE_HEADING: with_span(sweep.imbalance({}))}]
    if all(results[arm.run].went_like(results[arm.baseline]) for arm in arms):
        title = f"{arms[0].name} changes no game" if len(arms) == 1 else "No arm changes a game"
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
        shown=pd.DataFrame([*standing, *shown], columns=list(shown[0])).fillna(""),
        provenance=results.provenance(arms),
        panels=[_panel(arms, effects, scale, lines)],
        subtitle=f"{capital(subject)}, with 95% intervals",
        notes=notes,
        observed=not kind.dealt,
        section=SECTION,
        headline=True,
    )


def _cells(sweep: Sweep, arm: Arm, effect: Effect) -> dict[str, str]:
    heading, scale = ("gap", POINTS) if sweep.focus.level is None else ("effect", WIN_CHANGE)
    cells = {"arm": arm.name, f"{heading}, percentage points (95%)": with_span(effect, scale)}
    cells["verdict"] = effect.verdict
    if sweep.focus.level is not None and arm.setting:
        cells[EDGE_HEADING] = with_span(sweep.imbalance(arm.setting))
    for column in ("rounds", "score"):
        cells[f"{column} (95%)"] = with_span(sweep.results.change(arm, column), CHANGE)
    return cells


def _gap_answer(
    plural: str, arms: Sequence[Arm], gaps: Sequence[Effect], before: Effect
) -> tuple[str, str]:
    arm, gap = min(zip(arms, gaps, strict=True), key=lambda each: each[1].value)
    state = {"fair": "are fair", "unfair": "are unequal", "unsure": "may or may not be fair"}
    return (
        f"With {arm.name}, the {plural} {state[gap.verdict]}",
        f"The best and the worst are {with_span(gap, POINTS)} percentage points apart, against "
        f"{with_span(before, POINTS)} in the baseline.",
    )


def _level_answer(name: str, arms: Sequence[Arm], effects: Sequence[Effect]) -> tuple[str, str]:
    arm, effect = max(
        zip(arms, effects, strict=True), key=lambda e: (e[1].verdict in CLEAR, abs(e[1].value))
    )
    detail = f"With {arm.name}, its win rate changes by {with_span(effect)} percentage points."
    if effect.verdict in CLEAR:
        return f"With {arm.name}, {name} wins {'more' if effect.value > 0 else 'less'}", detail
    if all(each.verdict == "equivalent" for each in effects):
        return f"{capital(name)} wins as often as before", detail
    return f"The win rate of {name} shows no clear change", detail


def _panel(
    arms: Sequence[Arm], effects: Sequence[Effect], scale: Scale, lines: Mapping[str, float]
) -> Panel:
    """A curve along the last swept key, for each value of the others; or else dots."""
    curves = defaultdict[str, dict[str, Effect]](dict)
    for arm, effect in zip(arms, effects, strict=True):
        if arm.setting:
            *others, (key, value) = arm.setting.items()
            card = [f"{arm.restriction.verb} {arm.restriction.value}"] if arm.restriction else []
            short = {".".join(name.split(".")[-2:]): each for name, each in others}
            curves[", ".join(filter(None, [*card, setting_text(short)]))][value] = effect
    if 0 < len(curves) <= MAX_CURVES and len(curves) < len(arms):
        return Lines([curve(label, points) for label, points in curves.items()], scale, key, lines)
    dots = [dot(arm.name, effect) for arm, effect in zip(arms, effects, strict=True)]
    dots.sort(key=lambda each: each.value if scale == GAP else -abs(each.value))
    which = f"the {MAX_DOTS} {'smallest' if scale == GAP else 'largest'} of {len(dots)}"
    return Dots(dots[:MAX_DOTS], scale, lines, which if len(dots) > MAX_DOTS else "")


def _crossed(sweep: Sweep, pairs: Sequence[Arm]) -> Finding:
    """The tested player's arms, at each swept value. People also see those of the baseline."""
    results = sweep.results
    standing = [pair for pair in results.layout.unswept if not pair.setting]
    arms = [PlayerArm.measure(results, pair) for pair in pairs]
    rows = {arm.pair.name: arm.row(results) for arm in arms}
    shown = {
        arm.pair.name: arm_cells(arm, "arm")
        | {"arm": arm.pair.name + (" at baseline" if not arm.pair.setting else "")}
        for arm in [*(PlayerArm.measure(results, pair) for pair in standing), *arms]
    }
    for setting in [{}, *sweep.settings] if standing else sweep.settings:
        name, edge = sweep.judged_by(setting)[0].name, sweep.imbalance(setting)
        numbers = edge.columns("edge")
        shown[name][EDGE_HEADING] = with_span(edge)
        if sweep.ranks_cards:
            numbers |= sweep.gap(setting).columns("gap")
            shown[name][GAP_HEADING] = with_span(sweep.gap(setting), POINTS)
        if sweep.baseline is not None:
            numbers["baseline_edge"] = sweep.imbalance({}).value
            numbers |= {"baseline_gap": sweep.gap({}).value} if sweep.ranks_cards else {}
        rows.get(name, {}).update(numbers)
    top = max(arms, key=lambda arm: abs(arm.effect.value))
    return Finding(
        name="sweep",
        question="How does the effect change with each value?",
        title=f"The largest effect is that of {top.pair.name}",
        detail=f"It changes the win rate by {with_span(top.effect)} percentage points.",
        table=pd.DataFrame(list(rows.values())),
        shown=pd.DataFrame(list(shown.values())).fillna(""),
        provenance=results.provenance([*standing, *pairs]),
        panels=[_panel(pairs, [arm.effect for arm in arms], WIN_CHANGE, NO_EFFECT)],
        subtitle="Change in the tested player's win rate, with 95% intervals",
        notes=[
            f"Each value has a baseline of its own, and every arm {counted(results.games, 'game')}."
        ],
        section=SECTION,
        headline=True,
    )
