"""The findings in brief."""

import math
from collections.abc import Sequence

from analysis.charts.panels import Dots
from analysis.report.finding import Finding, by_scope
from analysis.report.footer import games_text, values_texts
from analysis.report.front import cautions

MAX_FIGURES = 6


def in_order(findings: Sequence[Finding]) -> list[list[Finding]]:
    """One scope's findings in groups: each one, preceded by any that go beside it."""
    names = {finding.name for finding in findings}
    return [
        [*(other for other in findings if other.beside == finding.name), finding]
        for finding in findings
        if finding.beside not in names
    ]


def headlines(findings: Sequence[Finding]) -> list[Finding]:
    ordered = [finding for group in in_order(findings) for finding in group]
    caused = [finding for finding in ordered if not finding.observed]
    return [finding for finding in caused if finding.headline] or caused or ordered


def tags(finding: Finding) -> list[str]:
    return (["observed"] if finding.observed else []) + ([finding.label] if finding.label else [])


def summary_lines(findings: Sequence[Finding]) -> list[str]:
    """The summary as lines for a terminal."""
    lines = []
    for scope, own in by_scope(findings).items():
        provenance = headlines(own)[0].provenance
        games = "90% ranges for your copy" if headlines(own)[0].ranking else games_text(provenance)
        lines.append(f"{scope}, played by {provenance.players_text}: {games}")
        for finding in headlines(own):
            marks = f" ({'; '.join(tags(finding))})" if tags(finding) else ""
            figures = [f"    {finding.detail}"] if finding.ranking else _figures(finding)
            lines += [f"  {finding.title}{marks}", *figures]
        lines.append("")
    return lines + values_texts(finding.provenance for finding in findings) + cautions(findings)


def _figures(finding: Finding) -> list[str]:
    panel = finding.panels[0] if finding.panels else None
    if not isinstance(panel, Dots) or not panel.dots:
        return []
    scale = panel.scale
    items = [
        f"{dot.label} {dot.verdict if math.isnan(dot.value) else scale.text(dot.value)}"
        for dot in panel.dots
        if len(panel.dots) <= MAX_FIGURES or not math.isnan(dot.value)
    ]
    if not items:
        return []
    if len(items) > MAX_FIGURES:  # both ends of a long ranking
        items[MAX_FIGURES // 2 : -MAX_FIGURES // 2] = ["..."]
    figures = ", ".join(items)
    unit = " (percentage points)" if scale.percent and scale.signed else ""
    return [f"    {figures}{unit}"]
