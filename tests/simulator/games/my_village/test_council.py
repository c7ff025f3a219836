"""Council chambers, the meeting place and its tile."""

import pytest

from simulator.games.my_village.rules.names import AREAS, PROFESSIONS
from tests.simulator.games.my_village.scene import (
    DECLINE,
    END,
    PLOW_ON_6,
    Scene,
    dice,
    pay,
    use,
)

MONETARY = ("council", "monetary", 3)


def test_example_a_chamber_needs_the_councilman_and_no_other_chamber():
    assert MONETARY in Scene(tile="play").roll_for(3).moves
    assert MONETARY not in Scene(without=["councilman"]).roll_for(3).moves
    assert MONETARY not in Scene(council="guild").roll_for(3).moves


def test_example_the_monetary_council_costs_four_time_and_gives_two_coins():
    assert Scene().act(MONETARY) == {"time": 4, "coins": 2, "council": "monetary"}


def test_ruling_37_the_other_chambers_come_with_one_marker():
    assert Scene().act(("council", "guild", 11)) == {"time": 4, "council": "guild", "wild": 1}
    for name, value, space in ("area", 3, "fields"), ("population", 11, "abbot"):
        scene = Scene()
        changes = scene.act(("council", name, value), ("mark", space))
        assert (changes, scene.table["seat"]) == ({"time": 4, "council": name, "marks": [space]}, 1)


def test_a_full_chamber_takes_no_marker():
    assert Scene(council="guild", wild=3).act(("white", 11), use("council")) == {"time": 1}
    assert Scene(council="area", marks=AREAS).act(("white", 3), use("council"), END) == {"time": 1}


def test_ruling_17_a_missing_villager_can_be_marked_and_counts_if_back_by_the_end():
    scene = Scene(council="population", marks=["councilman"], villagers=["councilman"])
    scene.act(("white", 11), use("council"))
    assert scene.offered("mark") == set(PROFESSIONS) - {"councilman"}
    scene.play(("mark", "abbot"))
    assert scene.rows()[0]["score_council"] == 4
    assert scene.give(villagers=PROFESSIONS).rows()[0]["score_council"] == 8


def test_ruling_18_an_empty_area_can_be_marked_and_counts_at_the_end():
    scene = Scene(council="area")
    scene.act(("white", 3), use("council"), ("mark", "fields"))
    assert scene.rows()[0]["score_council"] == 0
    assert scene.give(fields=[False] * 3).rows()[0]["score_council"] == 3


def test_buying_the_meeting_place():
    scene = Scene(crafts={"office": 8})
    changes = scene.act(("meeting_place", 12))
    assert changes == {"time": 2, "meeting_place": True, "tree": 1, "markers": 1}
    assert scene.moves == {("tile", "play"), ("tile", "school"), ("tile", ("craft", "office"))}
    scene.play(("tile", "play"))
    assert scene.until_my_turn().roll_for(12).offered("meeting_place") == set()
    assert Scene(without=["councilman"]).roll_for(12).offered("meeting_place") == set()


@pytest.mark.parametrize("value", [2, 3, 12])
def test_example_the_tile_adds_2_and_12_to_a_banner_at_its_usual_cost(value):
    scene = Scene(council="monetary", tile="council")
    assert scene.act(("white", value), use("council")) == {"time": 1, "coins": 2}


def test_ruling_14_markers_and_wild_goods_work_without_the_councilman():
    scene = Scene(tile="play", markers=2, council="guild", wild=1, without=["councilman"])
    changes = scene.roll([6, 6]).play(("white", 2), dice(6, 6, markers=2), use("play"), END)
    assert changes == {"markers": -2, "tree": 1}
    assert scene.until_my_turn().act(("travel", 7), pay("wild"))["wild"] == -1


def test_ruling_15_the_tile_works_without_the_councilman_but_cannot_move():
    scene = Scene(crafts={"office": 8}, tile=("craft", "office"), without=["councilman"])
    assert scene.give(without=["craftsman"]).roll_for(2).offered("white") == set()
    scene.give(villagers=["craftsman"]).act(("white", 2))
    assert scene.moves == {use("craft", "office")}


@pytest.mark.parametrize(("move", "tile"), [(("tile", "play"), {"tile": "play"}), (DECLINE, {})])
def test_ruling_16_the_meeting_place_ends_the_turn(move, tile):
    scene = Scene(tile="school", fields=[False])
    assert scene.act(("white", 2), use("meeting_place"), move) == {"tree": 1, "markers": 1, **tile}
    assert scene.table["seat"] == 1


def test_a_full_meeting_place_gives_its_story_point_and_no_marker():
    scene = Scene({"meeting_place.spaces": 2}, tile="school", markers=2)
    assert scene.act(("white", 2), use("meeting_place"), DECLINE) == {"tree": 1}


def test_the_tile_comes_back_from_a_served_customer():
    scene = Scene(market=[PLOW_ON_6], plow=1, tile=("customer", PLOW_ON_6))
    assert scene.act(("white", 12), use("customer", PLOW_ON_6), pay("plow"))["tile"] is None
