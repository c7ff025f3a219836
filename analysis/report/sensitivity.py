"""The tables and charts of a sensitivity study."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

import pandas as pd

from analysis.charts.panels import WIN_CHANGE, Dots, Scale
from analysis.margin import Margin
from analysis.report.finding import EDGE, NAME, NO_EFFECT, SHARE, VERDICT, Column, Finding, named
from analysis.stats.prediction import Forecast
from analysis.studies.experiments.comparison import Comparison
from analysis.studies.experiments.labels import level_label, level_name
from analysis.studies.experiments.outcomes import factors_of
from analysis.studies.experiments.ranking import DOUBTS, copy_edge, copy_table, forecast_of
from analysis.studies.provenance import Provenance
from analysis.studies.record import SavedStudy, SensitivityLayout
from analysis.studies.sensitivity.drawn import DrawnEditions, ranked_claims
from analysis.studies.sensitivity.edition_runs import Claim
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
from simulator.play.plan import Plan
from simulator.runs.run_folder import Run

KEY, UNKNOWNS, SECTION = "sensitivity", "unknown-values", "Sensitivity"
MAX_VALUES = 10
MARKS = {"holds": " ✓", "fails": " ✗", "unsure": ""}
FINDING = Column("finding", NAME)
SPREAD = Column("over the editions (middle 90%)", "mean", EDGE, "range_")
COPY = Column("edge, percentage points (90% range)", "copy_effect", EDGE, "copy_")
_MOVES = Scale("how far it moves the findings, percentage points", percent=True, in_points=True)
MOVES = Column("moves, percentage points", "moves", _MOVES)


def findings(study: SavedStudy, margin: Margin) -> list[Finding]:
    return sensitivity_findings(study.record.surveys, study.runs, margin)


def sensitivity_findings(
    layouts: Sequence[SensitivityLayout],
    runs: Mapping[str, Run],
    margin: Margin,
    hurried: bool = False,
) -> list[Finding]:
    """The tests of each finding, and the ranges for the reader's copy, which join their table."""
    found = []
    for study in filter(None, (robustness(each, runs, margin, hurried) for each in layouts)):
        main, *others = robustness_findings(study)
        claims = list(ranked_claims(study.plan).values())
        copies = list(copy_findings(study.drawn, claims, study.plan, margin))
        if not study.layout.unknowns:  # every copy is this edition
            copies = [_own_copy(study, own, margin) for own in claims]
        if copies:
            ranges = pd.concat(each.table for each in copies)
            main = replace(main, table=main.table.merge(ranges, "left", on=list(Claim._fields)))
        found += [main, *others, *copies]
    return found


def joined_table(found: Sequence[Finding], name: str = KEY) -> pd.DataFrame:
    """The tables of one name, of all the player counts."""
    tables = [f.table.assign(players=f.provenance.plan.players) for f in found if f.name == name]
    return pd.concat(tables, ignore_index=True) if tables else pd.DataFrame(columns=["finding"])


def name_of(claim: Claim) -> str:
    """The name of the finding that ranks the claim's factor."""
    return {"reserved": "reserve-", "banned": "ban-"}.get(claim.kind, "") + claim.factor


def copy_findings(
    drawn: DrawnEditions, factors: Iterable[Sequence[Claim]], plan: Plan, margin: Margin
) -> Iterator[Finding]:
    for claims in factors:
        if edges := drawn.forecast(claims):
            provenance = replace(Provenance.joined(drawn.provenances), plan=plan, others=())
            yield _copy(edges, claims[0], provenance, margin)


def _own_copy(study: Robustness, claims: Sequence[Claim], margin: Margin) -> Finding:
    own, factor = study.reference, claims[0].factor
    comparison = own.arms.get(factor) or Comparison.within(own.plain, factor)
    return _copy(forecast_of(comparison, copy_edge), claims[0], study.provenance, margin)


def _copy(edges: Forecast, claim: Claim, provenance: Provenance, margin: Margin) -> Finding:
    table = copy_table(edges, margin).assign(kind=claim.kind, factor=claim.factor)
    plan, factor = provenance.plan, factors_of(provenance.plan).get(claim.factor)
    labels = (level_label(plan, claim.factor, level) for level in table["level"])
    rows = named(table.assign(verdict=table["copy_verdict"]), labels)
    top = max(rows, key=lambda row: row["best_share"])
    kind = factor.title if factor else claim.factor
    first = "is missed most" if claim.kind == "banned" else "comes first"
    who = capital(level_name(plan, claim.factor, top["level"]))
    doubts = (Column(f"doubt: {name}", f"doubt_{name}", SHARE) for name in DOUBTS)
    return Finding(
        name=f"copy-{name_of(claim)}",
        question=f"Which {kind} {first} in a real copy?",
        title=f"{who} {first} in {SHARE.text(min(top['best_share'], 0.99))} of plausible copies",
        detail=f"Its edge is {COPY.text(top)} percentage points.",
        provenance=provenance,
        table=table,
        rows=rows,
        columns=[
            Column(kind, NAME),
            COPY,
            VERDICT,
            Column("first in", "best_share", SHARE),
            *doubts,
        ],
        panels=[COPY.dots(rows, NO_EFFECT)],
        subtitle=f"Each {kind}'s edge in one more plausible edition, with 90% ranges",
        notes=["The doubt is the share of a range's variance that comes from each source."],
        section=SECTION,
    )


def robustness_findings(study: Robustness) -> Iterator[Finding]:
    yield (main := _standings(study))
    if study.layout.unknowns and study.influences:
        yield _unknowns(study, main)
    if study.all_evidence[0].players or study.all_evidence[0].rulings:
        yield _checks(study, main)


def _text(claim: Claim, plan: Plan) -> str:
    if claim.kind == "any":
        return f"any {claim.factor} over none"
    label = level_label(plan, claim.factor, claim.level)
    name = label if claim.factor == "seat" else f"{label} {claim.factor.replace('_', ' ')}"
    endings = {"observed": ", observed", "reserved": ", reserved", "best": " over next best"}
    return name + endings.get(claim.kind, "")


def _standings(study: Robustness) -> Finding:
    table = pd.DataFrame(_row(study.plan, each) for each in study.all_evidence)
    clear = [each for each in study.all_evidence if each.label != NO_FINDING]
    firm = [_text(each.claim, study.plan) for each in clear if each.label == THROUGHOUT]
    by_players = sum(PLAYERS in each.depends_on for each in clear)
    by_values = sum(bool(set(each.depends_on) - {PLAYERS}) for each in clear)
    title = f"{len(firm)} of {counted(len(clear), 'finding')} hold{'s' if len(firm) == 1 else ''}"
    editions = counted(len(study.drawn.values), "plausible edition")
    return Finding(
        name=KEY,
        question="Which findings survive the assumed values, other players and other rulings?",
        title=f"{title} throughout" if clear else "No finding is clear enough to test",
        detail=(f"Holding throughout: {'; '.join(firm)}. " if firm else "")
        + f"Depending on card values or rulings: {by_values}. On the players: {by_players}.",
        provenance=study.provenance,
        table=table,
        rows=named(table.replace({"label": {NO_FINDING: ""}}), table["finding"]),
        columns=[
            *(FINDING, Column("edge in free play", "effect", WIN_CHANGE), VERDICT),
            *(Column("holds in", "share", SHARE), SPREAD, Column("label", "label")),
        ],
        panels=list(_panels(study, table)),
        subtitle=f"Mean and range (middle 90%) over {editions}, with the share in which the "
        "finding holds. Ticks: the values as they stand",
        notes=[
            f"The uncertain values were drawn anew for {editions}. Shares and ranges have the "
            "sampling noise taken out."
            if study.layout.unknowns
            else "No value is left to draw, so no other editions were played.",
            "Edges are in percentage points: a seat's or board's over the fair share, and a "
            "card's over the others of its kind.",
        ],
        section=SECTION,
        headline=True,
    )


def _panels(study: Robustness, table: pd.DataFrame) -> Iterator[Dots]:
    """One for each factor, without the observed rates."""
    drawn = table[(table["kind"] != "observed") & table["mean"].notna()]
    holds = ["no finding" if math.isnan(s) else f"holds in {SHARE.text(s)}" for s in drawn["share"]]
    drawn = drawn.assign(verdict=holds, tick=drawn["effect"])
    for name, own in drawn.groupby("factor", sort=False):
        plural = factors_of(study.plan)[str(name)].plural
        names = own["finding"].str.removesuffix(", reserved")
        yield SPREAD.dots(named(own, names), NO_EFFECT, capital(plural))


def _row(plan: Plan, evidence: ClaimEvidence) -> dict[str, Any]:
    def having(checks: Mapping[str, Check], outcome: str) -> str:
        return " ".join(what for what, each in checks.items() if each.outcome == outcome)

    checks = {**evidence.players, **evidence.rulings}
    return {
        "players": plan.players,
        "finding": _text(evidence.claim, plan),
        **evidence.claim._asdict(),
        **evidence.effect.columns("effect", ""),
        "editions": evidence.editions,
        **evidence.share.columns("share"),
        **evidence.spread.columns("mean", "range_"),
        "moved_by": " ".join(evidence.causes),
        "holds_with": having(checks, "holds"),
        "fails_with": having(checks, "fails"),
        "depends_on": "; ".join(evidence.depends_on),
        "label": evidence.label,
    }


def _unknowns(study: Robustness, main: Finding) -> Finding:
    caused = {claim: each for claim, each in study.influences.items() if claim.kind != "observed"}
    lines = []
    for name, key in study.layout.unknowns.items():
        moved = {claim: each[name] for claim, each in caused.items() if name in each}
        most: Claim | None = max(moved, key=lambda claim: moved[claim].variance, default=None)
        lines.append(
            {
                "key": name,
                "moves": math.sqrt(sum(each.variance for each in moved.values())),
                "clear": any(each.is_clear for each in moved.values()),
                "moves_most": _text(most, study.plan) if most else "",
                "stand_in": study.plan.edition.format(key),
            }
        )
    table = pd.DataFrame(lines).sort_values(["clear", "moves"], ascending=False, ignore_index=True)
    top, unknowns = table[table["moves"] > 0].head(MAX_VALUES), counted(len(table), "unknown value")
    verdicts = top["clear"].map({True: "", False: "could be chance"})
    rows = named(top.assign(verdict=verdicts), top["key"])
    first = top.loc[top["clear"], "key"].tolist()
    return replace(
        main,
        name=UNKNOWNS,
        question="Which values move the findings most?",
        title=f"The findings move most with {first[0]}" if first else "No single value stands out",
        detail=f"Of {unknowns}, those that clearly matter most are {listed(first[:MAX_NAMED])}."
        if first
        else f"None of {unknowns} clearly moves a finding here. More editions may tell.",
        table=table,
        rows=rows,
        columns=[
            *(Column("value", NAME), Column("stand-in", "stand_in"), MOVES),
            *(Column("most of all", "moves_most"), VERDICT),
        ],
        panels=[MOVES.dots(rows, {"": 0.0})] if rows else [],
        subtitle="The spread of the findings over the editions that each value accounts for",
        notes=[
            "A value moves a finding by the standard deviation that it accounts for. Over several "
            "findings, the squares add up."
        ],
    )


def _checks(study: Robustness, main: Finding) -> Finding:
    lines, rows = [], []
    for evidence in study.all_evidence:
        text, checks = _text(evidence.claim, study.plan), {**evidence.players, **evidence.rulings}
        rows.append({NAME: text, "as studied": WIN_CHANGE.text(evidence.effect.value)})
        for what, (effect, outcome) in checks.items():
            lines.append(
                {"finding": text, "with": what, **effect.columns("edge", ""), "outcome": outcome}
            )
            rows[-1][what] = WIN_CHANGE.text(effect.value) + MARKS[outcome]
    failed = (table := pd.DataFrame(lines))[table["outcome"] == "fails"]
    headings = {n: n.removeprefix("heuristic:").removeprefix("rulings.") for n in [*rows[0]][1:]}
    return replace(
        main,
        name="other-players-and-rulings",
        question="Do other players, or the other readings of the rules, agree?",
        title="Other players or rulings overturn "
        f"{counted(failed['finding'].nunique(), 'finding')}",
        detail=f"Findings fail with {listed(list(failed['with'].unique()))}."
        if len(failed)
        else "None is contradicted, though some checks have too few games to tell.",
        table=table,
        rows=rows,
        columns=[FINDING, *(Column(heading, name) for name, heading in headings.items())],
        panels=(),
        notes=[
            "Edges in percentage points, with the whole table played by that player or under that "
            "ruling. ✓ bears the finding out, ✗ rules it out, and no mark means that the games "
            "cannot tell."
        ],
        headline=False,
    )
