"""What the first page says about a ranking besides its win rates."""

import math
from collections.abc import Iterator, Sequence

from analysis.charts.panels import WIN_RATE
from analysis.report.finding import PLAIN, SHARE, Finding
from analysis.report.ranking import counts_text, label_of, name_of
from analysis.stats.estimates import average
from analysis.stats.prediction import Forecast
from analysis.studies.experiments.ranking import FREE_PLAY, PROBABLE, Ranking
from analysis.studies.experiments.strategies import PLANS
from analysis.studies.provenance import assumed_keys, scopes_text
from analysis.words import capital, counted, listed
from simulator.declaration.board_game import NONE
from simulator.editions.real_play import UNUSED_BELOW, real_play

MAX_CARDS, MAX_SIGNS = 4, 2  # a sign is a figure in which a card's ability should show
MIN_DIFFERENCE = 0.1  # a sign is named if it differs from the other cards' by this share
MAX_DICE_SHARE = 0.2  # a forecast that owes more of its variance to luck says too little
SELDOM = 0.5  # a card is seldom taken below this share of the commonest card's rate
PLAYABLE = 0.6  # a plan that wins less than this part of the fair share shows a weak area


def card_reasons(rankings: Sequence[Ranking]) -> dict[str, str]:
    """For the leading cards: what each does, and where that shows in its player's games."""
    first, found = rankings[0], dict[str, str]()
    factor, values = first.factor, first.plan.edition.values
    if not factor.ability:
        return found
    cards = sorted(first.levels, key=lambda card: sum(r.levels.index(card) for r in rankings))
    for card in cards[:MAX_CARDS]:
        does, signs = factor.ability(values, card)
        at = min(rankings, key=lambda each: (each.levels.index(card), -each.plan.players))
        means = {title: _means(at, card, column) for column, title in signs.items()}
        clear = {title: pair for title, pair in means.items() if _differ(*pair)}
        clear = clear or _largest_gain(at, card)
        named = list(clear.items())[:MAX_SIGNS]
        its = listed([f"{PLAIN.text(own)} {title}" for title, (own, _) in named])
        others = listed([PLAIN.text(other) for _, (_, other) in named])
        shows = (
            f" In a game for {counts_text([at])}, its player averages {its}, against {others} "
            f"with the other {factor.plural}."
        )
        found[capital(label_of(first, card))] = f"{capital(does)}.{shows}"
    return found


def _largest_gain(ranking: Ranking, card: str) -> dict[str, tuple[float, float]]:
    """The source of points in which the card gains most, for one that has no sign of its own."""
    game = ranking.plan.game
    means = {title: _means(ranking, card, c) for c, title in game.score_categories.items()}
    title = max(means, key=lambda each: means[each][0] - means[each][1])
    return {f"{game.points} from {title}": means[title]}


def _differ(its: float, others: float) -> bool:
    return abs(its - others) > MIN_DIFFERENCE * abs(others)


def _means(ranking: Ranking, card: str, column: str) -> tuple[float, float]:
    arms = ranking.comparison.outcomes
    others = [arms[other].mean(column) for other in ranking.levels if other != card]
    return arms[card].mean(column).value, average(others).value


def surprises(ranking: Ranking) -> Iterator[str]:
    """Where the best card is seldom taken, or the one taken most is among the worst: why."""
    if not ranking.plain or len(ranking.leaders) == len(ranking.levels):
        return
    best, commonest = ranking.levels[0], max(ranking.levels, key=ranking.taken)
    start = f"With {counts_text([ranking])},"
    if ranking.taken(best) < SELDOM * ranking.taken(commonest):
        share = SHARE.text(ranking.taken(best))
        seldom = f"is taken in only {share} of ordinary games"
        seldom = f"only {share} of players choose it" if ranking.factor.players_who else seldom
        yield f"{start} {name_of(ranking, best)} ranks first, but {seldom}. {_why_seldom(ranking)}"
    is_low = ranking.levels.index(commonest) >= len(ranking.levels) / 2
    if is_low and commonest not in ranking.leaders:
        low = f"is taken most, but ranks low. {_why_common(ranking, commonest)}"
        yield f"{start} {name_of(ranking, commonest)} {low}"


def _why_seldom(ranking: Ranking) -> str:
    best, factor = ranking.levels[0], ranking.factor
    if ranking.free and (plan := ranking.best_plan(best)) != FREE_PLAY:
        free = ranking.free.rate(best).value
        if free < ranking.win_rate(best).low:
            return f"It needs the {plan}'s plan: in free play it wins {WIN_RATE.text(free)}."
    if (had := ranking.comparison.outcomes[best].pick_rate(factor.name, best).value) < 0.5:
        return f"Even a player who is sure of it takes it in only {SHARE.text(had)} of games."
    return "We cannot explain that."


def _why_common(ranking: Ranking, card: str) -> str:
    if NONE in ranking.comparison.outcomes:
        none = ranking.win_rate(NONE)
        if none.high < ranking.win_rate(card).low:
            return f"It still beats going without, which wins {WIN_RATE.text(none.value)}."
    return "We cannot explain that."


def against_free_play(rankings: Sequence[Ranking]) -> Iterator[str]:
    """That the best plan is still worse than none, where that is so."""
    if rankings[0].factor is PLANS:
        worse = [r for r in rankings if r.win_rate(r.levels[0]).high < 1 / r.plan.players]
        if worse:
            yield (
                f"With {counts_text(worse)}, even the best plan wins less than a player who "
                "follows none and decides as the game goes. That player wins as often as the rest."
            )


def other_cards(rankings: Sequence[Ranking]) -> str:
    """How far the answer would hold with other plausible values in place of the stand-ins."""
    drawn = [(each, each.drawn) for each in rankings if each.drawn]
    if not (drawn and assumed_keys(rankings[0].plan.edition)):
        return ""
    drawn = [(each, edges) for each, edges in drawn if _is_telling(each, edges)]
    if not drawn:
        return (
            "These games are too few to tell whether that holds with other plausible cards. "
            "The command balance --thorough plays more."
        )
    start, factor = "With other plausible guesses at the cards,", rankings[0].factor
    if factor.dealt and assumed_keys(rankings[0].plan.edition, factor.rests_on):
        # Such a level is another thing in each edition, so only its distance from the rest counts.
        ends = [abs(end) for _, edges in drawn for each in edges.ranges.values() for end in each]
        within = counted(math.ceil(100 * max(ends)), "percentage point")
        return f"{start} a {factor.title}'s win rate is within {within} of average 9 times in 10."
    said: dict[str, list[str]] = {}
    for ranking, edges in drawn:
        times = round(10 * edges.best_shares(ranking.levels)[best := ranking.levels[0]])
        often = "less than 1 time" if times == 0 else counted(min(times, 9), "time")
        said.setdefault(name_of(ranking, best), []).append(
            f"{often} in 10 ({counts_text([ranking])})"
        )
    return f"{start} {'; '.join(f'{n} comes first {listed(own)}' for n, own in said.items())}."


def _is_telling(ranking: Ranking, edges: Forecast) -> bool:
    """Noise makes all levels seem to come first equally often, so a high share can be trusted."""
    share = edges.best_shares(ranking.levels)[ranking.levels[0]]
    return edges.dice_share <= MAX_DICE_SHARE or share >= PROBABLE


def unused_areas(findings: Sequence[Finding]) -> Iterator[str]:
    """For each area that free players ignore: whether that is their choice, or the area is weak."""
    unused: dict[str, list[Finding]] = {}
    for finding in findings:
        if finding.name == "points" and not finding.provenance.where:
            game = finding.provenance.plan.game
            means = dict(zip(game.score_categories, finding.table["everyone"], strict=False))
            for column in real_play(game).unused(means):
                unused.setdefault(column, []).append(finding)
    plans = {f.provenance.scope: f.ranking for f in findings if f.name == "plans" and f.ranking}
    for column, own in unused.items():
        area = own[0].provenance.plan.game.score_categories[column]
        where = scopes_text([each.provenance for each in own])
        tried = [plans[scope] for each in own if (scope := each.provenance.scope) in plans]
        found: dict[str, list[str]] = {}
        for cause, evidence in filter(None, (_cause(ranking, column) for ranking in tried)):
            found.setdefault(cause, []).append(evidence)
        causes = [f"{cause}: {'; '.join(evidence)}." for cause, evidence in found.items()]
        causes = causes or ["A finding that involves it may not hold at your table."]
        yield " ".join([f"With {where}, almost nothing is scored from {area}.", *causes])


def _cause(plans: Ranking, column: str) -> tuple[str, str] | None:
    """Why an area goes unused, and the figures that show it."""
    seekers = [each.name for each in plans.plan.game.styles if column in each.reward_shaping]
    if not (plan := next((each for each in plans.levels if each in seekers), None)):
        return None
    wins, points = plans.win_rate(plan).value, plans.comparison.outcomes[plan].mean(column).value
    is_playable = wins * plans.plan.players >= PLAYABLE and points >= UNUSED_BELOW
    cause = "That is the players' choice" if is_playable else "That area itself is weak"
    return cause, (
        f"with {counts_text([plans])}, one who follows the {plan}'s plan scores "
        f"{PLAIN.text(points, 0)} there, and wins {WIN_RATE.text(wins)} of games"
    )
