"""Rolls and draws that come from a real table."""

import random
import re

import pytest

from simulator import InputError, State
from tests.simulator.state.playing import every_game, finish


@every_game
def test_a_whole_game_can_be_entered_from_a_table_whatever_the_seed(name):
    def play(seed):
        table, names = random.Random(5), set()

        def at_the_table(what, possible):
            names.add(re.sub(r" seat \d", "", what))
            return table.choice(possible)

        state = State.new(name, 3, seed, chance=at_the_table)
        return finish(state, chance=at_the_table).to_dict(), names

    (first, names), (second, _) = play(1), play(2)
    assert first == second != finish(State.new(name, 3, 1)).to_dict()
    assert len(names) >= 3


def test_supplied_outcomes_are_the_ones_that_come_up():
    dice = {"white dice": [6, 6, 6, 5, 4, 1], "Black Dice": (2, 2)}
    cards = {"boards": ["d", "A", "c"], "customers": range(1, 7), "goblet monk": 4}
    words = State.new("my-village", 3, 1, chance=dice | cards).to_dict()
    assert words["dice"] == [f"white {n}" for n in (1, 4, 5, 6, 6, 6)] + ["black 2"] * 2
    assert [village["board"] for village in words["villages"]] == ["d", "a", "c"]
    assert (words["customers"], words["top_monks"][1]) == ([1, 2, 3, 4, 5, 6], 4)
    assert words["top_monks"][::2] == State.new("my-village", 3, 1).to_dict()["top_monks"][::2]

    seeded = State.new("village", 2, 1).to_dict()["spaces"]
    cubes = [cube for space in seeded.values() for cube in space]
    words = State.new("village", 2, 2, chance={"cubes": cubes, "customers": range(1, 9)}).to_dict()
    assert (words["spaces"], words["stalls"], words["queue"]) == (
        seeded,
        [1, 2, 3],
        [4, 5, 6, 7, 8],
    )

    state = State.new("orleans", 2, 1, chance={"removed goods": ["brocade"] * 12})
    assert state.to_dict()["removed"]["goods"] == {"brocade": 12}
    for move in ("draw 0", "draw 0", "activate Farm House", "pass", "pass", "recruit farmer"):
        state.apply(move)
    state.apply("pass")
    state.apply("pass", chance={"event": "Trading Day"})
    state.apply("draw 0")
    state.apply("draw 2", chance={"followers": ["farmer", "own boatman"]})
    words = state.to_dict()
    assert (words["event"], words["seats"][0]["bag"]) == ("trading_day", {"own_craftsman": 1})


@pytest.mark.parametrize(
    ("chance", "cause"),
    [
        ({"white dice": [7] * 8}, "white dice: 7 cannot come up. These can: 1, 2, 3, 4, 5, 6"),
        ({"white dice": [1] * 7}, "more are needed than the 7 given"),
        ({"white dice": [1] * 9}, "9 given, and 8 needed"),
        ({"customers": [1, 1, 2, 3, 4, 5]}, "customers: 1 cannot come up"),
        ({"rat die": 3}, "'rat die' is not rolled or drawn here. What is: boards, "),
    ],
)
def test_supplied_outcomes_are_used_or_refused(chance, cause):
    with pytest.raises(InputError, match=cause):
        State.new("my-village", 2, 1, chance=chance)


def test_a_refused_outcome_leaves_the_game_as_it_was():
    state = State.new("my-village", 2, 1)
    before = state.to_text()
    with pytest.raises(InputError, match="What is: nothing"):
        state.apply("headman", chance={"rat die": 1})
    assert state.to_text() == before
