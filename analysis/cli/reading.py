"""What the commands that read runs have in common."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

import click

from analysis import defaults
from analysis.cli.output import note, print_table, say

if TYPE_CHECKING:
    from analysis.report.finding import Finding

where_option = click.option(
    "--where",
    multiple=True,
    metavar="FILTER",
    help='Keep only some rows, as in "seat == 1 and church != none". Repeatable.',
)
margin_option = click.option(
    "--margin",
    type=float,
    default=defaults.MARGIN,
    show_default=True,
    metavar="POINTS",
    help="The largest difference that counts as equivalent.",
)


def print_findings(findings: Sequence[Finding], output_format: str) -> None:
    """For people, a table each. For programs, one table, with the notes on stderr."""
    from analysis.report.exhibit import figure_columns, numbers

    if output_format in ("csv", "json"):
        print_table(numbers(findings), output_format)
        notes = [line for each in findings for line in (*each.notes, each.footer)]
        note("\n".join(dict.fromkeys(notes)))
        return
    for finding in findings:
        shown = finding.shown.astype(str)
        for name, is_figure in zip(finding.shown, figure_columns(shown), strict=True):
            if is_figure and output_format == "table":
                width = max(map(len, [str(name), *shown[name]]))
                shown[name] = shown[name].str.rjust(width)
                shown = shown.rename(columns={name: str(name).rjust(width)})
        scope = finding.basis.scope + ("; observed" if finding.observed else "")
        notes = [line for line in (finding.detail, *finding.notes, finding.footer) if line]
        if shown.empty:
            say(f"{finding.title} ({scope}). {finding.detail}\n")
        else:
            print_table(shown, output_format, title=f"{finding.title} ({scope})", notes=notes)


def print_names(names: dict[str, str]) -> None:
    width = max(map(len, names))
    for name, text in names.items():
        say(f"{name:{width}}  {text}")
