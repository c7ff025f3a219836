"""What the network is told of a position."""

from simulator.engine.bits import first, has, members, size
from simulator.engine.bundles import EACH_KIND, count_of, one, total
from simulator.engine.features import (
    Features,
    begin,
    begin_printed,
    begin_rival,
    coarse,
    keep_printed,
    put_choice,
    put_count,
    put_flag,
    put_set,
)
from simulator.engine.interface import observe
from simulator.engine.jit import implements, jit
from simulator.engine.moves import kind_of, subject_of
from simulator.engine.seats import left_of, steps_between
from simulator.games.my_village.bots.outlook import time_left
from simulator.games.my_village.bots.printed import observe_cards, observe_prices
from simulator.games.my_village.rules import dice, names
from simulator.games.my_village.rules.actions import building_price, is_building
from simulator.games.my_village.rules.church import may_add_monk, top_monk, windows
from simulator.games.my_village.rules.council import cards_in, unmarked
from simulator.games.my_village.rules.goods import goods_missing, price_coins, short_of, stock_of
from simulator.games.my_village.rules.moves import Kind, number_of
from simulator.games.my_village.rules.names import MIN_SUM, NONE
from simulator.games.my_village.rules.packed import Packed
from simulator.games.my_village.rules.position import (
    FIRST_CUSTOMER,
    FIRST_FIELD,
    Phase,
    Position,
    Village,
)
from simulator.games.my_village.rules.rat import sanatory_uses_left
from simulator.games.my_village.rules.travel import (
    gray_cost,
    journeys_left,
    may_travel,
    travel_coins,
)
from simulator.games.my_village.rules.white_banners import (
    active_banners,
    affordable,
    banners_showing,
)

# The count of a good that can be made. With any stock added, it still fits a bundle.
PLENTY = 64
SUMS, ABILITIES, PHASES, ACTIONS = 11, 4, 14, 12
# Sizes and offsets among the printed values' bits.
CARD_BITS, PRICES_START, PRICE_BITS = 213, 1254, 143


@implements(observe)
def _observe(game: Position, edition: Packed, seat: int, features: Features) -> None:
    village = game.villages[seat]
    if not features.has_printed:
        begin_printed(features)
        observe_cards(edition, features)
        features.used = PRICES_START
        observe_prices(edition, features)
        keep_printed(features)
    begin(features, CARD_BITS)
    _observe_table(game, edition, seat, features)
    _observe_supply(game, edition, village, features)
    _observe_dice(game, edition, village, features)
    _observe_turn(game, edition, seat, features)
    _observe_village(game, edition, village, features)
    _observe_plans(game, edition, village, features)
    _observe_crafts(edition, village, features)
    _observe_market(game, edition, village, features)
    features.used += PRICE_BITS
    _observe_needs(game, edition, village, features)
    put_set(features, edition.terms.banned_areas * int(village.has_habit), names.NO_AREA)
    for steps in range(game.players - 1, 0, -1):
        rival = left_of(game, seat, steps)
        behind = features.scores[seat] - features.scores[rival]
        begin_rival(features)
        put_count(features, 3 - behind // 4 * int(game.players > 2), 7)
        put_flag(features, game.hand_owner == rival)
        _observe_village(game, edition, game.villages[rival], features)


@jit
def supply_of(village: Village) -> int:
    """The goods that a village has or can make."""
    supply = stock_of(village)
    for craft in members(village.crafts):
        supply += PLENTY * one(craft)
    return supply


@jit
def goods_wanted(edition: Packed, customers: int) -> int:
    wanted = 0
    for customer in members(customers):
        wanted += edition.customers.cards[customer].goods
    return wanted & EACH_KIND * (PLENTY - 1)  # the mask keeps each count within its byte


@jit
def goods_for_monks(game: Position, edition: Packed, village: Village) -> int:
    """The goods in the prices of the top monks, while the village may still want one."""
    goods = 0
    if has(village.villagers, names.ABBOT) and windows(edition, village) < edition.most_windows:
        for stack in range(names.MONK_STACK_COUNT):
            if game.monk_tops[stack] != NONE:
                price = top_monk(game, edition, stack).price
                goods += price.firm_goods + price.goods_or_coins
    return goods & EACH_KIND * (PLENTY - 1)


@jit
def goods_for_travel(game: Position, edition: Packed, village: Village) -> int:
    goods = 0
    for stack in range(village.journeys, names.JOURNEYS * int(may_travel(game, edition, village))):
        goods += edition.travel[stack].price.firm_goods + edition.travel[stack].price.goods_or_coins
    return goods & EACH_KIND * (PLENTY - 1)


@jit
def next_window(edition: Packed, village: Village) -> int:
    """The prestige that one more monk would bring."""
    count = min(windows(edition, village), names.MAX_IN_TABLE - 1)
    return max(edition.window_prestige[count + 1] - edition.window_prestige[count], 0)


@jit
def journey_prestige(game: Position, edition: Packed, stack: int) -> int:
    """The mean prestige of the cards left in a stack, in halves of a point."""
    pile, prestige = game.travel_piles[stack], 0
    for card in members(pile):
        prestige += edition.travel[stack].cards[card].prestige
    return 2 * prestige // max(size(pile), 1)


@jit
def _observe_table(game: Position, edition: Packed, seat: int, features: Features) -> None:
    wait = steps_between(game, game.turn.seat, seat)
    left_in_round = edition.turns_per_round - game.turns_this_round
    put_count(features, coarse(int(time_left(game, edition) / game.players), 12), 26)
    put_count(features, edition.table.deaths_to_end - game.deaths, 8)
    put_count(features, edition.table.rat_distance - game.rat, 13)
    put_count(features, game.hand_story, 5)
    put_flag(features, game.hand_owner == seat)
    put_flag(features, game.hand_taken)
    put_count(features, wait, 3)
    put_count(features, left_in_round - 1, 3)
    put_count(features, (left_in_round - wait + game.players - 1) // game.players, 2)
    put_count(features, steps_between(game, game.hand_owner, seat), 3)
    put_count(features, game.round - 1, 3)
    for profession in range(names.PROFESSION_COUNT):
        put_count(features, game.chronicle[profession], 2)


@jit
def _observe_supply(game: Position, edition: Packed, village: Village, features: Features) -> None:
    churches = councils = best_church = best_council = actions = monks = 0
    for card in members(game.churches & ~village.banned.churches if village.church < 0 else 0):
        churches |= 1 << edition.churches[card].ability
        best_church = max(best_church, edition.churches[card].prestige)
    for card in members(game.councils & ~village.banned.councils if village.council < 0 else 0):
        councils |= 1 << edition.councils[card].ability
        best_council = max(best_council, edition.councils[card].prestige)
    put_set(features, churches, ABILITIES)
    put_set(features, councils, ABILITIES)
    put_count(features, best_church // 2, 6)
    put_count(features, best_council // 2, 4)
    put_flag(features, village.pursued.churches & game.churches != 0)
    put_flag(features, village.pursued.councils & game.councils != 0)
    put_count(features, game.fields, 3)
    for stack in range(names.MONK_STACK_COUNT):
        coins = time = 0
        if game.monk_tops[stack] != NONE:
            monk = top_monk(game, edition, stack)
            coins, time = 1 + price_coins(monk.price, village), monk.price.time + 0
            actions |= 1 << monk.action
            monks += 1 + size(game.monk_piles[stack])
        put_count(features, coins, 5)
        put_count(features, time, 3)
    put_set(features, actions, 6)
    put_count(features, monks, 9)


@jit
def _observe_dice(game: Position, edition: Packed, village: Village, features: Features) -> None:
    """Which banners the pool shows: with white dice, with a coin more, and with any dice."""
    white, free = dice.white_sums(game.pool), dice.free_values(game, village)
    put_set(features, white >> MIN_SUM, SUMS)
    put_set(features, _shown(game, edition, village, white), 9)
    put_set(features, _shown(game, edition, village, dice.widened(white, 1)), 9)
    put_set(features, _shown(game, edition, village, free), 9)


@jit
def _shown(game: Position, edition: Packed, village: Village, values: int) -> int:
    monks = crafts = 0
    for stack in range(names.MONK_STACK_COUNT):
        monks |= top_monk(game, edition, stack).banner if game.monk_tops[stack] != NONE else 0
    for craft in range(names.CRAFT_TYPES):
        crafts |= village.craft_banners[craft]
    council = edition.councils[village.council].banner if village.council != NONE else 0
    journey = edition.travel[min(village.journeys, names.JOURNEYS - 1)].banner
    return (
        int(values & monks != 0)
        | int(values & journey != 0) << 1
        | int(values & council != 0) << 2
        | int(values & crafts != 0) << 3
        | int(values & edition.hand.banner != 0) << 4
        | int(values & edition.school.banner != 0) << 5
        | int(values & edition.field.banner != 0) << 6
        | int(values & edition.meeting_place.banner != 0) << 7
        | int(values & edition.boards[village.board].banner != 0) << 8
    )


@jit
def _observe_turn(game: Position, edition: Packed, seat: int, features: Features) -> None:
    """Observe what the seat has begun, and is yet to pay for or to get."""
    village, action = game.villages[seat], game.turn.action
    phase = game.phase + 0 if game.seat == seat else NONE
    kind = kind_of(action) if phase > Phase.ACTION and phase != Phase.SANATORY else NONE
    is_unpaid = phase == Phase.DICE
    banners = prestige = time = coins = change = 0
    card = NONE
    if kind == Kind.WHITE_BANNERS:
        banners = banners_showing(edition, village, number_of(action)) & active_banners(village)
        banners = affordable(edition, village, banners & ~game.turn.used)
        paying = 1 << game.turn.banner if phase == Phase.PAYMENT else 0
        for customer in members((banners | paying) >> FIRST_CUSTOMER):
            prestige += edition.customers.cards[customer].prestige
    elif is_unpaid and is_building(action):
        time = building_price(edition, action).time + 0
        if kind == Kind.CHURCH:
            card = edition.churches[subject_of(action)].ability + 0
            prestige = edition.churches[subject_of(action)].prestige + 0
        elif kind == Kind.COUNCIL:
            card = ABILITIES + edition.councils[subject_of(action)].ability
    elif is_unpaid and kind == Kind.MONK:
        monk = top_monk(game, edition, subject_of(action))
        card, time = 2 * ABILITIES + monk.action, monk.price.time + 0
    elif kind == Kind.MONK and phase in (Phase.PAYMENT, Phase.MONK_ACTION):
        card = 2 * ABILITIES + game.turn.monk_action
    elif phase == Phase.REDRAW:
        prestige = edition.travel[village.journeys].cards[game.turn.drawn].prestige + 0
    if is_unpaid and kind != Kind.HEADMAN:
        white, coins = dice.white_sums(game.pool), village.coins - game.turn.spare_coins
        for spent in range(3):
            change += int(not has(dice.widened(white, spent), number_of(action)))
    elif phase == Phase.PAYMENT:
        coins = goods_missing(game.turn.goods_or_coins, stock_of(village))
        coins *= game.turn.coins_per_good
    put_choice(features, phase, PHASES)
    put_choice(features, kind if is_unpaid else NONE, ACTIONS)
    put_flag(features, kind == Kind.TRAVEL and phase == Phase.PAYMENT)
    put_choice(features, card, 2 * ABILITIES + 6)
    put_set(features, banners, FIRST_FIELD)
    put_count(features, size(banners & first(FIRST_CUSTOMER) & ~first(FIRST_FIELD)), 4)
    put_count(features, coarse(prestige, 8), 14)
    put_count(features, time, 4)
    put_count(features, coins, 4)
    put_count(features, change, 3)
    put_count(features, game.turn.deaths_due * int(game.turn.seat == seat), 2)
    put_count(features, game.turn.school_visits * int(phase == Phase.SCHOOL), 2)
    put_count(features, game.turn.paid_customers * int(phase == Phase.STEWARD), 3)


@jit
def _observe_village(game: Position, edition: Packed, village: Village, features: Features) -> None:
    """Observe the parts of a village that matter to its rivals too."""
    put_count(features, edition.life_track - village.clock - 1, 10)
    put_count(features, coarse(village.coins, 6), 8)
    put_count(features, coarse(village.tree, 8), 15)
    put_choice(features, village.headman, 3)
    put_count(features, int(village.left_pupil) + int(village.right_pupil), 2)
    put_set(features, village.villagers, names.PROFESSION_COUNT)
    put_count(features, size(village.villagers) - 1, 3)
    put_choice(features, village.church_ability, ABILITIES)
    put_count(features, sanatory_uses_left(edition, village), 2)
    put_count(features, windows(edition, village), 6)
    put_flag(features, may_add_monk(edition, village))
    put_choice(features, village.council_ability, ABILITIES)
    put_count(features, size(village.marks), 5)
    put_count(features, int(village.has_meeting_place) + village.markers, 3)
    put_count(features, village.fields + size(village.plowed_fields), 6)
    put_count(features, village.journeys, names.JOURNEYS)
    put_flag(features, journeys_left(game, edition, village) > 0)
    put_count(features, size(village.crafts), 5)
    put_count(features, total(village.store), 5)
    put_count(features, size(village.market), 6)


@jit
def _observe_plans(game: Position, edition: Packed, village: Village, features: Features) -> None:
    best_area = marked = coins = time = prestige = 0
    if village.council_ability == names.AREA:
        for area in members(unmarked(village)):
            best_area = max(best_area, cards_in(village, area))
    elif village.council_ability == names.POPULATION:
        best_area = size(unmarked(village) & village.villagers)
        marked = size(village.marks & village.villagers)
    if journeys_left(game, edition, village):
        coins, prestige = (
            travel_coins(edition, village),
            journey_prestige(game, edition, village.journeys),
        )
        time = edition.travel[village.journeys].price.time + gray_cost(edition, village)[2]
    put_set(features, village.marks * int(village.council_ability == names.AREA), 5)
    put_set(features, village.marks * int(village.council_ability == names.POPULATION), 5)
    put_count(features, best_area, 7)
    put_count(features, marked, 4)
    put_count(features, coins, 7)
    put_count(features, village.coins - coins + 3 if prestige else 0, 6)
    put_count(features, time, 6)
    put_count(features, coarse(prestige // 2, 9), 14)
    put_count(features, coarse(next_window(edition, village), 6), 10)
    put_flag(features, village.right_pupil)
    put_flag(features, village.tree % 2 == 1)
    put_choice(features, min(village.tile, FIRST_FIELD), FIRST_FIELD + 1)


@jit
def _observe_crafts(edition: Packed, village: Village, features: Features) -> None:
    seen = shared = chances = beside_play = 0
    for craft in range(names.CRAFT_TYPES):
        banner = village.craft_banners[craft]
        shared += int(banner & seen != 0)
        seen |= banner
        chances += dice.rolls(banner)
        beside_play += int(banner & edition.boards[village.board].banner != 0)
    for good in range(names.GOOD_TYPES + 1):
        put_count(features, count_of(village.store, good), 3)
    put_set(features, village.crafts, names.CRAFT_TYPES)
    put_count(features, shared, 4)
    put_count(features, chances // 4, 6)
    put_count(features, beside_play, 4)
    put_count(features, size(village.plowed_fields), 2)


@jit
def _observe_market(game: Position, edition: Packed, village: Village, features: Features) -> None:
    """The prestige of customers, by how near they are to being served."""
    stock, supply, values = stock_of(village), supply_of(village), 0
    waiting = ready = near = makeable = handy = on_offer = 0
    for craft in members(village.crafts):
        values |= village.craft_banners[craft]
    for customer in members(village.market):
        card = edition.customers.cards[customer]
        missing = goods_missing(card.goods, stock)
        can_make = short_of(card.goods, supply) == 0
        waiting += card.prestige
        ready += card.prestige * int(missing == 0)
        near += card.prestige * int(missing == 1)
        makeable += card.prestige * int(can_make)
        handy += int(can_make & (card.banner & values != 0))
    for customer in members(game.display if village.crafts else 0):
        card = edition.customers.cards[customer]
        on_offer += card.prestige * int(short_of(card.goods, supply) == 0)
    wanted = goods_wanted(edition, village.market)
    put_count(features, coarse(max(waiting + 2, 0) // 3, 8), 14)
    put_count(features, coarse((ready + 1) // 2, 8), 12)
    put_count(features, coarse((near + 1) // 2, 6), 10)
    put_count(features, coarse(max(makeable + 2, 0) // 3, 8), 12)
    put_count(features, coarse(on_offer // 4, 6), 8)
    put_count(features, goods_missing(wanted, stock), 8)
    put_count(features, total(short_of(wanted, supply)), 5)
    put_count(features, handy, 4)
    for good in range(names.GOOD_TYPES):
        put_count(features, count_of(short_of(wanted, stock), good), 2)


@jit
def _observe_needs(game: Position, edition: Packed, village: Village, features: Features) -> None:
    """How far a village's crafts pay for its monks and journeys."""
    supply = supply_of(village)
    for wanted in (
        goods_for_monks(game, edition, village),
        goods_for_travel(game, edition, village),
    ):
        unmade = total(short_of(wanted, supply))
        put_count(features, unmade, 6)
        put_count(features, total(wanted) - unmade, 6)
