"""The search on made-up games whose truth is known, and the values that it may move."""

import numpy as np
import pytest
from scipy.special import softmax

from analysis.report.house_rules import rule_text
from analysis.studies.rebalancing.search import FixSearch, MeasuredRates, View
from analysis.studies.rebalancing.targets import FairnessTarget, targets_of
from analysis.studies.rebalancing.tunables import TunableValue, tunables_of, with_steps
from simulator import find_game, load_edition

FOUR = FairnessTarget(4, "board", "boards", tuple("abcd"), True)
POINTS = [TunableValue(f"{level}.prestige", (level,), -20, 20) for level in FOUR.levels]
IDLE = [TunableValue(f"{level}.time", (level,), -3, 5) for level in FOUR.levels]
ERROR = 0.004


def rates(faults, steps):
    return softmax(0.2 * np.add(faults, steps[:4]))


def search(faults, seed=0, is_valid=lambda steps: True):
    luck = np.random.default_rng(seed)

    def measure(candidates):
        noisy = [rates(faults, each) + luck.normal(0, ERROR, 4) for each in candidates]
        return [
            MeasuredRates(each, np.full(4, ERROR)) if is_valid(steps) else None
            for steps, each in zip(candidates, noisy, strict=True)
        ]

    return FixSearch([*POINTS, *IDLE], [FOUR], 0.05, measure)


@pytest.mark.parametrize("seed", range(5))
def test_a_planted_fault_is_taken_back_and_nothing_else_is_changed(seed):
    assert list(search([0, 8, 0, 0], seed).fixes(6)) == [(0, -8, 0, 0, 0, 0, 0, 0)]


def test_the_last_step_is_tried_though_the_slopes_from_afar_overstate_it():
    def measure(candidates):
        leads = [np.interp(8 + steps[0], [0, 1, 8, 12], [0, 0.06, 0.84, 1]) for steps in candidates]
        return [
            MeasuredRates(np.array([1 + lead, 1 - lead]) / 2, np.full(2, ERROR)) for lead in leads
        ]

    seats = FairnessTarget(2, "seat", "seats", ("1", "2"), True)
    assert list(FixSearch(POINTS[:1], [seats], 0.05, measure).fixes(1)) == [(-8,)]


@pytest.mark.parametrize("seed", range(5))
def test_a_fair_game_gets_no_fix(seed):
    assert list(search([0, 0, 0, 0], seed).fixes(6)) == []


def test_each_further_change_must_help():
    fixes = list(search(faults := [9, 0, 0, -4]).fixes(6))
    assert [np.count_nonzero(each) for each in fixes] == [1, 2]
    assert np.ptp(rates(faults, fixes[-1])) == 0


def test_two_equal_faults_are_found_though_one_change_cannot_level_them():
    fixes = list(search(faults := [5, 5, 0, 0]).fixes(6))
    assert np.count_nonzero(fixes[-1]) == 2
    assert np.ptp(rates(faults, fixes[-1])) == 0


def test_values_that_cannot_be_are_never_offered():
    fixes = list(search([0, 8, 0, 0], is_valid=lambda steps: steps[1] != -8).fixes(6))
    assert fixes
    assert all(each[1] != -8 for each in fixes)


def test_a_compromise_lies_between_two_players():
    found, near = search([0, 8, 0, 0]), (0, -8, *[0] * 6)
    views = [View(rates([0, 8, 0, 0], near)), View(rates([0, 12, 0, 0], near))]
    assert found.compromise(near, views, 1) == (0, -10, *[0] * 6)
    assert found.compromise(near, views[:1], 1) is None


def tunables(*texts, focus="seat", players=(2,), game="my-village", changes=()):
    edition = load_edition(find_game(game), settings=changes)
    found = tunables_of(edition, texts, targets_of(edition, focus.split(","), players))
    return {tunable.name: tunable for tunable in found}


def test_the_usual_values_suit_the_focus():
    bonuses = [f"players.2.extra_{n}.{s}" for n in ("coins", "story", "prestige") for s in (1, 2)]
    assert list(tunables()) == bonuses
    assert {name.split(".")[2] for name in tunables(focus="churches")} == {"prestige", "time"}
    assert len(tunables(focus="church.travel,church.trading")) == 4
    assert len(tunables(focus="merchant,traveller")["customers.cards.*.prestige"].keys) == 33
    assert "place.cellar.coins" in tunables(focus="tile", game="orleans")
    assert len(tunables(game="village", players=(2, 3, 4))) == 2 * (2 + 3 + 4)


def test_no_bonus_or_price_falls_below_0_unless_asked():
    planted = tunables(focus="board", changes=["board.a.extra_prestige=6"])
    assert [planted[f"board.{b}.extra_prestige"].least for b in "ab"] == [-6, 0]
    assert tunables(game="orleans")["players.2.extra_points.2"].most == 99
    tunable = tunables("hand.prestige=-3..0")["hand.prestige"]
    assert (tunable.least, tunable.most, tunable.probe) == (-4, -1, -4)


def test_a_pattern_leaves_out_what_the_table_never_reads():
    assert list(tunables("start_coins")) == ["start_coins.1", "start_coins.2"]
    assert len(tunables("players.*.extra_prestige", players=(3,))) == 3


def test_nameless_cards_move_together_and_stop_at_0():
    edition, (tunable,) = load_edition(find_game()), tunables("customers.cards.*.prestige").values()
    cards = with_steps(edition, [tunable], (-2,))["customers.cards"]
    before = [card["prestige"] for card in edition["customers.cards"]]
    assert min(before) < 2 < max(before)
    assert [card["prestige"] for card in cards] == [max(each - 2, 0) for each in before]


@pytest.mark.parametrize(
    ("steps", "words"),
    [
        ({}, "Change nothing."),
        (
            {"players.3.extra_prestige.2": 3, "players.3.extra_coins.3": 1},
            "With 3 players, seat 2 starts with 3 extra prestige "
            "and seat 3 starts with 1 extra coin.",
        ),
        (
            {"board.b.extra_story": 2},
            "The owner of board B starts with 2 extra story points on the tree.",
        ),
        (
            {"church.sanatory.prestige": -3},
            "Sanatory church, prestige points: 3 less (1 instead of 4).",
        ),
        (
            {"customers.cards.*.prestige": 1},
            "From customer 1 to customer 33, prestige points: each 1 more.",
        ),
        (
            {"players.2.extra_prestige.2": 3, "players.2.extra_coins.2": 1},
            "With 2 players, seat 2 starts with 3 extra prestige plus 1 extra coin.",
        ),
        ({"start_coins.2": 1}, "Seat 2 starts with 3 coins instead of 2."),
    ],
)
def test_a_rule_in_words(steps, words):
    assert rule_text(load_edition(find_game()), steps) == words
