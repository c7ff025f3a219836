"""What the options of an experiment mean in Orléans."""

import pytest

from simulator.declaration.board_game import Restriction
from simulator.errors import InputError
from simulator.games.orleans.rules import names
from tests.simulator.games.orleans.scene import OWN, PASS, Scene, staffed

TRADER = ("recruit", "village", "trader")
AREAS = {  # a place of each, and the move that belongs to it
    "farmers": ("farm_house", ("recruit", "farm_house", "farmer")),
    "boatmen": ("village", ("recruit", "village", "boatman")),
    "craftsmen": ("village", ("recruit", "village", "craftsman")),
    "traders": ("village", TRADER),
    "knights": ("castle", ("recruit", "castle", "knight")),
    "scholars": ("university", ("recruit", "university", "scholar")),
    "monks": ("monastery", ("recruit", "monastery", "monk")),
    "stations": ("guildhall", ("use", "guildhall")),
    "travel": ("ship", ("travel", "ship", "orleans_blois", None)),
    "deeds": ("town_hall", ("donate", "town_hall", "monk", "cathedral", "coins")),
}


def bound(terms, changes=(), **things):
    verb, subject, value = terms.replace("=", " ").split()
    return Scene(changes, restrictions=[Restriction(verb, subject, value)], **things)


def monks_on(place):
    return {place: "monk " * len(Scene().player()["places"][place])}


@pytest.mark.parametrize("area", names.AREAS)
def test_a_ban_binds_only_the_tested_player(area):
    place, move = AREAS[area]
    scene = bound(f"ban area={area}", **monks_on(place), **staffed("scriptorium"))
    assert move not in scene.acting().moves and ("use", "scriptorium") in scene.moves
    assert move in scene.give(1, **monks_on(place)).acting(seat=1).moves


@pytest.mark.parametrize("area", names.AREAS)
def test_a_forced_area_is_planned_first_and_acts_first(area):
    place, move = AREAS[area]
    scene = bound(f"force area={area}", market="monk " * 3).acting().planning()
    assert ("activate", place) in scene.moves and not scene.moves & {PASS, ("prepare", place)}
    assert scene.offered("activate") <= {place, "wagon"}
    scene = bound(f"force area={area}", **monks_on(place), **staffed("scriptorium")).acting()
    assert move in scene.moves and not scene.moves & {PASS, ("use", "scriptorium")}


def test_after_a_forced_place_the_earlier_ones_are_still_open():
    scene = bound("force area=stations", market="farmer craftsman knight boatman").planning()
    scene.play(("activate", "guildhall"))
    assert {("prepare", "farm_house"), PASS} <= scene.moves


@pytest.mark.parametrize(
    ("area", "things"),
    [("knights", {"knight": 5}), ("stations", {"stations": "orleans"}), ("monks", {})],
)
def test_nothing_is_forced_that_leads_nowhere(area, things):
    """Round 1 is a pilgrimage."""
    things = {"market": "monk " * 3, **things}
    assert (
        bound(f"force area={area}", **things).planning().moves == Scene(**things).planning().moves
    )


@pytest.mark.parametrize(("verb", "is_open_to_others"), [("reserve", False), ("force", True)])
def test_a_tile_is_pursued_from_the_start(verb, is_open_to_others):
    scene = bound(f"{verb} tile=library", OWN).planning()
    assert scene.moves == {("activate", "village")}
    scene.play(("activate", "village"))
    scene.give(1, **staffed("village")).acting(seat=1).play(TRADER)
    assert ("library" in scene.offered("tile")) == is_open_to_others
    scene.play(("tile", "winery"), PASS)
    assert scene.moves == {TRADER}
    scene.play(TRADER)
    assert scene.moves == {("tile", "library")}
    scene.play(("tile", "library"))
    assert len(scene.give(**staffed("village")).acting().moves) == 4


def test_a_tile_of_category_2_takes_two_traders():
    scene = bound("reserve tile=school", **staffed("village")).acting()
    scene.play(TRADER)
    assert len(scene.offered("tile")) == 12
    scene.play(("tile", "winery"))
    assert scene.give(**staffed("village")).acting().moves == {TRADER}
    scene.play(TRADER)
    assert scene.moves == {("tile", "school")}


def test_an_excluded_tile_is_not_pursued_and_a_reserved_one_cannot_be_excluded():
    scene = bound("reserve tile=school", {"rulings.excluded_places": ["school"]})
    assert PASS in scene.give(**staffed("village")).acting().moves
    scene = bound("reserve tile=school", {"rulings.players_exclude_places": True}, tested=1)
    assert set(names.TILES) - scene.offered("exclude") == {"school"}


def test_tiles_can_be_banned_and_granted():
    scene = bound("ban tile=winery", **staffed("village")).acting()
    scene.play(TRADER)
    assert len(scene.offered("tile")) == 11 and "winery" not in scene.offered("tile")
    assert TRADER not in bound("force tile=none", **staffed("village")).acting().moves
    scene = bound("grant tile=school", tested=1)
    assert "school" in scene.player(1)["places"] and "school" not in scene.table["tiles"]
    assert scene.player(1)["tracks"]["trader"] == 0


@pytest.mark.parametrize(
    ("terms", "sites"),
    [
        ("force first_technology=ship", {"ship"}),
        ("reserve first_technology=ship", {"ship"}),
        ("force first_technology=none", set()),
        ("ban first_technology=ship", set(names.TECHNOLOGY_SITES) - {"ship"}),
    ],
)
def test_where_the_first_technology_may_go(terms, sites):
    scene = bound(terms, technology=1).acting()
    scene.play(PASS)
    assert {place for place, _ in scene.offered("technology")} == sites


def test_the_second_technology_may_go_where_the_first_could_not():
    scene = bound("force first_technology=guildhall", technology=2).acting()
    scene.play(PASS, ("technology", "guildhall", 0))
    assert ("technology", "village", 0) in scene.moves


def test_a_granted_technology_comes_from_the_supply_and_needs_a_farmers_space():
    scene = bound("grant first_technology=castle")
    assert (scene.player()["places"]["castle"][0], scene.table["technology"]) == ("technology", 15)
    with pytest.raises(InputError, match="cannot go on the castle"):
        bound("grant first_technology=castle", {"action.castle.followers": ["monk", "knight"]})


def test_gifts_and_house_rules_add_up():
    gifts = [Restriction("grant", "coins", "20"), Restriction("grant", "points", "5")]
    rules = {"players.3.extra_coins": [0, 1, 2], "players.3.extra_points": [-4, 0, 0]}
    assert [row["score"] for row in Scene(rules, restrictions=gifts, tested=1).rows()] == [
        -4,
        26,
        2,
    ]


def test_forced_travel_takes_both_the_ship_and_the_wagon():
    scene = bound("force area=travel", market=" ".join(["monk"] * 6)).planning()
    assert scene.moves == {("activate", "ship"), ("activate", "wagon")}
    scene.play(("activate", "wagon"))
    assert scene.moves == {("activate", "ship")}
