"""The findings of arms that bind the tested player: reserve, force, ban and grant."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations, pairwise

import pandas as pd

from analysis.charts.panels import WIN_CHANGE, WIN_RATE, Scale
from analysis.report.experiments import treatments
from analysis.report.finding import (
    CHANGE,
    EFFECT,
    NAME,
    NO_EFFECT,
    POINTS,
    SHARE,
    VERDICT,
    Column,
    Finding,
    Row,
    named,
)
from analysis.report.ranking import label_of, name_of, ranking_finding
from analysis.stats.intervals import CLEAR
from analysis.studies.experiments.measured import player_row, strategy_row
from analysis.studies.experiments.outcomes import factors_of
from analysis.studies.experiments.ranking import Ranking
from analysis.studies.experiments.results import Results
from analysis.studies.experiments.worth import (
    EXTRA_POINTS,
    money_arms,
    prestige_edges,
    worth_in_money,
)
from analysis.studies.provenance import assumed_keys
from analysis.studies.record import Arm
from analysis.words import capital, counted
from simulator.declaration.board_game import AREA, NONE

SECTION = "Experiments"
MAX_PAIRS = 15  # with more, only neighbours in the ranking are shown
BEST_PLAN = "Each figure is for the best plan: free play, or a named strategy if one wins more."
WINS, HAD = Column("win rate", "win_rate", WIN_RATE), Column("had it", "got", SHARE)
SCORE = Column("score (95%)", "score_change", CHANGE, "score_change_")
EFFECTS = (WINS, EFFECT, VERDICT, SCORE)
AGAINST_OTHERS = (
    Column("over the other cards (95%)", "over_others", WIN_CHANGE, "over_others_"),
    Column("verdict", "over_others_verdict"),
    EFFECT._replace(heading="over a free choice"),
)
_RESCORED = replace(CHANGE, ends=(-max(EXTRA_POINTS), max(EXTRA_POINTS)))
PRESTIGE_EDGE = Column("edge in prestige (95%)", "prestige_edge", _RESCORED, "prestige_edge_")


def player_findings(results: Results) -> Iterator[Finding]:
    for name, arms in groups_of(results).items():
        yield (main := arms_finding(results, name, arms, ranked_cards(results, arms)))
        if main.ranking:
            yield _pairs(main, main.ranking)
        if "strategy" in main.table:
            yield _strategies(main)


def groups_of(results: Results) -> dict[str, list[Arm]]:
    """The arms of each verb and subject, by their finding's name."""
    groups: dict[str, list[Arm]] = {}
    for arm in results.layout.arms:
        if (rule := arm.restriction) and not arm.setting:
            groups.setdefault(f"{rule.verb}-{rule.subject}", []).append(arm)
    return groups


def ranked_cards(results: Results, arms: Sequence[Arm]) -> Ranking | None:
    """Only reserved cards are ranked, since others may be gone before the player gets to them."""
    rule, cards = arms[0].restriction, results.comparison(arms)
    if not rule or rule.verb != "reserve" or len(cards.levels) < 2:
        return None
    has_plans = any(arm.name in results.layout.strategies for arm in arms)
    free = results.comparison(arms, is_free=True) if has_plans else None
    return Ranking(factors_of(results.plan)[rule.subject], cards, results.margin, free=free)


def arms_finding(
    results: Results,
    name: str,
    arms: Sequence[Arm],
    ranking: Ranking | None,
    has_effects: bool = True,
) -> Finding:
    """Without `has_effects`, a ranking shows only its win rates, though its table has all."""
    rules = [arm.restriction for arm in arms if arm.restriction]
    table = pd.DataFrame(
        player_row(results, arm) | strategy_row(results, arm) | {"level": rule.value}
        for arm, rule in zip(arms, rules, strict=True)
    )
    free = WIN_RATE.text(table["baseline_win_rate"][0])
    tested = results.plan.names[results.plan.lineup[0].spec]
    notes = [
        f"An experiment: the tested player ({tested}) "
        f"{treatments.treatment(results.plan, rules[0])}. "
        f"The baseline is free choice ({free}), with the same luck, over "
        f"{counted(results.games, 'game')} an arm.{treatments.aside(results.plan, rules)}",
        *([BEST_PLAN] if "strategy" in table else []),
    ]
    if ranking:
        found = _ranked(name, ranking, table, has_effects)
    else:
        found = _effects(results, name, arms, table)
    # A worth that lies beyond the steps that were tried is infinite. The files leave it blank.
    finite = found.table.replace([math.inf, -math.inf], math.nan)
    provenance, notes = results.provenance(arms), [*notes, *found.notes]
    return replace(found, table=finite, provenance=provenance, notes=notes, section=SECTION)


def _effects(results: Results, name: str, arms: Sequence[Arm], table: pd.DataFrame) -> Finding:
    plan, rules = results.plan, {a.restriction.value: a.restriction for a in arms if a.restriction}
    rule, money, notes = next(iter(rules.values())), next(iter(plan.game.gifts), ""), []
    columns = [Column(treatments.kind(plan, rule), NAME), *EFFECTS]
    columns[1:1] = [HAD] if rule.subject in plan.game.cards else []
    if rule.verb == "grant" and rule.subject != money and (gifts := money_arms(results, arms[0])):
        worth = f"worth_in_{money}"
        table = table.join(pd.DataFrame(worth_in_money(results, a).columns(worth) for a in arms))
        scale = Scale(money, ends=(0, max(gifts)))
        columns.append(Column(f"worth in {money} (95%)", worth, scale, f"{worth}_"))
        notes.append(
            f"Its worth is the gift of {money} that wins as often, read off a line through gifts "
            f"of {', '.join(map(str, [0, *gifts]))}."
        )
    if rule.subject not in plan.game.gifts:
        effects = table["effect"].mask(table["level"] == NONE)  # so that `none` comes last
        order = effects.sort_values(ascending=False, kind="stable")
        table = table.loc[order.index].reset_index(drop=True)
    rows = named(table, (treatments.label(plan, rules[level]) for level in table["level"]))
    top = max(rows, key=lambda row: (row["verdict"] in CLEAR, abs(row["effect"])))
    deed = capital(treatments.deed(plan, rules[top["level"]]))
    title = _title(deed, top, rows, results)
    who = "does so" if plan.game.habit(rule.subject) else treatments.treatment(plan, rule)
    return Finding(
        name=name,
        question=treatments.question(plan, rule),
        title=title,
        detail=(
            f"{'It' if title.startswith(deed) else deed} changes the tested player's win rate by "
            f"{EFFECT.text(top)} percentage points, from {WIN_RATE.text(top['baseline_win_rate'])} "
            f"to {WINS.text(top)}, and the score by {SCORE.text(top)}."
        ),
        provenance=results.provenance(arms),
        table=table,
        rows=rows,
        columns=columns,
        panels=[EFFECT.dots(rows, NO_EFFECT)],
        subtitle=f"Change in the win rate of a player who {who}; 95% intervals",
        notes=notes,
        headline=True,
    )


def _title(deed: str, top: Row, rows: Sequence[Row], results: Results) -> str:
    if top["verdict"] in CLEAR:
        change = f"{'gains' if top['effect'] > 0 else 'costs'} {POINTS.text(abs(top['effect']))}"
        return f"{deed} {change} percentage points of win rate"
    subject = deed if len(rows) == 1 else "Each of these"
    if all(row["verdict"] == "equivalent" for row in rows):
        return f"{subject} moves the win rate by less than {results.margin.text()}"
    return f"{subject} has no clear effect in these games"


def _ranked(name: str, ranking: Ranking, table: pd.DataFrame, has_effects: bool) -> Finding:
    cards, edges, notes = ranking.comparison, prestige_edges(ranking), []
    more = pd.DataFrame(
        {
            **(edges[card].columns("prestige_edge") if card in edges else {}),
            **cards.judged_edge(card, ranking.margin.fraction, len(table)).columns("over_others"),
        }
        for card in table["level"]
    )
    shown = [*AGAINST_OTHERS, *([PRESTIGE_EDGE] if edges else [])] if has_effects else []
    found = ranking_finding(name, ranking, table.join(more), [HAD, *shown])
    detail = found.detail
    if edges and has_effects:
        notes.append(
            "A card's edge in prestige is what it would have to print more to draw level with the "
            "best, if the same games were scored again."
        )
        best, *rivals = ranking.levels
        nearest, extra = max(rivals, key=edges.__getitem__), edges[best].value
        if len(ranking.leaders) == 1 and 0 < extra < math.inf:
            detail += (
                f" It is best, unless {name_of(ranking, nearest)} prints {math.ceil(extra)} more "
                "prestige."
            )
    if assumed_keys(ranking.plan.edition, ranking.factor.rests_on):
        notes.append(
            f"What the {ranking.factor.plural} cost or need is partly a stand-in, so this ranks "
            "their abilities on those terms."
        )
    return replace(found, detail=detail, notes=[*found.notes, *notes])


def _pairs(main: Finding, ranking: Ranking) -> Finding:
    cards, plural, levels = ranking.comparison, ranking.factor.plural, list(main.table["level"])
    pairs = list(combinations(levels, 2))
    table = pd.DataFrame(
        {"first": label_of(ranking, a), "second": label_of(ranking, b), "n": cards.trials()}
        | cards.judged_pair(a, b, ranking.margin.fraction).columns("difference", "")
        for a, b in pairs
    )
    rows = named(table, table["first"] + " − " + table["second"])
    widest, notes = max(rows, key=lambda row: abs(row["difference"])), []
    if len(rows) > MAX_PAIRS:
        rows = [rows[pairs.index(pair)] for pair in pairwise(levels)]
        notes.append("Each is shown against the next in the ranking; the CSV has them all.")
    difference = Column("percentage points (95%)", "difference", WIN_CHANGE, "")
    clear = table["verdict"].isin(CLEAR).sum()
    return replace(
        main,
        name=f"{main.name}-pairs",
        question=f"How do the {plural} compare, two at a time?",
        title=f"The {plural} differ clearly in {clear} of {len(table)} pairs",
        detail=f"The widest gap, {widest['first']} against {widest['second']}, is "
        f"{difference.text(widest)}.",
        table=table,
        rows=rows,
        columns=[Column("this", "first"), Column("against", "second"), difference, VERDICT],
        panels=[difference.dots(rows, {"level": 0.0})],
        subtitle="Win rate when sure of one card, less that with another; 95% intervals",
        notes=[f"Verdicts allow for all {len(table)} pairs.", *notes],
        headline=False,
        ranking=None,
    )


def _strategies(main: Finding) -> Finding:
    """What each card is worth to the strategy that uses it best, the general one included."""
    thing = AREA if main.name.endswith(AREA) else "card"
    rows = [row for row in main.rows if pd.notna(row["strategy"])]
    dots = sorted(rows, key=lambda row: -row["effect"])
    dots = [{**row, NAME: f"{row[NAME]}, as {row['strategy']}"} for row in dots]
    table = main.table.dropna(subset="strategy").filter(regex="^arm$|strategy|^(free|named)_")
    return replace(
        main,
        name=f"{main.name}-strategies",
        question=f"What is each {thing} worth to the strategy that uses it best?",
        title=f"The highest win rate of any strategy: {dots[0][NAME]}",
        detail=f"That is {WIN_CHANGE.text(dots[0]['effect'])} percentage points over the baseline.",
        table=table,
        rows=rows,
        columns=[
            *(main.columns[0], Column("best strategy", "strategy"), WINS, EFFECT, VERDICT),
            Column("free play", "free_win_rate", WIN_RATE),
            Column("best named strategy", "named_strategy"),
            Column("its win rate", "named_win_rate", WIN_RATE),
        ],
        panels=[EFFECT.dots(dots, NO_EFFECT)],
        subtitle=f"Each {thing} with its best strategy: win rate less the baseline; 95% intervals",
        notes=[
            f"Each {thing}'s named strategy was chosen on a separate seed, and counts as best only "
            f"if it wins more than free play. The effect is that of {thing} and strategy together."
        ],
        headline=False,
        ranking=None,
    )
