import numpy as np
import pytest
from scipy.stats import t

from analysis.stats.prediction import Forecast, Grid
from analysis.studies.experiments.ranking import DOUBTS

EDITIONS, PLAYERS, BLOCKS, LEVELS = 24, 3, 4, 4
NAMES = "abcd"


def predict(grid):
    return list(Forecast(NAMES[: len(grid.noise)], grid).ranges.values())


def best_shares(grid):
    return list(Forecast(NAMES, grid).best_shares(NAMES).values())


def measured(rng, means=0.0, values=0.0, players=0.0, both=0.0, dice=0.03):
    """A study's grid, and the true effects in one more edition with one more player."""
    truth = means + rng.normal(0, values, (EDITIONS + 1, 1, LEVELS))
    truth = truth + rng.normal(0, players, (1, PLAYERS + 1, LEVELS))
    truth += rng.normal(0, both, truth.shape)
    luck = rng.normal(0, dice, (EDITIONS, BLOCKS, PLAYERS, LEVELS))
    blocks = truth[:-1, :-1] + luck.swapaxes(0, 1)
    blocks -= blocks.mean(axis=-1, keepdims=True)
    noise = blocks.var(axis=0, ddof=1).mean(axis=(0, 1)) / BLOCKS
    return Grid(blocks.mean(axis=0), noise), truth[-1, -1] - truth[-1, -1].mean()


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
    doubts = np.mean(list(Forecast(NAMES, grid).doubts.values()), axis=0)
    assert doubts[DOUBTS.index(source)] > 0.8


@pytest.mark.parametrize(("players", "dice"), [(0.01, 0.015), (0.03, 0.015), (0.02, 0.04)])
def test_with_one_edition_the_ranges_hold_the_mean_of_all_such_players(players, dice):
    rng, held = np.random.default_rng(1), []
    for _ in range(150):
        cells = rng.normal(0, np.hypot(players, dice), (1, PLAYERS, LEVELS))
        held += [each.low <= 0 <= each.high for each in predict(Grid(cells, np.full(4, dice**2)))]
    assert 0.85 <= np.mean(held) <= 0.97


def test_an_error_that_all_the_players_share_widens_the_ranges():
    grid, _ = measured(np.random.default_rng(1), values=0.05)
    narrow, wide = (predict(grid._replace(shared_error=error))[0] for error in (0, 0.1))
    expected = np.hypot(narrow.high - narrow.value, 1.645 * 0.1)
    assert wide.high - wide.value == pytest.approx(expected, rel=0.03)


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
