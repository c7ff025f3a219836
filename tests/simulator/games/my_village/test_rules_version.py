"""Runs are pooled and replayed by rules version, so it must change whenever play does."""

from simulator.games.my_village import GAME
from tests.simulator.games.my_village.editions import BUILT_IN
from tests.simulator.games.playthrough import signature_of

SIGNATURES = {1: 2011426856}  # never change one: raise `rules_version`, and add its signature


def test_the_same_version_offers_the_same_moves_in_the_same_order():
    assert signature_of(BUILT_IN) == SIGNATURES[GAME.rules_version]
