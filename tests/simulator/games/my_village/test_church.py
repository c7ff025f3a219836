"""Churches and monks. Each church's benefit is tested with the rule that it bends."""

import pytest

from simulator.games.my_village.rules.names import CHURCHES
from tests.simulator.games.my_village.scene import ACCEPT, DECLINE, END, Scene, pay, use

MONK = ("monk", "quill", 4)


def after_buying_a_monk(action, church="cloister", **things):
    scene = Scene({"monk.quill.*.action": action}, church=church, scroll=2, **things)
    return scene, scene.act(MONK, pay("scroll"), pay("scroll"))


def test_a_church_needs_the_abbot_and_is_sold_once():
    scene = Scene().give(1, church="trading").roll_for(8)
    assert scene.offered("church") == {("sanatory", 8), ("cloister", 8), ("travel", 8)}
    assert scene.give(without=["abbot"]).offered("church") == set()
    assert Scene(church="travel").roll_for(8).offered("church") == set()


@pytest.mark.parametrize("church", CHURCHES)
def test_ruling_36_a_church_has_no_white_banner(church):
    scene = Scene(church=church)
    scene.act(("white", 6))
    assert scene.moves == {use("play")}


@pytest.mark.parametrize(
    ("things", "allowed"),
    [
        ({}, False),
        ({"church": "travel", "without": ["abbot"]}, False),
        ({"church": "travel", "monks": 5}, True),
        ({"church": "travel", "monks": 6}, False),
        ({"church": "cloister", "monks": 4}, True),
        ({"church": "cloister", "monks": 5}, False),
    ],
)
def test_a_monk_needs_a_church_the_abbot_and_room_for_a_window(things, allowed):
    assert (MONK in Scene(scroll=2, **things).roll_for(4).moves) == allowed


def test_a_monk_may_cost_one_good_and_one_coin_and_the_next_shows_before_paying():
    scene = Scene(church="travel", scroll=1, coins=1)
    top = scene.table["monk_tops"]["quill"]
    scene.act(MONK)
    assert scene.table["monk_tops"]["quill"] not in (top, None)
    changes = scene.play(pay("coins"), pay("scroll"))
    assert (changes["coins"], changes["scroll"]) == (-1, -1)


@pytest.mark.parametrize("points", [2, 3])
def test_a_monk_gives_story_points(points):
    _, changes = after_buying_a_monk(f"story_{points}")
    assert changes == {"time": 2, "scroll": -2, "monks": 1, "tree": points}


def test_a_monk_s_school_visit_allows_no_other_banner():
    scene, _ = after_buying_a_monk("school", fields=[False])
    assert scene.play(("school", "enrol")) == {"school": (True, False)}
    assert scene.table["seat"] == 1


@pytest.mark.parametrize("action", ["school", "headman", "steward"])
def test_ruling_23_a_monk_s_action_is_optional(action):
    scene, _ = after_buying_a_monk(action)
    assert (scene.play(DECLINE), scene.table["seat"]) == ({}, 1)


def test_ruling_23_a_monk_s_action_has_its_own_cost():
    scene, _ = after_buying_a_monk("headman")
    assert scene.play(ACCEPT, ("walk", "coin")) == {"time": 1, "coins": 1, "headman": "coin"}


def test_ruling_24_two_school_visits_turn_an_empty_school_into_a_villager():
    scene, _ = after_buying_a_monk("school_twice", villagers=["abbot"])
    changes = scene.play(("school", "enrol"), ("school", "left", "merchant"))
    assert changes == {"time": 1, "villagers": ["abbot", "merchant"]}


@pytest.mark.parametrize(("church", "most"), [("cloister", 2), ("trading", 3)])
def test_ruling_20_a_monk_s_steward_sells_two_customers_besides_the_free_one(church, most):
    scene, _ = after_buying_a_monk("steward", church, coins=9)
    scene.play(ACCEPT)
    scene.play(*[("take", card) for card in scene.table["display"][:most]])
    assert (scene.moves, scene.play(END)) == ({END}, {"time": 2})
