"""How `balance` shares out its games."""

from typing import NamedTuple

from analysis import defaults
from analysis.defaults import MIN_EDITIONS
from analysis.requests import BalanceRequest
from analysis.studies.experiments.conduct import SCOUTING_SHARE
from analysis.studies.experiments.strategies import strategies_of
from analysis.studies.playing.conduct import arm_count
from analysis.studies.provenance import assumed_keys
from analysis.studies.sensitivity.edition_runs import REFERENCE, balance_arms, min_arm_games
from simulator.play.plan import Plan

# The games behind one player count's first page, as a share of those that `train` plays by default.
BUDGET = 1 / 8
QUICK_SHARE = 0.05  # the share of the budget that --quick plays
PLAIN_SHARE = 0.15  # the plain games' share of the budget; the arms have the rest
PLAYING_SHARE = 0.4  # the further games for the page on how to play, as a share of the budget
DRAWN_RUNS, MAX_DRAWN = 100, 10  # a player count has about so many runs, in so many drawn editions
THOROUGH_ARMS_GAMES = 150_000  # at most, for a player count: many arms get fewer each
MIN_TESTED = 64  # the games that a drawn arm needs for a finding to be tested on it


class Sizes(NamedTuple):
    """The games of one run of each kind, and the number of drawn editions."""

    plain: int
    arm: int
    editions: int
    drawn_arm: int
    playing_arm: int


def sizes_of(request: BalanceRequest, table: Plan) -> Sizes:
    game, least = table.game, min_arm_games(table)
    arms, plans = len(balance_arms(table.edition, True)), len(strategies_of(table))
    # Each card is tried with every strategy and played again with the best. Each plan has an arm.
    again = 1 + len(game.strategies) / SCOUTING_SHARE if plans and game.cards else 0
    runs = 1 + arms * (1 + (0 if request.quick else again)) + plans
    budget = BUDGET * game.training.games * (QUICK_SHARE if request.quick else 1)

    def whole(games: float) -> int:
        return max(round(games / least), 1) * least

    plain, arm = whole(PLAIN_SHARE * budget), whole((1 - PLAIN_SHARE) * budget / runs)
    editions = min(max(DRAWN_RUNS // arms, MIN_EDITIONS), MAX_DRAWN)
    editions = MIN_EDITIONS if request.quick else editions
    editions = editions if assumed_keys(table.edition) else 0
    if request.thorough:
        plain, editions = defaults.THOROUGH_GAMES, defaults.EDITIONS
        arm = min(defaults.THOROUGH_ARM_GAMES, whole(THOROUGH_ARMS_GAMES / arms))
    if request.games:
        plain = arm = request.games
    drawn_arm = max(arm // REFERENCE, least, min(arm, MIN_TESTED) if request.thorough else 0)
    playing = PLAYING_SHARE * (plain + arm * runs) / arm_count(game)
    playing_arm = max(int(playing / least), 1) * least
    return Sizes(plain, arm, request.editions or editions, drawn_arm, playing_arm)
