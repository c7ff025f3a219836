"""The choice that opens a turn: which banner to activate, and with which value."""

from simulator.engine.bits import members
from simulator.engine.interface import Moves, offer
from simulator.engine.jit import jit, subroutine
from simulator.engine.luck import Luck
from simulator.engine.moves import detail_of, kind_of, move_of, subject_of
from simulator.games.my_village.rules import church, council, crafts, customers, dice, travel
from simulator.games.my_village.rules.goods import charge, price_coins, receive
from simulator.games.my_village.rules.headman import call_headman
from simulator.games.my_village.rules.moves import Kind, offer_values
from simulator.games.my_village.rules.names import MONK_STACK_COUNT, NONE
from simulator.games.my_village.rules.packed import Packed, Price
from simulator.games.my_village.rules.position import FIRST_CUSTOMER, Phase, Position, Village
from simulator.games.my_village.rules.rounds import may_take_hand, take_hand
from simulator.games.my_village.rules.white_banners import white_values


@jit
def offer_actions(game: Position, edition: Packed, village: Village, moves: Moves) -> None:
    if village.pursued.churches | village.pursued.councils:
        _offer_pursued_cards(game, edition, village, moves)
        if moves.count:
            return
    free = dice.free_values(game, village)
    reach = dice.widened(free, village.coins)
    offer(moves, move_of(Kind.HEADMAN))
    offer_values(moves, move_of(Kind.WHITE_BANNERS), white_values(edition, village) & reach)
    if may_take_hand(game):
        offer_values(moves, move_of(Kind.HAND), edition.hand.banner & reach)
        offer_values(moves, move_of(Kind.FORFEIT_HAND), edition.hand.banner & reach)
    _offer_buildings(game, edition, village, free, reach, moves)
    _offer_priced_actions(game, edition, village, free, moves)


@jit
def choose_action(game: Position, edition: Packed, village: Village, action: int) -> None:
    price, kind = 0, kind_of(action)
    if kind == Kind.STEWARD:
        price = customers.steward_coins(game, edition, village, edition.steward.most)
    elif kind == Kind.MONK:
        price = price_coins(church.top_monk(game, edition, subject_of(action)).price, village)
    elif kind == Kind.TRAVEL:
        price = travel.travel_coins(edition, village)
    elif is_building(action):
        price = price_coins(building_price(edition, action), village)
    game.turn.action, game.turn.spare_coins = action, village.coins - price
    game.phase = Phase.DICE


@jit
def begin_action(game: Position, edition: Packed, village: Village, luck: Luck) -> None:
    """The dice have been taken: pay for the banner and do what needs no further choice."""
    kind = kind_of(game.turn.action)
    if kind == Kind.WHITE_BANNERS:
        game.phase = Phase.WHITE_BANNERS
    elif kind == Kind.HEADMAN:
        call_headman(game, edition, village)
    elif kind == Kind.HAND:
        take_hand(game, village)
    elif kind == Kind.FORFEIT_HAND:
        game.phase = Phase.BANNER_DONE
    elif kind == Kind.STEWARD:
        customers.visit_steward(game, village, edition.steward.most, luck)
    elif kind == Kind.MONK:
        church.take_monk(game, edition, village, subject_of(game.turn.action), luck)
    elif kind == Kind.TRAVEL:
        travel.charge_for_travel(game, edition, village)
    else:
        charge(game, edition, village, building_price(edition, game.turn.action))


@jit
def deliver(game: Position, edition: Packed, village: Village, luck: Luck) -> None:
    """The last good has been paid: hand over what it was for."""
    kind = kind_of(game.turn.action)
    if kind == Kind.MONK:
        church.begin_monk_action(game, village)
    elif kind == Kind.TRAVEL:
        travel.draw_travel_card(game, edition, village, luck)
    elif kind == Kind.WHITE_BANNERS:
        customers.serve(game, edition, village, game.turn.banner - FIRST_CUSTOMER)
    else:
        _build(game, edition, village, game.turn.action)


@jit
def is_building(action: int) -> bool:
    return Kind.CHURCH <= kind_of(action) <= Kind.CRAFT


@jit
def building_price(edition: Packed, action: int) -> Price:
    kind, card = kind_of(action), subject_of(action)
    if kind == Kind.CRAFT:
        return edition.crafts[card].price
    if kind == Kind.CHURCH:
        return edition.churches[card].price
    if kind == Kind.COUNCIL:
        return edition.councils[card].price
    return edition.field.price if kind == Kind.FIELD else edition.meeting_place.price


@jit
def _build(game: Position, edition: Packed, village: Village, action: int) -> None:
    kind, card = kind_of(action), subject_of(action)
    if kind == Kind.CRAFT:
        crafts.take_craft(game, edition, village, card, detail_of(action))
    elif kind == Kind.CHURCH:
        church.take_church(game, edition, village, card)
        receive(village, edition.churches[card].gain)
    elif kind == Kind.COUNCIL:
        council.take_council(game, edition, village, card)
        receive(village, edition.councils[card].gain)
        council.hold_council(game, edition, village)
    elif kind == Kind.FIELD:
        crafts.take_field(game, village)
    else:
        council.hold_meeting(game, edition, village)


@jit
def _offer_buildings(
    game: Position, edition: Packed, village: Village, free: int, reach: int, moves: Moves
) -> None:
    for card in members(church.churches_on_offer(game, village)):
        values = _reach_beside(edition.churches[card].price, village, free, reach)
        offer_values(moves, move_of(Kind.CHURCH, card), edition.churches[card].banner & values)
    for card in members(council.councils_on_offer(game, village)):
        values = _reach_beside(edition.councils[card].price, village, free, reach)
        offer_values(moves, move_of(Kind.COUNCIL, card), edition.councils[card].banner & values)
    if council.may_buy_meeting_place(village):
        values = _reach_beside(edition.meeting_place.price, village, free, reach)
        offer_values(moves, move_of(Kind.MEETING_PLACE), edition.meeting_place.banner & values)
    if game.fields:
        values = _reach_beside(edition.field.price, village, free, reach)
        offer_values(moves, move_of(Kind.FIELD), edition.field.banner & values)
    for craft in members(crafts.crafts_on_offer(village)):
        printed, column = edition.crafts[craft], game.crafts[craft]
        payable = _reach_beside(printed.price, village, free, reach)
        for design in range(printed.designs):
            values = printed.banners[design] & payable if column.copies[design] else 0
            offer_values(moves, move_of(Kind.CRAFT, craft, design), values)


@jit
def _reach_beside(price: Price, village: Village, free: int, reach: int) -> int:
    """The values that the coins left over from a price can make. Most prices take none."""
    return reach if price.is_only_time else dice.widened(free, _coins_left(price, village))


@subroutine
def _coins_left(price: Price, village: Village) -> int:
    return village.coins - price_coins(price, village)


@jit
def _offer_priced_actions(
    game: Position, edition: Packed, village: Village, free: int, moves: Moves
) -> None:
    """Offer the actions that have a price.

    Coins that the price needs cannot also change the dice.
    """
    spare = village.coins - customers.steward_coins(game, edition, village, edition.steward.most)
    offer_values(moves, move_of(Kind.STEWARD), edition.steward.banner & dice.widened(free, spare))
    if travel.may_travel(game, edition, village):
        reach = dice.widened(free, village.coins - travel.travel_coins(edition, village))
        banner = edition.travel[village.journeys].banner
        offer_values(moves, move_of(Kind.TRAVEL), banner & reach)
    for stack in range(MONK_STACK_COUNT if church.may_add_monk(edition, village) else 0):
        if game.monk_tops[stack] != NONE:
            monk = church.top_monk(game, edition, stack)
            reach = dice.widened(free, village.coins - price_coins(monk.price, village))
            offer_values(moves, move_of(Kind.MONK, stack), monk.banner & reach)


@jit
def _offer_pursued_cards(game: Position, edition: Packed, village: Village, moves: Moves) -> None:
    """An experiment's card must be bought once it is payable and two white dice show its value."""
    sums = dice.white_sums(game.pool)
    for card in members(church.churches_on_offer(game, village) & village.pursued.churches):
        if _coins_left(edition.churches[card].price, village) >= 0:
            offer_values(moves, move_of(Kind.CHURCH, card), edition.churches[card].banner & sums)
    for card in members(council.councils_on_offer(game, village) & village.pursued.councils):
        if _coins_left(edition.councils[card].price, village) >= 0:
            offer_values(moves, move_of(Kind.COUNCIL, card), edition.councils[card].banner & sums)
