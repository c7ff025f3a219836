import random
from collections import Counter

import pytest

from simulator.core.jit import JIT_IS_OFF
from tests.reference.my_village import scoring, steward, village_board
from tests.simulator.games.my_village import editions
from tests.simulator.games.my_village.crosscheck import Disagreement, check_game, never_reached

GAMES = 12 if JIT_IS_OFF else 204  # each 12 games pair every kind of edition with every table


@pytest.fixture(scope="module")
def tally():
    return sum((check_game(0, number) for number in range(GAMES)), Counter())


def test_the_engine_and_the_reference_agree_after_every_move(tally):
    assert tally["games"] == GAMES
    assert tally["finished"] > 0.8 * GAMES


@pytest.mark.skipif(JIT_IS_OFF, reason="takes more games than plain Python has time for")
def test_those_games_reach_every_card_and_kind_of_move(tally):
    assert never_reached(tally) == []


@pytest.mark.parametrize(
    ("module", "name", "fault", "noticed_in"),
    [
        (village_board, "HEADMAN_PATH", {"house": ["story"]}, "the legal moves"),
        (steward, "_affordable", lambda *_: dict.fromkeys(range(1, 5), (9, 0)), "time|moves"),
        (scoring, "tiebreak", lambda village: village.coins, "tiebreak"),
        (scoring, "_church", lambda table, village: 0, "score_church|win"),
    ],
)
def test_a_planted_fault_is_noticed(monkeypatch, module, name, fault, noticed_in):
    monkeypatch.setattr(module, name, fault)
    with pytest.raises(Disagreement, match=f"Seed 0, game .*({noticed_in})"):
        for number in range(12):
            check_game(0, number)


def test_random_editions_vary_every_value():
    rng, seen = random.Random(0), {key: set() for key in editions.BUILT_IN.flat}
    for _ in range(40):
        flat = editions.altered(rng).flat
        for key in seen.keys() & flat.keys():
            seen[key].add(repr(flat[key]))
    fixed = [key for key, values in seen.items() if len(values) == 1]
    assert fixed == [f"craft.{name}.good" for name in editions.BUILT_IN["craft"]]
