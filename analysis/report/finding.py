"""A finding: one question's answer, from which every table, chart and page is made."""

from collections.abc import Sequence
from dataclasses import dataclass

import pandas as pd

from analysis.charts.panels import Chart, Panel
from analysis.report.footer import footer
from analysis.studies.provenance import Provenance
from analysis.studies.sensitivity.ranking import Ranking

HOW_TO_PLAY = "How to play"  # the section that has a page of its own


@dataclass(frozen=True, eq=False)
class Finding:
    """All of its text is plain, never markup."""

    name: str  # names its chart and files: lower case, digits and hyphens
    question: str  # "Which church is best?"
    title: str  # the answer in a few words, computed from the data; no player count, no full stop
    detail: str  # a sentence or two with the numbers
    table: pd.DataFrame  # the numbers, for CSV and JSON
    shown: pd.DataFrame  # the same for people: short headings, and cells of text
    provenance: Provenance
    panels: Sequence[Panel] = ()  # without any, there is no chart
    subtitle: str = ""  # what the chart draws
    notes: Sequence[str] = ()
    observed: bool = False  # a pattern among choices made in play, and not an effect
    section: str = "Balance"
    headline: bool = False  # among the sentences that open the report
    beside: str = ""  # the name of a finding of the same scope to share a chart with
    label: str = ""  # a short tag beside the title, such as "holds throughout"
    ranking: Ranking | None = None  # set if its figures are 90% ranges for the reader's copy

    @property
    def footer(self) -> str:
        return footer([self.provenance])

    @property
    def chart(self) -> Chart:
        return Chart(self.title, self.subtitle, self.panels, self.footer)


def by_scope(findings: Sequence[Finding]) -> dict[str, list[Finding]]:
    scopes: dict[str, list[Finding]] = {}
    for finding in sorted(findings, key=lambda finding: finding.provenance.plan.players):
        scopes.setdefault(finding.provenance.scope, []).append(finding)
    return scopes
