"""Paying to the supply and taking from it. A coin can stand in for any influence cube."""

from simulator.engine.bits import first
from simulator.engine.bundles import (
    EACH_KIND,
    count_of,
    covers,
    first_kind,
    kinds_from,
    kinds_in,
    lacking,
    one,
    total,
)
from simulator.engine.interface import Moves, offer, offer_if
from simulator.engine.jit import jit
from simulator.engine.moves import move_of
from simulator.games.village.rules.moves import Kind
from simulator.games.village.rules.names import COLOUR_COUNT, GOOD_TYPES
from simulator.games.village.rules.packed import Price
from simulator.games.village.rules.position import Family, Phase, Position

INFLUENCE = one(COLOUR_COUNT) - 1  # the part of a bundle of cubes that is not plague
EACH_COLOUR = EACH_KIND & INFLUENCE


@jit
def coins_needed(family: Family, cubes: int) -> int:
    return total(lacking(cubes, family.cubes))


@jit
def has_cubes(family: Family, cubes: int) -> bool:
    return coins_needed(family, cubes) <= family.coins


@jit
def can_pay(family: Family, price: Price) -> bool:
    return has_cubes(family, price.cubes) & covers(family.wares, price.wares)


@jit
def goods_in_supply(game: Position) -> int:
    return kinds_in(game.supply.wares) & first(GOOD_TYPES)


@jit
def take_cubes(game: Position, family: Family, cubes: int) -> None:
    """Take cubes from the supply. As in the next two functions, a negative amount is given back."""
    game.supply.cubes -= cubes
    family.cubes += cubes


@jit
def take_wares(game: Position, family: Family, wares: int) -> None:
    game.supply.wares -= wares
    family.wares += wares


@jit
def take_coins(game: Position, family: Family, coins: int) -> None:
    taken = min(coins, game.supply.coins)
    game.supply.coins -= taken
    family.coins += taken


@jit
def owe(game: Position, cubes: int, deed: int) -> None:
    game.turn.owed, game.turn.deed, game.phase = cubes, deed, Phase.PAYMENT


@jit
def settle(game: Position, family: Family) -> bool:
    """Pay colour by colour, until one can be paid in several ways. Return whether all is paid."""
    while game.turn.owed:
        colour, fewest, most = _ways_to_pay(game, family)
        if fewest < most:
            return False
        pay_colour(game, family, colour, fewest)
    return True


@jit
def offer_payments(game: Position, family: Family, moves: Moves) -> None:
    colour, fewest, most = _ways_to_pay(game, family)
    for coins in range(fewest, most + 1):
        offer(moves, move_of(Kind.PAY, colour, coins))


@jit
def pay_colour(game: Position, family: Family, colour: int, coins: int) -> None:
    due = count_of(game.turn.owed, colour)
    game.turn.owed -= due * one(colour)
    take_cubes(game, family, (coins - due) * one(colour))
    take_coins(game, family, -coins)


@jit
def grant_cubes(game: Position, count: int) -> None:
    """Let the player choose so many cubes, or as many as the supply has."""
    game.turn.cubes_due, game.turn.floor = min(count, total(game.supply.cubes & INFLUENCE)), 0
    game.phase = Phase.CUBES if game.turn.cubes_due else Phase.TURN_DONE


@jit
def offer_cubes(game: Position, moves: Moves) -> None:
    for colour in range(game.turn.floor, COLOUR_COUNT):
        from_here = kinds_from(game.supply.cubes & INFLUENCE, colour)
        enough = (count_of(from_here, 0) > 0) & (total(from_here) >= game.turn.cubes_due)
        offer_if(enough, moves, move_of(Kind.CUBE, colour))


@jit
def choose_cube(game: Position, family: Family, colour: int) -> None:
    take_cubes(game, family, one(colour))
    game.turn.cubes_due -= 1
    game.turn.floor = colour
    game.phase = Phase.CUBES if game.turn.cubes_due else Phase.TURN_DONE


@jit
def _ways_to_pay(game: Position, family: Family) -> tuple[int, int, int]:
    """The next colour, and the fewest and most coins for it that leave the rest payable."""
    owed = game.turn.owed
    colour, short = first_kind(owed), lacking(owed, family.cubes)
    fewest = count_of(short, colour)
    return colour, fewest, min(count_of(owed, colour), family.coins - total(short) + fewest)
