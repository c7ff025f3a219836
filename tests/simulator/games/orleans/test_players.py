"""Small seeded matches, with room to spare. docs/players.md has the measured figures."""

import pytest

from simulator.editions.loading import load_edition
from simulator.engine.kernels import JIT_IS_OFF
from simulator.games import find_game
from simulator.play.plan import Plan
from simulator.play.worker import stored_columns
from simulator.players.bots import parse_bots
from simulator.players.parameters import shipped_names, shipped_parameters, weight_names
from simulator.runs.local import play_rows

pytestmark = pytest.mark.skipif(JIT_IS_OFF, reason="more games than plain Python has time for")
GAME = find_game("orleans")
STRATEGIES = {strategy.name: strategy for strategy in GAME.strategies}


def rows_of(bots, games, players=2, changes=()):
    """Those of the first player listed."""
    edition = load_edition(GAME, settings=changes)
    rows = play_rows(Plan.for_table(edition, players, parse_bots(GAME, bots), games, seed=3))
    return rows[rows["bot"] == 0]


@pytest.mark.parametrize("name", shipped_names(GAME))
def test_a_shipped_player_is_whole_and_fitted_to_the_built_in_edition(name):
    parameters = shipped_parameters(GAME, name)
    assert list(parameters.weights) == weight_names(GAME)
    assert (parameters.fitted.rules_version, parameters.fitted.edition) == (GAME.rules_version, {})


def test_the_heuristic_beats_random():
    assert rows_of("heuristic,random", 200)["win"].mean() >= 0.99


def test_two_player_winners_score_as_real_ones_do_or_more():
    assert rows_of("heuristic", 200)["score"].reshape(-1, 2).max(axis=1).mean() > 147


@pytest.mark.parametrize("name", STRATEGIES)
def test_a_strategy_keeps_its_style(name):
    styled, general = rows_of(f"heuristic:{name},heuristic", 300), rows_of("heuristic", 300)
    shaping = STRATEGIES[name].reward_shaping.items()
    assert sum(reward * (styled[c].mean() - general[c].mean()) for c, reward in shaping) > 0


@pytest.mark.parametrize("name", shipped_names(GAME))
@pytest.mark.parametrize("players", GAME.player_counts)
def test_built_in_players_never_reach_the_cap(name, players):
    assert not rows_of(f"heuristic:{name}", 30, players)["status"].any()


def test_a_tile_made_better_is_taken_more():
    def owners(coins):
        rows = rows_of("heuristic", 100, changes=[f"place.cellar.coins={coins}"])
        return stored_columns(GAME, rows)["tile_cellar"]

    assert owners(20).mean() > owners(0).mean() + 0.2
