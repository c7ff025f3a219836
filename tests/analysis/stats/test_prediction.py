import numpy as np
import pytest
from scipy.stats import t

from analysis.stats.prediction import Grid, best_shares, grid_of, predict

EDITIONS, PLAYERS, BLOCKS, LEVELS = 24, 3, 4, 4


def measured(rng, means=0.0, values=0.0, players=0.0, both=0.0, dice=0.03):
    """A study's grid, and the true effects in one more edition with one more player."""
    truth = means + rng.normal(0, values, (EDITIONS + 1, 1, LEVELS))
    truth = truth + rng.normal(0, players, (1, PLAYERS + 1, LEVELS))
    truth += rng.normal(0, both, truth.shape)
    networks = np.arange(PLAYERS * BLOCKS) % PLAYERS
    blocks = [row[networks] + rng.normal(0, dice, (len(networks), LEVELS)) for row in truth[:-1]]
    centred = [each - each.mean(axis=1, keepdims=True) for each in blocks]
    return grid_of(centred, [networks] * EDITIONS, True), truth[-1, -1] - truth[-1, -1].mean()


@pytest.mark.parametrize(
    "spreads",
    [
        {"values": 0.06, "players": 0.02, "both": 0.02, "dice": 0.1},
        {"values": 0.01, "players": 0.04, "both": 0.01},
    ],
)
def test_the_ranges_hold_the_truth_85_to_95_times_in_100(spreads):
    rng, held = np.random.default_rng(1), []
    for _ in range(120):
        grid, truth = measured(rng, **spreads)
        held += [e.low <= true <= e.high for e, true in zip(predict(grid), truth, strict=True)]
    assert 0.85 <= np.mean(held) <= 0.95


@pytest.mark.parametrize("source", ["values", "players"])
def test_the_doubt_is_laid_at_the_right_door(source):
    grid, _ = measured(np.random.default_rng(1), **{source: 0.1})
    assert np.mean([getattr(each, source) for each in predict(grid)]) > 0.8


def test_of_identical_cards_none_is_best_however_the_dice_fall():
    rng = np.random.default_rng(1)
    shares = np.array([best_shares(measured(rng, dice=0.2)[0]) for _ in range(40)])
    assert shares.max() < 0.9 and shares.mean(axis=0) == pytest.approx(0.25, abs=0.06)


def test_the_dice_do_not_hide_a_card_that_is_always_best():
    grid, _ = measured(np.random.default_rng(1), np.array([0.08, 0, 0, 0]), dice=0.25)
    assert (grid.cells.mean(axis=1).argmax(axis=1) == 0).mean() < 0.9 <= best_shares(grid)[0]


@pytest.mark.parametrize(("editions", "players"), [(4, 1), (8, 1), (30, 3), (400, 3)])
def test_where_only_the_editions_differ_the_range_is_students(editions, players):
    effects = np.random.default_rng(1).normal(size=editions)
    effects = (effects - effects.mean()) / effects.std(ddof=1)
    for spread in np.geomspace(0.04, 0.5, 25):
        cells = np.broadcast_to(spread * effects[:, None, None], (editions, players, 1))
        [found] = predict(Grid(cells, np.array([1e-6])))
        half_width = t.ppf(0.95, editions - 1) * spread * np.sqrt(1 + 1 / editions)
        assert found.high == pytest.approx(half_width, rel=0.05)
