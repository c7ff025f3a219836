"""Stepping and copying a position."""

import copy
import os
import pickle
import random
import re
import subprocess
import sys

import pytest

from simulator import InputError, Plan, State, find_game, load_edition, parse_bots
from simulator.editions.edition import MAX_CACHED_EDITIONS
from simulator.play.worker import Worker
from simulator.runs.local import ThreadPool
from tests.simulator.games.kits import kit_of
from tests.simulator.state.playing import every_game, finish, with_tastes


@every_game
def test_the_moves_of_a_runs_first_game_lead_to_its_scores(name):
    edition = load_edition(find_game(name))
    plan = Plan.for_table(edition, 3, parse_bots(edition.game, "random"), 1, seed=8)
    (codes, rows), state = Worker(plan).moves_of(0), State.new(name, 3, 8)
    seats = []
    for code in codes:
        seats.append(state.seat)
        state.apply(state.text_of(code))
    assert state.is_over and state.legal_moves() == []
    assert state.scores() == rows["score"].tolist()
    assert state.winners() == rows["seat"][rows["win"] > 0].tolist()
    assert [seats.count(seat) for seat in rows["seat"]] == rows["decisions"].tolist()
    assert f"Seat {state.winners()[0]}" in repr(state)
    with pytest.raises(InputError, match="The game is over"):
        state.apply("pass")


def test_it_plays_alike_with_the_jit_off_and_loads_nothing_that_it_does_not_need(checkout):
    code = """if True:
        import sys, simulator
        assert "numpy" not in sys.modules
        state = simulator.State.new("village", 2, 1)
        for _ in range(40):
            state.apply(state.legal_moves()[-1])
        heavy = {"numba", "pyarrow", "simulator.training", "simulator.runs", "simulator.players"}
        print(state.to_dict(), state.scores(), heavy.intersection(sys.modules))
    """
    state = State.new("village", 2, 1)  # which fills the cache
    for _ in range(40):
        state.apply(state.legal_moves()[-1])
    for setting in {}, {"NUMBA_DISABLE_JIT": "1"}:
        how = {"cwd": checkout, "env": os.environ | setting, "text": True}
        printed = subprocess.check_output([sys.executable, "-c", code], **how)
        assert printed.strip() == f"{state.to_dict()} {state.scores()} set()"


@every_game
def test_a_remembered_text_is_the_one_that_the_notation_gives(name):
    """If this fails, a move's text depends on something that the game's `text_key` leaves out."""
    rng, kit = random.Random(2), kit_of(name)
    edition = load_edition(find_game(name))
    for seed in range(30):
        state, choose = State.new(name, 2 + seed % 3, seed, edition), kit.new_player(rng)
        for _ in range(400):
            if state.is_over:
                break
            codes = state.move_codes
            assert list(codes) == [state.text_of(code) for code in codes.values()]
            state.apply(with_tastes(state, choose))


def test_states_of_one_table_can_be_stepped_on_several_threads_at_once():
    def ending(seed):
        return finish(State.new("my-village", 4, seed), seed).to_text()

    with ThreadPool(4) as pool:
        assert list(pool.map(ending, range(40))) == list(map(ending, range(40)))


def test_an_edit_to_the_record_shows_at_once_and_in_no_copy():
    state = State.new("my-village", 2, 1)
    before, twin = state.legal_moves(), state.copy()
    state.position.villages[0].coins, state.position.villages[0].house = 30, 9
    assert set(state.legal_moves()) > set(before) and twin.legal_moves() == before
    assert state.scores()[0] >= twin.scores()[0] + 9


def test_an_edition_never_gets_the_rules_of_one_that_was_dropped():
    game = find_game("village")
    for length in range(3, 3 + MAX_CACHED_EDITIONS + 4):
        edition = load_edition(game, settings=[f"life_track={length}"])
        packed = State.new(game, 2, 1, edition).packed
        assert packed.raw.tobytes() == game.pack(edition.values, 2, ()).raw.tobytes()


def test_a_move_may_be_typed_loosely_and_an_illegal_one_lists_the_legal():
    state = State.new("My Village", 2, 1, chance={"white dice": [1, 2, 2, 3, 4, 5, 6, 6]})
    before = state.to_text()
    for move in ("sanatory church with 7", "", 3, None):
        with pytest.raises(InputError, match=r"Seat 1 may play: headman; .*cloister church with 6"):
            state.apply(move)
    assert state.to_text() == before
    state.apply("  Cloister CHURCH with 6.")
    state.apply("take white 2 and white 4")
    assert (state.seat, state.scores(), state.to_dict()["villages"][0]["church"]) == (
        2, [4 + 2 + 1, 0], "cloister"
    )  # fmt: skip
    assert re.search(r"Seat 2 to decide: action.*Seat 1 \(score 7\).*cloister", str(state), re.S)


@every_game
@pytest.mark.parametrize(
    "clone", [State.copy, copy.deepcopy, lambda s: pickle.loads(pickle.dumps(s))]
)
def test_a_copy_plays_alike_and_leaves_the_original_alone(name, clone):
    state = State.new(name, 2, 3)
    twin, before = clone(state), state.to_text()
    for _ in range(60):
        twin.apply(twin.legal_moves()[-1])
    assert state.to_text() == before != twin.to_text()
    for _ in range(60):
        state.apply(state.legal_moves()[-1])
    assert state.to_text() == twin.to_text()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("vilage", 2, 1), "Did you mean 'village'"),
        (("village", 5, 1), "2 to 4 players, not 5"),
        (("village", 2.0, 1), "2 to 4 players, not 2.0"),
        (("village", 2, -1), "seed must be from 0"),
        (("village", 2, 1, load_edition(find_game("orleans"))), "for Orléans, not Village"),
        (("village", 2, 1, "missing.toml"), "Cannot read the edition"),
    ],
)
def test_a_bad_start_is_refused(arguments, cause):
    with pytest.raises(InputError, match=cause):
        State.new(*arguments)
