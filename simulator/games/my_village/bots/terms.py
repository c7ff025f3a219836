"""What the network is told of each legal move: what it costs and brings."""

from simulator.engine.bits import first, has, highest, lowest, members, size
from simulator.engine.bundles import count_of, total
from simulator.engine.features import Outputs, Terms, add, add_each, begin_move
from simulator.engine.interface import Moves, describe_moves
from simulator.engine.jit import implements, jit, subroutine
from simulator.engine.moves import detail_of, kind_of, subject_of
from simulator.engine.seats import left_of
from simulator.games.my_village.bots.features import (
    goods_for_monks,
    goods_for_travel,
    goods_wanted,
    journey_prestige,
    next_window,
    supply_of,
)
from simulator.games.my_village.rules import dice, names
from simulator.games.my_village.rules.actions import building_price
from simulator.games.my_village.rules.church import may_add_monk, top_monk
from simulator.games.my_village.rules.council import cards_in
from simulator.games.my_village.rules.goods import goods_missing, price_coins, short_of, stock_of
from simulator.games.my_village.rules.life import chronicle_reward
from simulator.games.my_village.rules.moves import Kind, number_of
from simulator.games.my_village.rules.names import NONE
from simulator.games.my_village.rules.packed import Gain, Packed, Price
from simulator.games.my_village.rules.position import (
    FIRST_CRAFT,
    FIRST_CUSTOMER,
    FIRST_FIELD,
    Phase,
    Position,
    Village,
)
from simulator.games.my_village.rules.travel import gray_cost, may_travel, travel_coins
from simulator.games.my_village.rules.white_banners import (
    active_banners,
    affordable,
    banners_showing,
    use_time,
)

OUTPUTS = Outputs()
KIND, VALUE, CHANGE, TURNED, COINS_LEFT, LIFE_LEFT = OUTPUTS.add(len(Kind), 13, 15, 5, 5, 4)
COINS, TIME, DEATH, PRESTIGE, STORY, GOODS, MARKERS, PLAGUE = OUTPUTS.singles(8)
CHURCH, COUNCIL, CRAFT, MONK, GOOD, WALK = OUTPUTS.add(4, 4, 5, 6, 6, 3)
CARD_ROLLS, USE_TIME, ABILITY_SIZE, MONKS_UNDER, ONLY_WAY = OUTPUTS.singles(5)
BESIDE_CRAFTS, BESIDE_PLAY, BESIDE_CUSTOMERS, WANTED, WANTED_ON_DISPLAY = OUTPUTS.singles(5)
# By white banner. All fields share one output, and so do all customers.
BANNER, USE, TILE = OUTPUTS.add(*[FIRST_FIELD + 2] * 3)
FULL, PLOWED, TO_SERVE, CUSTOMER_GOODS, MISSING, UNMADE, OVERDRAWN, WORTH = OUTPUTS.singles(8)
ASKS_FOR, NTH_CUSTOMER, BURY, PLACE, MARK_AREA, MARK_VILLAGER = OUTPUTS.add(6, 5, 5, 5, 5, 5)
CHAPEL, MARKED, BANKED = OUTPUTS.singles(3)
LOST_VALUE, LOST_TO_RIVAL, LOST_TO_SELF = OUTPUTS.add(13, 14, 14)
FOR_MONKS, FOR_TRAVEL = OUTPUTS.singles(2)


@implements(describe_moves)
def _describe_moves(game: Position, edition: Packed, moves: Moves, terms: Terms) -> None:
    village = game.villages[game.seat]
    if game.phase == Phase.ACTION:
        _describe_actions(game, edition, village, moves, terms)
    elif game.phase == Phase.DICE:
        _describe_dice(game, edition, village, moves, terms)
    else:
        for index in range(moves.count):
            begin_move(terms, index)
            add(terms, KIND + kind_of(moves.items[index]))
            _describe_choice(game, edition, village, moves.items[index], terms)


@jit
def _describe_actions(
    game: Position, edition: Packed, village: Village, moves: Moves, terms: Terms
) -> None:
    faces, white = dice.dice_in(game.pool), dice.white_sums(game.pool)
    mixed = white
    for face in members(faces >> dice.FIRST_BLACK):
        mixed |= (faces & dice.EVERY_FACE) << face + 2
    for index in range(moves.count):
        begin_move(terms, index)
        move = moves.items[index]
        add(terms, KIND + kind_of(move))
        coins, time = _describe_action(game, edition, village, move, terms)
        if kind_of(move) != Kind.HEADMAN:
            spare, value = village.coins - coins, number_of(move)
            by_white, by_mixed = _distance(white, value), _distance(mixed, value)
            case = min(by_white, 3) if by_white <= spare else 4
            add(terms, VALUE + value)
            add(terms, CHANGE + 3 * case + (min(by_mixed, 2) if by_mixed <= spare else 2))
            if village.markers:
                add(terms, TURNED + case)
            elif case == 4:
                time += edition.plague_die_time * (1 + int(by_mixed > spare))
                coins += by_mixed * int(by_mixed <= spare)
            else:
                coins += by_white
        _add_costs(edition, village, coins, time, terms)


@jit
def _distance(values: int, value: int) -> int:
    """The coins that turn one of the values into this one."""
    above = lowest(values >> value | 1 << names.MAX_SUM)
    return min(above, value - highest(values & first(value)) if values & first(value) else above)


@jit
def _describe_action(
    game: Position, edition: Packed, village: Village, move: int, terms: Terms
) -> tuple[int, int]:
    """Add the terms of what an action brings, and return the coins and time of its price."""
    kind, card = kind_of(move), subject_of(move)
    if kind == Kind.WHITE_BANNERS:
        shown = banners_showing(edition, village, number_of(move)) & active_banners(village)
        for banner in members(affordable(edition, village, shown)):
            _describe_banner(edition, village, BANNER, banner, terms)
        return 0, 0
    if kind == Kind.TRAVEL:
        gray_goods, _, gray_time = gray_cost(edition, village)
        price = edition.travel[village.journeys].price
        add(terms, PRESTIGE, journey_prestige(game, edition, village.journeys) // 2)
        add(terms, GOODS, total(gray_goods) + _goods_spent(price, village))
        return travel_coins(edition, village), price.time + gray_time
    if kind <= Kind.STEWARD:
        return 0, int(kind == Kind.HEADMAN) + edition.steward.time[1] * int(kind == Kind.STEWARD)
    if kind == Kind.MONK:
        monk = top_monk(game, edition, card)
        add(terms, MONK + monk.action)
        add(terms, PRESTIGE, next_window(edition, village))
        add(terms, MONKS_UNDER, min(size(game.monk_piles[card]), 2))
        price = monk.price
    else:
        _describe_building(game, edition, village, move, terms)
        price = building_price(edition, move)
    add(terms, GOODS, _goods_spent(price, village))
    return price_coins(price, village), price.time + 0


@jit
def _goods_spent(price: Price, village: Village) -> int:
    goods = price.firm_goods + price.goods_or_coins
    return total(goods) - goods_missing(goods, stock_of(village))


@jit
def _describe_building(
    game: Position, edition: Packed, village: Village, move: int, terms: Terms
) -> None:
    kind, card = kind_of(move), subject_of(move)
    if kind == Kind.CHURCH:
        church = edition.churches[card]
        add(terms, CHURCH + church.ability)
        own_windows = edition.window_prestige[church.windows]
        add(terms, PRESTIGE, church.prestige + own_windows)
        add(terms, ABILITY_SIZE, church.uses - 2 * int(church.ability == names.SANATORY))
        _add_gain(church.gain, terms)
    elif kind == Kind.COUNCIL:
        council = edition.councils[card]
        add(terms, COUNCIL + council.ability)
        add(terms, PRESTIGE, council.prestige + council.prestige_per_villager)
        add(terms, COINS, -council.coins_gained)
        add(terms, USE_TIME, council.use_time)
        add(terms, CARD_ROLLS, dice.rolls(council.banner) // 2)
        add(terms, BESIDE_PLAY, int(council.banner & edition.school.banner != 0))
        _add_gain(council.gain, terms)
    elif kind == Kind.CRAFT:
        banner = edition.crafts[card].banners[detail_of(move)]
        short = short_of(goods_wanted(edition, village.market), stock_of(village))
        add(terms, CRAFT + card)
        add(terms, WANTED, min(count_of(short, card), 3))
        add(terms, WANTED_ON_DISPLAY, count_of(goods_wanted(edition, game.display), card))
        add(terms, FOR_MONKS, min(count_of(goods_for_monks(game, edition, village), card), 4))
        add(terms, FOR_TRAVEL, min(count_of(goods_for_travel(game, edition, village), card), 4))
        _add_neighbours(edition, village, banner, terms)
    else:
        is_field = kind == Kind.FIELD
        add(terms, PRESTIGE, edition.field.prestige if is_field else edition.meeting_place.prestige)


@jit
def _add_gain(gain: Gain, terms: Terms) -> None:
    add(terms, COINS, -gain.coins)
    add(terms, GOODS, -total(gain.goods))
    add(terms, STORY, gain.story)


@subroutine
def _add_neighbours(edition: Packed, village: Village, banner: int, terms: Terms) -> None:
    """How well a new white banner goes with those that the village has."""
    crafts = customers = 0
    for craft in members(village.crafts):
        crafts += int(village.craft_banners[craft] & banner != 0)
    for customer in members(village.market):
        customers += int(edition.customers.cards[customer].banner & banner != 0)
    add(terms, BESIDE_CRAFTS, crafts)
    add(terms, BESIDE_CUSTOMERS, customers)
    add(terms, BESIDE_PLAY, int(banner & edition.boards[village.board].banner != 0))
    add(terms, CARD_ROLLS, min(dice.rolls(banner) // 2, 7))


@jit
def _banner_kind(banner: int) -> int:
    return min(banner, FIRST_FIELD) + int(banner >= FIRST_CUSTOMER)


@subroutine
def _describe_banner(
    edition: Packed, village: Village, first_output: int, banner: int, terms: Terms
) -> None:
    add(terms, first_output + _banner_kind(banner))
    add(terms, USE_TIME, use_time(edition, village, banner))
    if banner >= FIRST_CUSTOMER:
        card = edition.customers.cards[banner - FIRST_CUSTOMER]
        add(terms, TO_SERVE, card.prestige)
        add(terms, GOODS, total(card.goods))
    elif banner >= FIRST_FIELD:
        add(terms, PLOWED, int(has(village.plowed_fields, banner - FIRST_FIELD)))
    elif banner >= FIRST_CRAFT:
        good = banner - FIRST_CRAFT
        short = short_of(goods_wanted(edition, village.market), stock_of(village))
        add(terms, FULL, int(count_of(village.store, good) >= edition.crafts[good].spaces))
        add(terms, WANTED, min(count_of(short, good), 2))


@jit
def _add_costs(edition: Packed, village: Village, coins: int, time: int, terms: Terms) -> None:
    add(terms, COINS, coins)
    add(terms, COINS_LEFT + min(max(village.coins - coins, 0), 4))
    _add_time(edition, village, time, terms)


@jit
def _add_time(edition: Packed, village: Village, time: int, terms: Terms) -> None:
    left = edition.life_track - village.clock - time
    add(terms, TIME, time)
    add(terms, DEATH, int(left <= 0))
    add(terms, LIFE_LEFT + min(max(left - 1, 0), 3), int(0 < left <= 4))


@jit
def _describe_dice(
    game: Position, edition: Packed, village: Village, moves: Moves, terms: Terms
) -> None:
    """Add the terms of the dice moves: their price, and what they leave for the turns to come."""
    action, later = game.turn.action, edition.turns_per_round - game.turns_this_round - 1
    price = village.coins - game.turn.spare_coins
    time = _action_time(game, edition, village, action)
    before, rival = dice.white_sums(game.pool), game.villages[left_of(game, game.seat)]
    theirs = _wishes(game, edition, rival) if later else NO_WISHES
    own = _wishes(game, edition, village) if later >= game.players else NO_WISHES
    at_stake = _served(theirs, own, before) if later else 0
    for index in range(moves.count):
        begin_move(terms, index)
        move = moves.items[index]
        plague = dice.plague_dice(move)
        coins = price + dice.dice_coins(action, move)
        add(terms, MARKERS, number_of(move))
        add(terms, PLAGUE, plague)
        _add_costs(edition, village, coins, time + plague * edition.plague_die_time, terms)
        taken = (1 << dice.COUNT_BITS * subject_of(move)) + (1 << dice.COUNT_BITS * detail_of(move))
        after = dice.white_sums(game.pool - taken)
        if later and after != before:
            add_each(terms, LOST_VALUE, at_stake & ~_served(theirs, own, after))


Wishes = tuple[int, int, int, int, int, int, int]
NO_WISHES = 0, 0, 0, 0, 0, 0, 0


@subroutine
def _wishes(game: Position, edition: Packed, village: Village) -> Wishes:
    """The banners that a village may want soon, by what they are for."""
    monks = buildings = market = 0
    for stack in range(names.MONK_STACK_COUNT if may_add_monk(edition, village) else 0):
        monks |= top_monk(game, edition, stack).banner if game.monk_tops[stack] != NONE else 0
    for card in members(game.churches if village.church == NONE else 0):
        monks |= edition.churches[card].banner
    for card in members(game.councils if village.council == NONE else 0):
        buildings |= edition.councils[card].banner
    buildings |= edition.councils[village.council].banner if village.council != NONE else 0
    for customer in members(village.market):
        market |= edition.customers.cards[customer].banner
    journey = edition.travel[village.journeys].banner if may_travel(game, edition, village) else 0
    hand = edition.hand.banner * int(not game.hand_taken)
    fields = edition.field.banner | edition.meeting_place.banner
    return monks, journey + 0, buildings, market, hand, fields + 0, edition.school.banner + 0


@jit
def _served(theirs: Wishes, own: Wishes, values: int) -> int:
    """The values that a pool shows and the wishes that they meet, as a set of outputs.

    It counts from LOST_VALUE. Each player has a bit for each wish that is met outright, and then
    one for each wish that is met for a coin.
    """
    near, served = values | values << 1 | values >> 1, 0
    for wishes in (own, theirs):
        for reach in (near, values):
            for number in range(len(wishes) - 1, -1, -1):
                served = 2 * served + int(wishes[number] & reach != 0)
    return served << LOST_TO_RIVAL - LOST_VALUE | values


@jit
def _action_time(game: Position, edition: Packed, village: Village, action: int) -> int:
    kind = kind_of(action)
    if kind == Kind.TRAVEL:
        return edition.travel[village.journeys].price.time + gray_cost(edition, village)[2]
    if kind == Kind.MONK:
        return top_monk(game, edition, subject_of(action)).price.time + 0
    if Kind.CHURCH <= kind <= Kind.CRAFT:
        return building_price(edition, action).time + 0
    return int(kind in (Kind.HEADMAN, Kind.STEWARD))


@jit
def _describe_choice(
    game: Position, edition: Packed, village: Village, move: int, terms: Terms
) -> None:
    kind, subject = kind_of(move), subject_of(move)
    if kind == Kind.USE:
        _describe_banner(edition, village, USE, subject, terms)
        time = use_time(edition, village, subject)
        add(terms, DEATH, int(village.clock + time >= edition.life_track))
    elif kind == Kind.TILE:
        add(terms, TILE + _banner_kind(subject))
        if subject >= FIRST_CUSTOMER:
            add(terms, WORTH, edition.customers.cards[subject - FIRST_CUSTOMER].prestige)
    elif kind == Kind.TAKE:
        _describe_customer(game, edition, village, subject, terms)
    elif kind in (Kind.PAY_GOOD, Kind.PLOW):
        left = count_of(village.store, subject) - 1
        add(terms, GOOD + subject)
        add(terms, OVERDRAWN, int(count_of(goods_wanted(edition, village.market), subject) > left))
    elif kind == Kind.PAY_COINS:
        add(terms, COINS, game.turn.coins_per_good)
    elif kind == Kind.WALK:
        add(terms, WALK + subject)
        add(terms, BANKED, village.tree * int(subject == names.MAIN_HOUSE) // 2)
    elif kind == Kind.ACCEPT and game.phase == Phase.REDRAW:
        drawn = edition.travel[village.journeys].cards[game.turn.drawn]
        add(terms, PRESTIGE, journey_prestige(game, edition, village.journeys) // 2)
        add(terms, PRESTIGE, -drawn.prestige)
        add(terms, COINS, -drawn.onward_coins)
        add(terms, TIME, -drawn.onward_time)
        add(terms, ONLY_WAY, int(goods_missing(drawn.onward_goods, stock_of(village)) > 0))
        add(terms, CHAPEL, int(drawn.chapel))
    elif kind == Kind.MARK and village.council_ability == names.AREA:
        add(terms, MARK_AREA + subject)
        per_card = edition.councils[village.council].prestige_per_card
        add(terms, PRESTIGE, cards_in(village, subject) * per_card)
    elif kind == Kind.MARK:
        add(terms, MARK_VILLAGER + subject)
        add(terms, MARKED, int(has(village.villagers, subject)))
    elif kind in (Kind.BURY, Kind.HIRE, Kind.PLACE_LEFT_PUPIL, Kind.PLACE_RIGHT_PUPIL):
        is_marked = village.council_ability == names.POPULATION and has(village.marks, subject)
        add(terms, (BURY if kind == Kind.BURY else PLACE) + subject)
        add(terms, MARKED, int(is_marked) * (-1 if kind == Kind.BURY else 1))
        add(terms, STORY, chronicle_reward(game, edition, subject) * int(kind == Kind.BURY))


@jit
def _describe_customer(
    game: Position, edition: Packed, village: Village, customer: int, terms: Terms
) -> None:
    card, paid = edition.customers.cards[customer], game.turn.paid_customers
    wanted, stock = goods_wanted(edition, village.market), stock_of(village)
    add(terms, WORTH, card.prestige)
    add(terms, CUSTOMER_GOODS, total(card.goods))
    add(terms, MISSING, goods_missing(wanted + card.goods, stock) - goods_missing(wanted, stock))
    add(terms, UNMADE, total(short_of(card.goods, supply_of(village))))
    for good in range(names.GOOD_TYPES + 1):
        add(terms, ASKS_FOR + good, count_of(card.goods, good))
    _add_neighbours(edition, village, card.banner, terms)
    if not game.turn.free_customer_due:
        add(terms, NTH_CUSTOMER + min(paid, 4))
        add(terms, COINS, edition.steward.coins[paid + 1] - edition.steward.coins[paid])
        add(terms, TIME, edition.steward.time[paid + 1] - edition.steward.time[paid])
