from collections import Counter

import pytest

from simulator.engine.kernels import JIT_IS_OFF
from tests.simulator.games.village.scene import BAG, PASS, Scene


def windows(*numbers, generation=1):
    return [(generation, ("church", number)) for number in numbers]


def majorities(scene):
    return [scene.family(seat)["masses"] for seat in range(scene.players)]


def test_the_bag_costs_a_brown_cube_or_3_time():
    assert Scene(brown=1).at("church").play(("church", 1, "cubes")) == {"brown": -1}
    assert Scene(brown=1).at("church").play(("church", 1, "time")) == {"time": 3}


def test_example_a_mass():
    """The rulebook's text gives only the 4 grain of the last step, not where it starts."""
    for seed in range(50):  # until the luck is the example's: one member and one monk
        scene = Scene(seed=seed, members=[(2, BAG), *windows(2)], coins=1, grain=3)
        scene.give(1, members=[(1, BAG)], coins=1)
        scene.give(2, members=[(1, BAG), *windows(3, generation=2)], coins=1, grain=4).mass()
        scene.play(("pick", 2), PASS, ("pick", 1))
        if scene.family(1)["members"] == windows(1):
            break
    assert scene.family(1)["members"] == windows(1)
    assert scene.play(("promote", 2, 2), ("promote", 1, 3)) == {"grain": -3}
    assert scene.seat == 2
    assert scene.play(("promote", 2, 4)) == {"grain": -4, "masses": 2}
    assert majorities(scene) == [0, 0, 2]


def test_four_picks_end_the_drawing():
    scene = Scene(members=[(1, BAG)] * 4, coins=5).give(1, members=[(1, BAG)], coins=1).mass()
    assert scene.play(*[("pick", 1)] * 4) == {"coins": -4, "masses": 2}
    assert scene.family(1)["members"] == [(1, BAG)] and scene.table["round"] == 2


def test_numbers_beat_rank():
    assert majorities(Scene(members=windows(4)).give(1, members=windows(1, 1)).mass()) == [0, 2, 0]


def test_ruling_24_an_empty_church_rewards_nobody():
    assert majorities(Scene().mass()) == [0, 0, 0]


def test_ruling_25_a_tie_looks_at_the_best_window_only():
    scene = Scene(members=windows(3, 1)).give(1, members=windows(3, 2))
    assert majorities(scene.give(2, members=windows(2, 2)).mass()) == [2, 2, 0]


def test_ruling_26_a_member_may_climb_in_the_mass_that_draws_them():
    scene = Scene({"mass.monks": 0}, members=[(1, BAG)], grain=3).mass()
    scene.play(("promote", 1, 2), ("promote", 1, 3))
    assert scene.family()["members"] == windows(3)


@pytest.mark.skipif(JIT_IS_OFF, reason="takes more games than plain Python has time for")
def test_ruling_27_pieces_are_drawn_without_replacement():
    """Four of five pieces come out, so one member is drawn in 80% of masses, not in 59%."""
    scene, drawn = Scene(members=[(1, BAG)]).board(travel="green"), Counter()
    start = scene.position.raw.copy()
    for scene.luck.key in range(1000):
        scene.position.raw.setfield(start, start.dtype)
        scene.apply(scene.legal_moves()[0])
        drawn[scene.position.families[0].mass_prestige] += 1
    assert drawn[2] / 1000 == pytest.approx(0.8, abs=0.04)
