import numpy as np
import pytest
from scipy.stats import norm

from analysis.stats.ensemble import denoised, influences, predictors, share_holding


def test_sampling_noise_is_taken_out_of_the_range_and_the_share():
    rng = np.random.default_rng(1)
    seen, noise = rng.normal(2, 1.5, 4_000) + rng.normal(0, 2, 4_000), np.full(4_000, 4.0)
    assert denoised(seen, noise).std() == pytest.approx(1.5, abs=0.1)
    share = share_holding(seen[None], noise[None])
    assert share.value == pytest.approx(norm.cdf(2 / 1.5), abs=0.03)
    assert np.mean(seen > 0) < share.value - 0.05


@pytest.mark.parametrize(
    ("draw", "truth"),
    [
        (lambda rng: rng.normal(2, 2, 100), norm.cdf(1)),
        (lambda rng: rng.choice([3, -0.5], 100, p=[0.85, 0.15]), 0.85),
        (lambda rng: rng.choice([8, -1e-6], 100, p=[0.8, 0.2]), 0.8),
        (lambda rng: rng.choice([-8, 1e-6], 100, p=[0.8, 0.2]), 0.2),
        (lambda rng: 4 - rng.exponential(2, 100), 1 - np.exp(-2)),
    ],
    ids=["normal", "two kinds", "just failing", "just holding", "skewed"],
)
def test_the_interval_of_a_share_covers_whatever_the_shape(draw, truth):
    rng, noise = np.random.default_rng(2), np.full((1, 100), 1.4**2)
    shares = [share_holding(draw(rng) + rng.normal(0, 1.4, (1, 100)), noise) for _ in range(100)]
    assert sum(each.low <= truth <= each.high for each in shares) >= 93
    assert sum(each.value >= 0.95 and each.low >= 0.8 for each in shares) <= 6


def test_the_range_keeps_a_minority_of_editions_apart():
    rng = np.random.default_rng(5)
    seen = rng.choice([6, -1], 1000, p=[0.85, 0.15]) + rng.normal(0, 1.4, 1000)
    ends = np.quantile(denoised(seen, np.full(1000, 1.4**2)), [0.05, 0.95])
    assert ends == pytest.approx([-1, 6], abs=0.6)


def test_only_a_clean_sweep_of_many_editions_proves_much():
    few, many = (share_holding(np.full((1, n), 6.0), np.full((1, n), 0.1)) for n in (3, 100))
    assert few.value == many.value == 1 and few.low < 0.3 and many.low > 0.95


def test_every_lead_must_hold():
    leads = np.array([[5.0] * 40 + [-5] * 60, [-5] * 10 + [5] * 90])
    share = share_holding(leads, np.full((2, 100), 0.01))
    assert 0.15 < share.low < share.value == 0.3 < share.high < 0.45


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
