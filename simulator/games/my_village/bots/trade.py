"""What goods, craft buildings, fields and customers are worth."""

from typing import NamedTuple

from simulator.engine.bits import has, members, size
from simulator.engine.bundles import MAX_OF_A_KIND, count_of, one, total
from simulator.engine.jit import jit, subroutine
from simulator.engine.weights import ramp
from simulator.games.my_village.bots.chambers import USEFUL_SPACES, area_bonus, wild_good_worth
from simulator.games.my_village.bots.outlook import Outlook
from simulator.games.my_village.rules import names
from simulator.games.my_village.rules.church import may_add_monk, top_monk
from simulator.games.my_village.rules.dice import rolls
from simulator.games.my_village.rules.goods import goods_missing, short_of, stock_of
from simulator.games.my_village.rules.life import church_works
from simulator.games.my_village.rules.packed import Gain, Price
from simulator.games.my_village.rules.travel import gray_cost, may_travel


class Demand(NamedTuple):
    """Bundles of the goods that the village has a use for."""

    market: int
    journey: int  # the goods for the next journey
    road: int  # the goods for all the journeys that are left
    monks: int


@jit
def demand_of(outlook: Outlook) -> Demand:
    game, edition, village = outlook.game, outlook.edition, outlook.village
    market = journey = road = monks = 0
    for customer in members(village.market):
        market += edition.customers.cards[customer].goods
    if may_travel(game, edition, village):
        for stack in range(names.JOURNEYS - 1, village.journeys - 1, -1):
            journey = edition.travel[stack].price.firm_goods
            journey += edition.travel[stack].price.goods_or_coins
            road += journey
        journey += gray_cost(edition, village)[0]
    for stack in range(names.MONK_STACK_COUNT if may_add_monk(edition, village) else 0):
        if game.monk_tops[stack] != names.NONE:
            monk = top_monk(game, edition, stack)
            monks += monk.price.firm_goods + monk.price.goods_or_coins
    return Demand(market, journey, road, monks)


@jit
def good_worth(outlook: Outlook, demand: Demand, good: int, nth: int) -> float:
    """What the village's `nth` good of a type is worth."""
    weights = outlook.weights
    worth = weights.good * outlook.future / nth
    uses = weights.good_for_customer * int(nth <= count_of(demand.market, good))
    uses += weights.good_for_travel * int(nth <= count_of(demand.journey, good))
    uses += weights.good_for_monk * int(nth <= count_of(demand.monks, good))
    return worth + uses * ramp(outlook.turns_left + 0.2, 1.5)


@jit
def price_cost(outlook: Outlook, price: Price, extra_goods: int) -> float:
    """The cost of a price's goods and coins, but not of its time."""
    goods = price.firm_goods + price.goods_or_coins + extra_goods
    missing = goods_missing(goods, stock_of(outlook.village))
    spent = (total(goods) - missing) * outlook.weights.good_spent * outlook.future
    return spent + (price.coins + missing * price.coins_per_good) * outlook.coin


@jit
def gain_worth(outlook: Outlook, demand: Demand, gain: Gain) -> float:
    worth = gain.coins * outlook.coin + gain.story * outlook.story
    if gain.goods:
        worth += _goods_worth(outlook, demand, gain.goods)
    return worth


@subroutine
def _goods_worth(outlook: Outlook, demand: Demand, goods: int) -> float:
    worth = count_of(goods, names.WILD) * wild_good_worth(outlook)
    for good in range(names.GOOD_TYPES):
        held = count_of(outlook.village.store, good)
        for nth in range(held + 1, held + 1 + count_of(goods, good)):
            worth += good_worth(outlook, demand, good, nth)
    return worth


@jit
def craft_worth(outlook: Outlook, demand: Demand, craft: int, design: int) -> float:
    village, weights, printed = outlook.village, outlook.weights, outlook.edition.crafts[craft]
    banner, shared = printed.banners[design], 0
    for other in range(names.CRAFT_TYPES):
        shared += int(village.craft_banners[other] & banner != 0)
    worth = weights.craft - weights.craft_glut * size(village.crafts)
    worth += weights.craft_odds * rolls(banner) + weights.craft_shared * shared
    worth += weights.craft_play * int(banner & outlook.edition.boards[village.board].banner != 0)
    worth += weights.craft_demand * count_of(demand.market, craft)
    worth += weights.craft_for_travel * count_of(demand.road, craft)
    worth += weights.space * min(printed.spaces, USEFUL_SPACES) - weights.upkeep * printed.use_time
    worth = worth * outlook.future + good_worth(outlook, demand, craft, 1)
    return worth * int(printed.spaces > 0) + area_bonus(outlook, names.CRAFTS_AREA)


@jit
def field_worth(outlook: Outlook) -> float:
    weights, field = outlook.weights, outlook.edition.field
    worth = weights.field + weights.field_shared * outlook.village.fields
    worth += weights.craft_odds * rolls(field.banner) - weights.upkeep * field.use_time
    at_once = field.prestige + outlook.coin + area_bonus(outlook, names.FIELDS_AREA)
    return at_once + worth * outlook.future


@jit
def serving_worth(outlook: Outlook, customer: int) -> float:
    weights, card = outlook.weights, outlook.edition.customers.cards[customer]
    liking = (weights.serving - 1) * card.prestige - weights.serving_good * total(card.goods)
    return card.prestige + area_bonus(outlook, names.CUSTOMERS_AREA) + liking * outlook.future


class Workshop(NamedTuple):
    """What a village could offer new customers."""

    spare: int  # a bundle of the goods that no waiting customer wants
    made: int  # a bundle with plenty of each good that it can make
    values: int  # the set of numbers on its craft buildings


@jit
def workshop_of(outlook: Outlook, demand: Demand) -> Workshop:
    village, made, values = outlook.village, 0, 0
    for craft in members(village.crafts if has(village.villagers, names.CRAFTSMAN) else 0):
        made += MAX_OF_A_KIND * one(craft)
        values |= village.craft_banners[craft]
    return Workshop(short_of(stock_of(village), demand.market), made, values)


@jit
def customer_worth(outlook: Outlook, workshop: Workshop, customer: int, waiting: int) -> float:
    weights, card = outlook.weights, outlook.edition.customers.cards[customer]
    missing = short_of(card.goods, workshop.spare)
    worth = weights.customer + weights.customer_prestige * card.prestige
    worth -= weights.customer_good * (total(missing) + count_of(card.goods, names.ANY_GOOD) / 2)
    worth -= weights.customer_unmade * total(short_of(missing, workshop.made))
    worth += weights.customer_odds * rolls(card.banner) - weights.customer_queue * waiting
    worth += weights.customer_shared * int(card.banner & workshop.values != 0)
    worth -= weights.customer_no_merchant * int(not has(outlook.village.villagers, names.MERCHANT))
    return (worth - weights.upkeep * outlook.edition.customers.use_time) * outlook.future


@jit
def steward_cost(outlook: Outlook, paid: int) -> float:
    steward = outlook.edition.steward
    return steward.time[paid] * outlook.time + steward.coins[paid] * outlook.coin


@subroutine
def steward_worth(outlook: Outlook, demand: Demand) -> float:
    """The worth of the best visit to the steward, judged by the three best customers on display."""
    workshop, waiting = workshop_of(outlook, demand), size(outlook.village.market)
    first = second = third = -99.0
    for customer in members(outlook.game.display):
        worth = customer_worth(outlook, workshop, customer, waiting)
        third = max(third, min(second, worth))
        first, second = max(first, worth), max(second, min(first, worth))
    queue = outlook.weights.customer_queue * outlook.future
    free = int(church_works(outlook.village, names.TRADING_CHURCH))
    most = outlook.edition.steward.most
    one_card = first - steward_cost(outlook, 1 - free)
    two_cards = first + second - queue - steward_cost(outlook, min(2 - free, most))
    three_cards = first + second + third - 3 * queue - steward_cost(outlook, min(3 - free, most))
    return max(one_card, two_cards, three_cards)
