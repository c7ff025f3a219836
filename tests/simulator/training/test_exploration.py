"""Long trainings try moves that the policy has dropped."""

import math

import numpy as np
import pytest

from simulator.editions.loading import load_edition
from simulator.engine.records import blank
from simulator.games import find_game
from simulator.play.plan import Plan
from simulator.players.stored_network import shipped_networks
from simulator.runs.local import play_rows
from simulator.training import actor_critic
from simulator.training.assessment import as_bot
from simulator.training.checkpoint import Checkpoint
from simulator.training.config import Scenario, TrainConfig
from simulator.training.episode import TrajectoryStep
from simulator.training.trainer import Trainer

EDITION = load_edition(find_game())
GAP = 10.0  # between the logits of two moves


def config_of(**given):
    start = shipped_networks(EDITION.game, 2)[0]
    return TrainConfig.of((Scenario(EDITION, 2),), seed=1, start=start, **{"games": 1} | given)


def drawn_steps(episode, explores):
    episode.moves.count, episode.moves.items[1] = 2, 1
    for _ in range(2000):
        episode.moves.ratings[0], episode.moves.ratings[1] = 0.0, -GAP
        step = blank(TrajectoryStep)
        step.importance = 1.0
        actor_critic.compute_policy(episode)
        yield actor_critic.sample_move(episode, step, explores), step


def test_a_dropped_move_is_tried_and_can_only_gain():
    config = config_of()
    episode = Trainer(config)._actors[0].episode
    assert not any(move for move, _ in drawn_steps(episode, False))
    tried = [step for move, step in drawn_steps(episode, True) if move]
    share = config.epsilon / (1 + math.exp(GAP / config.exploring_temperature))
    assert len(tried) / 2000 == pytest.approx(share, rel=0.25)
    assert tried[0].importance == pytest.approx(tried[0].probability / share, rel=0.05)
    gain, loss = (actor_critic._move_weight(episode, tried[0], each) for each in (1.0, -1.0))
    assert gain == pytest.approx(config.policy_coef) and -gain / 100 < loss < 0


def test_early_entropy_varies_the_openings():
    def commonest_opening(explores):
        given = {"games": 4000, "games_per_actor": 2, "annealing_share": 100, "early_ent_coef": 20}
        network = Checkpoint().trained(config_of(explores=explores, **given))
        rows = play_rows(Plan.for_table(EDITION, 2, [as_bot([network])], 400, 1), workers=1)
        return np.bincount(rows["opening"][rows["seat"] == 1]).max() / 400

    assert commonest_opening(True) < commonest_opening(False) - 0.05
