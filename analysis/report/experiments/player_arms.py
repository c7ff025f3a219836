"""The findings of arms that bind the tested player: reserve, force, ban and grant."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

import pandas as pd

from analysis.charts.panels import WIN_CHANGE, WIN_RATE, Dots, Scale
from analysis.report.experiments.best_card import BestCard
from analysis.report.experiments.phrases import (
    CHANGE,
    EDGE,
    EFFECT,
    NO_EFFECT,
    POINTS,
    SECTION,
    arm_cells,
    dot,
    margin_text,
    with_span,
    within_steps,
)
from analysis.report.finding import Finding
from analysis.stats.intervals import CLEAR
from analysis.stats.paired import Effect
from analysis.studies.experiments.labels import level_name
from analysis.studies.experiments.measured import PlayerArm, best_strategy
from analysis.studies.experiments.outcomes import factors_of, provenance_of
from analysis.studies.experiments.results import Results, spread
from analysis.studies.experiments.worth import EXTRA_POINTS, money_arms, worth_in_money
from analysis.words import capital, counted
from simulator.declaration.board_game import AREA, NONE

QUESTIONS = {
    "reserve": "What is it worth to be sure of a {}?",
    "force": "What does it cost to commit to a {} in advance?",
    "ban": "How much is a {} missed?",
    "grant": "What is a free {} worth?",
}
TREATMENTS = {
    "reserve": "pursues it at the normal price, and no opponent may take it",
    "force": "pursues it at the normal price, and opponents may get there first",
    "ban": "may not take it",
    "grant": "starts with it for free",
}
AT_LEISURE = "may take it at the normal price when it suits, while no opponent may"
CHOICE_TREATMENTS = {  # where a level is not a thing to own, so nobody competes for it
    "reserve": "may choose no other",
    "force": "may choose no other",
    "ban": "may not choose it",
    "grant": "starts with it for free",
}
AREA_QUESTIONS = {
    "force": "What does it cost to use an area in every round?",
    "ban": "How much is each area of the board missed?",
}
AREA_TREATMENTS = {
    "force": "uses the area at the first chance in every round",
    "ban": "never carries out the area's action",
}
BEST_PLAN = "Each figure is for the best plan: free play, or a named strategy if one wins more."
DEEDS = {
    "reserve": "being sure of {}",
    "force": "committing to {}",
    "ban": "doing without {}",
    "grant": "a gift of {}",
}


def player_findings(results: Results) -> list[Finding]:
    groups = defaultdict[tuple[str, str], list[PlayerArm]](list)
    for pair in results.layout.arms:
        if (rule := pair.restriction) and not pair.setting:
            groups[rule.verb, rule.subject].append(PlayerArm.measure(results, pair))
    return [finding for arms in groups.values() for finding in _group_findings(results, arms)]


def _group_findings(results: Results, arms: list[PlayerArm]) -> list[Finding]:
    rule = arms[0].rule
    cards = [arm.pair for arm in arms if arm.rule.value != NONE]
    if rule.subject not in results.plan.game.gifts:
        arms = sorted(arms, key=lambda arm: (arm.rule.value == NONE, -arm.effect.value))
    main, others = _effects(results, arms), []
    if rule.verb == "reserve" and len(cards) > 1:
        ranking = BestCard(results, [arm.pair for arm in arms])
        main = _with_ranking(main, ranking)
        others.append(ranking.pairs_finding(main))
    if rule.verb == "grant" and money_arms(results, arms[0].pair):
        main = _with_worth(main, results, arms)
    tried = [arm for arm in arms if results.has(results.layout.strategies.get(arm.pair.name, ""))]
    if tried:
        others.append(played := _strategies(main, results, tried))
        table = main.table.merge(played.table, "left", on="arm")
        main = replace(main, table=table, notes=[*main.notes, BEST_PLAN])
    return [main, *others]


def _effects(results: Results, arms: Sequence[PlayerArm]) -> Finding:
    rule, plan = arms[0].rule, results.plan
    factor = factors_of(plan).get(rule.subject)
    is_gift = rule.subject in plan.game.gifts
    kind = factor.title if factor else rule.subject
    question = QUESTIONS[rule.verb].format(f"gift of {kind}" if is_gift else kind)
    treatment, aside = AT_LEISURE if rule.at_leisure else TREATMENTS[rule.verb], ""
    if habit := plan.game.habit(rule.subject):
        question, treatment, kind = habit.question, habit.rule, kind.replace("_", " ")
    elif rule.subject == AREA:
        question, treatment = AREA_QUESTIONS[rule.verb], AREA_TREATMENTS[rule.verb]
    elif factor and factor.players_who:
        treatment = CHOICE_TREATMENTS[rule.verb]
    elif not is_gift:
        aside = " Every game counts, whether or not the player had the card."
    if factor and factor.flags:
        aside += f" The player remains free to take other {factor.plural}"
        has_none = any(arm.rule.value == NONE for arm in arms)
        aside += ", except in the arm with none." if has_none else "."
        if rule.verb in ("reserve", "force") and not rule.at_leisure:
            aside += " This one comes first, so the effect includes passing over a better one."
    free = WIN_RATE.text(results[arms[0].pair.baseline].mean().value)
    top = max(arms, key=lambda arm: (arm.effect.verdict in CLEAR, abs(arm.effect.value)))
    what = top.label if is_gift else level_name(plan, rule.subject, top.rule.value)
    deed = DEEDS[rule.verb].format(what) if top.rule.value != NONE else f"taking {what}"
    deed = habit.deeds[top.rule.value] if habit else deed
    title = _title(deed, top.effect, [arm.effect for arm in arms], results.margin)
    subject = "It" if title.startswith(capital(deed)) else capital(deed)
    return Finding(
        name=f"{rule.verb}-{rule.subject}",
        question=question,
        title=title,
        detail=(
            f"{subject} changes the tested player's win rate by {with_span(top.effect)} "
            f"percentage points, from {free} to {WIN_RATE.text(top.win_rate)}, and the score by "
            f"{with_span(top.score, CHANGE)}."
        ),
        table=pd.DataFrame([arm.row(results) for arm in arms]),
        shown=pd.DataFrame([arm_cells(arm, "gift" if is_gift else kind) for arm in arms]),
        provenance=results.provenance([arm.pair for arm in arms]),
        panels=[Dots([dot(a.label, a.effect) for a in arms], WIN_CHANGE, NO_EFFECT)],
        subtitle=f"Change in the win rate of a player who {'does so' if habit else treatment}; "
        "95% intervals",
        notes=[
            f"An experiment: the tested player ({plan.names[plan.lineup[0].spec]}) {treatment}. "
            f"Effects are against a baseline of free choice ({free}), with the same luck, "
            f"over {counted(results.games, 'game')} an arm.{aside}"
        ],
        section=SECTION,
        headline=True,
    )


def _title(deed: str, top: Effect, effects: Sequence[Effect], margin: float) -> str:
    if top.verdict in CLEAR:
        change = f"{'gains' if top.value > 0 else 'costs'} {POINTS.text(abs(top.value))}"
        return f"{capital(deed)} {change} percentage points of win rate"
    subject = capital(deed) if len(effects) == 1 else "Each of these"
    if all(effect.verdict == "equivalent" for effect in effects):
        return f"{subject} moves the win rate by less than {margin_text(margin)}"
    return f"{subject} has no clear effect in these games"


def _with_ranking(finding: Finding, ranking: BestCard) -> Finding:
    edges = [ranking.prestige_edges.get(arm.name) for arm in ranking.arms]
    steps = [sign * max(EXTRA_POINTS) for sign in (-1, 1)]
    columns = pd.DataFrame([spread("prestige_edge", edge) if edge else {} for edge in edges])
    cells = [within_steps(edge, steps, CHANGE) if edge else "" for edge in edges]
    leads = [ranking.over_the_others(arm) for arm in ranking.arms]
    against = pd.DataFrame([each.columns("over_others") for each in leads])
    labels = finding.shown.iloc[:, 0]
    shown = finding.shown.drop(columns="verdict").rename(columns={EFFECT: "over a free choice"})
    shown.insert(1, "over the other cards (95%)", list(map(with_span, leads)))
    shown.insert(2, "verdict", [each.verdict for each in leads])
    return replace(
        finding,
        panels=[Dots(list(map(dot, labels, leads)), EDGE, {"the other cards": 0.0})],
        subtitle=f"Each {ranking.factor.title}'s edge over the others; 95% intervals",
        question=f"Which {ranking.factor.title} is best?",
        title=ranking.title,
        detail=ranking.detail,
        table=finding.table.join(columns).join(against),
        shown=shown.assign(**{"edge in prestige (95%)": cells} if any(cells) else {}),
        notes=[*finding.notes, *ranking.notes],
    )


def _with_worth(finding: Finding, results: Results, arms: Sequence[PlayerArm]) -> Finding:
    money = next(iter(results.plan.game.gifts))
    if arms[0].rule.subject == money:
        return finding
    steps = [0, *money_arms(results, arms[0].pair)]
    worths = [worth_in_money(results, arm.pair) for arm in arms]
    cells = [within_steps(worth, steps, Scale(money)) for worth in worths]
    return replace(
        finding,
        table=finding.table.join(pd.DataFrame([spread(f"worth_in_{money}", w) for w in worths])),
        shown=finding.shown.assign(**{f"worth in {money} (95%)": cells}),
        notes=[
            *finding.notes,
            f"Its worth is the gift of {money} that wins as often, read off a line through gifts "
            f"of {', '.join(map(str, steps))}.",
        ],
    )


def _strategies(main: Finding, results: Results, arms: Sequence[PlayerArm]) -> Finding:
    """What each card is worth to the strategy that uses it best, the general one included."""
    rows, shown, dots, played = [], [], [], []
    thing = AREA if arms[0].rule.subject == AREA else "card"
    for arm in arms:
        general, named, new, effect, row = best_strategy(results, arm)
        played += [general, named]
        rows.append(row)
        name = row["named_strategy"].rpartition(":")[2]
        shown.append(
            {
                str(main.shown.columns[0]): arm.label,
                "best strategy": row["strategy"],
                "win rate": WIN_RATE.text(new.mean().value),
                EFFECT: with_span(effect),
                "verdict": effect.verdict,
                "general player": WIN_RATE.text(general.mean().value),
                "best named strategy": f"{name}, {WIN_RATE.text(named.mean().value)}",
            }
        )
        who = name if new is named else "the general player"
        dots.append(dot(f"{arm.label}, as {who}", effect))
    dots.sort(key=lambda each: -each.value)
    runs = [results[arms[0].pair.baseline], *played]
    return replace(
        main,
        name=f"{main.name}-strategies",
        question=f"What is each {thing} worth to the strategy that uses it best?",
        title=f"The highest win rate of any strategy: {dots[0].label}",
        detail=f"That is {WIN_CHANGE.text(dots[0].value)} percentage points over the baseline.",
        table=pd.DataFrame(rows),
        shown=pd.DataFrame(shown),
        provenance=provenance_of(runs, results.commands),
        panels=[Dots(dots, WIN_CHANGE, NO_EFFECT)],
        subtitle=f"Each {thing} with its best strategy: win rate less the baseline; 95% intervals",
        notes=[
            f"Each {thing}'s named strategy was chosen on a separate seed, and counts as best only "
            f"if it wins more than the general player. The effect is that of {thing} and strategy "
            "together."
        ],
        headline=False,
    )
