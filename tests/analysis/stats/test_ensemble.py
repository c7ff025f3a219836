import numpy as np
import pytest
from scipy.stats import norm

from analysis.stats.ensemble import denoised, influences, predictors, share_holding


def test_sampling_noise_is_taken_out_of_the_range_and_the_share():
    rng = np.random.default_rng(1)
    seen, noise = rng.normal(2, 1.5, 4_000) + rng.normal(0, 2, 4_000), np.full(4_000, 4.0)
    assert denoised(seen, noise).std() == pytest.approx(1.5, abs=0.1)
    share = share_holding(seen, noise, lambda true: true > 0)
    assert share.value == pytest.approx(norm.cdf(2 / 1.5), abs=0.02)
    assert np.mean(seen > 0) < share.low


def test_the_interval_of_a_share_covers():
    rng, covered = np.random.default_rng(2), 0
    for _ in range(300):
        seen = rng.normal(2, 2, 100) + rng.normal(0, 1.5, 100)
        share = share_holding(seen, np.full(100, 2.25), lambda true: true > 0)
        covered += share.low <= norm.cdf(1) <= share.high
    assert covered / 300 >= 0.93


def test_a_clean_sweep_of_few_editions_proves_little():
    share = share_holding(np.array([5.0, 6, 7]), np.full(3, 0.1), lambda true: true > 0)
    assert share.value == 1 and share.low < 0.3


def unknowns(rng, count=100):
    drawn = {f"number {n}": rng.integers(3, size=count).tolist() for n in range(60)}
    drawn |= {f"banner {n}": [[each] for each in rng.integers(6, size=count)] for n in range(60)}
    return drawn, {name: predictors(values) for name, values in drawn.items()}


def test_the_values_that_move_an_effect_are_found_at_their_size():
    rng = np.random.default_rng(3)
    drawn, columns = unknowns(rng)
    large, odd = 4.0 * np.array(drawn["number 7"]), 3.0 * (np.ravel(drawn["banner 2"]) % 2)
    found = influences(large + odd + rng.normal(0, 1, 100), columns)
    assert {name for name, each in found.items() if each.is_clear} == {"number 7", "banner 2"}
    assert found["number 7"].variance == pytest.approx(large.var(), rel=0.15)
    assert found["banner 2"].variance == pytest.approx(odd.var(), rel=0.25)


def test_noise_alone_seldom_names_a_value():
    rng = np.random.default_rng(4)
    _, columns = unknowns(rng)
    studies = [influences(rng.normal(0, 1, 100), columns) for _ in range(100)]
    assert sum(any(each.is_clear for each in found.values()) for found in studies) <= 8


def test_examining_more_effects_takes_more_evidence():
    drawn = [0, 1] * 20
    effects = np.array(drawn) + np.tile([1.0, 1, -1, -1], 10)  # p = 0.004
    found = [influences(effects, {"price": predictors(drawn)}, count) for count in (5, 50)]
    assert [each["price"].is_clear for each in found] == [True, False]
