"""New followers, their tracks, and the development track."""

import pytest

from simulator.games.orleans.packing import RECRUITS
from tests.simulator.games.orleans.scene import PASS, Scene, staffed

PLACE_OF = {trade: place for place, trades in RECRUITS.items() for trade in trades}
FARM_GOODS = ("grain", "grain", "cheese", "cheese", "wine", "wine", "wool", "brocade")
FIRST_TILES = {
    *("hayrick", "cheese_factory", "winery", "wool_manufacturer", "tailor_shop", "brewery"),
    *("windmill", "library", "hospital", "sacristy", "herb_garden", "bathhouse"),
}


def recruit(scene, trade, seat=0):
    """What a recruit brings besides followers."""
    scene.give(seat, **staffed(PLACE_OF[trade])).acting(seat=seat)
    changes = scene.play(("recruit", PLACE_OF[trade], trade))
    return {name: change for name, change in changes.items() if name not in PLACE_OF}


def village(changes=(), **things):
    scene = Scene(changes, **staffed("village"), **things).acting()
    return {trade for _, trade in scene.offered("recruit")}


def test_a_boatman_and_a_craftsman_bring_a_farmer_and_all_three_go_to_the_bag():
    scene = Scene(farm_house="boatman craftsman").acting()
    gained = scene.play(("recruit", "farm_house", "farmer"))
    assert gained == {"farmer": 1, "boatman": 1, "craftsman": 1, "grain": 1}
    assert scene.player()["places"]["farm_house"] == [None, None]


@pytest.mark.parametrize(
    ("trade", "rewards"),
    [
        ("farmer", [{good: 1} for good in FARM_GOODS]),
        ("boatman", [{"coins": 2}, {"coins": 3}, {"coins": 4}, {"coins": 5}, {"citizens": 1}]),
        ("craftsman", [{"technology": 1}] * 5),
        ("knight", [{}, {}, {}, {"citizens": 1}, {}]),
    ],
)
def test_each_step_of_a_track(trade, rewards):
    assert [recruit(Scene(**{trade: step}), trade) for step in range(len(rewards))] == rewards
    finished = Scene(**{trade: len(rewards)}, **staffed(PLACE_OF[trade])).acting()
    assert ("recruit", PLACE_OF[trade], trade) not in finished.moves


def test_scholars_bring_development():
    gains = [recruit(Scene(scholar=step), "scholar")["development"] for step in range(5)]
    assert gains == [2, 3, 4, 5, 6]


def test_monks_bring_nothing_and_have_no_track_to_end():
    assert recruit(Scene(monk=12), "monk") == {}


def test_only_the_first_to_a_fourth_knight_gets_the_citizen():
    scene = Scene(knight=3).give(1, knight=3)
    assert [recruit(scene, "knight", seat) for seat in (1, 0)] == [{"citizens": 1}, {}]


def test_the_first_trader_brings_a_tile_of_category_1_and_later_ones_any():
    scene = Scene()
    recruit(scene, "trader")
    assert scene.offered("tile") == FIRST_TILES
    scene.play(("tile", "winery"))
    recruit(scene, "trader")
    assert len(scene.offered("tile")) == 19 and "winery" in scene.player()["places"]


def test_a_trade_that_has_run_out_cannot_be_recruited():
    assert village({"players.3.followers.boatman": 1}) == {"craftsman", "trader"}


def test_ruling_6_the_second_to_the_last_boatman_gets_no_coins():
    scene = Scene(boatman=4).give(1, boatman=4)
    assert [recruit(scene, "boatman", seat) for seat in (1, 0)] == [{"citizens": 1}, {}]


def test_ruling_7_no_farmer_without_the_good():
    assert Scene(**staffed("farm_house"), farmer=2).run_out_of("cheese").acting().moves == {PASS}
    assert recruit(Scene(farmer=1).run_out_of("cheese"), "farmer") == {"grain": 1}


def test_ruling_8_no_craftsman_without_technology_and_no_trader_without_a_tile():
    assert village({"technology": 0}) == {"boatman", "trader"}
    only_category_2 = {"rulings.excluded_places": sorted(FIRST_TILES)}
    assert village(only_category_2) == {"boatman", "craftsman"}
    assert "trader" in village(only_category_2, trader=1)


def test_ruling_9_the_end_of_a_track_bars_that_trade_only():
    assert village(trader=5) == {"boatman", "craftsman"}


def test_ruling_19_a_pilgrimage_stops_only_the_recruiting_of_monks():
    scene = Scene(**staffed("monastery"), scriptorium="monk monk", sacristy="monk")
    assert scene.acting("pilgrimage").moves == {("use", "scriptorium"), PASS}
    assert ("recruit", "monastery", "monk") in scene.acting("plague").moves


def test_the_development_track():
    found = {}
    for space in range(1, 31):
        scene = Scene(development=space - 1, **staffed("scriptorium")).acting()
        gained = scene.play(("use", "scriptorium"))
        for name in gained.keys() & {"coins", "citizens"}:
            found[space] = name, gained[name]
    coins = {7: ("coins", 3), 12: ("coins", 4), 25: ("coins", 5)}
    assert found == coins | dict.fromkeys((3, 18, 28), ("citizens", 1))


def test_coins_are_for_all_who_pass_and_a_citizen_for_the_first():
    scene = Scene(development=2, scholar=4).give(1, development=2, scholar=4)
    assert recruit(scene, "scholar", 1) == {"development": 6, "coins": 3, "citizens": 1}
    assert recruit(scene, "scholar", 0) == {"development": 6, "coins": 3}


def test_ruling_32_steps_beyond_the_last_space_are_lost():
    assert recruit(Scene(development=29), "scholar") == {"development": 1}
