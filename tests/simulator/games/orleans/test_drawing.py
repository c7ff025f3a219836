"""Phase 3."""

import pytest

from tests.simulator.games.orleans.scene import OWN, PASS, Scene, staffed

FULL_BAG = "farmer " * 9


@pytest.mark.parametrize(("knights", "most"), list(enumerate([4, 5, 6, 7, 7, 8])))
def test_the_knights_track_limits_the_draw(knights, most):
    scene = Scene(bag=FULL_BAG, knight=knights).drawing()
    assert scene.offered("draw") == set(range(most + 1))
    assert scene.play(("draw", most)) == {"farmer": -most}
    assert scene.player()["market"] == ["farmer"] * most


def test_so_do_the_market_and_the_bag():
    assert max(Scene(bag=FULL_BAG, market="monk " * 6).drawing().offered("draw")) == 2
    assert max(Scene(bag="farmer").drawing().offered("draw")) == 1


def test_stefan_may_draw_six_so_he_draws_four_and_recalls_two():
    scene = Scene(bag=FULL_BAG, knight=2, **staffed("ship")).drawing()
    scene.play(("draw", 4), ("recall", "ship", 1), ("recall", "ship", 2))
    assert scene.player()["market"] == ["farmer"] * 4 + ["boatman", "knight"]
    assert (scene.seat, scene.player()["places"]["ship"]) == (1, ["farmer", None, None])


def test_technology_cannot_be_recalled():
    scene = Scene(ship="technology boatman -").drawing()
    scene.play(("draw", 0))
    assert scene.moves == {("recall", "ship", 1), PASS}


def test_ruling_17_a_recalled_follower_needs_room():
    scene = Scene(market="monk " * 7, **staffed("ship")).drawing()
    scene.play(("draw", 0), ("recall", "ship", 0))
    assert scene.seat == 1


def test_ruling_18_there_is_nothing_to_draw_in_round_1():
    scene = Scene(OWN)
    assert scene.moves == {("draw", 0)}
    assert scene.player()["market"] == ["own_farmer", "own_boatman", "own_craftsman", "own_trader"]


def test_ruling_35_the_number_comes_first_and_the_recalls_after():
    scene = Scene(bag="farmer monk", **staffed("ship")).drawing()
    assert scene.moves == {("draw", 0), ("draw", 1), ("draw", 2)}
    scene.play(("draw", 1))
    assert not scene.offered("draw")
    scene.play(*(("recall", "ship", space) for space in range(3)))  # more than the bag had left


def test_every_follower_in_the_bag_can_come_first():
    scenes = [Scene(OWN, bag="farmer monk own_trader", seed=seed).drawing() for seed in range(12)]
    drawn = {follower for scene in scenes for follower in scene.play(("draw", 1))}
    assert drawn == {"farmer", "monk", "own_trader"}
