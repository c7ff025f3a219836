"""The score pad and the tie-break."""

import pytest

from simulator.games.my_village import GAME
from tests.simulator.games.my_village.scene import Scene


def column(scene, name):
    return [row[name] for row in scene.rows()]


def test_example_the_final_score_is_58():
    scene = Scene(church="cloister", monks=3, council="area", tile="play", fields=[False], house=7)
    scene.give(marks=["travel", "customers", "church"], travel=[0, 2], served=[0, 1, 7, 8, 13])
    scene.give(crafts={"office": 8}, market=[2], coins=4, tree=5)  # worth nothing
    row = scene.rows()[0]
    assert [row[name] for name in GAME.score_categories] == [14, 13, 1, 8, 14, 7, 0, 1]
    assert row["score"] == 58


@pytest.mark.parametrize(("monks", "points"), list(enumerate([0, 2, 4, 7, 10, 14, 20])))
def test_windows(monks, points):
    assert Scene(church="travel", monks=monks).rows()[0]["score_church"] == 4 + points


def test_ruling_12_the_cloister_s_window_counts_without_the_abbot():
    assert Scene(church="cloister", without=["abbot"]).rows()[0]["score_church"] == 4 + 2


def test_ruling_13_the_cloister_is_one_card_for_the_area_council():
    scene = Scene(church="cloister", council="area", marks=["church"])
    assert scene.rows()[0]["score_council"] == 1


def test_cards_score_without_their_villagers():
    scene = Scene(council="area", marks=["crafts"], crafts={"office": 8}, travel=[0], served=[0])
    assert scene.give(villagers=["abbot"]).rows()[0]["score"] == 1 + 3 + 2 + 1  # the last: the hand


def test_ruling_32_story_points_on_the_tree_and_the_hand_are_not_banked_at_the_end():
    scene = Scene(tree=9, house=2)
    scene.position.deaths = 14
    assert scene.idle(3).table["over"]
    assert (column(scene, "score_story"), column(scene, "score_hand")) == ([2, 0, 0], [1, 0, 0])


def test_ruling_34_the_tie_break_counts_all_goods_and_no_other_markers():
    scene = Scene(coins=1, tree=2, beer=3, council="guild", wild=2, fields=[True, False])
    scene.give(school=(True, True), tile="play", markers=2, church="sanatory", sanatory_used=1)
    assert scene.rows()[0]["tiebreak"] == 1 + 2 + 3 + 2 + 1


@pytest.mark.parametrize(
    ("houses", "coins", "shares"),
    [
        ([0, 2, 1], [9, 0, 9], [0, 1, 0]),
        ([0, 1, 1], [1, 2, 3], [0, 0, 1]),
        ([0, 1, 0], [3, 3, 9], [0.5, 0.5, 0]),
        ([-9, -8, -8], [0, 0, 0], [1 / 3] * 3),
        ([2**29 - 1, 2**29, 0], [1, 0, 0], [1, 0, 0]),
    ],
)
def test_prestige_then_the_tie_break_then_a_shared_win(houses, coins, shares):
    scene = Scene()  # seat 0 also has the hand's point
    for seat in range(3):
        scene.give(seat, house=houses[seat], coins=coins[seat])
    assert column(scene, "win") == shares
