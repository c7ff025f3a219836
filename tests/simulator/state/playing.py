"""Plays positions on, for the tests of `State`."""

import random

import pytest

from simulator.games import PACKAGES

every_game = pytest.mark.parametrize("name", PACKAGES)


def with_tastes(state, choose):
    texts = {code: text for text, code in state.move_codes.items()}
    return texts[choose(list(texts))]


def finish(state, seed=0, **more):
    rng = random.Random(seed)
    while not state.is_over:
        state.apply(rng.choice(state.legal_moves()), **more)
    return state
