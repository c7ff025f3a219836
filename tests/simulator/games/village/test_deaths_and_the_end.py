import pytest

from tests.simulator.games.village.scene import BAG, HOME, OX, PASS, Scene

SMITHY, CHURCH = ("crafts", "smithy"), ("church", 1)
LAST_GRAVE = {"players.3.graves": 1, "players.3.chronicle.farmyard": 0}
LAST_ENTRY = {"players.3.chronicle.*": 0, "players.3.chronicle.farmyard": 1}


def die(scene, place=HOME):
    """The player to move takes a plague cube past the bridge."""
    scene.give(scene.seat, time=9).board(travel="plague green green green")
    scene.play(("take", "travel", "plague"), ("bury", place))
    return scene


def last_turns(scene):
    seats = []
    while not scene.table["over"]:
        seats.append(scene.seat)
        scene.play(min(scene.moves))
    return seats


def test_example_the_action_is_finished_before_the_death():
    scene = Scene(members=[(1, HOME), (1, CHURCH), (2, HOME)], time=9).board(crafts="plague pink")
    changes = scene.play(("take", "crafts", "plague"), ("train", 1, "smithy"), ("produce", "plow"))
    assert changes == {"time": 8, "plow": 1} and scene.offered("bury") == {SMITHY, CHURCH}
    scene.play(("bury", SMITHY))
    assert scene.table["chronicle"]["crafts"] == 1 and scene.seat == 1


@pytest.mark.parametrize(("place", "entries", "graves"), [(CHURCH, 0, 1), (SMITHY, 1, 0)])
def test_example_a_full_chapter_means_an_anonymous_grave(place, entries, graves):
    scene = die(Scene({"players.3.chronicle.church": 0}, members=[(1, CHURCH), (1, SMITHY)]), place)
    assert (scene.family()["dead"]["chronicle"], scene.table["graves"]) == (entries, graves)


def test_the_tenth_time_brings_the_first_death():
    for time, moves in ((6, 0), (7, 1)):
        scene = Scene(time=time).at("church")
        scene.play(("church", 1, "time"))
        assert len(scene.offered("bury")) == moves


def test_ruling_28_two_crossings_are_two_deaths():
    scene = Scene({"life_track": 3}).at("crafts")
    scene.play(("train", 1, "smithy"), ("produce", "plow"), ("bury", SMITHY), ("bury", HOME))
    assert scene.seat == 1


def test_ruling_29_the_lowest_visible_member_dies():
    assert die(Scene(members=[(1, BAG), (2, HOME), (3, SMITHY)])).family()["members"] == [
        (1, BAG),
        (3, SMITHY),
    ]


def test_ruling_30_with_nobody_visible_no_death_is_owed():
    scene = Scene(members=[(1, BAG)], time=9).board(travel="plague green")
    scene.play(("take", "travel", "plague"))
    scene.position.seat = scene.position.turn.seat = 0
    scene.at("family").play(("birth",))
    assert (scene.seat, scene.position.deaths) == (1, 0)


def test_ruling_31_a_free_chronicle_space_must_be_used():
    scene = die(Scene())
    assert (scene.table["chronicle"]["farmyard"], scene.table["graves"], scene.seat) == (1, 0, 1)


@pytest.mark.parametrize("changes", [LAST_GRAVE, LAST_ENTRY])
def test_the_others_get_one_last_turn(changes):
    assert last_turns(die(Scene(changes))) == [1, 2]


def test_an_empty_board_gives_free_last_actions_and_one_mass():
    scene = Scene(LAST_GRAVE, members=[(1, HOME), (2, CHURCH)], time=9).board(travel="plague")
    scene.play(("take", "travel", "plague"), ("bury", HOME))
    assert scene.play(("action", "harvest"), ("harvest",)) == {"grain": 2}
    assert scene.family()["masses"] == 0
    scene.play(PASS)
    assert scene.table["over"] and (scene.table["round"], scene.family()["masses"]) == (1, 2)


@pytest.mark.parametrize(("dies", "seats"), [(0, [1, 2]), (1, [1, 2, 0])])
def test_the_end_at_a_market_day(dies, seats):
    scene = Scene(LAST_GRAVE, ox=1).give(dies, ox=1, green=1, time=9).market(OX, OX + 1)
    scene.board(travel="green green green green").at("market")
    scene.play(("serve", OX), ("serve", OX + 1), ("bury", HOME))
    assert last_turns(scene) == seats


def test_ruling_32_later_deaths_fill_spaces_but_do_not_move_the_end():
    scene = die(die(Scene(LAST_GRAVE).give(1, members=[(1, SMITHY)])), SMITHY)
    assert scene.family(1)["dead"]["chronicle"] == 1 and scene.table["ender"] == 0
    table = die(scene).table
    assert table["over"] and table["graves"] == 1 and len(table["families"][2]["members"]) == 3


def test_example_the_final_scoring_totals_39():
    members = [(2, ("council", 2)), (2, ("church", 4)), (3, BAG)]
    scene = Scene(members=members, cities="abd", coins=2)
    family = scene.position.families[0]
    family.chronicled, family.customer_prestige = 4, 16
    row = scene.rows()[0]
    lines = ("travel", "council", "church", "chronicle", "customers", "coins")
    assert [row[f"score_{line}"] for line in lines] == [6, 2, 6, 7, 16, 2] and row["score"] == 39


def test_coins_score_what_the_edition_says():
    row = Scene({"coin_prestige": 3}, coins=2).rows()[0]
    assert row["score"] == row["score_coins"] == 6


def test_the_tables_of_the_final_scoring():
    def line(name, scene):
        return scene.rows()[0][f"score_{name}"]

    assert [line("travel", Scene(cities="abcdef"[:n])) for n in range(7)] == [
        0,
        1,
        3,
        6,
        10,
        14,
        18,
    ]
    for area, points in {"council": [0, 2, 4, 6], "church": [2, 3, 4, 6]}.items():
        assert [line(area, Scene(members=[(1, (area, n))])) for n in (1, 2, 3, 4)] == points
    scene = Scene()
    for scene.position.families[0].chronicled, points in enumerate([0, 0, 0, 4, 7, 12, 12]):
        assert line("chronicle", scene) == points


def wins(scene):
    return [row["win"] for row in scene.rows()]


def test_customers_break_a_tie_before_living_members():
    scene = Scene(members=[], players=2)
    scene.position.families[0].served = 1
    assert wins(scene) == [1, 0]


def test_ruling_33_members_in_the_bag_are_living():
    assert wins(Scene(members=[(1, HOME)] * 4 + [(2, BAG)])) == [1, 0, 0]


def test_ruling_34_a_full_tie_is_a_shared_win():
    assert wins(Scene(members=[])) == [0, 0.5, 0.5]
