"""What a card, a value or a house rule causes: arms against a baseline, on the same seeds."""

from collections.abc import Sequence

import pandas as pd

from analysis.charts.panels import WIN_CHANGE
from analysis.margin import Margin
from analysis.report.experiments.player_arms import player_findings
from analysis.report.experiments.shifts import shift_findings
from analysis.report.experiments.table_arms import table_findings
from analysis.report.finding import Finding
from analysis.report.players import with_players
from analysis.studies.experiments.results import Results, stored_results
from analysis.studies.record import SavedStudy

FIRST_COLUMNS = ["arm", "n", "effect", "low", "high", "verdict"]
KEY = "experiment"


def experiment_findings(results: Results) -> list[Finding]:
    if not results.games:
        return []
    found = [*player_findings(results), *table_findings(results)]
    found = [with_players(each, ["arm"], WIN_CHANGE) if each.headline else each for each in found]
    return found + shift_findings(results)


def effects_table(findings: Sequence[Finding]) -> pd.DataFrame:
    """A row for each arm."""
    tables = [finding.table for finding in findings if "effect" in finding.table]
    table = pd.concat(tables, ignore_index=True) if tables else pd.DataFrame(columns=FIRST_COLUMNS)
    return table[[*FIRST_COLUMNS, *table.columns.drop(FIRST_COLUMNS)]]


def findings(study: SavedStudy, margin: Margin) -> list[Finding]:
    results = stored_results(study, KEY, margin)
    return experiment_findings(results) if results else []
