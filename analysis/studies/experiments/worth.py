"""What a card is worth in the game's own units: printed prestige, and money."""

from collections.abc import Sequence

import numpy as np

from analysis.stats.estimates import Estimate
from analysis.stats.intervals import Interval
from analysis.stats.paired import PILES, band, crossing, pile_up, ratio
from analysis.studies.batches import POINT, level_bits, standings
from analysis.studies.experiments.outcomes import Outcome, first_games
from analysis.studies.experiments.results import Results
from analysis.studies.record import Arm

EXTRA_POINTS = (-12, -8, -5, -3, -2, -1, 0, 1, 2, 3, 4, 5, 6, 8, 10, 12, 15, 20, 25, 30)


def rescored(outcome: Outcome, kind: str, card: str, extras: Sequence[int]) -> list[Estimate]:
    """The tested player's win rates if the same games were scored with more points on a card."""
    players, factor = outcome.plan.players, outcome.factors[kind]
    wins, counts = np.zeros((len(extras), PILES)), np.zeros(PILES)
    for rows in first_games(outcome.run, outcome.games, [kind, "score", "tiebreak", "tested"]):
        has_card = (
            rows[kind] & level_bits(factor)[card] != 0 if factor.flags else rows[kind] == card
        )
        standing, owns, tested = (
            np.ascontiguousarray(np.asarray(column, np.int64).reshape(-1, players).T)
            for column in (standings(rows), has_card, rows["tested"])
        )
        blocks = rows["block"].to_numpy()[::players]
        counts += pile_up(blocks, None)[0]
        for index, extra in enumerate(extras):
            changed = standing + owns * (extra * POINT)
            winners = changed == changed.max(axis=0)
            wins[index] += pile_up(blocks, (winners * tested).sum(axis=0) / winners.sum(axis=0))[0]
    return [ratio(each, counts) for each in wins]


def break_even(behind: Outcome, ahead: Outcome) -> Interval:
    """The points that one arm's card would have to print more, to draw level with another's.

    They go to whoever owns the card, so also to an opponent in the other arm.
    """
    rule = behind.plan.restrictions[0]
    own, other = (
        rescored(each, rule.subject, rule.value, EXTRA_POINTS) for each in (behind, ahead)
    )
    curve = [band(mine - theirs, behind.games) for mine, theirs in zip(own, other, strict=True)]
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
    curve = [band(results[run].mean() - gift, results.games) for run in runs.values()]
    return crossing(list(runs), curve)
