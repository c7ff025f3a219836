"""An exhibit: one or more findings that share a chart and a file of numbers."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

import pandas as pd

from analysis.charts.panels import Chart, Dots, Panel, SideBySide, is_empty
from analysis.report.finding import Finding
from analysis.report.footer import footer
from analysis.studies.provenance import scopes_text
from analysis.words import capital, uncapital
from simulator.errors import InputError

MAX_PANELS = 24
MAX_STACKED = 8  # rows; a longer list is drawn beside its partner, and not above it
MAX_TITLE_LENGTH = 150  # the longest title that may join two findings
_FIGURE = re.compile(r"[+−-]?\d|–$")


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
        joined = {each: pair for each in self.findings if (pair := self._side_by_side(each))}
        partners = [partner for partner, _ in joined.values()]
        panels = [
            panel
            for each in self.findings
            if each not in partners
            for panel in self._titled(each, [joined[each][1]] if each in joined else each.panels)
        ]
        if not panels:
            raise InputError(f"There is nothing to draw for '{self.lead.name}'. {self.lead.detail}")
        if len(panels) > MAX_PANELS:
            raise InputError(f"That makes {len(panels)} panels, and a chart holds {MAX_PANELS}.")
        provenances = [finding.provenance for finding in self.findings]
        return Chart(self._title, self.lead.subtitle, panels, footer(provenances))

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
        said = [
            f"{title} ({scopes_text([f.provenance for f in own])})" for title, own in claims.items()
        ]
        if len(said) == 2 and sum(map(len, said)) < MAX_TITLE_LENGTH:
            return ". ".join(said)
        sizes = [len(findings) for findings in claims.values()]
        return max(zip(sizes, range(len(said)), said, strict=True))[-1]

    def _side_by_side(self, finding: Finding) -> tuple[Finding, Panel] | None:
        """The finding that a long list of dots goes beside, and one panel that shows both."""
        for other in self.findings:
            if (other.name, other.provenance.scope) == (finding.beside, finding.provenance.scope):
                match [*finding.panels, *other.panels]:
                    case [Dots() as left, Dots() as right] if len(left.dots) > MAX_STACKED:
                        return other, SideBySide(left, replace(right, title="Observed in play"))
        return None

    def _titled(self, finding: Finding, panels: Sequence[Panel]) -> list[Panel]:
        """Each panel is titled with whatever sets it apart."""
        has_scopes = len({each.provenance.scope for each in self.findings}) > 1
        parts = [finding.provenance.scope] if has_scopes else []
        if finding.name != self.lead.name:
            parts.append(
                f"Observed: {uncapital(finding.title)}" if finding.observed else finding.title
            )
        elif len(self._claims) > 1:
            parts.append(finding.title)
        parts += ["Caused: an experiment"] if finding.beside else []
        return [
            replace(panel, title=capital(" · ".join(filter(None, [*parts, panel.title]))))
            if len(self.findings) > 1
            else panel
            for panel in panels
        ]


def numbers(findings: Sequence[Finding]) -> pd.DataFrame:
    """One table of them all, in which every row says what it rests on."""
    tables = []
    for finding in findings:
        provenance = finding.provenance
        context = {
            "chart": finding.name if len({each.name for each in findings}) > 1 else None,
            "players": provenance.plan.players,
            "variant": provenance.variant
            if any(each.provenance.variant for each in findings)
            else None,
            "games": provenance.games,
            "capped": provenance.capped,
            "partial": provenance.planned > provenance.games,
            "observed": finding.observed,
        }
        new = {k: v for k, v in context.items() if v is not None and k not in finding.table}
        tables.append(finding.table.assign(**new))
    return pd.concat([table for table in tables if len(table)] or tables, ignore_index=True)


def figure_columns(shown: pd.DataFrame) -> list[bool]:
    """Which columns of a table for people hold figures, and so line up on the right."""
    return [
        index > 0 and all(_FIGURE.match(str(cell)) or cell == "" for cell in column)
        for index, (_, column) in enumerate(shown.items())
    ]
