"""The commands that play a study. Each imports its job late, for --help."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING, Any

from analysis.cli.long_runs import LONG_RUN, requesting
from analysis.cli.monitor import monitored
from analysis.cli.options import format_option
from analysis.cli.output import echo, note, print_table
from analysis.cli.progress import Meter
from analysis.cli.reading import print_findings
from analysis.jobs.job import StudyJob
from analysis.requests import (
    BalanceRequest,
    CompareRequest,
    RebalanceRequest,
    SensitivityRequest,
    TournamentRequest,
)
from simulator.files.commands import command_text

if TYPE_CHECKING:
    from analysis.jobs.tables import Found
    from simulator.runs.runner import Runner


TOO_FEW = "Too few games have been played to show anything."
# With more arms, or a --focus, the shift of every level is left to the folder and the report.
MAX_ARMS_IN_FULL = 12


@requesting(BalanceRequest, *LONG_RUN)
def balance(**given: Any) -> None:
    """Play games and write a balance report: the main job.

    For each number of players, it plays ordinary games to compare the seats and the boards, and
    games in which each card in turn is kept for one player. Each win rate comes with a range that
    holds the true figure nine times in ten, allowing for the dice and for differences between the
    computer players. The report is DIR/index.html, or DIR/report.md. DIR/runs/ has the games.
    """
    from analysis.jobs.balance import balance
    from analysis.report.assessment import assessment_sentences
    from analysis.report.summary import summary_lines

    job = StudyJob(BalanceRequest, given, Meter())
    with monitored(job):
        echo("\n".join(summary_lines(balance(job))) or TOO_FEW)
        for sentence in assessment_sentences(job.edition.game, job.record.assessments):
            echo(sentence)
        if job.request.quick:
            echo("This is a rough first look, with about a twentieth of the usual games.")
        if job.record.outputs and not job.runner.interrupted:
            echo(f"Report: {job.folder.path / 'index.html'}")


@requesting(CompareRequest, format_option, *LONG_RUN)
def compare(output_format: str, **given: Any) -> None:
    """Measure what a card, a value or a house rule causes.

    Plays the same dice and cards with a change (an "arm") and without it (the "baseline"), and
    compares the win rates. Each of the first six options names a change, and may be repeated;
    * stands for each card in turn. The first four apply to one tested player, who takes every seat
    and board in turn.

    \b
    Which church is best?
      villagesim compare --reserve "church=*"
    Which area of Village's board is missed most?
      villagesim compare --game village --ban "area=*"
    Which starting coins make the seats fair?
      villagesim compare --sweep start_coins.1=0..2 --sweep start_coins.4=3..5 --focus seat
    At what price is the cloister no better than the others?
      villagesim compare --reserve "church=*" --sweep church.cloister.time=1..6
    """
    from analysis.jobs.compare import compare

    job = StudyJob(CompareRequest, given, Meter())
    with monitored(job):
        found = compare(job)
        (layout,) = job.record.layouts.values()
        if job.request.focus or sum(not arm.restriction for arm in layout.arms) > MAX_ARMS_IN_FULL:
            found = found._replace(findings=[each for each in found.findings if each.headline])
        _print(job.runner, found, output_format)


@requesting(RebalanceRequest, format_option, *LONG_RUN)
def rebalance(output_format: str, **given: Any) -> None:
    """Find the smallest house rule that makes the game fair, and test that it holds.

    It offers the best fix with one change, with two, and so on. Each is confirmed on fresh dice,
    by computer players who have practised it and by one that thinks ahead. It writes
    DIR/index.html, and each fix as a file for --edition: DIR/fix-1.toml and so on.

    \b
      villagesim rebalance --focus seat --players 2,3,4 --out fix
      villagesim rebalance --focus church --change "church.*.prestige=0..8" --out fix
    """
    from analysis.jobs.rebalance import rebalance
    from analysis.report import fixes

    job = StudyJob(RebalanceRequest, given, Meter())
    with monitored(job):
        if not (finalists := rebalance(job)):
            note(TOO_FEW)
            return
        lines = [*fixes.conclusion(finalists), fixes.fairness_text(finalists[0].margin)]
        table = fixes.gaps_table if output_format in ("csv", "json") else fixes.overview
        print_table(table(finalists), output_format, notes=lines)
        if not job.runner.interrupted:
            note(f"Report: {job.folder.path / 'index.html'}")


@requesting(SensitivityRequest, format_option, *LONG_RUN)
def sensitivity(output_format: str, **given: Any) -> None:
    """Check which findings hold if the guessed card values are wrong.

    Repeats the games of `balance` with many other guesses at the values that are unknown, then
    with other computer players, and with other readings of unclear rules. It also says which values
    matter most, so that you know which to look up first. --dry-run estimates the time.
    """
    from analysis.jobs.sensitivity import sensitivity

    job = StudyJob(SensitivityRequest, given, Meter())
    with monitored(job):
        _print(job.runner, sensitivity(job), output_format)


@requesting(TournamentRequest, format_option, *LONG_RUN)
def tournament(output_format: str, **given: Any) -> None:
    """Find out which computer player is strongest. Each takes every seat and board in turn.

    \b
      villagesim tournament --players 2 --bots mcts:256,learned,heuristic --games 1200
      villagesim tournament --bots mcts:64,learned,learned,learned --games 800
    """
    from analysis.jobs.tournament import tournament

    job = StudyJob(TournamentRequest, given, Meter())
    with monitored(job):
        _print(job.runner, tournament(job), output_format)


def _print(runner: Runner, found: Found, output_format: str) -> None:
    """Print every finding, with each note once. As CSV or JSON, print only the main table."""
    findings, folder = found.findings, runner.folder
    if not findings:
        note(TOO_FEW)
    if output_format in ("csv", "json"):
        lines = [f"{each.title}. {each.detail}" for each in findings if each.headline]
        lines += [each.footer for each in findings[:1]]
        print_table(found.table, output_format, notes=lines)
    else:
        said: set[str] = set()
        for finding in findings:
            notes = [line for line in finding.notes if line not in said]
            print_findings([replace(finding, notes=notes)], output_format)
            said.update(notes)
    if found.tables and not (folder.is_temporary or runner.interrupted):
        report = command_text(["villagesim", "report", str(folder.path), "--out", "DIR"])
        note(f"The tables and runs are in {folder.path}. For charts: {report}")
