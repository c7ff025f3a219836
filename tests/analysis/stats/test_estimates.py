import math

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from analysis.stats import tally as tallies
from analysis.stats.estimates import Estimate, Moments
from analysis.stats.intervals import (
    Interval,
    interval,
    rate_difference,
    rate_interval,
    verdict,
)
from analysis.stats.tally import Tally
from simulator.errors import InputError


def moments_of(*columns):
    moments = Moments()
    moments.add(np.column_stack(columns).astype(float))
    return moments


def rate(wins, games):
    moments = moments_of(np.arange(games) < wins, np.ones(games))
    return moments.total(0) / moments.total(1)


def test_a_mean_and_a_paired_difference_match_students_t():
    rng = np.random.default_rng(1)
    a = rng.normal(size=40)
    b = a + rng.normal(0.3, 0.2, size=40)
    moments = moments_of(a, b, np.ones(40))
    first, second = (moments.total(column) / moments.total(2) for column in (0, 1))
    assert interval(first)[1:] == pytest.approx(
        tuple(stats.ttest_1samp(a, 0).confidence_interval())
    )
    assert interval(second - first, comparisons=5)[1:] == pytest.approx(
        tuple(stats.ttest_rel(b, a).confidence_interval(0.99))
    )


def test_a_ratio_has_the_error_that_the_jackknife_finds():
    rng = np.random.default_rng(2)
    counts = rng.integers(1, 5, 3000)
    sums = rng.binomial(counts, rng.random(3000))
    moments = moments_of(sums, counts)
    left_out = (sums.sum() - sums) / (counts.sum() - counts)
    expected = left_out.std() * math.sqrt(2999)
    assert (moments.total(0) / moments.total(1)).error == pytest.approx(expected, rel=0.001)


def test_batches_add_up_whether_dense_sparse_or_growing():
    units = np.random.default_rng(3).integers(0, 3, (60, 4)).astype(float)
    units[:20, 2:] = 0
    units[:, 1::2] *= units[:, ::2] > 0
    whole, parts = moments_of(*units.T), Moments()
    parts.add(units[:20, :2])
    for batch in (units[20:40], units[40:]):  # as two cells, each with a count and a value
        rows = [
            (u, c) for u, own in enumerate(batch) for c in (0, 1) for _ in range(int(own[2 * c]))
        ]
        values = [batch[u, 2 * c + 1] / batch[u, 2 * c] for u, c in rows]
        parts.add_cells(len(batch), *np.array(rows).T.copy(), np.array(values), 4)
    one, other = (m.total([0, 3]) / m.total(2) for m in (whole, parts))
    assert (one.value, one.error, one.units) == pytest.approx(
        (other.value, other.error, other.units)
    )


def test_independent_games_get_wilsons_interval():
    expected = stats.binomtest(1200, 5000).proportion_ci(method="wilson")
    assert rate_interval(rate(1200, 5000))[1:] == pytest.approx(tuple(expected), abs=1e-5)


@pytest.mark.parametrize(("wins", "games"), [(0, 1), (1, 1), (1, 2), (0, 3), (3, 3), (500, 500)])
def test_intervals_stay_sensible_at_the_extremes(wins, games):
    value, low, high = rate_interval(rate(wins, games))
    assert 0 <= low <= value == wins / games <= high <= 1
    exact = stats.binomtest(wins, games).proportion_ci()
    assert high - low > 0.9 * (exact.high - exact.low)


def test_the_gap_between_two_seats_of_one_table_is_twice_as_unsure_as_either():
    first = np.arange(10_000) < 5_500
    moments = moments_of(first, ~first, np.ones(10_000))
    rates = [moments.total(seat) / moments.total(2) for seat in (0, 1)]
    wilson = stats.binomtest(5_500, 10_000).proportion_ci(method="wilson")
    expected = 0.1, 2 * wilson.low - 1, 2 * wilson.high - 1
    assert rate_difference(*rates) == pytest.approx(expected, abs=1e-4)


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
