"""What a follower is worth: by the size of the bag, and by the trades that the places ask for."""

from simulator.engine.bits import has, members
from simulator.engine.jit import jit, subroutine
from simulator.engine.weights import ramp
from simulator.games.orleans.bots.outlook import Outlook, clamp
from simulator.games.orleans.bots.weights import Weights
from simulator.games.orleans.rules import names
from simulator.games.orleans.rules.crowds import by_trade, count_of, headcount, kinds_in, neutrals
from simulator.games.orleans.rules.drawing import draws_of
from simulator.games.orleans.rules.packed import Packed
from simulator.games.orleans.rules.position import Player, Position

USE_STEPS = 12  # a place's uses a round are counted in twelfths, to add up as a crowd
MAX_DEMAND = 255 - USE_STEPS * names.MAX_SPACES  # so that the sum fits a byte
AMPLE_BAG = 4  # followers to spare after a draw
STAND_INS = 1 << names.HERB_GARDEN | 1 << names.SCHOOL
MAX_MISSING = 3.0  # a shortage or an excess of followers is capped at this


@jit
def uses_expected(weights: Weights, place: int) -> float:
    board = (
        *(weights.use_farm_house, weights.use_village, weights.use_university),
        *(weights.use_castle, weights.use_monastery, weights.use_ship, weights.use_wagon),
        *(weights.use_guildhall, weights.use_scriptorium, weights.use_tile),
    )
    return board[min(place, names.TOWN_HALL)]


@jit
def steps_left(game: Position, edition: Packed, player: Player, place: int) -> int:
    """How many more recruits a place could bring."""
    steps = 0
    for trade in members(edition.places[place].recruits & ~player.orders.banned):
        on_track = edition.tracks[trade].steps - player.tracks[trade]
        steps += min(on_track, count_of(game.followers, trade))
    return steps


@jit
def spent_places(game: Position, edition: Packed, player: Player) -> int:
    """The set of places that will most likely never act again."""
    trades = kinds_in(game.followers)
    for trade in range(names.MONK):
        trades &= ~(int(player.tracks[trade] == edition.tracks[trade].steps) << trade)
    areas = (trades | int(player.stations_left > 0) << names.STATIONS | -1 << names.TRAVEL) & (
        ~player.orders.banned
    )
    spent = int(game.technology == 0) << names.LABORATORY
    for place in members(player.places):
        printed = edition.places[place]
        is_sold_out = printed.good != names.NO_GOOD and game.goods[printed.good] == 0
        spent |= int((printed.recruits or 1 << printed.area) & areas == 0 or is_sold_out) << place
    return spent


@jit
def demand_of(game: Position, edition: Packed, player: Player, weights: Weights) -> int:
    demand = 0
    for place in members(player.places & ~spent_places(game, edition, player)):
        spaces = edition.places[place].spaces
        if has(player.mechanised, place):
            for space in range(names.MAX_SPACES):
                spaces &= ~(int(player.sites[place].holds[space] == names.TECHNOLOGY) << space)
        uses = int(clamp(uses_expected(weights, place), 0.0, 1.0) * USE_STEPS + 0.5)
        demand += edition.places[place].needs[spaces] * uses * int(neutrals(demand) <= MAX_DEMAND)
    return demand


@jit
def missing(outlook: Outlook, trade: int) -> float:
    """How many more of a trade the bag would hold, if it matched the demand."""
    followers, demand = by_trade(outlook.player.followers), outlook.worth.demand
    ordinary = neutrals(followers) - count_of(followers, names.MONK)
    fair = ordinary * count_of(demand, trade) / max(neutrals(demand), 1)
    return clamp(fair - count_of(followers, trade), -MAX_MISSING, MAX_MISSING)


@subroutine
def follower_worth(outlook: Outlook, trade: int, fewer: int) -> float:
    """The worth of one more follower, if the player had `fewer` fewer of that trade than now."""
    edition, player, weights = outlook.edition, outlook.player, outlook.weights
    short = (
        draws_of(edition, player) + weights.spare_followers - headcount(player.followers) + fewer
    )
    worth = weights.shortage * clamp(short, 0.0, 2 * MAX_MISSING)
    if trade == names.MONK:
        monks = count_of(player.followers, names.MONK) - fewer
        worth += weights.monk / (1 + abs(weights.monk_glut) * monks)
    else:
        plain = (
            *(weights.farmer, weights.boatman, weights.craftsman),
            *(weights.trader, weights.knight, weights.scholar),
        )
        lack = missing(outlook, trade) + fewer
        for tile in members(player.places & STAND_INS):
            if edition.places[tile].stand_in == trade:
                lack, worth = max(lack, 0.0), worth + weights.stand_in
        worth += plain[trade] + weights.balance * lack + weights.excess * min(short, 0.0)
    return worth * ramp(outlook.worth.left, weights.follower_horizon)


@jit
def holding_worth(outlook: Outlook) -> float:
    """The worth of keeping a follower back, from 0 to 1.

    It adds to the next round only if the bag outlasts a draw.
    """
    player = outlook.player
    spare = headcount(player.followers) + 1 - draws_of(outlook.edition, player)
    return clamp(spare / AMPLE_BAG, 0.0, 1.0) * min(outlook.worth.left, 1.0)
