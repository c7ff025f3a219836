"""White banners in general, the play banner, the school and the headman."""

import pytest

from tests.simulator.games.my_village.scene import (
    DECLINE,
    END,
    HEADMAN,
    TWO_SCROLLS_ON_ANY,
    WAGON_ON_3,
    Scene,
    pay,
    use,
)

ENROL, ADVANCE = ("school", "enrol"), ("school", "advance")
LEFT, RIGHT = ("school", "left", "abbot"), ("school", "right", "abbot")


def test_example_school_then_council_then_a_customer():
    scene = Scene(without=["councilman"], school=(True, False), council="monetary")
    scene.give(crafts={"office": 8}, scroll=2, market=[TWO_SCROLLS_ON_ANY, WAGON_ON_3])
    scene.act(("white", 3))
    assert use("council") not in scene.moves
    assert scene.play(use("school"), ("school", "left", "councilman"))["time"] == 1
    assert scene.play(use("council")) == {"time": 1, "coins": 2}
    served = scene.play(use("customer", TWO_SCROLLS_ON_ANY), pay("scroll"), pay("scroll"))
    assert served == {"scroll": -2, "market": [WAGON_ON_3], "served": [TWO_SCROLLS_ON_ANY]}
    assert scene.moves == {END}
    assert scene.give(wagon=1).moves == {END, use("customer", WAGON_ON_3)}


def test_a_white_turn_uses_at_least_one_banner_and_each_at_most_once():
    scene = Scene(crafts={"brewery": 5, "stables": 6})
    scene.act(("white", 5))
    assert scene.moves == {use("play"), use("craft", "brewery")}
    assert scene.play(use("play")) == {"tree": 1}
    assert scene.moves == {use("craft", "brewery"), END}


@pytest.mark.parametrize(
    ("pupils", "choices"),
    [
        ((False, False), {ENROL}),
        ((True, False), {ADVANCE, LEFT}),
        ((False, True), {ENROL, RIGHT}),
        ((True, True), {LEFT, RIGHT}),
    ],
)
def test_what_the_school_offers(pupils, choices):
    scene = Scene(without=["abbot"], school=pupils)
    scene.act(("white", 11), use("school"))
    assert scene.moves == choices | {DECLINE}


@pytest.mark.parametrize(
    ("before", "move", "after", "more"),
    [
        ((False, False), ENROL, (True, False), {}),
        ((True, False), ADVANCE, (False, True), {}),
        ((True, True), LEFT, (False, True), {"time": 1}),
        ((True, True), RIGHT, (True, False), {"time": 1, "tree": 2}),
    ],
)
def test_what_the_school_does(before, move, after, more):
    scene = Scene(villagers=["merchant"], school=before)
    changes = scene.act(("white", 3), use("school"), move)
    assert changes.pop("villagers", None) == (["abbot", "merchant"] if more else None)
    assert changes == {"school": after, **more}


def test_ruling_25_a_full_school_with_no_vacancy_does_nothing_even_before_a_death():
    scene = Scene(school=(True, True), council="monetary", time=9)
    scene.act(("white", 3), use("council"), use("school"))
    assert scene.moves == {DECLINE}
    assert scene.play(DECLINE, END) == {}
    assert scene.offered("bury")


def test_the_headman_walks_to_a_coin_to_story_points_and_home():
    scene, gains = Scene(tree=2), []
    for space in ("coin", "story", "coin", "house"):
        gains.append(scene.until_my_turn().act(HEADMAN, ("walk", space)))
        assert (gains[-1].pop("headman"), gains[-1].pop("time")) == (space, 1)
    assert gains == [{"coins": 1}, {"tree": 3}, {"coins": 1}, {"tree": -5, "house": 5}]


@pytest.mark.parametrize(
    ("space", "next_spaces"),
    [("house", {"coin"}), ("coin", {"house", "story"}), ("story", {"coin"})],
)
def test_the_headman_moves_one_space(space, next_spaces):
    scene = Scene(headman=space)
    scene.act(HEADMAN)
    assert scene.offered("walk") == next_spaces
