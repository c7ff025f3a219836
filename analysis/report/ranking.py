"""Who is best, in words. Every ranking of seats, boards, cards or plans is worded here."""

import math
from collections.abc import Sequence

import pandas as pd

from analysis.charts.panels import WIN_RATE
from analysis.report.finding import CHANGE, NAME, SHARE, Column, Finding, named
from analysis.studies.experiments.labels import level_label, level_name
from analysis.studies.experiments.outcomes import provenance_of
from analysis.studies.experiments.ranking import Ranking
from analysis.words import capital, counted, listed
from simulator.declaration.board_game import NONE

MAX_NAMED = 4  # leaders in one sentence
MAX_LEVEL_GAP = 8  # percentage points; leaders that may lie further apart are not called level
RANGE = Column("win rate (90% range)", "win_rate", WIN_RATE, "range_")


def label_of(ranking: Ranking, level: str) -> str:
    return level_label(ranking.plan, ranking.factor.name, level)


def name_of(ranking: Ranking, level: str) -> str:
    return level_name(ranking.plan, ranking.factor.name, level)


def _verdict_on(rankings: Sequence[Ranking]) -> str:
    """Of one or more rankings with the same leaders."""
    first = rankings[0]
    plural, leaders = first.factor.plural, first.leaders
    if len(leaders) == 1:
        return f"{name_of(first, leaders[0])} is {'best' if first.is_sure else 'probably best'}"
    gap = max(math.ceil(100 * each.forecast.widest_gap(leaders)) for each in rankings)
    is_dice = first.forecast.doubts[leaders[0]][0] > 0.5
    level = f"are level, within {counted(gap, 'percentage point')}"
    cause = "needs more games" if is_dice else "depends on the player"
    if len(leaders) == len(first.levels):
        return (
            f"the {plural} {level}"
            if gap <= MAX_LEVEL_GAP
            else f"the order of the {plural} {cause}"
        )
    labels = listed([label_of(first, each) for each in leaders])
    who = f"the {labels}" if first.factor.players_who else f"the {labels} {plural}"
    who = labels if first.factor.name == "seat" else who
    who = (
        who if len(leaders) <= MAX_NAMED else f"{len(leaders)} of the {len(first.levels)} {plural}"
    )
    return f"{who} lead, and {level if gap <= MAX_LEVEL_GAP else f'their order {cause}'}"


def _by_leaders(rankings: Sequence[Ranking]) -> list[list[Ranking]]:
    """The rankings of one factor at several table sizes, grouped by their leaders."""
    groups: dict[tuple[frozenset[str], bool], list[Ranking]] = {}
    for each in rankings:
        groups.setdefault((frozenset(each.leaders), each.is_sure), []).append(each)
    return list(groups.values())


def counts_text(rankings: Sequence[Ranking]) -> str:
    return f"{listed([str(each.plan.players) for each in rankings])} players"


def sentences_on(rankings: Sequence[Ranking]) -> str:
    """The whole answer, for all the table sizes."""
    return " ".join(f"For {counts_text(own)}, {_verdict_on(own)}." for own in _by_leaders(rankings))


def title_on(rankings: Sequence[Ranking]) -> str:
    """The answer in a few words, for all the table sizes."""
    if len(_by_leaders(rankings)) == 1:
        return capital(_verdict_on(rankings))
    first, *others = dict.fromkeys(level for each in rankings for level in each.leaders)
    if not others:
        return capital(f"{name_of(rankings[0], first)} leads at every table size")
    always = [level for level in rankings[0].levels if all(level in r.leaders for r in rankings)]
    if not always:
        return f"The best {rankings[0].factor.title} depends on the number of players"
    names = listed([name_of(rankings[0], level) for level in always[:MAX_NAMED]])
    return capital(
        f"{names} {'is' if len(always) == 1 else 'are'} among the best at every table size"
    )


def meaning_of(ranking: Ranking) -> str:
    """What its win rates are."""
    factor = ranking.factor
    if factor.dealt:
        return f"The win rate of each {factor.title}"
    if factor.name not in ranking.plan.game.cards:
        return "The win rate of one player who follows each plan, among free players"
    return f"The win rate of a player for whom each {factor.title} is reserved"


def ranking_finding(
    name: str, ranking: Ranking, figures: pd.DataFrame, more: Sequence[Column] = ()
) -> Finding:
    """`figures` has further columns for each `level`, and `more` describes those to show."""
    own, factor = ranking.table(), ranking.factor
    table = figures.drop(columns="win_rate", errors="ignore").merge(own, "right", on="level")
    table = table[[*dict.fromkeys([*figures, *own])]]
    rows = named(table, [label_of(ranking, level) for level in table["level"]])
    leaders = ranking.leaders if len(ranking.leaders) < len(ranking.levels) else []
    mark = {
        "verdict": "best" if ranking.is_sure and len(leaders) == 1 else "leads",
        "tone": "better",
    }
    marked = [{**row, "verdict": "", **(mark if row["level"] in leaders else {})} for row in rows]
    first, last = rows[0], rows[len(ranking.levels) - 1]
    detail = (
        f"{capital(name_of(ranking, first['level']))} wins {RANGE.text(first)}, and "
        f"{name_of(ranking, last['level'])} {RANGE.text(last)}."
    )
    if rows[-1]["level"] == NONE and rows[-1]["range_low"] > first["range_high"]:
        detail += f" Taking none does better still, at {RANGE.text(rows[-1])}."
    return Finding(
        name=name,
        question=f"Which {factor.title} is best?",
        title=title_on([ranking]),
        detail=detail,
        provenance=provenance_of(list(dict.fromkeys(ranking.comparison.outcomes.values()))),
        table=table,
        rows=rows,
        columns=[Column(factor.title, NAME), RANGE, *trait_columns(ranking, table), *more],
        panels=[RANGE.dots(marked, {"fair share": 1 / ranking.plan.players})],
        subtitle=f"{meaning_of(ranking)}, with 90% ranges",
        notes=[range_note(ranking)],
        headline=True,
        ranking=ranking,
    )


def trait_columns(ranking: Ranking, table: pd.DataFrame) -> list[Column]:
    """What is shown of each level besides its win rate."""
    columns = [
        Column(f"lead in {ranking.plan.game.points}", "lead", CHANGE),
        Column("best plan", "best_plan"),
        Column("how often taken", "taken", SHARE),
        Column("its owners' win rate", "owners_win_rate", WIN_RATE),
    ]
    columns = columns[:1] if ranking.factor.dealt else columns
    return [column for column in columns if column.name in table]


def range_note(ranking: Ranking) -> str:
    count = ranking.plan.network_count
    if count == 1:
        return "One kind of player played, so each 90% range covers only the dice."
    return (
        f"{count} players that were trained apart took turns. Each 90% range covers the dice, and "
        "the differences between those players."
    )
