"""The set-up, the hour glass, the census and the order of play."""

from collections import Counter

import pytest

from simulator.games.orleans.rules import names
from simulator.games.orleans.rules.hourglass import turn_up_event
from simulator.games.orleans.rules.position import Phase
from tests.simulator.games.orleans.editions import ORIGINAL
from tests.simulator.games.orleans.scene import OWN, PASS, Scene, staffed

EXCLUDING = {"rulings.players_exclude_places": True}


@pytest.mark.parametrize(
    ("players", "followers", "removed", "on_the_map"),
    [(2, 88 - 4 * 4 - 3 * 6, 12, 43), (3, 88 - 4 * 2 - 3 * 3, 6, 48), (4, 88, 0, 52)],
)
def test_the_set_up(players, followers, removed, on_the_map):
    table = Scene(OWN | {"start_coins": ORIGINAL["start_coins"]}, players=players).table
    assert len(table["followers"]) == followers
    assert len(table["removed"]["goods"]) == removed
    assert sum(map(len, table["routes"].values())) == on_the_map
    assert len(table["goods"]) == 90 - removed - on_the_map
    assert (table["technology"], len(table["citizens"]), len(table["tiles"])) == (16, 13, 20)
    for player in table["players"]:
        assert (player["coins"], player["stations_left"], player["town"]) == (5, 10, "orleans")


def test_a_game_has_18_rounds_and_the_start_passes_to_the_left():
    scene, starters = Scene(), {}
    while not scene.position.over:
        starters.setdefault(scene.position.round, scene.seat)
        scene.idle()
    assert starters == {number: (number - 1) % 3 for number in range(1, 19)}


def events_of(seed, three_stacks):
    scene = Scene({"rulings.three_event_stacks": three_stacks}, seed=seed)
    game, events = scene.position, [scene.table["event"]]
    for game.round in range(2, 19):
        turn_up_event(game, scene.packed, scene.luck)
        events.append(names.EVENTS[game.event])
    return events


@pytest.mark.parametrize("three_stacks", [False, True])
def test_ruling_3_the_order_of_the_events(three_stacks):
    games = [events_of(seed, three_stacks) for seed in range(6)]
    for events in games:
        assert events[0] == "pilgrimage" and Counter(events) == dict.fromkeys(names.EVENTS, 3)
    stacks = [set(events[top : top + 6]) for events in games for top in (0, 6, 12)]
    assert all(len(stack) == 6 for stack in stacks) == three_stacks
    assert len(set(map(tuple, games))) == 6


@pytest.mark.parametrize(
    ("farmers", "coins"),
    [
        ((3, 1, 2, 2), [6, 4, 5, 5]),  # as in the rulebook: one gains, another pays
        ((3, 3, 1), [5, 5, 4]),
        ((3, 1, 1), [6, 5, 5]),
        ((2, 2, 2), [5, 5, 5]),
        ((0, 1), [5, 6]),
    ],
)
def test_the_census(farmers, coins):
    scene = Scene(players=len(farmers))
    for seat, steps in enumerate(farmers):
        scene.give(seat, farmer=steps, coins=5)
    scene.meet("pilgrimage")
    assert [player["coins"] for player in scene.table["players"]] == coins


def test_the_census_can_bring_torture():
    scene = Scene().give(1, farmer=1).give(2, farmer=1)
    scene.meet("pilgrimage")
    assert (scene.seat, scene.moves) == (0, {("forfeit", "station", None)})
    scene.play(("forfeit", "station", None))
    assert (scene.seat, scene.position.phase) == (1, Phase.DRAW)


def test_ruling_36_each_phase_goes_round_from_the_starting_player():
    scene, asked = Scene(OWN), []
    scene.meet("pilgrimage")
    scene.turn_up("harvest")
    for seat in range(3):
        scene.give(seat, goods="grain")
    while scene.position.round == 2:
        asked.append((scene.position.phase, scene.seat))
        scene.idle()
    phases = (Phase.DRAW, Phase.PLAN, Phase.ACT, Phase.FOOD)
    assert asked == [(phase, seat) for phase in phases for seat in (1, 2, 0)]


def test_actions_go_round_one_at_a_time_and_a_pass_is_final():
    scene = Scene(**staffed("scriptorium"), **staffed("farm_house"))
    scene.give(1, **staffed("scriptorium")).acting()
    scene.play(("use", "scriptorium"))
    assert scene.seat == 1
    scene.play(PASS, PASS, ("recruit", "farm_house", "farmer"))
    assert (scene.seat, scene.moves) == (0, {PASS})


def test_an_action_that_was_not_used_waits_for_a_later_round():
    scene = Scene(**staffed("scriptorium")).acting().idle_until(Phase.ACT)
    assert scene.position.round == 2 and ("use", "scriptorium") in scene.moves


def test_ruling_4_tiles_can_be_left_out():
    scene = Scene({"rulings.excluded_places": ["bathhouse", "school"]})
    assert set(names.TILES) - set(scene.table["tiles"]) == {"bathhouse", "school"}
    assert Scene().offered("exclude") == set()
    assert Scene(EXCLUDING).offered("exclude") == set(names.TILES)


@pytest.mark.parametrize(("players", "seats"), [(2, [0, 1, 0, 1]), (4, [0, 1, 2, 3])])
def test_ruling_42_players_exclude_in_turn_and_may_decline(players, seats):
    scene = Scene(EXCLUDING, players=players)
    picks = [("exclude", "school"), PASS, ("exclude", "hayrick"), ("exclude", "cellar")]
    for seat, pick in zip(seats, picks, strict=True):
        assert (scene.seat, scene.position.round) == (seat, 0)
        scene.play(pick)
    assert (scene.seat, scene.position.round, len(scene.table["tiles"])) == (0, 1, 17)
