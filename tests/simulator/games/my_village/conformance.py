"""What the conformance tests need to know of My Village."""

from tests.simulator.games.my_village.editions import random_edition
from tests.simulator.games.my_village.invariants import check
from tests.simulator.games.my_village.whims import new_player

__all__ = ["check", "new_player", "random_edition"]
