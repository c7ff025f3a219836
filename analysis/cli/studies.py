"""Prints what a study found."""

from __future__ import annotations

import shlex
from dataclasses import replace
from typing import TYPE_CHECKING

import click

from analysis import defaults
from analysis.cli.output import note, print_table
from analysis.cli.reading import print_findings

if TYPE_CHECKING:
    from analysis.jobs.tables import Found
    from simulator.runs.runner import Runner


TOO_FEW = "Too few games have been played to show anything."
against_option = click.option(
    "--against",
    metavar="SPEC[,SPEC...]",
    help="The other players to repeat the findings with, each filling the table; or none.  "
    f"[default: heuristic, its named strategies and {defaults.SEARCHER}]",
)


def print_study(runner: Runner, found: Found, output_format: str) -> None:
    """For people, every finding, with each note once; for programs, the one table."""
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
        report = shlex.join(["villagesim", "report", str(folder.path), "--out", "DIR"])
        note(f"The tables and runs are in {folder.path}. For charts: {report}")
