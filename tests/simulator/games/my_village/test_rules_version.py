"""Runs are pooled and replayed by rules version, so it must change whenever play does."""

from zlib import crc32

from simulator.core.luck import below, splitmix
from simulator.games.my_village import GAME
from tests.simulator.games.my_village.editions import BUILT_IN
from tests.simulator.games.playthrough import Playthrough

SIGNATURES = {1: 2011426856}  # never change one: raise `rules_version`, and add its signature


def test_the_same_version_offers_the_same_moves_in_the_same_order():
    story = []
    for seed in range(12):
        play = Playthrough(BUILT_IN, 2 + seed % 3, seed)
        while not play.position.over:
            moves = play.legal_moves()
            story.append(moves)
            play.apply(moves[below(splitmix(seed, len(story)), len(moves))])
        story.append([(row["score"], row["tiebreak"]) for row in play.rows()])
    assert crc32(repr(story).encode()) == SIGNATURES[GAME.rules_version]
