"""The public position: stepping it, its text, and rolls and draws from a real table."""

import random

import pytest

from simulator import State
from simulator.games import PACKAGES
from tests.simulator.games.kits import kit_of

every_game = pytest.mark.parametrize("name", PACKAGES)


def wander(name, seed, most=400):
    """The positions of a random game on a random edition. Each is yielded before its move."""
    rng, kit = random.Random(seed), kit_of(name)
    state = State.new(name, 2 + seed % 3, seed, kit.random_edition(rng))
    choose = kit.new_player(rng)
    for _ in range(most):
        yield state
        if state.is_over:
            return
        texts = {code: text for text, code in state._moves().items()}
        state.apply(texts[choose(list(texts))])


def one_of_each_decision(name, seeds):
    found = {}
    for seed in seeds:
        for state in wander(name, seed):
            position = state.position
            last = position.turn.raw.item()[0] if name == "my-village" else 0
            found.setdefault((state.is_over, position.phase, bool(last)), state.copy())
    return list(found.values())


def edited(state, *changes):
    """Replace the first occurrence of each text."""
    text = state.to_text()
    for old, new in zip(changes[::2], changes[1::2], strict=True):
        assert old in text
        text = text.replace(old, new, 1)
    return State.from_text(text)
