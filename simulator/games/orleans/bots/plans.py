"""Finds the best use of the market: which places to activate, and whom to send to the deeds.

A plan is a set of items. An item is a place, or from FIRST_GIFT on a trade to send to a deed.
The unused end of the list of ratings holds notes on each item: its worth, the best plan that it
begins, and where the search goes on once it is taken back.
"""

from typing import NamedTuple

from simulator.engine.bits import has, lowest, members, size
from simulator.engine.interface import MAX_MOVES, Moves
from simulator.engine.jit import jit, subroutine
from simulator.games.orleans.bots import bag, deeds, routes
from simulator.games.orleans.bots.outlook import Outlook
from simulator.games.orleans.bots.yields import action_worth
from simulator.games.orleans.rules import names
from simulator.games.orleans.rules.crowds import (
    by_trade,
    count_of,
    headcount,
    lacking,
    mask_of_trades,
    neutrals,
    one,
)
from simulator.games.orleans.rules.drawing import draws_of, market_size
from simulator.games.orleans.rules.planning import open_places

FIRST_GIFT = names.PLACE_COUNT
ITEM_COUNT = FIRST_GIFT + names.TRADE_COUNT
WORTH, BEST_FROM, UNTRIED, VIABLE = range(MAX_MOVES - 4 * ITEM_COUNT, MAX_MOVES, ITEM_COUNT)
NO_PLAN = -1000.0
IMPOSSIBLE = -1
MAX_TRIES = 4000  # bounds the search on editions with a huge market


class Plan(NamedTuple):
    items: int
    worth: float
    idle: float  # the worth of placing nobody
    spare: int  # crowd, by trade: who is left on the market


class Criteria(NamedTuple):
    """What a plan is judged by, besides the worth of its items."""

    market: int  # crowd, by trade
    followers: int  # how many followers are on the market
    room: int
    hall: int  # the first hall that has space
    gifts: int  # how many followers the halls have space for
    openers: int  # set of the vehicles that can reach an open town
    arrival: float  # the bonus for one of those together with the Guildhall
    hold: float
    monk: float
    crowding: float


@jit
def room_to_stay(outlook: Outlook) -> int:
    """How many followers may stay on the market without costing a draw."""
    edition, player = outlook.edition, outlook.player
    spaces = market_size(edition, player)
    return spaces - draws_of(edition, player) * int(headcount(player.followers) >= spaces)


@subroutine
def best_plan(outlook: Outlook, moves: Moves) -> Plan:
    """A depth-first search that adds ever lower items, so the latest is the plan's first.

    `viable` are the items that were possible beside the plan so far: only they can follow.
    """
    criteria, notes = _criteria(outlook), moves.ratings
    untried, idle = _list_items(outlook, criteria, moves), _bonus(outlook, criteria, 0, 0)
    best, top, best_need = 0, idle, 0
    plan, viable, need, placed, worth = 0, 0, 0, 0, 0.0
    for _ in range(MAX_TRIES):
        if not untried | plan:
            break
        item = lowest(untried or plan)
        crowd, count = _needs(outlook, item)
        if not untried:
            plan, need, placed = plan & plan - 1, need - crowd, placed - count
            untried, viable = int(notes[UNTRIED + item]), int(notes[VIABLE + item]) | 1 << item
            worth -= notes[WORTH + item]
            continue
        untried, longer = untried & untried - 1, plan | 1 << item
        jokers = _jokers(outlook, criteria, longer, need + crowd, placed + count)
        if jokers == IMPOSSIBLE:
            continue
        total = worth + notes[WORTH + item] + _bonus(outlook, criteria, longer, placed + count)
        total -= criteria.monk * jokers
        slot = BEST_FROM + (min(item, criteria.hall) if longer >> FIRST_GIFT else item)
        notes[slot] = max(notes[slot], total)
        if total > top:
            best, top, best_need = longer, total, need + crowd
        if viable and placed + count < criteria.followers:
            notes[UNTRIED + item], notes[VIABLE + item] = untried, viable
            plan, need, placed = longer, need + crowd, placed + count
            untried, viable, worth = viable, 0, worth + notes[WORTH + item]
        else:
            viable |= int(placed + count < criteria.followers) << item
    first_hall = int(best >> FIRST_GIFT != 0) << criteria.hall
    return Plan(best | first_hall, top, idle, _spare(outlook, criteria.market, best_need))


@jit
def _criteria(outlook: Outlook) -> Criteria:
    game, player, weights = outlook.game, outlook.player, outlook.weights
    halls = open_places(game, player) & names.HALLS * int(
        not has(player.orders.banned, names.DEEDS)
    )
    hall, gifts, openers = names.TOWER, 0, 0
    for place in members(halls):
        gifts += size(player.sites[place].empty)
        hall = min(hall, place) if player.sites[place].empty else hall
    if not has(routes.open_towns(game, player), player.town):
        for vehicle in members(player.places & names.VEHICLES):
            way = outlook.edition.places[vehicle].way
            ends = routes.open_ends(game, outlook.edition, player, player.town, way)
            openers |= int(ends > 0) << vehicle
    arrival = outlook.worth.station * (1 - weights.later * min(outlook.worth.left, 1))
    arrival -= outlook.worth.station * weights.open_town * min(outlook.worth.left, 1) / 2
    share = bag.holding_worth(outlook)
    return Criteria(
        by_trade(player.market),
        headcount(player.market),
        room_to_stay(outlook),
        hall,
        gifts,
        openers,
        arrival,
        weights.hold * share,
        weights.hold_monk * share,
        weights.crowding * share,
    )


@jit
def _list_items(outlook: Outlook, criteria: Criteria, moves: Moves) -> int:
    """The set of items that are possible and could be worth their followers."""
    player, items = outlook.player, 0
    places = open_places(outlook.game, player)
    built = int(
        has(player.active, names.GUILDHALL) or _is_possible(outlook, criteria, names.GUILDHALL)
    )
    for place in members(places):
        moves.ratings[BEST_FROM + place] = NO_PLAN
        if not has(names.HALLS, place) and _is_possible(outlook, criteria, place):
            worth = action_worth(outlook, place, built << player.town)
            moves.ratings[WORTH + place] = worth
            helps = has(criteria.openers | int(criteria.openers != 0) << names.GUILDHALL, place)
            cost = max(criteria.hold - criteria.crowding, 0.0) * size(player.sites[place].empty)
            items |= int(worth + criteria.arrival * int(helps) > cost) << place
    if criteria.gifts:
        waiting = deeds.in_halls(outlook)
        for trade in members(deeds.donors(outlook)):
            at_hand = waiting + (player.market if criteria.gifts > 1 else one(trade))
            worth = deeds.donation_worth(outlook, trade, at_hand)
            moves.ratings[WORTH + FIRST_GIFT + trade] = worth
            items |= int(worth > max(criteria.hold - criteria.crowding, 0.0)) << FIRST_GIFT + trade
    return items


@jit
def _is_possible(outlook: Outlook, criteria: Criteria, place: int) -> bool:
    crowd, count = _needs(outlook, place)
    return count > 0 and _jokers(outlook, criteria, 0, crowd, count) != IMPOSSIBLE


@jit
def _needs(outlook: Outlook, item: int) -> tuple[int, int]:
    """The trades that an item asks for, and its number of followers."""
    if item >= FIRST_GIFT:
        return one(item - FIRST_GIFT), 1
    empty = outlook.player.sites[item].empty
    return outlook.edition.places[item].needs[empty], size(empty)


@jit
def _jokers(outlook: Outlook, criteria: Criteria, plan: int, need: int, placed: int) -> int:
    """How many monks a plan takes, or IMPOSSIBLE. Nobody stands in for a gift."""
    if placed > criteria.followers:
        return IMPOSSIBLE
    short, gifts = lacking(need, criteria.market), plan >> FIRST_GIFT
    may_give = (size(gifts) <= criteria.gifts) & (short & mask_of_trades(gifts) == 0)
    covered = 0
    for tile in members(outlook.player.places & bag.STAND_INS):
        printed = outlook.edition.places[tile]
        spare = count_of(lacking(criteria.market, need), printed.stand_in)
        covered = max(
            covered, min(covered + spare, neutrals(short & mask_of_trades(printed.replaces)))
        )
    monks = neutrals(short) - count_of(short, names.MONK) - covered + count_of(need, names.MONK)
    return monks if may_give & (monks <= count_of(criteria.market, names.MONK)) else IMPOSSIBLE


@jit
def _bonus(outlook: Outlook, criteria: Criteria, plan: int, placed: int) -> float:
    """A plan's bonus for the followers that it leaves, and for building at the end of a trip."""
    staying, ready = criteria.followers - placed, plan | outlook.player.active
    builds = has(ready, names.GUILDHALL) & (ready & criteria.openers != 0)
    held = criteria.hold * staying - criteria.crowding * max(staying - criteria.room, 0)
    return held + criteria.arrival * int(builds)


@jit
def _spare(outlook: Outlook, market: int, need: int) -> int:
    """The followers that a plan leaves on the market.

    Stand-ins make up for what is short, and then monks.
    """
    spare, short = lacking(market, need), neutrals(lacking(need, market))
    for tile in members(outlook.player.places & bag.STAND_INS):
        trade = outlook.edition.places[tile].stand_in
        used = min(short, count_of(spare, trade))
        spare, short = spare - used * one(trade), short - used
    return spare - min(short, count_of(spare, names.MONK)) * one(names.MONK)
