"""Reads the surveys that repeat the balance study with other values, players and rulings."""

from collections.abc import Mapping, Sequence

import pandas as pd

from analysis.studies.findings.finding import Finding
from analysis.studies.record import SavedStudy, Surveys
from analysis.studies.sensitivity.robustness import Robustness
from analysis.studies.sensitivity.survey import Survey
from analysis.studies.sensitivity.tables import robustness_findings
from simulator.runs.run_folder import Run

KEY, UNKNOWNS = "sensitivity", "unknown-values"
FINDING_NAMES = (KEY, UNKNOWNS, "other-players-and-rulings")


def robustness(
    recorded: Sequence[Surveys], runs: Mapping[str, Run], margin: float, hurried: bool = False
) -> list[Robustness]:
    """One for each player count that has games. In a hurry, only its reference is read."""
    studies = []
    for surveys in recorded:
        if reference := Survey.read(surveys.reference, runs):
            wanted = Surveys(reference=surveys.reference, unknowns=surveys.unknowns)
            studies.append(Robustness(wanted if hurried else surveys, reference, runs, margin))
    return studies


def plain_runs(study: SavedStudy) -> list[Run]:
    """Those of the values as they stand."""
    names = [surveys.reference for surveys in study.record.surveys]
    return [study.runs[name] for name in names if name in study.runs]


def findings_from(studies: Sequence[Robustness], command: str) -> list[Finding]:
    return [each for study in studies for each in robustness_findings(study, [command])]


def findings(study: SavedStudy, margin: float) -> list[Finding]:
    return findings_from(robustness(study.record.surveys, study.runs, margin), study.command)


def joined_table(found: Sequence[Finding], name: str = KEY) -> pd.DataFrame:
    """The tables of one name, of all the player counts."""
    tables = [f.table.assign(players=f.basis.plan.players) for f in found if f.name == name]
    return pd.concat(tables, ignore_index=True) if tables else pd.DataFrame(columns=["finding"])
