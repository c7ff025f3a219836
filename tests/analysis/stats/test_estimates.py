import math

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from analysis.stats import tally as tallies
from analysis.stats.estimates import PILES, Estimate
from analysis.stats.intervals import (
    Interval,
    interval,
    rate_difference,
    rate_interval,
    verdict,
)
from analysis.stats.tally import Tally
from simulator.errors import InputError


def means_of(*columns):
    """Each row is a block of its own."""
    tally = Tally(len(columns))
    tally.add(np.arange(len(columns[0])), [], columns)
    return [tally.mean([()], index) for index in range(len(columns))]


def rate(wins, games):
    return means_of(np.arange(games) < wins)[0]


def test_a_mean_and_a_paired_difference_match_students_t():
    rng = np.random.default_rng(1)
    a = rng.normal(size=40)
    b = a + rng.normal(0.3, 0.2, size=40)
    first, second = means_of(a, b)
    assert interval(first)[1:] == pytest.approx(
        tuple(stats.ttest_1samp(a, 0).confidence_interval())
    )
    assert interval(second - first, comparisons=5)[1:] == pytest.approx(
        tuple(stats.ttest_rel(b, a).confidence_interval(0.99))
    )


def test_a_ratio_has_the_error_that_the_jackknife_finds():
    rng = np.random.default_rng(2)
    counts = rng.integers(1, 5, 1000)
    sums = rng.binomial(counts, rng.random(1000))
    left_out = (sums.sum() - sums) / (counts.sum() - counts)
    mean_sum, mean_count = means_of(sums, counts)
    assert (mean_sum / mean_count).error == pytest.approx(left_out.std() * 999**0.5, rel=0.002)


def test_blocks_that_share_a_pile_keep_their_error():
    values = np.random.default_rng(3).normal(size=(40, 50 * PILES))
    errors = [means_of(each)[0].error for each in values]
    assert np.mean(errors) == pytest.approx((50 * PILES) ** -0.5, rel=0.01)


def test_a_part_of_a_tally_holds_every_third_block():
    blocks, tally = np.arange(5000), Tally()
    tally.add(blocks, [], [blocks % 3 + 0.5])
    assert [tally.part(index, 3).mean([()]).value for index in range(3)] == [0.5, 1.5, 2.5]


def test_independent_games_get_wilsons_interval():
    expected = stats.binomtest(240, 1000).proportion_ci(method="wilson")
    assert rate_interval(rate(240, 1000))[1:] == pytest.approx(tuple(expected), abs=1e-4)


@pytest.mark.parametrize(("wins", "games"), [(0, 1), (1, 1), (1, 2), (0, 3), (3, 3), (500, 500)])
def test_intervals_stay_sensible_at_the_extremes(wins, games):
    value, low, high = rate_interval(rate(wins, games))
    assert 0 <= low <= value == wins / games <= high <= 1
    exact = stats.binomtest(wins, games).proportion_ci()
    assert high - low > 0.9 * (exact.high - exact.low)


def test_the_gap_between_two_seats_of_one_table_is_twice_as_unsure_as_either():
    first = np.arange(1000) < 550
    rates = means_of(first, ~first)
    wilson = stats.binomtest(550, 1000).proportion_ci(method="wilson")
    expected = 0.1, 2 * wilson.low - 1, 2 * wilson.high - 1
    assert rate_difference(*rates) == pytest.approx(expected, abs=1e-3)


@pytest.mark.parametrize("games", [1, 2, 3])
def test_a_few_wins_in_a_row_prove_nothing(games):
    assert verdict(rate_difference(rate(games, games), Estimate.of(0.25), 4), 0.01) == "unsure"


@pytest.mark.parametrize(
    ("low", "high", "dealt", "observed"),
    [
        (-0.009, 0.01, "equivalent", "equivalent"),
        (0.002, 0.008, "equivalent", "equivalent"),
        (0.011, 0.02, "better", "higher"),
        (-0.02, -0.011, "worse", "lower"),
        (0.002, 0.02, "unsure", "unsure"),
        (-0.02, -0.002, "unsure", "unsure"),
        (-0.002, 0.02, "unsure", "unsure"),
        (-0.02, 0.008, "unsure", "unsure"),
        (math.nan, math.nan, "unsure", "unsure"),
    ],
)
def test_verdicts(low, high, dealt, observed):
    difference = Interval((low + high) / 2, low, high)
    assert (verdict(difference, 0.01), verdict(difference, 0.01, True)) == (dealt, observed)


@pytest.mark.parametrize("levels", [3, 90])
def test_a_tally_agrees_with_pandas(levels):
    rng = np.random.default_rng(4)
    rows = pd.DataFrame(
        {
            "a": rng.integers(-1, levels, 4000),
            "b": pd.Categorical(rng.choice(["x", "y"], 4000)),
            "value": rng.random(4000),
        }
    )
    tally = Tally()
    for part in (rows[:400], rows[400:]):
        keep = (part["value"] > 0.2).to_numpy()
        tally.add(np.arange(len(part)) // 4, [part["a"], part["b"]], [part["value"]], keep)
    expected = rows[rows["value"] > 0.2].groupby(["a", "b"], observed=True)["value"].mean()
    assert {c: tally.mean([c]).value for c in tally.cells} == pytest.approx(expected.to_dict())


def test_too_many_groups_are_refused():
    ids = np.arange(tallies.MAX_CELLS + 1)
    with pytest.raises(InputError, match="2,000 groups"):
        Tally().add(ids, [ids], [ids])
