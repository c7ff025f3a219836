"""Travel cards, their gray banners and the travel church."""

from simulator.engine.bits import has, without
from simulator.engine.jit import jit
from simulator.engine.luck import Luck, draw
from simulator.games.my_village.rules.goods import coins_needed, owe, stock_of
from simulator.games.my_village.rules.life import church_works, pay_time
from simulator.games.my_village.rules.names import JOURNEYS, NONE, TRAVEL_CHURCH, TRAVELLER
from simulator.games.my_village.rules.packed import Packed, TravelCard
from simulator.games.my_village.rules.position import (
    FIRST_TRAVEL_DRAW,
    FIRST_TRAVEL_REDRAW,
    Phase,
    Position,
    Village,
)


@jit
def journeys_left(game: Position, edition: Packed, village: Village) -> int:
    """How far the road goes on, whether or not the traveller lives."""
    if village.journeys == JOURNEYS or not game.travel_piles[village.journeys]:
        return 0
    if village.journeys and _last_card(edition, village).chapel:
        return 0
    return JOURNEYS - village.journeys


@jit
def may_travel(game: Position, edition: Packed, village: Village) -> bool:
    return has(village.villagers, TRAVELLER) and journeys_left(game, edition, village) > 0


@jit
def gray_cost(edition: Packed, village: Village) -> tuple[int, int, int]:
    """The goods, coins and time that the last card adds to the next journey."""
    if village.journeys == 0:
        return 0, 0, 0
    card = _last_card(edition, village)
    return card.onward_goods, card.onward_coins + 0, card.onward_time + 0


@jit
def travel_coins(edition: Packed, village: Village) -> int:
    price = edition.travel[village.journeys].price
    gray_goods, gray_coins, _ = gray_cost(edition, village)
    firm_goods, stock = price.firm_goods + gray_goods, stock_of(village)
    for_goods = coins_needed(firm_goods, price.goods_or_coins, price.coins_per_good, stock)
    return price.coins + gray_coins + for_goods


@jit
def charge_for_travel(game: Position, edition: Packed, village: Village) -> None:
    price = edition.travel[village.journeys].price
    gray_goods, gray_coins, gray_time = gray_cost(edition, village)
    village.coins -= price.coins + gray_coins
    pay_time(game, edition, village, price.time + gray_time)
    owe(game, price.firm_goods + gray_goods, price.goods_or_coins, price.coins_per_good)


@jit
def draw_travel_card(game: Position, edition: Packed, village: Village, luck: Luck) -> None:
    pile = game.travel_piles[village.journeys]
    card = draw(luck, FIRST_TRAVEL_DRAW + village.journeys, pile)
    if church_works(village, TRAVEL_CHURCH) and without(pile, card):
        game.turn.drawn, game.phase = card, Phase.REDRAW
    else:
        _arrive(game, edition, village, card)


@jit
def answer_redraw(
    game: Position, edition: Packed, village: Village, redraw: bool, luck: Luck
) -> None:
    card, game.turn.drawn = game.turn.drawn, NONE
    if redraw:
        others = without(game.travel_piles[village.journeys], card)
        card = draw(luck, FIRST_TRAVEL_REDRAW + village.journeys, others)
    _arrive(game, edition, village, card)


@jit
def _arrive(game: Position, edition: Packed, village: Village, card: int) -> None:
    stack = village.journeys
    game.travel_piles[stack] = without(game.travel_piles[stack], card)
    village.travel_cards[stack] = card
    village.travel_prestige += edition.travel[stack].cards[card].prestige
    village.journeys += 1
    game.phase = Phase.BANNER_DONE


@jit
def _last_card(edition: Packed, village: Village) -> TravelCard:
    stack = village.journeys - 1
    return edition.travel[stack].cards[village.travel_cards[stack]]
