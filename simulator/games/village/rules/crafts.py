"""The craft buildings and the mill."""

from simulator.engine.bits import members
from simulator.engine.bundles import covers, one
from simulator.engine.interface import Moves, offer_if
from simulator.engine.jit import jit
from simulator.engine.moves import detail_of, move_of, offer_subjects, subject_of
from simulator.games.village.rules.life import generations_at, pay_time, send
from simulator.games.village.rules.moves import Kind
from simulator.games.village.rules.names import FARMYARD, GOOD_TYPES, IN_CRAFTS
from simulator.games.village.rules.packed import Packed
from simulator.games.village.rules.position import Family, Phase, Position
from simulator.games.village.rules.stock import (
    can_pay,
    goods_in_supply,
    owe,
    take_coins,
    take_wares,
)


@jit
def producible(game: Position, edition: Packed, family: Family) -> int:
    """The set of goods that the family's craftsmen can make now."""
    goods = 0
    for good in range(GOOD_TYPES):
        goods |= int(family.people[edition.goods[good].workshop] != 0) << good
    return goods & goods_in_supply(game)


@jit
def buyable(game: Position, edition: Packed, family: Family) -> int:
    goods = 0
    for good in range(GOOD_TYPES):
        goods |= int(can_pay(family, edition.goods[good].price)) << good
    return goods & goods_in_supply(game)


@jit
def may_mill(game: Position, edition: Packed, family: Family) -> bool:
    return covers(family.wares, edition.mill.wares) & (game.supply.coins > 0)


@jit
def may_use_crafts(game: Position, edition: Packed, family: Family) -> bool:
    if family.people[FARMYARD] or may_mill(game, edition, family):
        return True
    return producible(game, edition, family) | buyable(game, edition, family) != 0


@jit
def offer_crafts(game: Position, edition: Packed, family: Family, moves: Moves) -> None:
    for generation in members(generations_at(family, FARMYARD)):
        offer_subjects(moves, move_of(Kind.TRAIN, 0, generation), IN_CRAFTS)
    offer_subjects(moves, move_of(Kind.PRODUCE), producible(game, edition, family))
    offer_subjects(moves, move_of(Kind.BUY), buyable(game, edition, family))
    offer_if(may_mill(game, edition, family), moves, move_of(Kind.MILL))


@jit
def goods_made_at(game: Position, edition: Packed, workshop: int) -> int:
    return edition.places[workshop].goods & goods_in_supply(game)


@jit
def train(game: Position, edition: Packed, family: Family, move: int) -> None:
    workshop = subject_of(move)
    send(edition, family, detail_of(move), FARMYARD, workshop)
    pay_time(game, edition, family, edition.places[workshop].time)
    if goods_made_at(game, edition, workshop):
        game.turn.deed, game.phase = move, Phase.PRODUCTION


@jit
def produce(game: Position, edition: Packed, family: Family, good: int) -> None:
    pay_time(game, edition, family, edition.goods[good].time)
    take_wares(game, family, one(good))


@jit
def buy(game: Position, edition: Packed, family: Family, move: int) -> None:
    price = edition.goods[subject_of(move)].price
    take_wares(game, family, one(subject_of(move)) - price.wares)
    owe(game, price.cubes, move)


@jit
def mill(game: Position, edition: Packed, family: Family) -> None:
    pay_time(game, edition, family, edition.mill.time)
    take_wares(game, family, -edition.mill.wares)
    take_coins(game, family, edition.mill.coins_gained)
