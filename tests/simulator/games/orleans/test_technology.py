"""Where technology may go, and when."""

from simulator.games.orleans.rules.names import TECHNOLOGY_SITES
from simulator.games.orleans.rules.position import Phase
from tests.simulator.games.orleans.scene import PASS, Scene, staffed

FARMERS = {(place, 0) for place in TECHNOLOGY_SITES}
NOT_THE_FIRST = {"guildhall": "technology - -"}


def after_passing(technology=1, **things):
    scene = Scene(technology=technology, **things).acting()
    scene.play(PASS)
    return scene


def places_open(**things):
    return {place for place, _ in after_passing(**NOT_THE_FIRST, **things).offered("technology")}


def test_the_first_replaces_a_farmer():
    assert after_passing().offered("technology") == FARMERS
    assert after_passing(tiles="winery").offered("technology") == FARMERS | {("winery", 0)}


def test_later_ones_replace_anyone_but_a_monk():
    offered = after_passing(**NOT_THE_FIRST, tiles="cellar").offered("technology")
    assert {("scriptorium", 0), ("scriptorium", 1), ("cellar", 1), ("ship", 0)} <= offered
    assert ("cellar", 0) not in offered


def test_a_place_takes_one_and_a_place_of_one_space_none():
    assert not places_open(tiles="hayrick pharmacy") & {"guildhall", "hayrick", "pharmacy"}


def test_it_stays_when_the_place_acts():
    scene = Scene(castle="technology - -", market="boatman trader").planning()
    scene.play(("activate", "castle"))
    scene.acting().play(("recruit", "castle", "knight"))
    assert scene.player()["places"]["castle"] == ["technology", None, None]


def test_ruling_10_it_is_placed_on_passing_in_this_round_or_a_later_one():
    scene = Scene(technology=1).acting()
    assert scene.moves == {PASS}
    scene.play(PASS, PASS)
    scene.idle_until(Phase.TECHNOLOGY)
    assert scene.position.round == 2
    assert scene.play(("technology", "ship", 0)) == {"technology": -1}


def test_ruling_11_the_laboratorys_follows_the_same_rules():
    scene = Scene(**staffed("laboratory")).acting()
    assert scene.play(("use", "laboratory"))["technology"] == 1
    assert scene.seat == 1
    assert scene.idle_until(Phase.TECHNOLOGY).offered("technology") == FARMERS


def test_ruling_12_it_needs_an_empty_space():
    assert after_passing(ship="farmer - -").offered("technology") == FARMERS - {("ship", 0)}


def test_ruling_13_it_cannot_go_in_a_hall():
    assert not places_open(tiles="gunpowder_tower") & {"town_hall", "gunpowder_tower"}
