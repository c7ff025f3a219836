"""An exhibit: one or more findings that share a chart and a file of numbers."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import pandas as pd

from analysis.charts.panels import Chart, Panel, is_empty
from analysis.report.finding import Finding
from analysis.report.footer import footer, qualified
from analysis.report.ranking import title_on
from analysis.studies.provenance import scopes_text
from analysis.words import capital, uncapital
from simulator.errors import InputError

MAX_PANELS = 24
MAX_TITLE_LENGTH = 150  # the longest title that may join two findings


@dataclass(frozen=True)
class Exhibit:
    findings: Sequence[Finding]  # the first one's question leads

    @property
    def lead(self) -> Finding:
        return self.findings[0]

    @property
    def has_chart(self) -> bool:
        return not all(is_empty(panel) for each in self.findings for panel in each.panels)

    @property
    def chart(self) -> Chart:
        panels = [panel for each in self.findings for panel in self._titled(each)]
        if not panels:
            raise InputError(f"There is nothing to draw for '{self.lead.name}'. {self.lead.detail}")
        if len(panels) > MAX_PANELS:
            raise InputError(f"That makes {len(panels)} panels, and a chart holds {MAX_PANELS}.")
        provenances = [finding.provenance for finding in self.findings]
        title = qualified(self._title, self.lead.provenance.plan.edition)
        return Chart(title, self.lead.subtitle, panels, footer(provenances))

    @property
    def numbers(self) -> pd.DataFrame:
        return numbers(self.findings)

    @property
    def _claims(self) -> dict[str, list[Finding]]:
        """The answers to the leading question, each with the findings that give it."""
        claims: dict[str, list[Finding]] = {}
        for finding in self.findings:
            if finding.name == self.lead.name:
                claims.setdefault(finding.title, []).append(finding)
        return claims

    @property
    def _title(self) -> str:
        claims = self._claims
        if len(claims) == 1:
            return self.lead.title
        own = [finding for findings in claims.values() for finding in findings]
        rankings = [each.ranking for each in own if each.ranking and not each.provenance.variant]
        if len(rankings) == len(own):
            return title_on(rankings)
        said = [
            f"{title} ({scopes_text([f.provenance for f in of])})" for title, of in claims.items()
        ]
        if len(said) == 2 and sum(map(len, said)) < MAX_TITLE_LENGTH:
            return ". ".join(said)
        # Otherwise the commonest answer stands for all. Of equally common ones, the last does.
        sizes = [len(findings) for findings in claims.values()]
        return max(zip(sizes, range(len(said)), said, strict=True))[-1]

    def _titled(self, finding: Finding) -> list[Panel]:
        """Each panel is titled with whatever sets it apart."""
        has_scopes = len({each.provenance.scope for each in self.findings}) > 1
        parts = [finding.provenance.scope] if has_scopes else []
        if finding.name != self.lead.name:
            parts.append(
                f"Observed: {uncapital(finding.title)}" if finding.observed else finding.title
            )
        elif len(self._claims) > 1:
            parts.append(finding.title)
        return [
            replace(panel, title=capital(" · ".join(filter(None, [*parts, panel.title]))))
            if len(self.findings) > 1
            else panel
            for panel in finding.panels
        ]


def numbers(findings: Sequence[Finding]) -> pd.DataFrame:
    """One table of them all, in which every row says what it rests on."""
    has_names = len({each.name for each in findings}) > 1
    has_variants = any(each.provenance.variant for each in findings)
    tables = []
    for finding in findings:
        provenance = finding.provenance
        context = {
            "chart": finding.name if has_names else None,
            "players": provenance.plan.players,
            "variant": provenance.variant if has_variants else None,
            "games": provenance.games,
            "capped": provenance.capped,
            "partial": provenance.planned > provenance.games,
            "observed": finding.observed,
        }
        new = {k: v for k, v in context.items() if v is not None and k not in finding.table}
        tables.append(finding.table.assign(**new))
    return pd.concat([table for table in tables if len(table)] or tables, ignore_index=True)
