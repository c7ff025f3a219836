"""Travel cards, gray banners, the chapel and the travel church."""

from collections import Counter

import pytest
from scipy.stats import chisquare

from tests.simulator.games.my_village.scene import ACCEPT, DECLINE, Scene, pay

TRAVEL = ("travel", 7)
# Places in the built-in stacks.
PLAIN, A_WITH_GRAY_COIN, B_WITH_GRAY_BEER, C_WITH_GRAY_TIME, CHAPEL = 0, 2, 2, 3, 3


def may_travel(scene):
    return TRAVEL in scene.roll_for(7).moves


@pytest.mark.parametrize(("way", "paid"), [("wagon", {"wagon": -1}), ("coins", {"coins": -2})])
def test_example_the_third_journey_also_costs_the_gray_beer(way, paid):
    scene = Scene(travel=[PLAIN, B_WITH_GRAY_BEER], wagon=1, coins=2)
    assert not may_travel(scene)
    changes = scene.give(beer=1).act(TRAVEL, pay("beer"), pay(way))
    assert len(changes.pop("travel")) == 3
    assert changes == {"time": 2, "beer": -1, **paid}


def test_ruling_22_only_the_last_gray_banner_is_paid_and_only_on_going_on():
    scene = Scene(travel=[A_WITH_GRAY_COIN, B_WITH_GRAY_BEER, C_WITH_GRAY_TIME], wagon=1)
    changes = scene.act(TRAVEL, pay("wagon"))
    assert (changes.keys(), changes["time"]) == ({"time", "wagon", "travel"}, 3 + 3)
    scene = Scene({"travel.a.cards": [{"prestige": 1, "onward": {"time": 5}}]}, horse=1)
    assert scene.act(TRAVEL, pay("horse"))["time"] == 2


def test_ruling_22_a_gray_coin_must_be_paid():
    assert not may_travel(Scene(travel=[A_WITH_GRAY_COIN], wagon=1))
    scene = Scene(travel=[A_WITH_GRAY_COIN], wagon=1, coins=1)
    assert scene.act(TRAVEL, pay("wagon"))["coins"] == -1


def test_the_road_ends_at_e_at_the_chapel_and_without_the_traveller():
    assert may_travel(Scene(coins=9, travel=[PLAIN] * 4))
    assert not may_travel(Scene(coins=9, travel=[PLAIN] * 5))
    assert not may_travel(Scene(coins=9, travel=[PLAIN] * 3 + [CHAPEL]))
    assert not may_travel(Scene(coins=9, without=["traveller"]))


def test_an_empty_stack_ends_the_road():
    scene = Scene(coins=9, travel=[PLAIN] * 4)
    for seat in 1, 2:
        scene.give(seat, travel=[seat] * 5)
    assert may_travel(scene)
    scene.position.travel_piles[4] = 0
    assert not may_travel(scene)


@pytest.mark.parametrize("answer", [ACCEPT, DECLINE])
def test_ruling_21_a_redraw_is_free_and_binding(answer):
    scene = Scene(church="travel", horse=1)
    scene.act(TRAVEL, pay("horse"))
    seen = scene.table["drawn"]
    changes = scene.play(answer)
    assert list(changes) == ["travel"] and (changes["travel"] == [seen]) == (answer == DECLINE)
    assert (seen in scene.table["travel_piles"]["a"]) == (answer == ACCEPT)
    assert scene.table["seat"] == 1


def test_ruling_21_there_is_no_redraw_from_a_stack_of_one():
    scene = Scene(church="travel", horse=1)
    scene.position.travel_piles[0] = 1 << 3
    assert scene.act(TRAVEL, pay("horse"))["travel"] == [3]


def test_the_travel_church_needs_the_abbot():
    assert "travel" in Scene(church="travel", horse=1, without=["abbot"]).act(TRAVEL, pay("horse"))


def test_a_draw_and_its_redraw_are_even():
    pairs = Counter()
    for seed in range(180):
        scene = Scene(church="travel", horse=1, seed=seed)
        scene.act(TRAVEL, pay("horse"))
        pairs[scene.table["drawn"], *scene.play(ACCEPT)["travel"]] += 1
    assert len(pairs) == 4 * 3 and chisquare(list(pairs.values())).pvalue > 0.001
