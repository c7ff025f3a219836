"""Craft buildings, fields and plows."""

import pytest

from simulator.games.my_village.rules.names import CRAFTS, GOODS
from tests.simulator.games.my_village.scene import END, PLOW_ON_6, Scene, pay, use


@pytest.mark.parametrize(("craft", "good"), list(zip(CRAFTS, GOODS, strict=True)))
def test_a_craft_makes_its_good_when_bought_and_when_used(craft, good):
    scene = Scene({"craft.*.banners": [[7], [9]]})
    assert scene.act(("craft", craft, (7,), 7)) == {"time": 2, "crafts": {craft: (7,)}, good: 1}
    assert scene.table["crafts"][craft] == [(9,)]
    assert scene.until_my_turn().act(("white", 7), use("craft", craft)) == {"time": 1, good: 1}


def test_a_player_owns_one_craft_of_a_type_and_needs_the_craftsman():
    scene = Scene(crafts={"stables": 9}).roll_for(9)
    assert scene.offered("craft") == {("office", (9,), 9), ("wainwright", (9,), 9)}
    scene.give(without=["craftsman"])
    assert scene.offered("craft") == scene.offered("white") == set()


def test_goods_can_be_spent_without_the_craftsman():
    scene = Scene(crafts={"stables": 6}, horse=1, without=["craftsman"])
    assert scene.act(("travel", 7), pay("horse"))["horse"] == -1


def test_ruling_30_a_full_building_costs_its_time_and_makes_nothing():
    scene = Scene(crafts={"stables": 9}, horse=3)
    assert scene.act(("white", 9), use("craft", "stables")) == {"time": 1}


def test_fields_need_no_villager_and_run_out():
    scene = Scene(villagers=["abbot"], fields=[True])
    scene.position.fields = 1
    assert scene.act(("field", 12)) == {"time": 2, "coins": 1, "fields": [True, False]}
    assert scene.roll_for(12).offered("field") == set()


def test_a_plow_doubles_the_harvest_and_stays():
    scene = Scene(fields=[True, False])
    assert scene.act(("white", 2), use("field", 0)) == {"coins": 2}
    assert scene.moves == {use("field", 1), END}  # the plow cannot move on
    assert scene.play(use("field", 1)) == {"coins": 1}


def test_a_plow_on_a_field_can_pay():
    scene = Scene(fields=[False, True], market=[PLOW_ON_6])
    changes = scene.act(("white", 6), use("customer", PLOW_ON_6), ("pay_field_plow", 1))
    assert (changes["fields"], changes["served"]) == ([False, False], [PLOW_ON_6])


def test_a_plow_can_leave_a_full_smithy_to_make_room():
    scene = Scene(fields=[False], crafts={"smithy": 5}, plow=3)
    changes = scene.act(("white", 5), ("plow", "smithy", 0), use("craft", "smithy"))
    assert changes == {"time": 1, "fields": [True]}


def test_ruling_27_a_new_good_can_be_used_at_once():
    scene = Scene(crafts={"smithy": 6}, market=[PLOW_ON_6])
    serve = use("customer", PLOW_ON_6), pay("plow")
    assert scene.act(("white", 6), use("craft", "smithy"), *serve)["served"] == [PLOW_ON_6]
    scene = Scene(crafts={"smithy": 6}, fields=[False], tile=("craft", "smithy"))
    moves = use("craft", "smithy"), ("plow", "smithy", 0), use("field", 0)
    assert scene.act(("white", 2), *moves) == {"time": 1, "fields": [True], "coins": 2}


def test_ruling_28_a_wild_good_on_a_field_is_an_ordinary_plow():
    scene = Scene(council="guild", wild=1, fields=[False, False], market=[PLOW_ON_6])
    assert scene.act(("white", 2), ("plow", "guild", 1)) == {"wild": -1, "fields": [False, True]}
    assert scene.offered("plow") == set()
    scene.play(use("field", 1), END)
    assert scene.until_my_turn().give(coins=0).roll_for(7).offered("travel") == set()  # a horse
    scene.act(("white", 6), use("customer", PLOW_ON_6))
    assert scene.moves == {("pay_field_plow", 1)}
