"""The tables and charts of a sensitivity study."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import pandas as pd

from analysis.charts.panels import WIN_CHANGE, WIN_RATE, Dot, Dots
from analysis.report.experiments.phrases import EDGE, NO_EFFECT, POINTS, Distance
from analysis.report.finding import Finding
from analysis.report.ranges import range_columns, range_findings, range_names
from analysis.studies.experiments.labels import level_label
from analysis.studies.record import SavedStudy, SensitivityLayout
from analysis.studies.sensitivity.edition_runs import Claim
from analysis.studies.sensitivity.ranking import Ranking, rankings
from analysis.studies.sensitivity.robustness import (
    MAX_NAMED,
    NO_FINDING,
    PLAYERS,
    THROUGHOUT,
    Check,
    ClaimEvidence,
    Robustness,
    robustness,
)
from analysis.words import capital, counted, listed
from simulator.declaration.board_game import BoardGame
from simulator.runs.run_folder import Run

KEY, UNKNOWNS = "sensitivity", "unknown-values"
FINDING_NAMES = (KEY, UNKNOWNS, "other-players-and-rulings")
SECTION = "Sensitivity"
MAX_VALUES = 10
COPY = "copy"  # begins the names of the findings with 90% ranges
MOVES = Distance("how far it moves the findings, percentage points", percent=True)
MARKS = {"holds": " ✓", "fails": " ✗", "unsure": ""}


def findings(study: SavedStudy, margin: float) -> list[Finding]:
    return sensitivity_findings(study.record.surveys, study.runs, margin, study.command)


def finding_names(game: BoardGame) -> list[str]:
    return [*FINDING_NAMES, *(f"{COPY}-{name}" for name in range_names(game))]


def sensitivity_findings(
    recorded: Sequence[SensitivityLayout],
    runs: Mapping[str, Run],
    margin: float,
    command: str,
    hurried: bool = False,
) -> list[Finding]:
    """The tests of each finding, and the ranges for the reader's copy, which join their table."""
    ranked = [] if hurried else [r for each in recorded for r in rankings(each, runs, command)]
    found = robustness_findings(recorded, runs, margin, command, hurried)
    found = [_with_ranges(each, ranked, margin) if each.name == KEY else each for each in found]
    ranges = [each for ranking in ranked for each in range_findings(ranking, margin)]
    return found + [replace(each, name=f"{COPY}-{each.name}") for each in ranges]


def _with_ranges(finding: Finding, ranked: Sequence[Ranking], margin: float) -> Finding:
    rows = [
        {"kind": "dealt" if each.factor.dealt else "reserved", "factor": each.factor.name}
        | {"level": level.name, **range_columns(each, level, margin / 100)}
        for each in ranked
        if each.plan.players == finding.provenance.plan.players
        for level in each.levels
    ]
    keys = ["kind", "factor", "level"]
    table = finding.table.merge(pd.DataFrame(rows), "left", on=keys) if rows else finding.table
    return replace(finding, table=table)


def robustness_findings(
    recorded: Sequence[SensitivityLayout],
    runs: Mapping[str, Run],
    margin: float,
    command: str,
    hurried: bool = False,
) -> list[Finding]:
    found = []
    for study in robustness(recorded, runs, margin, hurried):
        found.append(main := _standings(study, [command]))
        if study.layout.unknowns and study.influences:
            found.append(_unknowns(study, main))
        if study.all_evidence[0].players or study.all_evidence[0].rulings:
            found.append(_checks(study, main))
    return found


def joined_table(found: Sequence[Finding], name: str = KEY) -> pd.DataFrame:
    """The tables of one name, of all the player counts."""
    tables = [f.table.assign(players=f.provenance.plan.players) for f in found if f.name == name]
    return pd.concat(tables, ignore_index=True) if tables else pd.DataFrame(columns=["finding"])


def _standings(study: Robustness, commands: Sequence[str]) -> Finding:
    plan, all_evidence = study.reference.plan, study.all_evidence
    clear = [each for each in all_evidence if each.label != NO_FINDING]
    firm = [each.claim.text(plan) for each in clear if each.label == THROUGHOUT]
    by_players = sum(PLAYERS in each.depends_on for each in clear)
    by_values = sum(bool(set(each.depends_on) - {PLAYERS}) for each in clear)
    verb = "holds" if len(firm) == 1 else "hold"
    return Finding(
        name=KEY,
        question="Which findings survive the assumed values, other players and other rulings?",
        title=(
            f"{len(firm)} of {counted(len(clear), 'finding')} {verb} throughout"
            if clear
            else "No finding is clear enough to test"
        ),
        detail=(
            (f"Holding throughout: {'; '.join(firm)}. " if firm else "")
            + f"Depending on card values or rulings: {by_values}. On the players: {by_players}."
        ),
        table=pd.DataFrame([_row(study, each) for each in all_evidence]),
        shown=pd.DataFrame([_shown(study, each) for each in all_evidence]),
        provenance=study.provenance(commands),
        panels=_panels(study),
        subtitle=(
            f"Mean and range (middle 90%) over {counted(study.editions, 'drawn edition')}, with "
            "the share in which the finding holds. Ticks: the values as they stand"
        ),
        notes=[
            f"The uncertain values were drawn anew for "
            f"{counted(study.editions, 'plausible edition')}. Shares and ranges have the sampling "
            "noise taken out."
            if study.layout.unknowns
            else "No value is left to draw, so no other editions were played.",
            "Edges are in percentage points: a seat's or board's over the fair share, and a "
            "card's over the others of its kind. Checks count the other players and rulings that "
            "bear a finding out. The players are not retuned for each edition.",
        ],
        section=SECTION,
        headline=True,
    )


def _panels(study: Robustness) -> list[Dots]:
    """One for each factor, without the observed rates."""
    plan, panels = study.reference.plan, []
    for name, factor in study.reference.plain.factors.items():
        dots = []
        for each in study.all_evidence:
            (kind, of, level), share = each.claim, each.share.value
            if of == name and kind != "observed" and not math.isnan(each.spread.value):
                label = "any over none" if kind == "any" else level_label(plan, name, level)
                holds = "no finding" if math.isnan(share) else f"holds in {WIN_RATE.text(share, 0)}"
                label += " over next best" if kind == "best" else ""
                dots.append(Dot(label, *each.spread, holds, each.effect.value))
        title = capital(factor.plural) + ("" if factor.dealt else ", reserved")
        panels += [Dots(dots, EDGE, NO_EFFECT, title)] if dots else []
    return panels


def _row(study: Robustness, evidence: ClaimEvidence) -> dict[str, Any]:
    def having(checks: Mapping[str, Check], outcome: str) -> str:
        return " ".join(what for what, each in checks.items() if each.outcome == outcome)

    checks = {**evidence.players, **evidence.rulings}
    return {
        "players": study.reference.plan.players,
        "finding": evidence.claim.text(study.reference.plan),
        **evidence.claim._asdict(),
        **evidence.effect.columns("effect", ""),
        "editions": evidence.editions,
        **dict(zip(("share", "share_low", "share_high"), evidence.share, strict=True)),
        **dict(zip(("mean", "range_low", "range_high"), evidence.spread, strict=True)),
        "moved_by": " ".join(evidence.causes),
        "holds_with": having(checks, "holds"),
        "fails_with": having(checks, "fails"),
        "depends_on": "; ".join(evidence.depends_on),
        "label": evidence.label,
    }


def _shown(study: Robustness, evidence: ClaimEvidence) -> dict[str, str]:
    is_clear, (_, low, high) = evidence.label != NO_FINDING, evidence.spread
    checks = [*evidence.players.values(), *evidence.rulings.values()]
    agreed = sum(each.outcome == "holds" for each in checks)
    return {
        "finding": evidence.claim.text(study.reference.plan),
        "edge": WIN_CHANGE.text(evidence.effect.value),
        "verdict": evidence.effect.verdict,
        "holds in": WIN_RATE.text(evidence.share.value, 0),
        "range": "only noise" if low == high else WIN_CHANGE.span(low, high),
        "checks": f"{agreed} of {len(checks)}" if is_clear and checks else "–",
        "label": evidence.label if is_clear else "–",
    }


def _unknowns(study: Robustness, main: Finding) -> Finding:
    plan, rows = study.reference.plan, []
    caused = {claim: each for claim, each in study.influences.items() if claim.kind != "observed"}
    for name, key in study.layout.unknowns.items():
        moved = {claim: each[name] for claim, each in caused.items() if name in each}
        most: Claim | None = max(moved, key=lambda claim: moved[claim].variance, default=None)
        rows.append(
            {
                "key": name,
                "moves": math.sqrt(sum(each.variance for each in moved.values())),
                "clear": any(each.is_clear for each in moved.values()),
                "moves_most": most.text(plan) if most else "",
                "stand_in": plan.edition.format(key),
            }
        )
    table = pd.DataFrame(rows).sort_values(["clear", "moves"], ascending=False, ignore_index=True)
    top = table[table["moves"] > 0].head(MAX_VALUES)
    evidence = top["clear"].map({True: "clear", False: "could be chance"})
    first = top.loc[top["clear"], "key"].tolist()
    shown = {"value": top["key"], "stand-in": top["stand_in"]}
    shown |= {
        "moves, percentage points": top["moves"].map(POINTS.text),
        "most of all": top["moves_most"],
    }
    dots = [
        Dot(key, moves, verdict="" if clear else "could be chance")
        for key, moves, clear in zip(top["key"], top["moves"], top["clear"], strict=True)
    ]
    return replace(
        main,
        name=UNKNOWNS,
        question="Which values should an owner of the game look up first?",
        title=f"Look up {first[0]} first" if first else "No single value stands out",
        detail=(
            f"Of {counted(len(table), 'unknown value')}, the findings move most with "
            f"{listed(first[:MAX_NAMED])}."
            if first
            else f"None of {counted(len(table), 'unknown value')} clearly moves a finding in these "
            "editions. More editions may tell."
        ),
        table=table,
        shown=pd.DataFrame(shown | {"evidence": evidence}),
        panels=[Dots(dots, MOVES, {"": 0.0})] if dots else [],
        subtitle="The spread of the findings over the editions that each value accounts for",
        notes=[
            "A value moves a finding by the standard deviation that it accounts for. Over several "
            "findings, the squares add up."
        ],
    )


def _checks(study: Robustness, main: Finding) -> Finding:
    plan, rows, shown = study.reference.plan, [], []
    for evidence in study.all_evidence:
        text, checks = evidence.claim.text(plan), {**evidence.players, **evidence.rulings}
        cells = {"finding": text, "as studied": WIN_CHANGE.text(evidence.effect.value)}
        for what, (effect, outcome) in checks.items():
            edge = effect.columns("edge", "")
            rows.append({"finding": text, "with": what, **edge, "outcome": outcome})
            heading = what.removeprefix("heuristic:").removeprefix("rulings.")
            cells[heading] = WIN_CHANGE.text(effect.value) + MARKS[outcome]
        shown.append(cells)
    failed = [row for row in rows if row["outcome"] == "fails"]
    count = len({row["finding"] for row in failed})
    culprits = dict.fromkeys(str(row["with"]) for row in failed)
    return replace(
        main,
        name="other-players-and-rulings",
        question="Do other players, or the other readings of the rules, agree?",
        title=f"Other players or rulings overturn {counted(count, 'finding')}",
        detail=(
            f"Findings fail with {listed(list(culprits))}."
            if failed
            else "None is contradicted, though some checks have too few games to tell."
        ),
        table=pd.DataFrame(rows),
        shown=pd.DataFrame(shown),
        panels=(),
        notes=[
            "Edges in percentage points, with the whole table played by that player or under that "
            "ruling. "
            "✓ bears the finding out, ✗ rules it out, and no mark means that the games cannot tell."
        ],
        headline=False,
    )
