"""Where do winners' points come from, and what is lost on the way?"""

import math

from analysis.charts.panels import Bars, Scale
from analysis.report.finding import (
    CHANGE,
    DIFFERENCE,
    NAME,
    PLAIN,
    VERDICT,
    Column,
    Finding,
    Row,
    named,
)
from analysis.report.plain.answer import finding_on, verdict_note
from analysis.stats.intervals import UP
from analysis.studies.plain.points import Breakdown
from analysis.studies.provenance import Provenance
from analysis.words import capital
from simulator.declaration.questions import Loss

WINNERS, OTHERS, EVERYONE = (
    Column(heading, name, PLAIN, f"{name}_")
    for name, heading in {"winners": "winners", "others": "the others", "everyone": ""}.items()
)


def breakdown_finding(measured: Breakdown, provenance: Provenance) -> Finding:
    table, question = measured.table(), measured.question
    *parts, total = rows = named(table, table["part"])
    if isinstance(question, Loss):
        unit, answer = question.unit, _loss(question, parts, total)
    else:
        unit, answer = (points := measured.sample.game.points), _points(points, parts, total)
    sides = [side for side in (WINNERS, OTHERS) if not math.isnan(total[side.name])]
    bars = {side.heading: {row["part"]: row[side.name] for row in parts} for side in sides}
    return finding_on(
        measured,
        provenance,
        answer,
        table=table,
        rows=rows,
        columns=[Column(unit, NAME), WINNERS, OTHERS, DIFFERENCE._replace(scale=CHANGE), VERDICT],
        panels=[Bars(bars, Scale(unit))],
        subtitle="Means per player and game.",
        notes=[
            "Observed, not caused: it describes winners, and is no recipe for winning.",
            verdict_note(len(rows), measured.margin, "point"),
        ],
        section="Strategy" if isinstance(question, Loss) else "Scores and length",
    )


def _points(unit: str, parts: list[Row], total: Row) -> tuple[str, str]:
    side, who = (OTHERS, "Losers") if math.isnan(total["winners"]) else (WINNERS, "Winners")
    title = f"{who} score most from {max(parts, key=lambda row: row[side.name])['part']}"
    detail = f"{who} average {side.text(total)} {unit}."
    if not math.isnan(total["difference"]):
        widest = max(parts, key=lambda row: row["difference"])
        title = f"Winners differ most in {widest['part']}"
        title = title if widest["verdict"] in UP else "Winners stand out in no one area"
        gap = CHANGE.text(widest["difference"])
        detail += f" Their widest lead over the others is in {widest['part']}: {gap}."
    return title, detail


def _loss(question: Loss, parts: list[Row], total: Row) -> tuple[str, str]:
    lost = parts[list(question.fates).index(question.lost_column)]
    text, unit = PLAIN.text, question.unit
    title = f"{capital(question.thief)} costs a player {text(lost['everyone'])} {unit} a game"
    detail = f"A player loses {EVERYONE.text(lost)} of {text(total['everyone'])} {unit}."
    if not math.isnan(lost["difference"]):
        detail += f" Winners lose {text(lost['winners'])}, the others {text(lost['others'])}."
    return title, detail
