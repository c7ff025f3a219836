"""What no player may do: know the future, favour a seat, or remember another game."""

import random
from collections import Counter

import numpy as np
import pytest

from simulator.editions.edition import built_in_edition
from simulator.engine.kernels import kernel
from simulator.engine.records import zeros
from simulator.games import PACKAGES, find_game
from simulator.play import loop
from simulator.play.plan import Plan
from simulator.play.trace import trace_game
from simulator.play.worker import Worker
from simulator.players.bots import MAX_ITERATIONS, parse_bots
from simulator.players.choose import CHOOSERS
from simulator.runs.local import play_rows
from tests.simulator.games.kits import kit_of

pytestmark = pytest.mark.parametrize("name", PACKAGES)
SPECS = ["random", "heuristic", "learned", "uct:3", "mcts:12"]
play_on = kernel(loop.play_on, using=CHOOSERS.values())


def plan_for(name, bots, players=3, games=10, edition=None):
    edition = edition or built_in_edition(find_game(name))
    return Plan.for_table(edition, players, parse_bots(edition.game, bots), games, seed=4)


def some_positions(name, count):
    positions = trace_game(Worker(plan_for(name, "heuristic")), 0).positions
    for index in np.linspace(len(positions) // 3, len(positions) - 2, count).astype(int):
        yield positions[index]


def copy_of(position):
    room = zeros(type(position), 1)
    room[0] = position
    return room[0]


def next_move(worker, position, luck, thoughts=5):
    """One step of the real loop."""
    batch = worker.batch
    batch.move_cap, batch.luck.key = 1, luck
    for seat in range(batch.players):
        batch.streams[seat].key, batch.streams[seat].position = thoughts, 0
    memory = worker.edition, worker.bots, worker.searches, worker.log
    play_on(batch, copy_of(position), *memory, False)
    return worker.log[0]


@pytest.mark.parametrize("spec", SPECS)
def test_a_move_does_not_depend_on_the_dice_and_cards_to_come(name, spec):
    worker = Worker(plan_for(name, spec))
    for position in some_positions(name, 8):
        assert len({next_move(worker, position, luck) for luck in (1, 2, 3)}) == 1


@pytest.mark.parametrize("spec", SPECS)
def test_relabelling_the_seats_changes_no_move(name, spec):
    worker = Worker(plan_for(name, spec))
    for position in some_positions(name, 8):
        turned = copy_of(position)
        kit_of(name).turn_the_table(turned)
        assert turned.seat != position.seat
        assert next_move(worker, turned, 1) == next_move(worker, position, 1)


def test_learned_mixes_between_moves_but_mostly_plays_its_favourite(name):
    worker = Worker(plan_for(name, "learned"))
    drawn = [
        Counter(next_move(worker, p, 1, n) for n in range(20)) for p in some_positions(name, 40)
    ]
    assert max(map(len, drawn)) > 1
    assert np.mean([max(each.values()) for each in drawn]) > 15


def test_a_game_played_alone_equals_its_row_in_a_batch(name):
    plan = plan_for(name, "learned,heuristic,uct:2,mcts:16", players=4, games=12)
    batch = play_rows(plan, workers=2).tolist()
    for game_id in (11, 5):
        assert Worker(plan).play(game_id, 1).tolist() == batch[4 * game_id : 4 * game_id + 4]


def test_a_search_does_not_depend_on_the_memory_left_by_a_larger_one(name):
    small = plan_for(name, "mcts:20,uct:4", players=2)
    larger = (*small.bots, *parse_bots(small.game, "mcts:500,uct:500"))
    roomy = Plan(small.edition, larger, small.lineups, small.games, small.seed)
    assert Worker(roomy).play(0, 3).tolist() == Worker(small).play(0, 3).tolist()


def test_compiled_players_play_as_their_python_does(name):
    plan = plan_for(name, "mcts:2,learned,heuristic", players=3)
    compiled, plain, rows = Worker(plan), Worker(plan), zeros(plan.game.row, 3)
    compiled.batch.move_cap = plain.batch.move_cap = 60
    memory = plain._position, plain.edition, plain._lineups, plain.bots, plain.searches
    loop.play_games(plain.batch, *memory, rows, plain.log)
    assert rows.raw.tolist() == compiled.play(0, 1).tolist()
    assert plain.log.raw.tolist() == compiled.log.raw.tolist()


def test_the_largest_search_fits_its_memory(name):
    worker = Worker(plan_for(name, f"mcts:{MAX_ITERATIONS}", players=2))
    worker.batch.move_cap = 4
    worker.play(0, 1)
    assert worker.searches.mcts.iterations > 0.9 * MAX_ITERATIONS
    assert 0 < worker.searches.mcts.nodes_used < len(worker.searches.nodes)


def test_every_player_copes_with_any_edition(name):
    """CI runs this with bounds checks too."""
    rng = random.Random(1)
    for _ in range(40):
        edition = kit_of(name).random_edition(rng)
        worker = Worker(plan_for(name, "heuristic,learned,mcts:2,random", 4, edition=edition))
        worker.batch.move_cap = 1500
        assert worker.play(0, 2)["win"].sum() == pytest.approx(2)
