"""What an experiment grants the tested player by number."""

from simulator.engine.bundles import covers, one
from simulator.engine.jit import subroutine
from simulator.games.village.rules.experiment import Purse
from simulator.games.village.rules.names import COLOUR_COUNT, GOOD_TYPES
from simulator.games.village.rules.packed import Packed
from simulator.games.village.rules.position import Family, Position
from simulator.games.village.rules.stock import take_cubes, take_wares

LATE_DEATH = 3  # a late gift comes with this one of the player's own deaths


@subroutine
def give(game: Position, edition: Packed, family: Family, gift: Purse) -> None:
    """Give all but coins and prestige. Cubes and goods come one of each kind in turn."""
    for index in range(gift.cubes):
        cube = one(index % COLOUR_COUNT)
        take_cubes(game, family, cube * int(covers(game.supply.cubes, cube)))
    for index in range(gift.goods):
        good = one(index % GOOD_TYPES)
        take_wares(game, family, good * int(covers(game.supply.wares, good)))
    time = min(gift.lost_time, edition.life_track - 1 - family.clock)  # stops before the bridge
    family.clock += time
    family.time_paid += time
