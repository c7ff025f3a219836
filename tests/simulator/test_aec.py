import copy
import pickle

import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test

import simulator
from simulator.engine.features import WORD_BITS, WORDS, Features
from simulator.engine.interface import observe
from simulator.engine.records import blank
from simulator.games import PACKAGES
from simulator.players.network import standing

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")  # on any observation with a mask


@pytest.mark.parametrize("game", PACKAGES)
def test_it_passes_pettingzoos_own_tests(game):
    api_test(simulator.env(game, 3), num_cycles=30)
    seed_test(lambda: simulator.env(game, 2), num_cycles=20)


def test_the_winner_is_rewarded_and_the_mask_holds_the_legal_moves():
    env, rng, rewards = simulator.env("my-village", 2), np.random.default_rng(1), {}
    env.reset(seed=1)
    for agent in env.agent_iter():
        seen, rewards[agent], is_over, _, _ = env.last()
        legal = np.flatnonzero(seen["action_mask"])
        assert sorted(env.moves()[each] for each in legal) == sorted(env.game.legal_moves())
        env.step(None if is_over else rng.choice(legal))
    assert [f"seat_{seat}" for seat in env.game.winners()] == [a for a in rewards if rewards[a]]
    assert sum(rewards.values()) == 1


@pytest.mark.parametrize("game", PACKAGES)
def test_each_seat_observes_what_the_rules_in_plain_python_show_it(game):
    env = simulator.env(game, 3)
    env.reset(seed=1)
    for _ in range(80):
        env.step(max(env.moves()))
    for seat, agent in enumerate(env.agents):
        features, seen = blank(Features), env.observe(agent)
        standing(env.game.position, env.game.packed, seat, features)
        observe(env.game.position, env.game.packed, seat, features)
        bits = features.words.raw[:WORDS, None] >> np.arange(WORD_BITS) & 1
        assert seen["observation"].tolist() == bits.ravel().tolist()
        assert seen["action_mask"].any() == (agent == env.agent_selection)


def deals(env, seed=None):
    found = []
    for each in seed, None, None:
        env.reset(seed=each)
        found.append(env.game.to_text())
    return found


def test_any_whole_number_from_0_is_a_seed():
    env = simulator.env("my-village", 2)
    assert deals(env, np.int64(7)) == deals(env, np.uint8(7)) == deals(env, 7)
    assert len(set(deals(env, np.uint64(2**64 - 1)))) == 3
    for seed in -1, 1.5, "7":
        with pytest.raises(simulator.InputError, match="seed"):
            env.reset(seed=seed)


def test_copies_deal_alike_only_once_seeded():
    env = simulator.env("my-village", 2)
    assert len({*deals(copy.deepcopy(env)), *deals(pickle.loads(pickle.dumps(env)))}) == 6
    env.reset(seed=1)
    assert deals(copy.deepcopy(env)) == deals(env)
