"""What `rebalance` found: each fix's gaps, its win rates before and after, and what else moved."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import pandas as pd

from analysis import defaults
from analysis.charts.panels import WIN_RATE, Dot, Dots, Scale
from analysis.report.finding import Finding
from analysis.report.house_rules import rule_text
from analysis.report.side_effects import side_effects
from analysis.requests import RebalanceRequest
from analysis.stats.intervals import rate_interval
from analysis.stats.paired import Effect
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
GAP = Scale("gap in win rate", percent=True)
SECTION = "House rules"


def points(share: float) -> str:
    return f"{100 * share:.1f}"


def gap_text(gap: Effect) -> str:
    return f"{points(gap.value)} ({points(gap.low)} to {points(gap.high)})"


def rule_of(finalist: Finalist, finalists: Sequence[Finalist]) -> str:
    return rule_text(finalists[0].edition, finalist.fix.steps)


def subject_of(finalist: Finalist) -> str:
    return "the " + listed(list(dict.fromkeys(each.plural for each in finalist.targets)))


def fairness_text(margin: float) -> str:
    trained, search = (f"{100 * margin * LENIENCE[judge]:g}" for judge in (TRAINED, SEARCH))
    return (
        "A gap is the best win rate less the worst, in percentage points, with its 95% interval. "
        f"Fair means a gap under {trained} for players trained on the rule, and under {search} "
        "when they also search ahead, in games that had no part in choosing it."
    )


def conclusion(finalists: Sequence[Finalist]) -> list[str]:
    """The answer in a sentence, and the figures behind it."""
    nothing, best = finalists[0], proof.recommended(finalists)
    subject, rule = subject_of(best), rule_of(best, finalists)
    if best.verdict == FAIR:
        answer = f"{capital(subject)} are fair already" if best is nothing else "This is fair"
    elif best.is_provisional:
        answer = "The study stopped before it had a fair fix. The best so far"
    elif best.verdict == UNFAIR:
        answer = f"No fix makes {subject} fair. The best that it found in whole numbers"
    else:
        answer = f"No fix is shown to make {subject} fair. This comes closest"
    old, new = ([points(each.widest(j).value) for j in JUDGES] for each in (nothing, best))
    gaps = [f"goes from {a} to {b}" for a, b in zip(old, new, strict=True)]
    gaps = [f"is {each}" for each in old] if best is nothing else gaps
    figures = f"The widest gap {gaps[0]} percentage points for the trained player, and {gaps[1]} "
    return [f"{answer}: {rule[0].lower()}{rule[1:]}", f"{figures}with search.", *helps_text(best)]


def helps_text(finalist: Finalist) -> list[str]:
    if not (helps := finalist.fix.helps):
        return []
    return [
        f"Some card values are assumed. It helps in {helps[0]} of {helps[1]} plausible editions, "
        "by players that were not trained on each."
    ]


def label_of(finalist: Finalist, finalists: Sequence[Finalist]) -> str:
    is_offered = any(finalist is each for each in proof.offered(finalists))
    return finalist.name if is_offered else "also tried"


def in_order(finalists: Sequence[Finalist]) -> list[Finalist]:
    offered = proof.offered(finalists)
    return [*offered, *(each for each in finalists if not any(each is o for o in offered))]


def overview(finalists: Sequence[Finalist]) -> pd.DataFrame:
    """The table for people: a row for each finalist, with its widest gaps."""
    return pd.DataFrame(
        {
            "fix": label_of(each, finalists),
            "verdict": each.verdict,
            **{f"gap, {judge}": gap_text(each.widest(judge)) for judge in JUDGES},
            "rule": rule_of(each, finalists) if each.changes else "",
        }
        for each in in_order(finalists)
    )


def gaps_table(finalists: Sequence[Finalist]) -> pd.DataFrame:
    """The table for programs: a row for each finalist, target and judge."""
    best = proof.recommended(finalists) if finalists else None
    return pd.DataFrame(
        {
            "fix": label_of(each, finalists),
            "changes": each.changes,
            "players": target.players,
            "focus": target.name,
            "judge": judge,
            **each.gap(judge, target).columns("gap", ""),
            "fix_verdict": each.verdict,
            "recommended": each is best,
            **dict(zip(("helps", "editions"), each.fix.helps or (None, None), strict=True)),
            "rule": rule_of(each, finalists),
        }
        for each in in_order(finalists)
        for target in each.targets
        for judge in JUDGES
    )


def fix_findings(finalists: Sequence[Finalist]) -> Iterator[Finding]:
    nothing, *fixes = proof.offered(finalists)
    for players in dict.fromkeys(target.players for target in nothing.targets):
        yield _gaps(finalists, players)
        for fix in fixes:
            yield _before_and_after(nothing, fix, players)
            yield side_effects(nothing, fix, players, _provenance([nothing, fix], players), SECTION)


def findings(study: SavedStudy, margin: float) -> list[Finding]:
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
    provenance = provenance_of(
        [first, *(r for r in runs if r.plan.players == players and r is not first)], ()
    )
    searcher = next(iter(finalists[0].outcomes[SEARCH].values())).plan.bots[-1]
    lineups = (0,) * players, (1,) * players  # so that the footer names both judges
    return replace(
        provenance, plan=replace(first.plan, bots=(*first.plan.bots, searcher), lineups=lineups)
    )


def _gaps(finalists: Sequence[Finalist], players: int) -> Finding:
    offered = proof.offered(finalists)
    targets = [each for each in offered[0].targets if each.players == players]
    panels = [
        Dots(
            [
                Dot(each.name, *(gap := each.gap(judge, target))[:3], gap.verdict)
                for each in offered
            ],
            GAP,
            {"limit": offered[0].margin * LENIENCE[judge]},
            f"{capital(target.plural)}, {JUDGES[judge]}",
        )
        for target in targets
        for judge in JUDGES
    ]
    answer, *figures = conclusion(finalists)
    return Finding(
        "fixes",
        f"Which house rule makes {subject_of(offered[0])} fair?",
        answer.removesuffix("."),
        " ".join(figures),
        gaps_table(finalists).query(f"players == {players}"),
        overview(finalists),
        _provenance(offered, players),
        panels,
        "The best win rate less the worst, with 95% intervals.",
        [fairness_text(offered[0].margin)],
        section=SECTION,
        headline=True,
    )


def _before_and_after(nothing: Finalist, fix: Finalist, players: int) -> Finding:
    targets = [each for each in fix.targets if each.players == players]
    panels, rows, gaps = [], [], []
    for target in targets:
        for judge, who in JUDGES.items():
            dots = _dots(nothing, fix, target, judge)
            title = f"{capital(target.plural)}, {who}"
            panels.append(
                Dots(dots, WIN_RATE, {"fair share": 1 / players} if target.is_dealt else {}, title)
            )
            rows += [
                {"focus": target.name, "judge": judge, "level": level, "before": dot.reference}
                | {"after": dot.value, "low": dot.low, "high": dot.high}
                for level, dot in zip(target.levels, dots, strict=True)
            ]
            before, after = (each.gap(judge, target) for each in (nothing, fix))
            gaps.append([title, gap_text(before), gap_text(after), after.verdict])
    spans = [(each, fix.gaps_by_network(each)) for each in targets]
    notes = [
        f"Taken one by one, the trained players leave a gap of {points(min(own))} to "
        f"{points(max(own))} between the {target.plural}."
        for target, own in spans
    ]
    return Finding(
        fix.name,
        f"What does {fix.name} do?",
        rule_text(nothing.edition, fix.fix.steps).removesuffix("."),
        " ".join(helps_text(fix)),
        pd.DataFrame(rows),
        pd.DataFrame(gaps, columns=["gap", "before", "after", "verdict"]),
        _provenance([nothing, fix], players),
        panels,
        f"Verdict: {fix.verdict}. Dots: with the rule, and 95% intervals. Ticks: without it.",
        notes,
        section=SECTION,
    )


def _dots(nothing: Finalist, fix: Finalist, target: FairnessTarget, judge: str) -> list[Dot]:
    before, after = (target.rates(each.outcomes[judge]) for each in (nothing, fix))
    plan = fix.outcomes[judge][target.runs[0]].plan
    return [
        Dot(
            level_label(plan, target.name, level),
            *rate_interval(new),
            f"was {WIN_RATE.text(old.value)}",
            old.value,
            tone="equivalent",
        )
        for level, old, new in zip(target.levels, before, after, strict=True)
    ]
