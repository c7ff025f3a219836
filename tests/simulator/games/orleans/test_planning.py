"""Phase 4."""

import pytest

from simulator.games.orleans.rules import names
from tests.simulator.games.orleans.scene import OWN, PASS, Scene

BOARD = {
    "farm_house": "boatman craftsman",
    "village": "farmer boatman craftsman",
    "university": "farmer craftsman trader",
    "castle": "farmer boatman trader",
    "monastery": "scholar trader",
    "ship": "farmer boatman knight",
    "wagon": "farmer trader knight",
    "guildhall": "farmer craftsman knight",
    "scriptorium": "knight scholar",
}


@pytest.mark.parametrize(("place", "followers"), BOARD.items())
def test_what_the_player_board_asks_for(place, followers):
    scene = Scene(market=followers).planning()
    scene.play(("activate", place))
    assert scene.player()["places"][place] == followers.split()


def test_a_place_can_be_filled_over_several_rounds():
    scene = Scene(market="boatman", bag="craftsman").planning()
    scene.play(("prepare", "farm_house"))
    assert scene.acting().moves == {PASS}
    scene.drawing().play(("draw", 1))
    scene.planning().play(("activate", "farm_house"))
    assert ("recruit", "farm_house", "farmer") in scene.acting().moves


def test_monks_stand_in_for_anyone_but_nobody_for_them():
    assert Scene(market="monk " * 3).planning().offered("activate") == set(names.BOARD)
    scene = Scene(market="farmer scholar boatman", tiles="brewery school herb_garden").planning()
    assert "brewery" not in scene.offered("activate")


def test_the_player_chooses_between_an_own_follower_a_neutral_one_and_a_monk():
    scene = Scene(OWN, market="boatman monk").planning()
    scene.play(("activate", "farm_house"))
    assert scene.offered("fill") == {"boatman", "monk", "own_boatman"}


def test_own_followers_stay_out_of_the_halls():
    scene = Scene(OWN, tiles="gunpowder_tower").planning()
    assert not scene.offered("activate") & {"town_hall", "gunpowder_tower"}


def test_ruling_15_stand_ins_do_not_chain():
    changes = {"place.school.replaces": ["boatman"]}
    scene = Scene(changes, market="scholar", tiles="school herb_garden hayrick shipping_line")
    assert scene.planning().offered("activate") == {"town_hall", "shipping_line"}


def test_ruling_41_a_place_may_be_filled_though_it_cannot_act():
    scene = Scene(market="boatman craftsman", farmer=8).planning()
    scene.play(("activate", "farm_house"))
    assert scene.acting().moves == {PASS}
