"""How to play, in words: the findings of one player count, and the page that they make."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import pandas as pd

from analysis.charts.panels import WIN_CHANGE, WIN_RATE
from analysis.report.finding import (
    HOW_TO_PLAY,
    NAME,
    PLAIN,
    SHARE,
    WINS,
    Column,
    Finding,
    Row,
    by_scope,
    named,
)
from analysis.report.names import BEST_OPENING, BEST_PLANS, RULES, USUAL_GAMES, WORTH, slug
from analysis.report.pages import Block, Bullets, Paragraph, Part
from analysis.report.ranking import RANGE
from analysis.report.reasons import PLAYABLE
from analysis.studies.experiments.labels import level_name
from analysis.studies.experiments.outcomes import Outcome, provenance_of
from analysis.studies.experiments.ranking import FREE_PLAY, Ranking
from analysis.studies.playing import measured
from analysis.studies.record import PlayingLayout
from analysis.words import capital, counted, listed
from simulator.declaration.board_game import Habit
from simulator.play.plan import Plan
from simulator.runs.run_folder import Run

MAX_WORDS = 600  # for one player count
MAX_PLANS = 3  # that are described, with free play
MAX_STAGES = 8  # rows in the table of usual games
NAMES = (BEST_PLANS, USUAL_GAMES, WORTH, RULES, BEST_OPENING)
PRICE = Column("change in win rate, percentage points (95%)", "effect", WIN_CHANGE, "")
_finding = partial(Finding, section=HOW_TO_PLAY)


def findings(
    layout: PlayingLayout, runs: Mapping[str, Run], plain: Outcome, plans: Ranking | None
) -> list[Finding]:
    """A part whose games are too few is left out."""
    found = []
    if arms := measured.arms_of(runs, layout.gifts):
        found.append(_worth([*arms.values()]))
    if arms := measured.arms_of(runs, layout.rules):
        found.append(_rules(arms, layout.rules))
    if arms := measured.arms_of(runs, layout.openings):
        found.append(_opening([*arms.values()]))
    if not layout.usual_games:
        return found
    best, table = _best_plans(plain, plans), measured.usual_games_table(layout.usual_games)
    for step in range(1, table["round"].max() + 1):  # a long game is told several rounds at a time
        every = [best, usual := _usual_games(best, table, step, layout), *found]
        if len(usual.rows) <= MAX_STAGES and _word_count(_tab(every)) <= MAX_WORDS:
            break
    return every


def page_blocks(found: Sequence[Finding]) -> Iterator[Block]:
    """A tab for each player count that has any of these findings."""
    scopes = by_scope([each for each in found if each.name in NAMES])
    for number, own in enumerate(scopes.values(), start=1):
        yield (tab := _tab(own))._replace(anchor=slug(f"{number} {tab.heading}"))


def _tab(own: Sequence[Finding]) -> Part:
    articles = [Part(each.question, [*_article(each)], name=each.name) for each in own]
    who = f"Computer players ({own[0].provenance.players_text}) played all the games."
    return Part(own[0].provenance.scope, [*articles, Paragraph(who, style="basis")], "tab")


def _article(finding: Finding) -> Iterator[Block]:
    yield Paragraph(finding.detail, f"{finding.claim}.")
    if finding.name == BEST_PLANS:
        yield Bullets([Paragraph(row["text"], row["wins"]) for row in finding.rows])
    elif finding.rows:
        yield finding.shown
    yield from (Paragraph(note, style="basis") for note in finding.notes)


def _word_count(block: object) -> int:
    match block:
        case Part(heading, blocks):
            return sum(map(_word_count, [heading, *blocks]))
        case Bullets(items):
            return sum(map(_word_count, items))
        case Paragraph(text, lead):
            return _word_count(f"{lead} {text}")
        case pd.DataFrame():
            return sum(map(_word_count, [*block.columns, *block.to_numpy().flat]))
    return len(str(block).split())


def _best_plans(plain: Outcome, ranking: Ranking | None) -> Finding:
    table, plan = measured.plans_table(plain, ranking), plain.plan
    every = named(table, (n if n == FREE_PLAY else f"the {n}" for n in table["level"]))
    shown = [r for r in every if not r["like"] and r["win_rate"] * plan.players >= PLAYABLE]
    rows, told = [], set[str]()
    for row in shown[:MAX_PLANS]:
        twins = [each for each in every if each["like"] == row["level"]]
        text = _plan_text(plan, row) + (
            f" Scoring in much the same way: {_rates(twins)}." if twins else ""
        )
        rows.append({**row, "wins": f"{capital(row[NAME])} wins {RANGE.text(row)}.", "text": text})
        told |= {each["level"] for each in (row, *twins)}
    rest = [row for row in every if row["level"] not in told]
    title = "Each plan either scores much like free play, or wins far less"
    title = title if ranking else "These players have no plans"
    # A plan that is level with the last one described is named too.
    if names := [row[NAME] for row in shown[1:] if row["win_rate"] >= rows[-1]["range_low"]]:
        title = f"Of the plans that score differently from free play, {listed(names)} "
        title += "win most" if names[1:] else "wins most"
    meaning = "One player follows the plan, and the rest play freely. In brackets: the 90% range."
    arms = ranking.comparison.outcomes.values() if ranking else ()
    return _finding(
        name=BEST_PLANS,
        question="Which plans win?",
        title=title,
        detail=meaning if names else "",
        provenance=provenance_of([plain, *arms]),
        table=table,
        rows=rows,
        columns=[Column("plan", NAME), RANGE, Column("how it plays", "text")],
        notes=[f"Also tried: {_rates(rest)}."] if rest else [],
    )


def _rates(rows: Sequence[Row]) -> str:
    return listed([f"{row[NAME]} (wins {WIN_RATE.text(row['win_rate'])})" for row in rows])


def _plan_text(plan: Plan, row: Row) -> str:
    game, whole = plan.game, partial(PLAIN.text, digits=0)
    about = {each.name: each.description for each in game.styles}
    top = sorted(game.score_categories, key=lambda column: -row[column])[:2]
    sources = listed([f"{whole(row[each])} from {game.score_categories[each]}" for each in top])
    text = about.get(row["level"], "Follows no plan, and decides as the game goes.")
    text += f" Scores {whole(row['score'])}, with {sources}."
    if pd.isna(share := row.get("pair_share")):
        return text
    cards = [level_name(plan, *row[key].split("=")) for key in ("first_card", "second_card")]
    return f"{text} Most often pairs {' with '.join(cards)} ({SHARE.text(share)} of games)."


def _usual_games(plans: Finding, table: pd.DataFrame, step: int, layout: PlayingLayout) -> Finding:
    rounds, levels = table["round"].max(), [row["level"] for row in plans.rows]
    milestones, rows = plans.provenance.plan.game.guide.milestones, []
    for first in range(1, rounds + 1, step):
        last = first + step - 1
        stage = f"{first}–{last}" if step > 1 else str(first)
        own = table[table["round"].between(first, last)]
        counts = own.groupby(["plan", "milestone"])["count"].sum()
        rows.append({NAME: f"{first} on" if last >= rounds else stage})
        for level in levels:
            pairs = [(counts[level, each.singular], each) for each in milestones]
            said = [f"{n} {each.plural}" if n > 1 else each.singular for n, each in pairs if n]
            rows[-1][level] = ", ".join(said) or "–"
    titles, sources = plans.provenance.plan.game.score_categories, layout.main_sources
    notes = [
        f"{capital(row[NAME])} goes several ways. Its column is for the {SHARE.text(share)} of "
        f"games in which it scores most from {titles[source]}."
        for row in plans.rows
        if row["level"] in sources
        for source, share in [sources[row["level"]]]
    ]
    return replace(
        plans,
        name=USUAL_GAMES,
        question="How does a usual game go?",
        title=f"A typical game lasts {counted(rounds, 'round')}",
        detail="Each thing is listed in the round by which half of the games have it.",
        table=table,
        rows=rows,
        columns=[Column("round", NAME), *(Column(level, level) for level in levels)],
        notes=notes,
    )


def _worth(arms: Sequence[Outcome]) -> Finding:
    table, game = measured.worth_table(arms), arms[0].plan.game
    times = {"early": "at the start", "late": game.guide.late}
    things: dict[str, dict[str, Any]] = {}
    for row in table[table["clear"]].to_dict("records"):
        cells = {row["when"] + end: row[end or "worth"] for end in ("", "low", "high")}
        things.setdefault(row["thing"], {NAME: row["thing"]}).update(cells)
    title, rows = "These games are too few to tell", [*things.values()]
    if rows:
        first = rows[0]
        said = [f"{PLAIN.text(first[t])} {game.points} {h}" for t, h in times.items() if t in first]
        title = f"{capital(first[NAME])} is worth {listed(said)}"
    meaning = "Each figure is what one more adds to your final lead. In brackets: the 95% interval."
    return _finding(
        name=WORTH,
        question="What are things worth?",
        title=title,
        detail=meaning if rows else "",
        provenance=provenance_of(arms),
        table=table,
        rows=rows,
        columns=[Column("thing", NAME), *(Column(h, t, PLAIN, t) for t, h in times.items())],
    )


def _rules(arms: Mapping[str, Outcome], kept: Mapping[str, float]) -> Finding:
    table, forced = measured.rules_table(arms, kept), [*map(_habit_of, arms.values())]
    table = table.assign(
        question=[habit.question for habit, _ in forced],
        rule=[habit.advice[value] for habit, value in forced],
    )
    rows = [row for row in named(table, table["rule"] + ".") if row["loses_little"]]
    rest = " ".join(table["question"][~table["loses_little"]])
    title = f"{counted(len(rows), 'simple rule')} {'each cost' if rows[1:] else 'costs'} few wins"
    meaning = "Each sums up how our players play. To test it, one of them had to obey it."
    return _finding(
        name=RULES,
        question="Which rules of thumb work?",
        title=title if rows else "No simple rule is known to cost few wins",
        detail=meaning if rows else "",
        provenance=provenance_of([*arms.values()]),
        table=table,
        rows=rows,
        columns=[Column("rule", NAME), PRICE],
        notes=[f"We found no such rule for: {rest}"] if rest and rows else [],
    )


def _opening(arms: Sequence[Outcome]) -> Finding:
    table, forced = measured.openings_table(arms), [*map(_habit_of, arms)]
    rows = named(table, (habit.deeds[value].removeprefix("opening ") for habit, value in forced))
    advised = listed([row[NAME] for row in rows if row["advised"]], "or")
    title, detail = "No opening came out ahead in both of two tests", ""
    if advised:
        title = f"If you always open the same way, it is best to open {advised}"
        detail = (
            f"Of {len(forced[0][0].tried)} openings, the best two and the worst were tested "
            f"again. Choosing anew in each game wins {WIN_RATE.text(1 / arms[0].plan.players)}."
        )
    return _finding(
        name=BEST_OPENING,
        question="How should I open?",
        title=title,
        detail=detail,
        provenance=provenance_of(arms),
        table=table,
        rows=rows if advised else [],
        columns=[Column("opening", NAME), WINS],
    )


def _habit_of(arm: Outcome) -> tuple[Habit, str]:
    rule = arm.plan.restrictions[0]
    habit = arm.plan.game.habit(rule.subject)
    assert habit
    return habit, rule.value
