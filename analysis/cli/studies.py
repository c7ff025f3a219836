"""Prints and saves what `compare` and `sensitivity` found."""

from __future__ import annotations

import shlex
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

import click

from analysis import defaults
from analysis.cli.output import note, print_table
from analysis.cli.reading import print_findings
from analysis.tables import to_csv

if TYPE_CHECKING:
    import pandas as pd

    from analysis.studies.findings.finding import Finding
    from simulator.runs.study import Study


against_option = click.option(
    "--against",
    metavar="SPEC[,SPEC...]",
    help="The other players to repeat the findings with, each filling the table; or none.  "
    f"[default: heuristic, its named strategies and {defaults.SEARCHER}]",
)


def print_study(findings: Sequence[Finding], table: pd.DataFrame, output_format: str) -> None:
    """For people, every finding, with each note once; for programs, the one table."""
    if not findings:
        note("Too few games have been played to show anything.")
    if output_format in ("csv", "json"):
        lines = [f"{each.title}. {each.detail}" for each in findings if each.headline]
        print_table(table, output_format, notes=[*lines, *(f.basis.footer for f in findings[:1])])
        return
    said: set[str] = set()
    for finding in findings:
        notes = [line for line in finding.notes if line not in said]
        print_findings([replace(finding, notes=notes)], output_format)
        said.update(notes)


def save_tables(study: Study, tables: Mapping[str, pd.DataFrame]) -> None:
    if study.is_temporary or study.interrupted or not tables:
        return
    study.publish({f"{name}.csv": to_csv(table).encode() for name, table in tables.items()})
    path = shlex.quote(str(study.path))
    note(f"The tables and runs are in {study.path}. For charts: villagesim report {path} --out DIR")
