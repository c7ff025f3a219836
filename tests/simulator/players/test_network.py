"""What each game tells the network, and the networks that are shipped."""

import random

import numpy as np
import pytest

from simulator.editions.edition import built_in_edition
from simulator.engine import features as bits
from simulator.engine.interface import Moves, describe_moves, legal_moves, observe
from simulator.engine.records import blank
from simulator.games import PACKAGES, find_game
from simulator.play.loop import WINDOW
from simulator.play.plan import Plan
from simulator.play.trace import trace_game
from simulator.play.worker import Worker
from simulator.players.bots import parse_bots
from simulator.players.network import MAX_STYLES
from simulator.players.stored_network import general_networks, shipped_networks
from simulator.runs.settings import Settings
from simulator.training.assessment import as_bot, win_rate
from tests.simulator.games.kits import kit_of

each_game = pytest.mark.parametrize("name", PACKAGES)


def plan_for(name, bots, players=2, games=1, edition=None):
    edition = edition or built_in_edition(find_game(name))
    return Plan.for_table(edition, players, parse_bots(edition.game, bots), games, seed=4)


def test_bits_run_on_into_the_next_word():
    features = blank(bits.Features)
    features.used = bits.WORD_BITS - 2
    bits.put_count(features, 3, 4)
    bits.put_count(features, 99, 2)
    bits.put_choice(features, -1, 2)
    bits.put_choice(features, 1, 3)
    bits.put_choice(features, 7, 3)
    assert features.words.raw[:2].tolist() == [0b11 << bits.WORD_BITS - 2, 0b000_010_00_11_01]


@pytest.mark.parametrize("count", [-(1 << 30), -600, -20, -1, 0, 7, 8, 9, 11, 59, 600, 1 << 30])
def test_a_count_of_any_size_is_cut_to_its_bits(count):
    features = blank(bits.Features)
    bits.put_count(features, count, 40)
    assert features.words[0] == (1 << min(max(count, 0), 40)) - 1
    assert bits.coarse(count, 8) == min(count, 8 + (count - 8) // 3)


def test_terms_beyond_the_limit_are_left_out():
    terms, each = blank(bits.Terms), bits.MAX_MOVE_TERMS - 12
    for index in range(20):
        bits.begin_move(terms, index)
        bits.add_each(terms, 0, (1 << each) - 1)
    bits.begin_move(terms, 20)
    assert terms.count == bits.MAX_TERMS
    assert terms.starts.raw[:21].tolist() == [min(n * each, bits.MAX_TERMS) for n in range(21)]


def test_networks_that_take_turns_play_each_game_as_they_would_alone():
    game = find_game()
    bot = as_bot(shipped_networks(game, 2))
    plan = Plan.for_table(built_in_edition(game), 2, [bot], 1000, seed=4)
    ids = range(5, 5 + WINDOW + 20)
    together, worker = Worker(plan).play(ids.start, len(ids)), Worker(plan)
    assert together.tolist() == [row for each in ids for row in worker.play(each, 1).tolist()]
    assert set(plan.network_of(together["block"])) == {0, 1, 2}
    worker.stop()
    assert not len(worker.play(ids.start, len(ids)))


@each_game
def test_every_position_has_the_same_layout_and_it_fits(name, monkeypatch):
    """Otherwise an input would mean different things in different positions."""
    layouts, put_set, layout = set(), bits.put_set, []

    def noting(features, group, width):
        layout.append((features.used, width))
        put_set(features, group, width)

    monkeypatch.setattr(bits, "put_set", noting)
    monkeypatch.setattr(f"simulator.games.{name.replace('-', '_')}.bots.features.put_set", noting)
    cases = []
    for edition in (None, kit_of(name).random_edition(random.Random(2))):
        worker = Worker(plan_for(name, "random", 4, edition=edition))
        cases.append((worker.edition, trace_game(worker, 0).positions))
    for edition, positions in cases:
        for index in range(0, len(positions), len(positions) // 12):
            layout.clear()
            observe(positions[index], edition, index % 4, blank(bits.Features))
            layouts.add(tuple(layout))
    (only,) = layouts
    own = bits.WORD_BITS * (bits.SHARED_WORDS + bits.MAX_RIVALS * bits.RIVAL_WORDS)
    rivals = bits.WORD_BITS * (bits.SHARED_WORDS + bits.RIVAL_WORDS)
    pieces = sorted(each for each in only if each[0] >= own)
    assert [start for start, _ in pieces] == [own, *map(sum, pieces[:-1])]
    assert all(
        start + width <= (bits.MAX_INPUTS if start >= own else rivals) for start, width in only
    )


@each_game
def test_moves_are_told_apart_and_describing_them_changes_nothing(name):
    worker = Worker(plan_for(name, "learned", 3))
    positions, moves, choices, clear = trace_game(worker, 0).positions, blank(Moves), 0, 0
    for index in range(0, len(positions) - 1, 5):
        game, terms = positions[index], blank(bits.Terms)
        before = game.raw.tobytes()
        legal_moves(game, worker.edition, moves)
        describe_moves(game, worker.edition, moves, terms)
        assert game.raw.tobytes() == before
        items = terms.items.raw[: terms.count]
        assert (
            bits.SHARED_OUTPUTS <= items["output"].min() <= items["output"].max() < bits.MAX_OUTPUTS
        )
        listed = np.split(items, terms.starts.raw[1 : moves.count])
        assert max(map(len, listed)) < bits.MAX_MOVE_TERMS
        told = {str(each.tolist()) for each in listed}
        choices, clear = choices + moves.count, clear + len(told)
    assert clear > 0.7 * choices


@each_game
def test_the_shipped_networks_are_whole_and_independent(name):
    game = find_game(name)
    sets = [general_networks(game), *(shipped_networks(game, n) for n in game.player_counts)]
    for networks in sets:
        assert all(network.unpacked(game)["outputs"]["units"].any() for network in networks)
        assert len({network.trained.seed for network in networks}) == len(networks) == 3
        starts = [network.trained.start for network in networks]
        assert len(set(starts)) == 3 or not any(starts)
    files = {network.file_in(game.folder) for networks in sets for network in networks}
    assert files == set((game.folder / "networks").glob("*.network"))
    assert len(game.styles) <= MAX_STYLES


@each_game
def test_the_default_players_beat_the_heuristic_and_the_general_networks(name):
    game = find_game(name)
    default = as_bot(shipped_networks(game, 2))
    for other in (*parse_bots(game, "heuristic"), as_bot(general_networks(game))):
        assert win_rate(built_in_edition(game), 2, default, other, 300, Settings(1)) > (
            0.62 if other.network else 0.7
        )


def test_a_network_ignores_the_inputs_that_its_version_lacked():
    game = find_game("orleans")
    old, new = general_networks(game)[0], shipped_networks(game, 2)[0]
    first_new = game.training.earlier_inputs[old.version]
    assert old.unpacked(game)["inputs"]["units"][0, first_new - 1].any()
    assert not old.unpacked(game)["inputs"]["units"][0, first_new:].any()
    assert new.unpacked(game)["inputs"]["units"][0, first_new:].any()
