import numpy as np
import pytest

from analysis.stats.intervals import rate_interval
from analysis.studies.tournament import _BlockedTally


@pytest.mark.parametrize(("blocks", "shared"), [(5, 0), (5, 0.1), (40, 0), (40, 0.3)])
def test_intervals_cover_though_the_games_of_a_block_share_luck(blocks, shared):
    rng, games, held = np.random.default_rng(1), np.arange(8 * blocks), []
    for _ in range(500):
        chances = 0.6 + shared * rng.choice([-1, 1], blocks).repeat(8)
        tally, wins = _BlockedTally(), 1.0 * (rng.random(len(games)) < chances)
        tally.add(games, games // 8, [np.zeros(len(games), int)], [wins])
        _, low, high = rate_interval(tally.mean([(0,)]))
        held.append(low <= 0.6 <= high)
    assert 0.93 <= np.mean(held) <= 0.99
