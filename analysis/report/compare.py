"""What a card, a value or a house rule causes: arms against a baseline, on the same seeds."""

from collections.abc import Iterable, Sequence

import pandas as pd

from analysis.charts.panels import WIN_CHANGE
from analysis.report.experiments.player_arms import player_findings
from analysis.report.experiments.shifts import shift_findings
from analysis.report.experiments.table_arms import table_findings
from analysis.report.finding import Finding
from analysis.report.players import with_players
from analysis.studies.experiments.results import Results, stored_results
from analysis.studies.record import Layout, SavedStudy

FIRST_COLUMNS = ["arm", "n", "effect", "low", "high", "verdict"]
KEY = "experiment"


def experiment_findings(results: Results) -> list[Finding]:
    if not results.games:
        return []
    found = [*player_findings(results), *table_findings(results)]
    found = [with_players(each, ["arm"], WIN_CHANGE) if each.headline else each for each in found]
    return found + shift_findings(results)


def finding_names(layout: Layout, factors: Iterable[str]) -> list[str]:
    """All that the findings of an experiment may be called, whatever its games show."""
    bound = {f"{rule.verb}-{rule.subject}" for arm in layout.arms if (rule := arm.restriction)}
    names = [name + ending for name in sorted(bound) for ending in ("", "-pairs", "-strategies")]
    names += ["sweep"] if any(arm.setting for arm in layout.arms) else []
    names += ["variant"] if any(not (arm.restriction or arm.setting) for arm in layout.arms) else []
    if any(not arm.restriction for arm in layout.arms):
        names += [f"shifts-{factor}" for factor in factors]
    return names


def effects_table(findings: Sequence[Finding]) -> pd.DataFrame:
    """A row for each arm."""
    tables = [finding.table for finding in findings if "effect" in finding.table]
    table = pd.concat(tables, ignore_index=True) if tables else pd.DataFrame(columns=FIRST_COLUMNS)
    return table[[*FIRST_COLUMNS, *table.columns.drop(FIRST_COLUMNS)]]


def findings(study: SavedStudy, margin: float) -> list[Finding]:
    return experiment_findings(stored_results(study, KEY, margin)) if study.runs else []
