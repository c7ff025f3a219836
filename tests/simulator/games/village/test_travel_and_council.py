import pytest

from tests.simulator.games.village.scene import HOME, PASS, Scene

AT_A = (1, ("travel", "a"))


def test_example_the_trip_to_the_northern_city():
    scene = Scene(wagon=1, brown=2).at("travel")
    assert scene.offered("travel") == {(1, "village", "a")}
    changes = scene.play(("travel", 1, "village", "a"))
    assert changes == {"time": 2, "wagon": -1, "brown": -2, "city_rewards": 3}
    assert scene.family()["cities"] == ["a"]


def test_no_trip_without_a_wagon():
    assert Scene(coins=9).at("travel").seat == 1


def test_a_city_gives_cubes_of_choice():
    scene = Scene(members=[AT_A], wagon=1, coins=3).at("travel")
    changes = scene.play(("travel", 1, "a", "d"), ("cube", "pink"), ("cube", "green"))
    assert changes == {"time": 2, "wagon": -1, "coins": -3, "pink": 1, "green": 1}


def test_ruling_17_markers_outlive_the_traveller():
    scene = Scene(members=[AT_A, (1, HOME)], cities="ab", wagon=1, coins=3).at("family")
    scene.play(("recall", 1, ("travel", "a")))
    assert scene.rows()[0]["score_travel"] == 3
    scene.position.seat = scene.position.turn.seat = 0
    assert scene.at("travel").offered("travel") == {(1, "village", "a"), (1, "village", "f")}


def test_ruling_18_no_trip_leads_to_or_through_the_village():
    scene = Scene(members=[AT_A], wagon=2, coins=9).at("travel")
    assert scene.offered("travel") == {(1, "a", "b"), (1, "a", "d")}


def test_ruling_19_a_second_visit_costs_as_much_and_gives_nothing():
    scene = Scene(cities="a", wagon=1, brown=2).at("travel")
    assert scene.play(("travel", 1, "village", "a")) == {"time": 2, "wagon": -1, "brown": -2}


def test_ruling_20_a_reward_is_compulsory_and_cannot_pay_for_its_trip():
    assert Scene(members=[AT_A], wagon=1, orange=2).at("travel").seat == 1
    scene = Scene(members=[AT_A], wagon=1, coins=3).at("travel")
    scene.play(("travel", 1, "a", "d"))
    assert scene.seat == 0 and PASS not in scene.moves


@pytest.mark.parametrize(("stage", "time"), [(1, 1), (2, 2), (3, 2), (4, 3)])
def test_a_step_costs_time_and_two_green_or_a_scroll(stage, time):
    member = (1, ("council", stage - 1) if stage > 1 else HOME)
    for way, price in {"cubes": {"green": -2}, "scroll": {"scroll": -1}}.items():
        scene = Scene(members=[member], green=2, scroll=1).at("council")
        assert scene.play(("council", 1, stage, way), PASS) == {"time": time, **price}


def test_privileges_are_free_up_to_the_highest_stage():
    scene = Scene(members=[(1, ("council", 3))], coins=1).at("council")
    assert scene.offered("privilege") == {1, 2, 3}
    assert scene.play(("privilege", 3), ("good", "horse")) == {"horse": 1}


def test_the_next_starting_player():
    scene = Scene()
    for seat in (1, 2):
        scene.give(seat, members=[(1, ("council", 2))])
    scene.at("travel").at("council").play(("privilege", 1))
    assert scene.at("council").offered("privilege") == {2}
    scene.play(PASS)
    table = scene.mass().table
    assert (table["round"], table["seat"], table["next_starter"]) == (2, 1, None)
    assert (scene.mass().table["round"], scene.seat) == (3, 1)


def test_ruling_21_the_fourth_privilege_is_used_once_an_action():
    scene = Scene(members=[(1, ("council", 4))], coins=3).at("council")
    assert scene.play(("privilege", 4)) == {"coins": -1, "privileges": 3} and scene.seat == 1


def test_the_last_coin_can_buy_prestige_and_none_cannot():
    for coins, privileges in (1, {1, 2, 3, 4}), (0, {1, 2, 3}):
        scene = Scene(members=[(1, ("council", 4))], coins=coins).at("council")
        assert scene.offered("privilege") == privileges


def test_ruling_22_a_step_brings_only_its_own_members_privileges():
    scene = Scene(members=[(1, ("council", 4)), (1, ("council", 1))], scroll=1, coins=1)
    scene.at("council").play(("council", 1, 2, "scroll"))
    assert scene.offered("privilege") == {1, 2}


def test_ruling_23_the_starting_player_may_take_the_marker():
    scene = Scene(scroll=1).at("council")
    scene.play(("council", 1, 1, "scroll"), ("privilege", 1))
    assert scene.table["starter"] == scene.table["next_starter"] == 0
