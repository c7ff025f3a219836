"""What a card is worth against the others of its kind, in printed prestige, and in money."""

from collections.abc import Sequence

import numpy as np

from analysis.stats.estimates import Estimate
from analysis.stats.intervals import Interval
from analysis.stats.paired import crossing, paired_interval
from analysis.stats.tally import Tally
from analysis.studies.batches import POINT, level_bits, standings
from analysis.studies.experiments.outcomes import Outcome
from analysis.studies.experiments.ranking import Ranking
from analysis.studies.experiments.results import Results
from analysis.studies.record import Arm

EXTRA_POINTS = (-12, -8, -5, -3, -2, -1, 0, 1, 2, 3, 4, 5, 6, 8, 10, 12, 15, 20, 25, 30)


def rescored(outcome: Outcome, kind: str, card: str, extras: Sequence[int]) -> list[Estimate]:
    """The tested player's win rates if the same games were scored with more points on a card."""
    players, factor = outcome.plan.players, outcome.factors[kind]
    tally = Tally(len(extras))
    for rows in outcome.batches([kind, "score", "tiebreak", "tested"]):
        held = rows[kind]
        has_card = held & level_bits(factor)[card] != 0 if factor.flags else held == card
        standing, owns, tested = (
            np.ascontiguousarray(np.asarray(column, np.int64).reshape(-1, players).T)
            for column in (standings(rows), has_card, rows["tested"])
        )
        wins = []
        for extra in extras:
            changed = standing + owns * (extra * POINT)
            winners = changed == changed.max(axis=0)
            wins.append((winners * tested).sum(axis=0) / winners.sum(axis=0))
        tally.add(rows["block"].to_numpy()[::players], [], wins)
    return [tally.mean([()], index) for index in range(len(extras))]


def break_even(behind: Outcome, ahead: Outcome) -> Interval:
    """The points that one arm's card would have to print more, to draw level with another's.

    They go to whoever owns the card, so also to an opponent in the other arm.
    """
    rule = behind.plan.restrictions[0]
    own, other = (
        rescored(each, rule.subject, rule.value, EXTRA_POINTS) for each in (behind, ahead)
    )
    curve = [
        paired_interval(mine - theirs, behind.games)
        for mine, theirs in zip(own, other, strict=True)
    ]
    return crossing(EXTRA_POINTS, curve)


def money_arms(results: Results, arm: Arm) -> dict[int, Arm]:
    """The arms that grant the game's first kind of gift, by the amount."""
    money = next(iter(results.plan.game.gifts), None)
    gifts = {
        int(other.restriction.value): other
        for other in [*results.layout.arms, *results.layout.yardsticks]
        if other.restriction and other.restriction.subject == money
        if other.baseline == arm.baseline
    }
    return dict(sorted(gifts.items()))


def worth_in_money(results: Results, arm: Arm) -> Interval:
    """The gift of money that wins as often as the arm's gift."""
    runs = {0: arm.baseline} | {n: other.run for n, other in money_arms(results, arm).items()}
    gift = results[arm.run].mean()
    curve = [paired_interval(results[run].mean() - gift, results.games) for run in runs.values()]
    return crossing(list(runs), curve)


def prestige_edges(ranking: Ranking) -> dict[str, Interval]:
    """How far each card is behind the best, and the best ahead of its nearest rival."""
    if not ranking.factor.prestige_key:
        return {}
    (best, *rivals), arms = ranking.levels, ranking.comparison.outcomes
    behind = {card: break_even(arms[card], arms[best]) for card in rivals}
    edges = {card: Interval(-value, -high, -low) for card, (value, low, high) in behind.items()}
    return edges | {best: min(behind.values())}
