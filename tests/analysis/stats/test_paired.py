import math

import numpy as np
import pytest

from analysis.stats.estimates import PILES, total
from analysis.stats.intervals import Interval
from analysis.stats.paired import crossing, judge, judge_gap, pairing_gain
from analysis.stats.stopping import StoppingRule
from analysis.stats.tally import Tally

BLOCK, TRIALS = 16, 1000


def arms_on_shared_luck(rng, games, effects):
    """Wins of a baseline and of each arm. A block shares its luck, and so do the runs."""
    blocks = np.arange(games) // BLOCK
    chance = 0.25 + rng.uniform(-0.2, 0.2, blocks[-1] + 1)[blocks]
    dice = rng.random(games)
    own = [np.where(rng.random(games) < 0.5, dice, rng.random(games)) for _ in effects]
    return [
        dice < chance,
        *(each < chance + effect for each, effect in zip(own, effects, strict=True)),
    ]


def rate(wins, block=BLOCK):
    (tally := Tally()).add(np.arange(len(wins)) // block, [], [wins])
    return tally.mean([()])


@pytest.mark.parametrize("games", [330, 2_000, 20_000])  # few blocks, a cut block, shared piles
def test_a_planted_effect_is_recovered_and_its_interval_covers(games):
    rng, effects = np.random.default_rng(games), []
    for _ in range(TRIALS):
        baseline, arm = map(rate, arms_on_shared_luck(rng, games, [0.04]))
        effects.append(judge(arm - baseline, games, 0.01))
    assert 0.93 <= np.mean([each.low <= 0.04 <= each.high for each in effects]) <= 0.97
    assert np.mean([each.value for each in effects]) == pytest.approx(
        0.04, abs=0.12 / games**0.5 / 2
    )


def test_with_no_true_effect_at_most_one_table_in_twenty_shows_a_finding():
    rng, found = np.random.default_rng(2), 0
    for _ in range(2 * TRIALS):
        baseline, *arms = map(rate, arms_on_shared_luck(rng, 1_600, [0] * 5))
        verdicts = {judge(arm - baseline, 1_600, 0, len(arms)).verdict for arm in arms}
        found += bool(verdicts & {"better", "worse"})
    assert 0.01 <= found / (2 * TRIALS) <= 0.05


@pytest.mark.parametrize("effect", [0, 0.05])
def test_stopping_at_a_precision_keeps_the_coverage(effect):
    rng, rule, covered, half_widths = (
        np.random.default_rng(3),
        StoppingRule(0.015, 9_600, BLOCK),
        0,
        [],
    )
    for _ in range(TRIALS):
        baseline, arm = arms_on_shared_luck(rng, rule.cap, [effect])
        games = rule.first
        while games:
            found = judge(rate(arm[:games]) - rate(baseline[:games]), games, 0.01)
            games = rule.after(games, found.half_width)
        covered += found.low <= effect <= found.high
        half_widths.append(found.half_width)
    assert 0.93 <= covered / TRIALS <= 0.97
    assert (
        max(half_widths) <= 0.015 < 1.15 * np.median(half_widths)
    )  # and it plays few games too many


def test_half_the_width_is_expected_to_take_four_times_the_games_and_a_twentieth():
    assert StoppingRule(0.01, 10**6).expected(1_000, 0.02) == 4_200


def test_the_rule_stops_at_its_cap_and_plays_whole_blocks_below_it():
    rule = StoppingRule(0.001, 10_001, BLOCK)
    assert [rule.first, rule.after(800, 0.03), rule.after(6_400, 0.01)] == [800, 6_400, 10_001]
    assert rule.after(10_001, 0.008) is None


@pytest.mark.parametrize("truth", [(0.25, 0.25, 0.25, 0.25), (0.23, 0.25, 0.25, 0.27)])
def test_the_interval_of_a_gap_holds_for_all_pairs_at_once(truth):
    rng, gaps = np.random.default_rng(4), []
    for _ in range(TRIALS):
        winners = rng.choice(4, 3_000, p=truth)
        gaps.append(judge_gap([rate(winners == seat, 1) for seat in range(4)], 3_000, 0.01))
    assert np.mean([gap.low <= max(truth) - min(truth) <= gap.high for gap in gaps]) >= 0.95
    assert "fair" not in {gap.verdict for gap in gaps}  # so few games can never show that


def test_a_gap_is_fair_only_if_all_of_its_interval_is_inside_the_margin():
    winners = np.random.default_rng(5).integers(4, size=200_000)
    rates = [rate(winners == seat, 1) for seat in range(4)]
    gap = judge_gap(rates, 200_000, 0.01)
    assert gap.verdict == "fair"
    assert judge_gap(rates, 200_000, (gap.value + gap.high) / 2).verdict == "unsure"


def test_runs_that_agree_by_chance_are_not_called_equivalent():
    same = rate(np.arange(200) % 4 == 0)
    assert judge(same - same, 200, 0.01).verdict == "unsure"
    assert judge(same - same, math.inf, 0.01) == (0, 0, 0, 0, 0, "equivalent")


def test_pairing_gains_only_where_runs_share_their_luck():
    rng, games = np.random.default_rng(6), 100_000
    old, other = (rng.random(games) < 0.25 for _ in range(2))
    mostly_same = np.where(rng.random(games) < 0.75, old, other)
    gains = [pairing_gain(rate(new), rate(old), games) for new in (other, mostly_same)]
    assert gains == pytest.approx([1, 4], rel=0.15)


def test_a_few_blocks_give_no_verdict():
    always, never = rate(np.ones(64)), rate(np.zeros(64))
    assert judge(always - never, 64, 0.01).verdict == "unsure"


def test_a_crossing_is_interpolated_and_infinite_beyond_the_steps():
    curve = [Interval(y, y - 2, y + 2) for y in (-3, -1, 3)]
    assert crossing([0, 2, 6], curve) == (3, 1, 5)
    assert crossing([0, 2], curve[:2]) == (math.inf, 1, math.inf)
    assert crossing([2, 6], curve[1:]) == (3, -math.inf, 5)


@pytest.mark.parametrize(("gap", "words"), [(0.008, "unsure fair"), (0.03, "unfair unfair")])
def test_more_games_settle_a_verdict_and_never_reverse_it(gap, words):
    gaps, effects = [], []
    for games in (1e5, 5e7):
        counts = np.full(PILES, games / PILES)
        luck = np.resize([1, -1], PILES) * np.sqrt(counts) / 4
        wins = (counts * (0.5 + sign * gap / 2) + sign * luck for sign in (1, -1))
        first, second = (total(each, counts) / total(counts, counts) for each in wins)
        gaps.append(judge_gap([first, second], games, 0.01).verdict)
        effects += [judge(each, games, 0.01).verdict for each in (first - second, second - first)]
    assert gaps == words.split()
    assert effects == (
        ["better", "worse"] * 2 if gap > 0.01 else ["unsure"] * 2 + ["equivalent"] * 2
    )
