import pytest

from tests.simulator.games.village.scene import BAG, HOME, PASS, Scene

SMITHY, WAINWRIGHT = ("crafts", "smithy"), ("crafts", "wainwright")


@pytest.mark.parametrize(
    ("things", "grain"),
    [
        ({}, 2),
        ({"ox": 1, "horse": 1}, 2),
        ({"plow": 1}, 2),
        ({"horse": 1, "plow": 1}, 3),
        ({"ox": 1, "plow": 1}, 4),
        ({"ox": 2, "horse": 1, "plow": 2}, 4),
        ({"ox": 1, "plow": 1, "grain": 4}, 1),
    ],
)
def test_a_harvest_uses_up_nothing_and_stops_at_five(things, grain):
    assert Scene(**things).at("harvest").play(("harvest",)) == {"grain": grain}


def test_no_harvest_without_a_member_on_the_farmyard():
    assert Scene(members=[(1, SMITHY)]).at("harvest").seat == 1


def test_example_the_lowest_number_is_born():
    scene = Scene(members=[(1, HOME)] * 4 + [(2, HOME)] * 2).at("family")
    assert scene.family()["unborn"] == [2, 3, 3, 4, 4]
    scene.play(("birth",))
    assert scene.family()["unborn"] == [3, 3, 4, 4]


def test_faq_a_recalled_member_can_take_up_another_trade():
    scene = Scene(members=[(1, SMITHY)], pink=6).at("family")
    assert scene.play(("recall", 1, SMITHY)) == {}
    scene.position.seat = scene.position.turn.seat = 0
    assert (1, "office") in scene.at("crafts").offered("train")


def test_faq_any_generation_may_be_placed():
    scene = Scene(members=[(1, HOME), (3, HOME)]).at("church")
    assert scene.offered("church") == {(1, "time"), (3, "time")}


def test_example_a_wagon_for_time():
    changes = Scene().at("crafts").play(("train", 1, "wainwright"), ("produce", "wagon"))
    assert changes == {"time": 4, "wagon": 1}


def test_example_and_faq_a_wagon_for_cubes_needs_no_craftsman():
    changes = Scene(members=[], orange=1, pink=1).at("crafts").play(("buy", "wagon"))
    assert changes == {"orange": -1, "pink": -1, "wagon": 1}


def test_a_trained_member_makes_only_that_good_and_pays_no_more_training():
    scene = Scene(members=[(1, WAINWRIGHT)]).at("crafts")
    assert scene.moves == {("produce", "wagon"), PASS}
    assert scene.play(("produce", "wagon")) == {"time": 2, "wagon": 1}


def test_the_stables_give_either_animal_and_take_no_coins_for_grain():
    assert Scene(grain=3).at("crafts").offered("buy") == {"horse", "ox"}
    assert Scene(grain=2, coins=5).at("crafts").offered("buy") == {"scroll", "plow", "wagon"}


def test_the_mill():
    assert Scene(grain=2).at("crafts").play(("mill",)) == {"grain": -2, "time": 2, "coins": 2}


def test_ruling_10_training_without_producing():
    assert Scene().at("crafts").play(("train", 1, "smithy"), PASS) == {"time": 3}


def test_ruling_11_a_second_member_in_a_craft_is_trained_again():
    scene = Scene(members=[(1, SMITHY), (1, HOME)]).at("crafts")
    assert scene.play(("train", 1, "smithy"), ("produce", "plow")) == {"time": 6, "plow": 1}


def test_ruling_12_recalls_reach_the_windows_but_not_the_bag():
    scene = Scene(members=[(1, BAG), (1, ("church", 2)), (1, HOME)]).at("family")
    assert scene.offered("recall") == {(1, ("church", 2))}
