"""What white banners are worth, one by one and as a whole turn."""

from simulator.engine.bits import has, members
from simulator.engine.bundles import count_of, one
from simulator.engine.interface import Moves
from simulator.engine.jit import jit, subroutine
from simulator.engine.moves import kind_of, subject_of
from simulator.games.my_village.bots.chambers import meeting_worth, sitting_worth, wild_good_worth
from simulator.games.my_village.bots.outlook import Outlook, time_cost
from simulator.games.my_village.bots.people import school_worth
from simulator.games.my_village.bots.trade import Demand, good_worth, serving_worth
from simulator.games.my_village.rules import names
from simulator.games.my_village.rules.crafts import field_coins
from simulator.games.my_village.rules.goods import goods_missing, short_of, stock_of
from simulator.games.my_village.rules.moves import Kind
from simulator.games.my_village.rules.position import (
    COUNCIL_BANNER,
    FIRST_CRAFT,
    FIRST_CUSTOMER,
    FIRST_FIELD,
    MEETING_BANNER,
    PLAY_BANNER,
    SCHOOL_BANNER,
)
from simulator.games.my_village.rules.white_banners import MARKET_AREA, use_time


@subroutine
def banner_worth(outlook: Outlook, demand: Demand, banner: int) -> float:
    """The worth of using a banner once, less the cost of its time."""
    village = outlook.village
    if banner == PLAY_BANNER:
        return outlook.story
    if banner == SCHOOL_BANNER:
        return school_worth(outlook)
    if banner >= FIRST_CUSTOMER:
        worth = serving_worth(outlook, banner - FIRST_CUSTOMER)
    elif banner >= FIRST_FIELD:
        worth = field_coins(village, banner - FIRST_FIELD) * outlook.coin
    elif banner >= FIRST_CRAFT:
        good = banner - FIRST_CRAFT
        worth = good_worth(outlook, demand, good, count_of(village.store, good) + 1)
        worth *= int(count_of(village.store, good) < outlook.edition.crafts[good].spaces)
    elif banner == COUNCIL_BANNER:
        worth = sitting_worth(outlook, village.council)
    else:
        worth = meeting_worth(outlook)
    return worth - time_cost(outlook, use_time(outlook.edition, village, banner))


@jit
def white_turn_worth(outlook: Outlook, demand: Demand, banners: int) -> float:
    """The worth of using every banner that pays, and then serving whom the goods allow."""
    worth, stock = outlook.weights.waiting * outlook.future, stock_of(outlook.village)
    for banner in members(banners & ~MARKET_AREA):
        gain = banner_worth(outlook, demand, banner)
        worth += max(gain, 0.0)
        if gain > 0 and FIRST_CRAFT <= banner < FIRST_FIELD:
            stock += one(banner - FIRST_CRAFT)
    for customer in members(banners >> FIRST_CUSTOMER):
        goods = outlook.edition.customers.cards[customer].goods
        if goods_missing(goods, stock) == 0:
            worth += max(banner_worth(outlook, demand, FIRST_CUSTOMER + customer), 0.0)
            stock = short_of(stock, goods)
    return worth


@jit
def rate_white_banners(outlook: Outlook, demand: Demand, moves: Moves) -> None:
    earliest = _order(Kind.END.value)
    for index in range(moves.count):
        move, rating = moves.items[index], 0.0
        if kind_of(move) == Kind.USE:
            rating = banner_worth(outlook, demand, subject_of(move))
        elif kind_of(move) == Kind.PLOW:
            rating = outlook.weights.plow * outlook.future + outlook.coin
            rating -= spending_cost(outlook, demand, subject_of(move))
        moves.ratings[index] = rating
        earliest = min(earliest, _order(move)) if rating > 0 else earliest
    for index in range(moves.count):
        if _order(moves.items[index]) > earliest:
            moves.ratings[index] = min(moves.ratings[index], 0.0)


@jit
def spending_cost(outlook: Outlook, demand: Demand, good: int) -> float:
    """The cost of giving up the village's last good of a type."""
    if good == names.WILD:
        return wild_good_worth(outlook)
    return good_worth(outlook, demand, good, count_of(stock_of(outlook.village), good))


@jit
def tile_worth(outlook: Outlook, demand: Demand, banner: int) -> float:
    """The worth of the tile beside a banner. It is best beside one that will be worth using."""
    if banner < FIRST_CUSTOMER:
        return banner_worth(outlook, demand, banner)
    missing = goods_missing(
        outlook.edition.customers.cards[banner - FIRST_CUSTOMER].goods, stock_of(outlook.village)
    )
    can_serve = has(outlook.village.villagers, names.MERCHANT)
    return int(can_serve) * banner_worth(outlook, demand, banner) / (1 + 2 * missing)


@jit
def _order(move: int) -> int:
    """A move's rank: plows before the harvest, goods before customers, the meeting place last."""
    if kind_of(move) != Kind.USE:
        return 0 if kind_of(move) == Kind.PLOW else 5
    if subject_of(move) == MEETING_BANNER:
        return 4
    return 1 + int(subject_of(move) >= FIRST_FIELD) + int(subject_of(move) >= FIRST_CUSTOMER)
