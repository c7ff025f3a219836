"""Trips, trading stations and the beneficial deeds."""

import pytest

from simulator.games.orleans.rules.position import Phase
from tests.simulator.games.orleans.scene import PASS, Scene, staffed

BUILD = ("use", "guildhall")


def routes(scene):
    return {route for _, route, _ in scene.acting().offered("travel")}


def donation(follower, deed, reward="coins"):
    return "donate", "town_hall", follower, deed, reward


def test_ships_go_by_water_and_wagons_by_road():
    assert routes(Scene(**staffed("ship"))) == {"orleans_blois", "orleans_briare"}
    ends = ("chartres", "chateaudun", "montargis", "vierzon")
    assert routes(Scene(**staffed("wagon"))) == {f"orleans_{town}" for town in ends}


@pytest.mark.parametrize(("start", "end"), [("orleans", "blois"), ("blois", "orleans")])
def test_a_trip_brings_the_good_on_the_way(start, end):
    scene = Scene(**staffed("ship"), town=start).route("orleans_blois", "wool").acting()
    assert scene.play(("travel", "ship", "orleans_blois", "wool"))["wool"] == 1
    assert (scene.player()["town"], scene.table["routes"]["orleans_blois"]) == (end, [])


@pytest.mark.parametrize(("goods", "left"), [("wine wool", "wool"), ("wine wine", "wine")])
def test_ruling_33_one_of_two_goods_is_taken_and_an_empty_route_can_be_used(goods, left):
    scene = Scene(**staffed("ship")).route("orleans_blois").route("orleans_briare", goods).acting()
    assert ("travel", "ship", "orleans_blois", None) in scene.moves
    assert ("travel", "ship", "orleans_briare", left) in scene.moves
    scene.play(("travel", "ship", "orleans_briare", "wine"))
    assert (scene.player()["goods"], scene.table["routes"]["orleans_briare"]) == (["wine"], [left])


@pytest.mark.parametrize("vehicle", ["wagon", "horse_wagon"])
def test_ruling_34_a_good_may_be_left(vehicle):
    scene = Scene(**staffed(vehicle)).route("orleans_chartres", "wine").acting()
    scene.play(("travel", vehicle, "orleans_chartres", None))
    assert (scene.player()["goods"], scene.table["routes"]["orleans_chartres"]) == ([], ["wine"])


def test_a_town_has_one_station():
    scene = Scene(**staffed("guildhall"), town="tours").acting()
    assert scene.play(BUILD)["stations"] == 1
    assert (scene.player()["stations"], scene.player()["stations_left"]) == ({"tours"}, 9)
    assert scene.give(1, **staffed("guildhall"), town="tours").moves == {PASS}


def test_orleans_has_one_for_each_player():
    assert BUILD in Scene(**staffed("guildhall")).give(1, stations="orleans").acting().moves
    assert Scene(**staffed("guildhall"), stations="orleans").acting().moves == {PASS}


def test_the_town_hall_sends_one_follower_or_both_in_one_action():
    scene = Scene(town_hall="knight monk").acting()
    sent = scene.play(donation("knight", "city_wall"), donation("monk", "papal_conclave"))
    assert (sent, scene.seat) == ({"coins": 1 + 3}, 1)

    scene = Scene(town_hall="knight monk").acting()
    scene.play(donation("knight", "peace_treaty"), PASS)
    assert (scene.seat, scene.player()["passed"]) == (1, False)
    assert scene.player()["places"]["town_hall"] == [None, "monk"]


def test_the_canalization_pays_a_coin_or_a_step():
    scene = Scene(town_hall="farmer farmer").acting()
    rewards = {(deed, reward) for _, _, deed, reward in scene.offered("donate")}
    assert {deed for deed, reward in rewards if reward == "development"} == {"canalization"}
    both = (donation("farmer", "canalization", reward) for reward in ("coins", "development"))
    assert scene.play(*both) == {"coins": 1, "development": 1}


def test_whoever_fills_a_deeds_last_space_gets_its_citizen():
    scene = Scene(town_hall="scholar scholar").give(1, town_hall="trader").acting()
    assert scene.play(*[donation("scholar", "astronomy")] * 2) == {"coins": 2}
    assert scene.play(donation("trader", "astronomy")) == {"coins": 1, "citizens": 1}


def test_ruling_14_a_deed_takes_no_stand_ins():
    scene = Scene(town_hall="boatman scholar", tiles="school herb_garden").acting()
    assert not {deed for _, _, deed, _ in scene.offered("donate")} & {"city_wall", "cathedral"}
    deeds = {deed for _, _, deed, _ in Scene(town_hall="monk").acting().offered("donate")}
    assert deeds == {"papal_conclave", "cathedral", "peace_treaty"}


def test_ruling_16_an_unwanted_follower_stays_in_the_town_hall_until_recalled():
    scene = Scene({"deed.*.followers": {"farmer": 1}}, town_hall="monk").acting()
    assert scene.moves == {PASS}
    scene.idle_until(Phase.RECALL).play(("recall", "town_hall", 0))
    assert scene.player()["market"] == ["monk"]


def test_ruling_40_an_action_may_gain_nothing_but_must_be_possible():
    assert Scene(**staffed("office")).acting().play(("use", "office")) == {"scholar": 2}
    assert Scene(**staffed("ship"), town="chartres").acting().moves == {PASS}
    assert Scene({"stations": 0}, **staffed("guildhall")).acting().moves == {PASS}
    assert Scene(**staffed("pharmacy")).acting().moves == {PASS}
