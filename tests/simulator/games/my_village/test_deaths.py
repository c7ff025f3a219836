"""Time, deaths, the chronicle, day laborers and the rat."""

import pytest

from simulator.games.my_village.rules.names import MERCHANT, PROFESSIONS
from tests.simulator.games.my_village.scene import ACCEPT, DECLINE, HEADMAN, Scene


def dying(changes=(), *, rat=0, pips=1, **more):
    """Seat 0 has crossed the bridge, and must now choose who dies."""
    scene = Scene(changes, time=9, **more).rig_rat(pips)
    scene.position.rat = rat
    scene.act(HEADMAN, DECLINE)
    return scene


def trees(scene):
    return [village["tree"] for village in scene.table["villages"]]


def test_example_a_merchant_dies_and_the_rats_invade():
    scene = dying(rat=11 - 4, pips=5, tree=4).give(1, tree=1).give(2, tree=8)
    scene.position.chronicle[MERCHANT] = 1
    scene.play(("bury", "merchant"))
    assert trees(scene) == [3, 1, 4]
    assert (scene.table["rat"], scene.table["seat"]) == (0, 1)


@pytest.mark.parametrize(("per_crossing", "deaths"), [(True, 2), (False, 1)])
def test_ruling_01_each_crossing_is_a_death_and_a_rat_roll(per_crossing, deaths):
    changes = {"field.time": 20, "players.3.rat_distance": 99}
    scene = Scene(changes | {"rulings.death_per_crossing": per_crossing})
    scene.act(("field", 2))
    for profession in PROFESSIONS[:deaths]:
        rat = scene.table["rat"]
        scene.play(("bury", profession))
        assert 1 <= scene.table["rat"] - rat <= 6
    assert (scene.table["deaths"], scene.table["seat"]) == (deaths, 1)


def test_ruling_02_the_first_death_comes_with_the_tenth_time():
    scene = Scene(time=8)
    scene.act(HEADMAN, DECLINE)
    assert scene.table["seat"] == 1
    scene.until_my_turn().act(HEADMAN, DECLINE)
    assert scene.moves == {("bury", profession) for profession in PROFESSIONS}


def test_ruling_03_time_is_never_lacking():
    scene = Scene({"field.time": 30}, villagers=["abbot"])
    scene.act(("field", 2))
    changes = scene.play(*[("bury", "abbot"), ("hire", "abbot")] * 3)
    assert (changes["deaths"], changes["laborers"]) == (3, 3)


def test_ruling_07_the_day_laborer_comes_before_the_rat_even_with_pupils_waiting():
    scene = dying(pips=4, villagers=["abbot"], school=(True, True))
    scene.play(("bury", "abbot"))
    assert (scene.offered("hire"), scene.table["rat"]) == (set(PROFESSIONS), 0)
    assert scene.play(("hire", "merchant")) == {"villagers": ["merchant"], "laborers": 1}
    assert (scene.table["rat"], scene.rows()[0]["score_laborers"]) == (4, -5)


def test_ruling_08_the_sanatory_fails_if_the_abbot_has_just_died():
    scene = dying(rat=10, church="sanatory", tree=6)
    scene.play(("bury", "abbot"))
    assert (trees(scene)[0], scene.table["seat"]) == (4, 1)


def test_ruling_08_a_day_laborer_can_be_the_abbot_that_the_sanatory_needs():
    scene = dying(rat=10, church="sanatory", tree=6, villagers=["abbot"])
    scene.play(("bury", "abbot"), ("hire", "abbot"), ACCEPT)
    assert trees(scene)[0] == 8


@pytest.mark.parametrize(("answer", "tree", "used"), [(ACCEPT, 9, 1), (DECLINE, 5, 0)])
def test_the_sanatory_s_owner_decides_in_another_player_s_turn(answer, tree, used):
    scene = dying(rat=10).give(2, church="sanatory", tree=9).give(1, tree=4)
    scene.play(("bury", "abbot"))
    assert (scene.table["seat"], scene.moves) == (2, {ACCEPT, DECLINE})
    scene.play(answer)
    assert (trees(scene), scene.village(2)["sanatory_used"]) == ([1, 2, tree], used)
    assert scene.table["seat"] == 1


def test_the_sanatory_works_twice():
    for used, seat in (1, 0), (2, 1):
        scene = dying(rat=10, church="sanatory", sanatory_used=used)
        scene.play(("bury", "merchant"))
        assert scene.table["seat"] == seat


def test_ruling_09_the_chronicle_s_points_are_on_the_tree_when_the_rats_come():
    assert dying(rat=10).play(("bury", "abbot"))["tree"] == 1


def test_ruling_10_spare_pips_are_lost_and_only_trees_are_hit():
    scene = dying(rat=10, pips=6, house=8)
    scene.position.hand_story = 6
    scene.play(("bury", "abbot"))
    assert (scene.table["rat"], scene.table["hand_story"], scene.village()["house"]) == (0, 6, 8)


def test_the_rats_wait_until_the_invasion_space():
    scene = dying(rat=4, pips=6, tree=4)
    scene.play(("bury", "abbot"))
    assert (scene.table["rat"], trees(scene)[0]) == (10, 6)


@pytest.mark.parametrize("players", [2, 3, 4])
def test_ruling_11_the_chronicle_gives_2_then_1_and_then_come_the_graves(players):
    scene, gains = Scene({"players.*.rat_distance": 99}, players=players), []
    for _ in range(4):
        scene.until_my_turn().give(time=9, villagers=PROFESSIONS)
        gains.append(scene.act(HEADMAN, DECLINE, ("bury", "traveller")).get("tree", 0))
    assert (gains, scene.table["deaths"]) == ([2, 1, 0, 0], 4)
