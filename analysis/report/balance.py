"""Reads a balance study: its plain games, and its arm for each card or area."""

from dataclasses import replace

import pandas as pd

from analysis.report import sensitivity
from analysis.report.experiments.player_arms import player_findings
from analysis.report.experiments.versions import version_finding
from analysis.report.finding import Finding
from analysis.report.plain.questions import answer
from analysis.studies.experiments.outcomes import factors_of
from analysis.studies.experiments.results import Results, stored_results
from analysis.studies.folders import plain_runs_of
from analysis.studies.plain.sample import pool
from analysis.studies.record import SavedStudy
from analysis.studies.sensitivity.robustness import NO_FINDING, THROUGHOUT, label_for
from simulator.declaration.board_game import Variant


def version_key(table: str, variant: Variant) -> str:
    return f"{table} {variant.name}"


def card_findings(study: SavedStudy, margin: float) -> list[Finding]:
    """Each kind's reserved effects go beside its observed rates."""
    found: list[Finding] = []
    for name in study.record.tables:
        if results := _played(study, name, margin):
            found += map(_beside_observed, player_findings(results))
            for variant in results.plan.game.variants:
                if versions := _played(study, version_key(name, variant), margin):
                    found.append(version_finding(versions, variant))
    return found


def _played(study: SavedStudy, key: str, margin: float) -> Results | None:
    results = stored_results(study, key, margin) if key in study.record.layouts else None
    return results if results and results.games else None


def _beside_observed(finding: Finding) -> Finding:
    kind = finding.name.removeprefix("reserve-")
    if kind not in finding.basis.plan.game.cards:
        return finding
    panels = [replace(panel, title="Caused: an experiment") for panel in finding.panels]
    return replace(finding, beside=kind, section="Balance", panels=panels)


def findings(study: SavedStudy, margin: float) -> list[Finding]:
    return [*card_findings(study, margin), *sensitivity.findings(study, margin)]


def findings_so_far(study: SavedStudy, margin: float) -> list[Finding]:
    """Only the plain games' win rates, which are quick to work out."""
    runs = [run for run in plain_runs_of(study) if run.games_played]
    return answer(pool(runs), margin, factors_of(runs[0].plan)) if runs else []


def annotate(study: SavedStudy, found: list[Finding]) -> list[Finding]:
    """Label each finding that the sensitivity study tested."""
    # --resume may respell the command.
    commands = {study.command, *(run.command for run in study.runs.values())}
    own = [each for each in found if commands.intersection(each.basis.commands)]
    tested = {each.basis.plan.players: each.table for each in own if each.name == sensitivity.KEY}
    return [
        replace(each, label=_label(each.name, tested[each.basis.plan.players]))
        if each in own and each.basis.plan.players in tested
        else each
        for each in found
    ]


def _label(name: str, claims: pd.DataFrame) -> str:
    factor = name.removeprefix("reserve-")
    claims = claims[claims["factor"] == factor]
    if claims.empty:
        return ""
    if name == factor:
        own = claims[claims["kind"].isin(["dealt", "observed"]) & (claims["label"] != NO_FINDING)]
    else:  # which card is best: a tie or an open race leaves nothing to hold
        own = claims[(claims["kind"] == "best") & (claims["verdict"] == "better")]
    if own.empty:
        return NO_FINDING
    reasons = [reason for text in own["depends_on"] for reason in text.split("; ") if reason]
    return label_for(reasons, bool((own["label"] == THROUGHOUT).all()))
