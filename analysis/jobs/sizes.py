"""How `balance` shares its games among the values as they stand and the drawn editions."""

from typing import NamedTuple

from analysis import defaults
from analysis.requests import BalanceRequest
from analysis.studies.experiments.arms import version_arms
from analysis.studies.sensitivity.edition_runs import (
    PLAIN,
    REFERENCE,
    banning_arms,
    habit_arms,
    min_arm_games,
    reserving_arms,
)
from analysis.studies.sensitivity.ranking import MIN_EDITIONS
from simulator.play.plan import Plan

BUDGET = 1 / 7  # the games of a player count, as a share of those that `train` plays in ten minutes
# Shares of `BUDGET`. Only one player count has the habits and the tournament.
PLAIN_SHARE, ARMS_SHARE, DRAWN_SHARE, HABITS_SHARE, TOURNAMENT_SHARE = 0.1, 0.3, 0.6, 0.6, 0.12
QUICK_SHARE = 0.065  # scales those shares for --quick
# For one player count: the runs in drawn editions, and the limits on the number of editions.
DRAWN_RUNS, MIN_DRAWN, MAX_DRAWN = 330, 8, 30
QUICK_EDITIONS = 8  # at most
THOROUGH_ARMS_GAMES = 150_000  # at most, for a player count: many arms get fewer each
MIN_TESTED = 64  # the games that a drawn arm needs for a finding to be tested on it
WHOLE_BLOCKS = 240  # a number of games that the blocks of every table divide


class Sizes(NamedTuple):
    """The games of one run of each kind. A kind with 0 games is not played."""

    plain: int
    arm: int
    editions: int
    drawn_arm: int
    habit: int  # over all the editions
    tournament: int


def sizes_of(request: BalanceRequest, table: Plan) -> Sizes:
    edition, least = table.edition, min_arm_games(table)
    cards, bans = len(reserving_arms(edition, True)), len(banning_arms(edition))
    versions = [arm for each in edition.game.variants for arm in version_arms(edition, each, True)]
    runs = 1 + cards + bans + len(versions)  # with their baselines
    drawn_runs = (cards or bans + 1) + PLAIN  # the plain run is as long as several arms
    budget = BUDGET * edition.game.training.games * (QUICK_SHARE if request.quick else 1)
    most = min(max(DRAWN_RUNS // (drawn_runs - PLAIN + 1), MIN_DRAWN), MAX_DRAWN)
    most = QUICK_EDITIONS if request.quick else most

    def whole(games: float) -> int:
        return max(round(games / least), 1) * least

    plain, arm = whole(PLAIN_SHARE * budget), whole(ARMS_SHARE * budget / runs)
    in_all = DRAWN_SHARE * budget / drawn_runs  # an arm's games, over all the editions
    if request.thorough:
        blocks = max(THOROUGH_ARMS_GAMES // runs // WHOLE_BLOCKS, 1)
        plain, arm = (
            defaults.THOROUGH_GAMES,
            min(defaults.THOROUGH_ARM_GAMES, blocks * WHOLE_BLOCKS),
        )
        most = defaults.EDITIONS
    if request.games:
        plain = arm = request.games
    if request.games or request.thorough:
        in_all = most * arm / REFERENCE
    editions = most if request.thorough else min(max(int(in_all // least), MIN_EDITIONS), most)
    drawn_arm = max(int(in_all // editions), least)
    drawn_arm = max(drawn_arm, min(arm, MIN_TESTED) * request.thorough)
    editions = request.editions or editions
    if request.quick:
        return Sizes(plain, 0, editions, drawn_arm, 0, 0)
    scale = in_all * drawn_runs / DRAWN_SHARE  # the budget, as --games or --thorough have made it
    habit = round(HABITS_SHARE * scale / (len(habit_arms(edition)) + bans + 1))
    return Sizes(plain, arm, editions, drawn_arm, habit, round(TOURNAMENT_SHARE * scale))
