"""A network practises with the exploiters that were trained to beat it."""

import numpy as np
import pytest

from scripts import league
from simulator.editions.loading import load_edition
from simulator.games import find_game
from simulator.players.stored_network import shipped_networks
from simulator.runs.settings import Settings
from simulator.training.assessment import as_bot
from simulator.training.config import Scenario, TrainConfig
from simulator.training.episode import NO_BOT
from simulator.training.lineups import WHOLE_GAME, Lineups
from simulator.training.recipes import Effort
from simulator.training.repertoire import Repertoire

EDITION = load_edition(find_game())
NETWORKS = shipped_networks(EDITION.game, 3)


def test_an_exploiter_takes_one_seat_for_a_whole_game_and_the_newest_most_often():
    exploiters = tuple(as_bot([each]) for each in NETWORKS)
    given = {"games": 1, "seed": 1, "start": NETWORKS[0], "exploiters": exploiters}
    config = TrainConfig.of((Scenario(EDITION, 3),), **given)
    seats = Lineups(config, Repertoire(config), 0, 10_000).records["seats"]
    is_taken = seats["bot"] != NO_BOT
    assert is_taken.sum(axis=1).max() == 1
    assert is_taken.mean(axis=0) == pytest.approx([config.exploiter_share / 3] * 3 + [0], abs=0.015)
    taken = seats[is_taken]
    assert (taken["opening"] == WHOLE_GAME).all() and not taken["imitation"].any()
    shares = np.bincount(taken["bot"] - 1 - len(EDITION.game.strategies)) / len(taken)
    each = (1 - config.newest_share) / 3
    assert shares == pytest.approx([each, each, each + config.newest_share], abs=0.03)


def test_each_network_meets_only_its_own_exploiters(monkeypatch):
    monkeypatch.setattr(league, "EXPLOITER_SHARE", 0.0003)
    monkeypatch.setattr(league, "ANSWERING", Effort(0.0004, 0.5))
    monkeypatch.setattr(league, "MATCH_GAMES", 3)

    def digests(networks):
        return [n.digest for n in league.trained_in_league(networks, EDITION, 3, 2, Settings(1))]

    together = digests(NETWORKS[:2])
    assert together[1:] == digests(NETWORKS[1:2]) != [NETWORKS[1].digest]
