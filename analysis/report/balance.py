"""Reads a balance study: its plain games, and its arm for each card or area."""

from collections.abc import Callable
from dataclasses import replace

import pandas as pd

from analysis.report import sensitivity, tournament
from analysis.report.experiments.player_arms import player_findings
from analysis.report.experiments.versions import version_finding
from analysis.report.finding import HOW_TO_PLAY, Finding
from analysis.report.plain.questions import answer
from analysis.report.ranges import range_findings, range_name
from analysis.studies.experiments.outcomes import factors_of
from analysis.studies.experiments.results import Results, stored_results
from analysis.studies.folders import plain_runs_of
from analysis.studies.plain.sample import pool
from analysis.studies.record import SavedStudy
from analysis.studies.sensitivity.ranking import rankings
from analysis.studies.sensitivity.robustness import NO_FINDING, THROUGHOUT, label_for
from simulator.declaration.board_game import Factor, Variant


def version_key(table: str, variant: Variant) -> str:
    return f"{table} {variant.name}"


def card_findings(study: SavedStudy, margin: float) -> list[Finding]:
    """The findings of the cards' experiments. Each kind's effects go beside its observed rates."""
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
    if kind not in finding.provenance.plan.game.cards:
        return finding
    return replace(finding, beside=kind, section="Balance")


def findings(study: SavedStudy, margin: float) -> list[Finding]:
    """A study's findings, except the plain games', which `with_dealt_ranges` completes."""
    found = card_findings(study, margin)
    found = _with_ranges(study, found, margin, lambda factor: not factor.dealt)
    if run := study.runs.get(study.record.tournament):
        played = tournament.run_findings(run, study.command, margin)
        found += [replace(each, section=HOW_TO_PLAY, headline=False) for each in played]
    if study.record.request and study.record.request.model_dump()["thorough"]:
        found += sensitivity.robustness_findings(
            study.record.surveys, study.runs, margin, study.command
        )
    # A finding whose interval covers only the dice is then no headline.
    if any(each.ranking for each in found):
        return [each if each.ranking else replace(each, headline=False) for each in found]
    return found


def with_dealt_ranges(study: SavedStudy, found: list[Finding], margin: float) -> list[Finding]:
    names = {each.name for each in found}
    return _with_ranges(study, found, margin, lambda factor: factor.dealt and factor.name in names)


def _with_ranges(
    study: SavedStudy, found: list[Finding], margin: float, wanted: Callable[[Factor], bool]
) -> list[Finding]:
    """The findings, with rankings over drawn editions replacing those on the given one."""
    found = list(found)
    for layout in study.record.surveys:
        for ranking in rankings(layout, study.runs, study.command, wanted):
            name = range_name(ranking.plan.game, ranking.factor.name)
            twins = [
                each
                for each in _own(study, found)
                if (each.name, each.provenance.plan.players) == (name, ranking.plan.players)
            ]
            if twins:
                ranking = replace(
                    ranking,
                    provenance=replace(ranking.provenance, variant=twins[0].provenance.variant),
                )
                place = found.index(twins[0])
                found[place : place + 1] = range_findings(ranking, margin, twins[0])
            elif not ranking.factor.dealt:
                found += range_findings(ranking, margin)
    return found


def _own(study: SavedStudy, found: list[Finding]) -> list[Finding]:
    # --resume may respell the command.
    commands = {study.command, *(run.command for run in study.runs.values())}
    return [each for each in found if commands.intersection(each.provenance.commands)]


def findings_so_far(study: SavedStudy, margin: float) -> list[Finding]:
    """Only the plain games' win rates, which are quick to work out."""
    runs = [run for run in plain_runs_of(study) if run.games_played]
    return answer(pool(runs), margin, factors_of(runs[0].plan)) if runs else []


def annotate(study: SavedStudy, found: list[Finding]) -> list[Finding]:
    """Label each finding that the sensitivity study tested."""
    own = _own(study, found)
    tested = {
        each.provenance.plan.players: each.table for each in own if each.name == sensitivity.KEY
    }
    return [
        replace(each, label=_label(each.name, tested[each.provenance.plan.players]))
        if each in own and each.provenance.plan.players in tested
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
    else:  # a tie or an open race for the best card leaves no claim to test
        own = claims[(claims["kind"] == "best") & (claims["verdict"] == "better")]
    if own.empty:
        return NO_FINDING
    reasons = [reason for text in own["depends_on"] for reason in text.split("; ") if reason]
    return label_for(reasons, bool((own["label"] == THROUGHOUT).all()))
