"""Every game's engine against its reference rules. `scripts/crosscheck` does so for longer."""

import random
from collections import Counter
from functools import cache

import pytest

from simulator.engine.kernels import JIT_IS_OFF
from simulator.games import PACKAGES
from tests.simulator.games.crosscheck import Disagreement
from tests.simulator.games.kits import kit_of

ROUND = 12  # games that pair every kind of edition with every table
every_game = pytest.mark.parametrize("name", PACKAGES)


def check_of(name):
    return kit_of(name, "crosscheck").Check


@cache
def tally_of(name):
    check = check_of(name)
    games = ROUND if JIT_IS_OFF else check.games
    return sum((check.play(0, number) for number in range(games)), Counter())


@every_game
def test_the_engine_and_the_reference_agree_after_every_move(name):
    tally = tally_of(name)
    assert tally["games"] >= ROUND
    assert tally["finished"] > check_of(name).share_finished * tally["games"]


@every_game
@pytest.mark.skipif(JIT_IS_OFF, reason="takes more games than plain Python has time for")
def test_those_games_reach_every_component_and_kind_of_move(name):
    assert check_of(name).never_reached(tally_of(name)) == []


@pytest.mark.parametrize(
    ("name", "fault"),
    [
        pytest.param(name, fault, id=f"{name}-{fault.name}")
        for name in PACKAGES
        for fault in check_of(name).faults
    ],
)
def test_a_planted_fault_is_noticed(monkeypatch, name, fault):
    monkeypatch.setattr(fault.module, fault.name, fault.replacement)
    with pytest.raises(Disagreement, match=f"Seed 0, game .*({fault.noticed_in})"):
        for number in range(ROUND):
            check_of(name).play(0, number)


@every_game
def test_random_editions_vary_every_value(name):
    editions, rng = check_of(name).editions, random.Random(0)
    seen = {key: set() for key in editions.built_in(rng).flat}
    for _ in range(40):
        flat = editions.altered(rng).flat
        for key in seen.keys() & flat.keys():
            seen[key].add(repr(flat[key]))
    assert [key for key, values in seen.items() if len(values) == 1] == list(editions.fixed_keys)
