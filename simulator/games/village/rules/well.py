"""The well: any action, for cubes of one colour."""

from simulator.engine.bits import has
from simulator.engine.bundles import count_of, one
from simulator.engine.interface import Moves, offer, offer_if
from simulator.engine.jit import jit
from simulator.engine.moves import move_of
from simulator.games.village.rules.moves import COINS_ALONE, Kind
from simulator.games.village.rules.names import COLOUR_COUNT, WELL
from simulator.games.village.rules.packed import Packed
from simulator.games.village.rules.position import Family, Phase, Position
from simulator.games.village.rules.stock import take_coins, take_cubes


@jit
def jokers(edition: Packed, family: Family) -> int:
    return family.coins * int(edition.rulings.coins_at_well)


@jit
def largest_pile(family: Family) -> int:
    most = 0
    for colour in range(COLOUR_COUNT):
        most = max(most, count_of(family.cubes, colour))
    return most


@jit
def may_use_well(edition: Packed, family: Family) -> bool:
    can_pay = largest_pile(family) + jokers(edition, family) >= edition.well_cubes
    return can_pay & (not has(family.banned, WELL))


@jit
def offer_offerings(edition: Packed, family: Family, moves: Moves) -> None:
    due, spare = edition.well_cubes, jokers(edition, family)
    for colour in range(COLOUR_COUNT):
        for coins in range(max(due - count_of(family.cubes, colour), 0), min(spare + 1, due)):
            offer(moves, move_of(Kind.OFFER, colour, coins))
    offer_if(spare >= due, moves, move_of(Kind.OFFER, COINS_ALONE, due))


@jit
def make_offering(game: Position, edition: Packed, family: Family, colour: int, coins: int) -> None:
    take_cubes(game, family, (coins - edition.well_cubes) * one(colour))
    take_coins(game, family, -coins)
    game.phase = Phase.CHOICE
