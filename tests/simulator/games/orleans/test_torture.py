"""What is taken from a player who cannot pay."""

import pytest

from simulator.games.orleans.rules.position import Phase
from tests.simulator.games.orleans.scene import OWN, PASS, Scene, staffed

STATION, STEP = ("forfeit", "station", None), ("forfeit", "development", None)
FOLLOWER = ("forfeit", "follower", None)


def owing(debt, changes=(), **things):
    scene = Scene(changes, coins=5 - debt, **things)
    scene.meet("harvest")
    return scene


def test_five_coins_are_replaced_by_a_follower_two_stations_and_two_steps():
    scene = owing(5, bag="knight", stations="tours", development=2).give(1, coins=5)
    lost = scene.play(FOLLOWER, STATION, ("forfeit", "station", "tours"), STEP, STEP)
    assert lost == {"knight": -1, "stations": -1, "development": -2}
    assert (scene.seat, scene.player()["stations_left"]) == (2, 8)
    assert scene.table["removed"]["followers"] == ["knight"]


def test_goods_tiles_and_technology_leave_the_game():
    scene = owing(3, goods="wool", tiles="school", technology=1)
    before = scene.table
    for item in (("good", "wool"), ("tile", "school"), ("technology", None)):
        scene.play(("forfeit", *item))
    assert all(scene.table[supply] == before[supply] for supply in ("goods", "tiles", "technology"))
    assert (scene.seat, scene.player()["goods"], scene.player()["technology"]) == (1, [], 0)


def test_ruling_25_coins_go_first_and_what_cannot_be_paid_is_forgiven():
    scene = owing(2)
    assert scene.player()["coins"] == 0
    scene.play(STATION, STATION)
    assert scene.seat == 1

    scene = owing(5, {"stations": 1})
    scene.play(STATION)
    assert scene.moves == {PASS}
    scene.play(PASS)
    assert scene.seat == 1


def test_ruling_26_development_stops_before_a_coin_space_and_takes_the_status_with_it():
    scene = owing(5, development=9)
    assert scene.play(STEP) == {"development": -1}
    assert STEP not in scene.moves and scene.rows()[0]["final_status"] == 2

    scene = owing(1, development=3)
    assert scene.play(STEP) == {"development": -1}
    scene.give(**staffed("scriptorium")).acting()
    assert "citizens" not in scene.play(("use", "scriptorium"))


@pytest.mark.parametrize("space", [0, 7, 12, 25])
def test_ruling_27_a_marker_cannot_leave_a_coin_space_backwards(space):
    assert STEP not in owing(1, development=space).moves


def test_ruling_28_only_a_neutral_follower_in_the_bag_can_be_given():
    assert FOLLOWER not in owing(1, OWN, bag="own_farmer", market="monk").moves
    for seed in range(5):
        scene = owing(1, OWN, bag="own_farmer own_trader monk", seed=seed)
        assert scene.play(FOLLOWER) == {"monk": -1}


def test_ruling_29_a_lost_tile_frees_its_followers_and_takes_its_technology_along():
    scene = owing(2, winery="technology trader")
    assert scene.play(("forfeit", "tile", "winery")) == {"trader": 1}
    assert scene.table["removed"]["technology"] == 1
    assert (scene.seat, scene.moves) == (0, {STATION, FOLLOWER})


def test_ruling_30_technology_can_be_given_and_the_next_need_not_replace_a_farmer():
    scene = owing(1, ship="technology boatman knight", technology=1)
    assert {("technology", None), ("technology", "ship")} <= scene.offered("forfeit")
    scene.play(("forfeit", "technology", "ship"))
    assert scene.acting().moves == {PASS}
    scene.play(PASS)
    assert ("technology", "scriptorium", 0) in scene.moves


def test_ruling_31_the_town_of_a_lost_station_is_free_again():
    scene = owing(1, stations="tours").give(1, town="tours", **staffed("guildhall"))
    scene.play(("forfeit", "station", "tours"))
    assert ("use", "guildhall") in scene.acting(seat=1).moves


def test_ruling_38_the_market_keeps_its_followers_when_the_tower_is_lost():
    scene = owing(1, tiles="gunpowder_tower", market="farmer " * 10, bag="monk")
    scene.play(("forfeit", "tile", "gunpowder_tower"))
    assert scene.idle_until(Phase.DRAW).moves == {("draw", 0)}
    assert len(scene.player()["market"]) == 10
