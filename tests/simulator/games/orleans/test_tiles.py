"""The 20 place tiles. The Sacristy is among the events."""

from collections import Counter

import pytest

from simulator.games.orleans.rules.position import Phase
from tests.simulator.games.orleans.scene import OWN, PASS, Scene, staffed

BATHE, TOWER = ("use", "bathhouse"), "gunpowder_tower"


@pytest.mark.parametrize(
    ("tile", "followers", "gain"),
    [
        ("hayrick", "farmer", {"grain": 1}),
        ("cheese_factory", "farmer farmer", {"cheese": 1}),
        ("winery", "farmer trader", {"wine": 1}),
        ("wool_manufacturer", "boatman trader", {"wool": 1}),
        ("tailor_shop", "trader scholar", {"brocade": 1}),
        ("brewery", "monk", {"coins": 2}),
        ("windmill", "craftsman craftsman", {"coins": 2, "development": 1}),
        ("library", "knight scholar", {"development": 2}),
        ("hospital", "boatman scholar", {"coins": 3}),  # the status
        ("shipping_line", "boatman", {"development": 1}),
        ("cellar", "monk scholar", {"coins": 4}),
        ("office", "scholar scholar", {"coins": 2}),  # the stations
        ("laboratory", "craftsman scholar", {"technology": 1}),
    ],
)
def test_what_a_tile_asks_for_and_gives(tile, followers, gain):
    scene = Scene(tiles=tile, market=followers, development=9, stations="tours blois")
    scene.planning().play(("activate", tile))
    assert scene.acting().play(("use", tile)) == gain | Counter(followers.split())


def test_a_tile_cannot_give_what_has_run_out():
    assert Scene(**staffed("winery")).run_out_of("wine").acting().moves == {PASS}
    assert Scene({"technology": 0}, **staffed("laboratory")).acting().moves == {PASS}


def test_the_laboratory_can_take_technology_itself():
    scene = Scene(tiles="laboratory", technology=1, ship="technology - -").acting()
    scene.play(PASS, ("technology", "laboratory", 1))
    assert scene.player()["places"]["laboratory"] == [None, "technology"]


@pytest.mark.parametrize(("coins", "prices"), [(2, {1, 2}), (9, {1, 2, 3})])
def test_the_pharmacy_takes_anyone_and_sells_up_to_three_steps(coins, prices):
    scene = Scene(tiles="pharmacy", market="knight", coins=coins).planning()
    scene.play(("activate", "pharmacy"))
    assert scene.acting().offered("study") == prices
    assert scene.play(("study", 2)) == {"coins": -2, "development": 2, "knight": 1}


def test_the_horse_wagon_goes_by_road():
    scene = Scene(tiles="horse_wagon", market="knight trader", town="tours")
    scene.route("le_mans_tours", "wool").planning().play(("activate", "horse_wagon"))
    assert {route for _, route, _ in scene.acting().offered("travel")} == {"le_mans_tours"}
    assert scene.play(("travel", "horse_wagon", "le_mans_tours", "wool"))["wool"] == 1


def test_the_herb_garden_lets_boatmen_replace_farmers_craftsmen_and_traders():
    scene = Scene(tiles="herb_garden", market="boatman " * 3).planning()
    assert scene.offered("activate") == {
        *("farm_house", "village", "university", "castle", "town_hall")
    }


def test_the_school_lets_scholars_replace_all_but_monks():
    scene = Scene(tiles="school cellar", market="scholar " * 3).planning()
    assert set(scene.player()["places"]) - scene.offered("activate") == {"school", "cellar"}


def test_the_tower_adds_two_spaces_to_the_market():
    scene = Scene(tiles=TOWER, market="monk " * 7, bag="farmer " * 4).drawing()
    assert max(scene.offered("draw")) == 3


def test_the_tower_sends_two_to_the_deeds_in_one_action():
    scene = Scene(gunpowder_tower="monk monk").acting()
    assert scene.play(*[("donate", TOWER, "monk", "cathedral", "coins")] * 2) == {"coins": 4}


def test_ruling_37_the_tower_is_filled_in_planning_and_empties_onto_the_market():
    scene = Scene(tiles=TOWER, market="monk knight").planning()
    scene.play(("activate", TOWER), ("fill", "knight"), ("fill", "monk"))
    scene.acting().play(("donate", TOWER, "knight", "city_wall", "coins"), PASS)
    player = scene.idle_until(Phase.DRAW).player()
    assert (player["market"], player["places"][TOWER]) == (["monk"], [None, None])


@pytest.mark.parametrize(("weaker", "drawn", "placed"), [(False, 3, 2), (True, 2, 1)])
def test_ruling_1_the_two_bathhouses(weaker, drawn, placed):
    changes = {"rulings.weaker_bathhouse": weaker}
    scene = Scene(changes, tiles="bathhouse", market="knight", bag="farmer " * 4).planning()
    scene.play(("activate", "bathhouse"))
    assert scene.acting().play(BATHE) == {"farmer": -drawn}
    scene.play(*[("bathe", place, 0, "farmer") for place in ("village", "ship")[:placed]])
    assert (scene.seat, scene.player()["bag"]) == (1, ["farmer"] * (4 - placed) + ["knight"])


def test_ruling_2_bathers_act_in_the_same_round_and_its_own_follower_is_not_drawn():
    scene = Scene(bathhouse="monk", bag="knight scholar").acting()
    scene.play(BATHE)
    assert scene.player()["hand"] == ["knight", "scholar"]
    scene.play(("bathe", "scriptorium", 0, "knight"), ("bathe", "scriptorium", 1, "scholar"))
    scene.play(PASS, PASS)
    assert scene.moves == {("use", "scriptorium"), PASS}


def test_ruling_39_as_many_bathers_as_possible_are_placed():
    scene = Scene(bathhouse="monk", tiles=TOWER, bag="scholar", **staffed("monastery")).acting()
    scene.play(BATHE)
    assert scene.offered("bathe") == {("scriptorium", 1, "scholar"), ("town_hall", 0, "scholar")}
    assert PASS not in scene.moves


def test_a_bather_with_no_space_goes_back():
    taken = dict.fromkeys(("university", "castle", "wagon"), "monk monk monk")
    scene = Scene(OWN, bathhouse="farmer", bag="own_trader", monastery="- trader", **taken)
    assert scene.acting().play(BATHE) == {"farmer": 1}
    assert scene.seat == 1
