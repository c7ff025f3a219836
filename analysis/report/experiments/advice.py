"""What a sweep advises, in words and columns."""

import math
from dataclasses import replace

import pandas as pd

from analysis.charts.panels import WIN_CHANGE
from analysis.report.finding import POINTS, Finding
from analysis.studies.experiments.arms import setting_text
from analysis.studies.experiments.labels import level_name
from analysis.studies.experiments.outcomes import factors_of
from analysis.studies.experiments.sweep import Setting, Sweep
from analysis.words import capital, listed


def with_advice(finding: Finding, sweep: Sweep) -> Finding:
    if not sweep.settings:
        return finding
    winner = sweep.winner
    is_winner = finding.table["arm"] == (sweep.judged_by(winner)[0].name if winner else None)
    fresh = sweep.imbalance(winner, True) if winner and sweep.is_confirmed(winner) else None
    cells = fresh.columns("confirmed") if fresh else {"confirmed": math.nan}
    columns = pd.DataFrame([cells if each else {"confirmed": math.nan} for each in is_winner])
    finding = replace(finding, table=finding.table.assign(winner=is_winner).join(columns))
    if not sweep.changes:
        detail = "Every game ended just as with the other values, so there is no winner."
        return replace(finding, title="None of these values changes a game", detail=detail)
    if winner is None:
        return finding
    title, detail = _title(sweep, winner), _figures(sweep, winner)
    baseline = [] if sweep.baseline is None else [sweep.baseline]
    verdicts = {sweep.imbalance(each).verdict for each in [*sweep.settings, *baseline]}
    if sweep.focus.level and not sweep.ranks_cards and verdicts <= {"unsure", "equivalent"}:
        # No value was clearly off balance.
        title, detail = finding.title, f"{finding.detail} {title}. {detail}"
    elif baseline and winner != sweep.baseline and not sweep.beats_baseline(winner):
        title, detail = "No value is clearly better than the baseline", f"{title}. {detail}"
    return replace(finding, title=title, detail=detail)


def _title(sweep: Sweep, winner: Setting) -> str:
    (factor, level), plan = sweep.focus, sweep.results.plan
    idle = sweep.idle_keys(winner)
    values = setting_text({key: value for key, value in winner.items() if key not in idle})
    if winner == sweep.baseline:
        values = f"{values}, as in the baseline" if values else "the baseline's values"
    elif sweep.baseline is None:
        values += ", of the values swept"
    if level is None or len(sweep.judged_by(winner)) > 2:
        return f"The {factors_of(plan)[factor].plural} come closest with {values}"
    return f"{capital(level_name(plan, factor, level))} is closest to the rest at {values}"


def _figures(sweep: Sweep, winner: Setting) -> str:
    (factor, level), plan = sweep.focus, sweep.results.plan
    kind = factors_of(plan)[factor]
    if level is None or sweep.ranks_cards:
        measure, scale, what = sweep.gap, POINTS, "the gap between the best and the worst"
    else:
        rest = "the fair share" if kind.dealt else f"the other {kind.plural}"
        rest = "a free choice" if sweep.judged_by(winner)[0].restriction else rest
        measure, scale, what = sweep.imbalance, WIN_CHANGE, f"its edge over {rest}"
    text = f"{capital(what)} is {scale.with_interval(*measure(winner)[:3])} percentage points"
    if winner == sweep.baseline:
        text += ", and no swept change does better."
    elif sweep.baseline is None:
        text += ". The values as they stand were not played: --resume adds them."
    else:
        text += f", against {scale.with_interval(*measure({})[:3])} in the baseline."
    if winner and sweep.is_confirmed(winner):
        figure = scale.with_interval(*(fresh := measure(winner, True))[:3])
        text += f" Played again on a fresh seed, it is {figure}: {fresh.verdict}."
    if idle := sweep.idle_keys(winner):
        text += f" The value of {listed(idle)} makes no difference."
    return text
