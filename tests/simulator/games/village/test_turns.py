"""The set-up, seeding, taking a cube, the well and coins."""

from collections import Counter

import pytest

from simulator.games.village import GAME
from tests.simulator.games.playthrough import Playthrough
from tests.simulator.games.village.editions import BUILT_IN
from tests.simulator.games.village.scene import HOME, PASS, Scene
from tests.simulator.games.village.translation import position_in_words


def new_table(players, seed=0):
    play = Playthrough(BUILT_IN, players, seed)
    return position_in_words(play)


@pytest.mark.parametrize(("players", "cubes", "stalls"), [(2, 18, 3), (3, 21, 4), (4, 24, 5)])
def test_the_set_up(players, cubes, stalls):
    table = new_table(players)
    assert sum(map(len, table["spaces"].values())) == cubes and len(table["green_bag"]) == 2
    assert (len(table["stalls"]), len(table["queue"])) == (stalls, 5)
    assert table["supply"]["plague"] == 0 and table["supply"]["coins"] == 15 - players
    for family in table["families"]:
        assert family["members"] == [(1, HOME)] * 4 and family["unborn"] == [2, 2, 2, 3, 3, 4, 4]
        assert {name: n for name, n in family["stock"].items() if n} == {"coins": 1}


def test_cubes_and_customers_are_drawn_fairly():
    tables = [new_table(2, seed) for seed in range(1000)]
    cubes = Counter(table["spaces"]["market"][0] for table in tables)
    for cube, in_bag in {"brown": 4, "pink": 3, "orange": 3, "green": 4, "plague": 6}.items():
        assert cubes[cube] / 1000 == pytest.approx(in_bag / 20, abs=0.04)
    fronts = Counter(table["queue"][0] for table in tables)
    assert len(fronts) == 24 and max(fronts.values()) < 65


def test_example_and_faq_a_plague_cube_costs_2_time_and_leaves_the_action():
    scene = Scene().board(harvest="plague", church="pink")
    plague = scene.table["supply"]["plague"]
    assert scene.play(("take", "harvest", "plague"), ("harvest",)) == {"time": 2, "grain": 2}
    assert scene.table["supply"]["plague"] == plague + 1


def test_faq_a_cube_must_be_taken_unless_the_well_is_used():
    scene = Scene().board(family="pink pink")
    assert scene.moves == {("take", "family", "pink")}
    scene.give(brown=3)
    changes = scene.play(("well",), ("offer", "brown", 0), ("action", "harvest"), ("harvest",))
    assert changes == {"brown": -3, "grain": 2}
    assert scene.table["spaces"]["family"] == ["pink", "pink"] and scene.seat == 1


def test_faq_the_action_is_optional():
    assert Scene().board(family="pink pink").play(("take", "family", "pink"), PASS) == {"pink": 1}


def test_example_coins_stand_in_for_two_green_cubes():
    scene = Scene(green=1, coins=2).at("council")
    scene.play(("council", 1, 1, "cubes"))
    assert scene.moves == {("pay", "green", 1), ("pay", "green", 2)}


def test_ruling_1_coins_at_the_well():
    scene = Scene(brown=2, coins=3)
    scene.play(("well",))
    assert scene.offered("offer") == {("brown", 1), ("brown", 2), (None, 3)}
    assert ("well",) not in Scene({"rulings.coins_at_well": False}, brown=2, coins=3).moves


def test_ruling_2_the_well_may_be_paid_and_the_action_declined():
    assert Scene(pink=3).play(("well",), ("offer", "pink", 0), PASS) == {"pink": -3}


def test_ruling_3_a_coin_may_replace_a_cube_that_is_held():
    changes = Scene(brown=1, coins=1).at("church").play(("church", 1, "cubes"), ("pay", "brown", 1))
    assert changes == {"coins": -1}


def test_ruling_4_the_cube_just_taken_can_be_spent():
    scene = Scene().board(crafts="pink pink")
    assert scene.play(("take", "crafts", "pink"), ("buy", "scroll")) == {"scroll": 1}


def test_ruling_5_a_plague_cube_costs_its_time_without_the_action():
    scene = Scene().board(harvest="plague pink")
    assert scene.play(("take", "harvest", "plague"), PASS) == {"time": 2}


def test_ruling_6_an_action_that_gives_nothing_is_not_offered():
    assert Scene(grain=5).at("harvest").seat == 1


def test_ruling_7_goods_grain_and_coins_run_out():
    changes = {"supply.scroll": 0, "supply.grain": 3, "supply.coins": 1}
    assert ("buy", "scroll") not in Scene(changes, pink=1).at("crafts").moves
    assert Scene(changes, grain=2).at("harvest").play(("harvest",)) == {"grain": 1}
    assert Scene(changes, grain=2).at("crafts").play(("mill",))["coins"] == 1
    endless = changes | {"rulings.limited_supply": False}
    assert ("buy", "scroll") in Scene(endless, pink=1).at("crafts").moves
    assert Scene(endless, grain=2).at("crafts").play(("mill",))["coins"] == 2
    assert ("buy", "scroll") in Scene(endless, pink=1, scroll=126).at("crafts").moves
    assert ("buy", "scroll") not in Scene(endless, pink=1, scroll=127).at("crafts").moves


def test_ruling_8_a_short_bag_seeds_the_spaces_in_order():
    table = Scene({"supply": {"brown": 0, "pink": 0, "orange": 1, "green": 1}}).table
    assert [len(cubes) for cubes in table["spaces"].values()] == [3, 4, 1, 0, 0, 0, 0]


def test_ruling_9_players_who_do_nothing_can_put_off_the_end():
    scene = Scene({"plague_time": 0}, players=2)
    while scene.position.round < 9:
        scene.play(PASS if PASS in scene.moves else min(scene.moves))
    assert scene.position.deaths == 0 and GAME.move_cap == 20_000
