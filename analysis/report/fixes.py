"""What `rebalance` found: each fix's gaps, its win rates before and after, and what else moved."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import pandas as pd

from analysis import defaults
from analysis.charts.panels import WIN_RATE, Scale
from analysis.margin import Margin
from analysis.report.finding import (
    HOUSE_RULES,
    NAME,
    POINTS,
    VERDICT,
    Column,
    Finding,
    Row,
    cells_of,
)
from analysis.report.house_rules import rule_text
from analysis.report.side_effects import side_effects
from analysis.requests import RebalanceRequest
from analysis.stats.intervals import rate_interval
from analysis.studies.experiments.labels import level_label
from analysis.studies.experiments.outcomes import provenance_of
from analysis.studies.provenance import Provenance
from analysis.studies.rebalancing import proof
from analysis.studies.rebalancing.proof import FAIR, LENIENCE, SEARCH, TRAINED, UNFAIR, Finalist
from analysis.studies.rebalancing.targets import FairnessTarget, plain_run, targets_of
from analysis.studies.record import SavedStudy
from analysis.words import capital, listed
from simulator.editions.edition import Edition
from simulator.games import find_game

JUDGES = {TRAINED: "trained player", SEARCH: f"search ({defaults.SEARCHER})"}
GAP = Column("gap", "gap", Scale("gap in win rate", percent=True), "")
AFTER = Column("with the rule", "after", WIN_RATE, "")
OVERVIEW = (
    *(Column("fix", NAME), VERDICT),
    *(Column(f"gap, {judge}", judge, POINTS, f"{judge}_") for judge in JUDGES),
    Column("rule", "rule"),
)


def _rule_of(finalist: Finalist, finalists: Sequence[Finalist]) -> str:
    return rule_text(finalists[0].edition, finalist.fix.steps)


def _subject_of(finalist: Finalist) -> str:
    return "the " + listed(list(dict.fromkeys(each.plural for each in finalist.targets)))


def fairness_text(margin: Margin) -> str:
    trained, search = (f"{margin.points * LENIENCE[judge]:g}" for judge in (TRAINED, SEARCH))
    return (
        "A gap is the best win rate less the worst, in percentage points, with its 95% interval. "
        f"Fair means a gap under {trained} for players trained on the rule, and under {search} "
        "when they also search ahead, in games that had no part in choosing it."
    )


def conclusion(finalists: Sequence[Finalist]) -> list[str]:
    """The answer in a sentence, and the figures behind it."""
    no_fix, best = finalists[0], proof.recommended(finalists)
    subject, rule = _subject_of(best), _rule_of(best, finalists)
    if best.verdict == FAIR:
        answer = f"{capital(subject)} are fair already" if best is no_fix else "This is fair"
    elif best.is_provisional:
        answer = "The study stopped before it had a fair fix. The best so far"
    elif best.verdict == UNFAIR:
        answer = f"No fix makes {subject} fair. The best that it found in whole numbers"
    else:
        answer = f"No fix is shown to make {subject} fair. This comes closest"
    old, new = ([POINTS.text(each.widest(j).value) for j in JUDGES] for each in (no_fix, best))
    gaps = [f"goes from {a} to {b}" for a, b in zip(old, new, strict=True)]
    gaps = [f"is {each}" for each in old] if best is no_fix else gaps
    figures = f"The widest gap {gaps[0]} percentage points for the trained player, and {gaps[1]} "
    return [f"{answer}: {rule[0].lower()}{rule[1:]}", f"{figures}with search.", *_helps_text(best)]


def _helps_text(finalist: Finalist) -> list[str]:
    if not (helps := finalist.fix.helps):
        return []
    return [
        f"Some card values are assumed. It helps in {helps[0]} of {helps[1]} plausible editions, "
        "by players that were not trained on each."
    ]


def _label_of(finalist: Finalist, finalists: Sequence[Finalist]) -> str:
    is_offered = any(finalist is each for each in proof.offered(finalists))
    return finalist.name if is_offered else "also tried"


def _offered_first(finalists: Sequence[Finalist]) -> list[Finalist]:
    offered = proof.offered(finalists)
    return [*offered, *(each for each in finalists if not any(each is o for o in offered))]


def _overview_rows(finalists: Sequence[Finalist]) -> list[Row]:
    return [
        {NAME: _label_of(each, finalists), "verdict": each.verdict}
        | {"rule": _rule_of(each, finalists) if each.changes else ""}
        | {**each.widest(TRAINED).columns(TRAINED), **each.widest(SEARCH).columns(SEARCH)}
        for each in _offered_first(finalists)
    ]


def overview(finalists: Sequence[Finalist]) -> pd.DataFrame:
    """The table for people: a row for each finalist, with its widest gaps."""
    return cells_of(_overview_rows(finalists), OVERVIEW)


def gaps_table(finalists: Sequence[Finalist]) -> pd.DataFrame:
    """The table for programs: a row for each finalist, target and judge."""
    best = proof.recommended(finalists) if finalists else None
    return pd.DataFrame(
        {
            "fix": _label_of(each, finalists),
            "changes": each.changes,
            "players": target.players,
            "focus": target.name,
            "judge": judge,
            **each.gap(judge, target).columns("gap", ""),
            "fix_verdict": each.verdict,
            "recommended": each is best,
            **dict(zip(("helps", "editions"), each.fix.helps or (None, None), strict=True)),
            "rule": _rule_of(each, finalists),
        }
        for each in _offered_first(finalists)
        for target in each.targets
        for judge in JUDGES
    )


def fix_findings(finalists: Sequence[Finalist]) -> Iterator[Finding]:
    no_fix, *fixes = proof.offered(finalists)
    for players in dict.fromkeys(target.players for target in no_fix.targets):
        yield _gaps(finalists, players)
        for fix in fixes:
            yield _before_and_after(no_fix, fix, players)
            yield side_effects(no_fix, fix, players, _provenance([no_fix, fix], players))


def findings(study: SavedStudy, margin: Margin) -> list[Finding]:
    """A rebalance study's findings. Fairness is judged by its own margin, which chose its fixes."""
    request = study.record.request
    assert isinstance(request, RebalanceRequest)
    edition = Edition.from_json(find_game(request.game), study.record.edition)
    targets = targets_of(edition, request.focus, request.players)
    finalists = proof.finalists_of(study.record, targets, study.runs, not study.is_complete)
    return list(fix_findings(finalists)) if finalists else []


def _provenance(finalists: Sequence[Finalist], players: int) -> Provenance:
    runs = [run for each in finalists for own in each.outcomes.values() for run in own.values()]
    first = finalists[0].outcomes[TRAINED][plain_run(players)]
    others = [run for run in runs if run.plan.players == players and run is not first]
    provenance = provenance_of([first, *others])
    searcher = next(iter(finalists[0].outcomes[SEARCH].values())).plan.bots[-1]
    lineups = (0,) * players, (1,) * players  # so that the footer names both judges
    return replace(
        provenance, plan=replace(first.plan, bots=(*first.plan.bots, searcher), lineups=lineups)
    )


def _gaps(finalists: Sequence[Finalist], players: int) -> Finding:
    offered = proof.offered(finalists)
    targets = [each for each in offered[0].targets if each.players == players]
    panels = [
        GAP.dots(
            [{NAME: each.name, **each.gap(judge, target).columns("gap", "")} for each in offered],
            {"limit": offered[0].margin.fraction * LENIENCE[judge]},
            f"{capital(target.plural)}, {JUDGES[judge]}",
        )
        for target in targets
        for judge in JUDGES
    ]
    answer, *figures = conclusion(finalists)
    return Finding(
        name="fixes",
        question=f"Which house rule makes {_subject_of(offered[0])} fair?",
        title=answer.removesuffix("."),
        detail=" ".join(figures),
        provenance=_provenance(offered, players),
        table=gaps_table(finalists).query(f"players == {players}"),
        rows=_overview_rows(finalists),
        columns=OVERVIEW,
        panels=panels,
        subtitle="The best win rate less the worst, with 95% intervals.",
        notes=[fairness_text(offered[0].margin)],
        section=HOUSE_RULES,
        headline=True,
    )


def _before_and_after(no_fix: Finalist, fix: Finalist, players: int) -> Finding:
    targets = [each for each in fix.targets if each.players == players]
    panels, levels, gaps, notes = [], [], [], []
    for target in targets:
        lines = {"fair share": 1 / players} if target.is_dealt else {}
        for judge, who in JUDGES.items():
            title, own = f"{capital(target.plural)}, {who}", _levels(no_fix, fix, target, judge)
            panels.append(AFTER.dots(own, lines, title))
            levels += own
            before, after = (each.gap(judge, target) for each in (no_fix, fix))
            gaps.append({NAME: title, **before.columns("before"), **after.columns("after")})
        apart = fix.gaps_by_network(target)
        notes.append(
            "Taken one by one, the trained players leave a gap of "
            f"{POINTS.span(min(apart), max(apart))} "
            f"between the {target.plural}."
        )
    return Finding(
        name=fix.name,
        question=f"What does {fix.name} do?",
        title=rule_text(no_fix.edition, fix.fix.steps).removesuffix("."),
        detail=" ".join(_helps_text(fix)),
        provenance=_provenance([no_fix, fix], players),
        table=pd.DataFrame(levels)[["focus", "judge", "level", "before", "after", "low", "high"]],
        rows=gaps,
        columns=[
            Column("gap", NAME),
            *(Column(name, name, POINTS, f"{name}_") for name in ("before", "after")),
            Column("verdict", "after_verdict"),
        ],
        panels=panels,
        subtitle=f"Verdict: {fix.verdict}. Dots: with the rule, and 95% intervals. Ticks: "
        "without it.",
        notes=notes,
        section=HOUSE_RULES,
    )


def _levels(no_fix: Finalist, fix: Finalist, target: FairnessTarget, judge: str) -> list[Row]:
    before, after = (target.comparison(each.outcomes[judge]) for each in (no_fix, fix))
    return [
        {"focus": target.name, "judge": judge, "level": level, "before": old, "tick": old}
        | {NAME: level_label(after.plan, target.name, level), "tone": "equivalent"}
        | {
            "verdict": f"was {WIN_RATE.text(old)}",
            **rate_interval(after.rate(level)).columns("after", ""),
        }
        for level in target.levels
        for old in [before.rate(level).value]
    ]
