"""The findings in brief."""

import math
from collections.abc import Sequence

from analysis.charts.panels import Dots
from analysis.report.finding import Finding, by_scope
from analysis.report.footer import games_text, values_texts
from analysis.report.reasons import unused_areas

MAX_FIGURES = 6


def headlines(findings: Sequence[Finding]) -> list[Finding]:
    caused = [finding for finding in findings if not finding.observed]
    return [finding for finding in caused if finding.headline] or caused or list(findings)


def summary_lines(findings: Sequence[Finding]) -> list[str]:
    """The summary as lines for a terminal."""
    lines = []
    for scope, own in by_scope(findings).items():
        provenance = headlines(own)[0].provenance
        games = "" if headlines(own)[0].ranking else f": {games_text(provenance)}"
        lines.append(f"{scope}, played by {provenance.players_text}{games}")
        for finding in headlines(own):
            marks = f" ({'; '.join(finding.tags)})" if finding.tags else ""
            lines += [f"  {finding.claim}{marks}", *_figures(finding)]
        lines.append("")
    return [*lines, *values_texts(each.provenance for each in findings), *unused_areas(findings)]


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
