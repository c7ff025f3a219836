"""What churches and monks are worth."""

from simulator.engine.jit import jit
from simulator.games.my_village.bots.chambers import area_bonus
from simulator.games.my_village.bots.outlook import Outlook, time_cost
from simulator.games.my_village.bots.people import headman_worth, school_worth
from simulator.games.my_village.bots.trade import price_cost
from simulator.games.my_village.rules import names
from simulator.games.my_village.rules.church import monk_story, top_monk, windows
from simulator.games.my_village.rules.travel import journeys_left

USEFUL_SANATORY_USES = 4


@jit
def church_worth(outlook: Outlook, church: int) -> float:
    edition, weights = outlook.edition, outlook.weights
    card = edition.churches[church]
    prestige = card.prestige + area_bonus(outlook, names.CHURCH_AREA)
    if card.ability == names.SANATORY:
        ability = weights.sanatory * min(card.uses, USEFUL_SANATORY_USES)
    elif card.ability == names.CLOISTER:
        prestige += edition.window_prestige[card.windows]
        ability = weights.cloister * card.windows
    elif card.ability == names.TRADING_CHURCH:
        ability = weights.trading_church
    else:
        ability = weights.travel_church * journeys_left(outlook.game, edition, outlook.village)
    return prestige + (weights.church + ability) * outlook.future


@jit
def monk_worth(outlook: Outlook, stack: int) -> float:
    """The worth of a monk's window and action, less the price."""
    edition, monk = outlook.edition, top_monk(outlook.game, outlook.edition, stack)
    filled = windows(edition, outlook.village)
    worth = edition.window_prestige[filled + 1] - edition.window_prestige[filled]
    worth += area_bonus(outlook, names.CHURCH_AREA)
    cost = price_cost(outlook, monk.price, 0) + time_cost(outlook, monk.price.time)
    return (
        worth + outlook.weights.monk * outlook.future + _action_worth(outlook, monk.action) - cost
    )


@jit
def _action_worth(outlook: Outlook, action: int) -> float:
    if action == names.CALL_STEWARD:
        return outlook.weights.monk_steward * outlook.future
    if action == names.CALL_HEADMAN:
        return max(headman_worth(outlook), 0.0)
    if action in (names.SCHOOL_ONCE, names.SCHOOL_TWICE):
        return school_worth(outlook) * (2 if action == names.SCHOOL_TWICE else 1)
    return monk_story(action) * outlook.story
