"""What an experiment grants the tested player by number."""

from simulator.engine.bundles import one
from simulator.engine.jit import subroutine
from simulator.games.my_village.rules.experiment import Purse
from simulator.games.my_village.rules.names import WILD
from simulator.games.my_village.rules.packed import Packed
from simulator.games.my_village.rules.position import Village

LATE_DEATH = 3  # a late gift comes with this one of the player's own deaths


@subroutine
def give(edition: Packed, village: Village, gift: Purse) -> None:
    village.coins += gift.coins
    village.tree += gift.story
    village.house += gift.prestige
    village.store += gift.goods * one(WILD)
    time = min(gift.lost_time, edition.life_track - 1 - village.clock)  # stops before the bridge
    village.clock += time
    village.time_paid += time
