"""What journeys are worth."""

from simulator.engine.bits import members, size
from simulator.engine.bundles import total
from simulator.engine.jit import jit
from simulator.games.my_village.bots.chambers import area_bonus
from simulator.games.my_village.bots.outlook import Outlook, time_cost
from simulator.games.my_village.bots.trade import price_cost
from simulator.games.my_village.rules import names
from simulator.games.my_village.rules.travel import gray_cost

CHAPEL_BURDEN = 4  # a chapel ends the road, and so counts as this many items on a gray banner


@jit
def journey_worth(outlook: Outlook) -> float:
    """The worth of the average travel card, less the price."""
    edition, village = outlook.edition, outlook.village
    price = edition.travel[village.journeys].price
    gray_goods, gray_coins, gray_time = gray_cost(edition, village)
    worth = average_card(outlook, outlook.game.travel_piles[village.journeys])
    worth += outlook.weights.journey * outlook.future + area_bonus(outlook, names.TRAVEL_AREA)
    cost = price_cost(outlook, price, gray_goods) + gray_coins * outlook.coin
    return worth - cost - time_cost(outlook, price.time + gray_time)


@jit
def average_card(outlook: Outlook, pile: int) -> float:
    """The mean worth of some cards of the next travel stack."""
    stack, prestige, burden = outlook.edition.travel[outlook.village.journeys], 0, 0
    for index in members(pile):
        card = stack.cards[index]
        prestige += card.prestige
        burden += total(card.onward_goods) + card.onward_coins + card.onward_time
        burden += CHAPEL_BURDEN * int(card.chapel)
    burden *= int(outlook.village.journeys + 1 < names.JOURNEYS)
    return (prestige - outlook.weights.gray_cost * outlook.future * burden) / size(pile)
