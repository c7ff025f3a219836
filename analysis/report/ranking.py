"""Who is best, in words. Every ranking of seats, boards, cards or plans is worded here."""

import math
from collections.abc import Sequence

import pandas as pd

from analysis.charts.panels import WIN_RATE
from analysis.report.finding import CHANGE, NAME, SHARE, Column, Finding, named
from analysis.report.players import who_played
from analysis.studies.experiments.labels import level_label, level_name
from analysis.studies.experiments.outcomes import provenance_of
from analysis.studies.experiments.ranking import Ranking
from analysis.words import capital, counted, listed
from simulator.declaration.board_game import NONE

MAX_NAMED = 4  # leaders in one sentence
MAX_LEVEL_GAP = 8  # percentage points; leaders that may lie further apart are not called close
RANGE = Column("win rate (90% range)", "win_rate", WIN_RATE, "range_")


def label_of(ranking: Ranking, level: str) -> str:
    return level_label(ranking.plan, ranking.factor.name, level)


def name_of(ranking: Ranking, level: str) -> str:
    if ranking.factor.players_who and level != NONE:  # such as "the Castle"
        return f"the {label_of(ranking, level)}"
    return level_name(ranking.plan, ranking.factor.name, level)


def _verdict_on(rankings: Sequence[Ranking]) -> str:
    """Of one or more rankings with the same leaders."""
    first = rankings[0]
    factor, leaders = first.factor, first.leaders
    if len(leaders) == 1:
        best = f"the best {factor.title}" if factor.players_who else "best"
        return f"{name_of(first, leaders[0])} is {'' if first.is_sure else 'probably '}{best}"
    gap = max(math.ceil(100 * each.forecast.widest_gap(leaders)) for each in rankings)
    close = f"win rates within {counted(gap, 'percentage point')} of each other"
    if len(leaders) == len(first.levels):
        every = f"the {factor.plural}"
        return f"{every} have {close}" if gap <= MAX_LEVEL_GAP else _why_no_order(rankings, every)
    who = _leaders_text(first)
    if gap <= MAX_LEVEL_GAP:
        return f"{who} lead, with {close}"
    return f"{who} lead, and {_why_no_order(rankings, 'them')}"


def _leaders_text(ranking: Ranking) -> str:
    factor, leaders = ranking.factor, ranking.leaders
    if len(leaders) > MAX_NAMED:
        return f"{len(leaders)} of the {len(ranking.levels)} {factor.plural}"
    labels = listed([label_of(ranking, each) for each in leaders])
    if factor.name == "seat":
        return labels
    return f"the {labels}" if factor.players_who else f"the {labels} {factor.plural}"


def _why_no_order(rankings: Sequence[Ranking], them: str) -> str:
    """The larger source of doubt, if it is the same at each table size."""
    is_luck = [each.forecast.doubts[each.leaders[0]][0] > 0.5 for each in rankings]
    if all(is_luck):
        return f"more games are needed to put {them} in order"
    if any(is_luck):
        return f"these games do not put {them} in order"
    return f"which of {them} is best depends on which computer player plays"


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
        return "The win rate of one player who follows each plan, while the others follow none"
    if factor.players_who:
        return f"The win rate of a player who may choose only that {factor.title}"
    return f"The win rate of a player for whom each {factor.title} is reserved, so no rival gets it"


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
        return "One kind of player played, so each 90% range allows only for luck."
    return (
        f"{who_played(count)} Each 90% range allows for luck, and for the differences between "
        "those."
    )
