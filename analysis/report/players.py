"""What a study on one edition leaves out, and where its trained players disagree."""

from collections.abc import Sequence
from dataclasses import replace

from analysis.charts.panels import Scale
from analysis.report.finding import Finding
from analysis.words import listed

MAX_NAMED = 3
ONE_EDITION = (
    "This is for one edition, with its values as they stand, and the intervals allow only for luck."
)


def who_played(network_count: int) -> str:
    return f"The games were shared among {network_count} separately trained programs."


def with_players(finding: Finding, names: Sequence[str], scale: Scale) -> Finding:
    """The finding, with notes on its players.

    `names` are the columns that name a row of its table.
    """
    table, network_count = finding.table, finding.provenance.plan.network_count
    note = ONE_EDITION
    if network_count > 1:
        note += f" {who_played(network_count)}"
    finding = finding if finding.ranking else replace(finding, notes=[*finding.notes, note])
    if "players_disagree" not in table:
        return finding
    rows = table[table["players_disagree"].eq(True)].to_dict("records")
    if not rows:
        return finding
    spans = [
        f"{' v '.join(row[name] for name in names)} "
        f"({scale.span(row['players_least'], row['players_most'])})"
        for row in rows[:MAX_NAMED]
    ]
    more = [f"{len(rows) - MAX_NAMED} more"] if len(rows) > MAX_NAMED else []
    detail = f"{finding.detail} The trained players disagree in sign on {listed(spans + more)}."
    return replace(finding, detail=detail, label=finding.label or "players disagree")
