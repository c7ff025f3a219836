"""What sending a follower to a deed is worth. It is also how a player thins the bag."""

from simulator.engine.bits import members
from simulator.engine.jit import jit, subroutine
from simulator.games.orleans.bots.bag import follower_worth
from simulator.games.orleans.bots.outlook import Outlook, development_worth
from simulator.games.orleans.rules.crowds import NEUTRAL, count_of, kinds_in, lacking, neutrals, one
from simulator.games.orleans.rules.names import HALLS
from simulator.games.orleans.rules.places import crowd_at

NO_DEED = -50.0


@jit
def in_halls(outlook: Outlook) -> int:
    crowd = 0
    for hall in members(outlook.player.staffed & HALLS):
        crowd += crowd_at(outlook.edition, outlook.player, hall)
    return crowd


@jit
def parting_cost(outlook: Outlook, trade: int) -> float:
    return outlook.weights.parting * follower_worth(outlook, trade, 1) - outlook.weights.deed


@jit
def citizen_share(outlook: Outlook, deed: int, trade: int, at_hand: int) -> float:
    """A donation's share of the deed's citizen, in points.

    `at_hand` is the crowd that could go to deeds in this round, this follower included.
    """
    weights, rest = outlook.weights, outlook.game.deeds[deed] - one(trade)
    spaces = neutrals(rest)
    if spaces == 0:
        return outlook.worth.citizen
    if spaces == 1 and not lacking(rest + one(trade), at_hand & NEUTRAL):
        return outlook.worth.citizen * weights.deed_pair
    share = weights.deed_one_left * int(spaces == 1) + weights.deed_two_left * int(spaces == 2)
    is_in_reach = not lacking(rest + one(trade), outlook.player.followers & NEUTRAL)
    share += weights.deed_in_reach * int(is_in_reach and spaces <= outlook.worth.left) / spaces
    return outlook.worth.citizen * share


@subroutine
def donation_worth(outlook: Outlook, trade: int, at_hand: int) -> float:
    """The worth of sending a follower to the best deed for its trade."""
    game, edition, best = outlook.game, outlook.edition, NO_DEED
    for deed in range(edition.deed_count):
        if count_of(game.deeds[deed], trade):
            printed = edition.deeds[deed]
            reward = printed.coins * outlook.worth.coin
            if printed.development:
                reward = max(reward, development_worth(outlook, printed.development))
            best = max(best, reward + citizen_share(outlook, deed, trade, at_hand))
    return best - parting_cost(outlook, trade)


@jit
def donors(outlook: Outlook) -> int:
    """The set of the trades on the market that could be sent."""
    return kinds_in(outlook.player.market & NEUTRAL)
