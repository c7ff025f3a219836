"""A ridge regression of how an edition of My Village plays, which steers `find_editions`."""

import random
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from scipy.special import log_ndtr

from simulator.editions.ranges import Sampler
from simulator.games.my_village.rules.dice import rolls
from simulator.games.my_village.rules.packed import banner_of

Changes = dict[str, Any]
RIDGE = 0.03  # the penalty, for each edition that was measured
POOL, SWEEPS = 600, 12  # the candidate draws of each range; the sweeps of Gibbs sampling
PROPOSAL_POWER = 3  # the power of the guessed chance; at 1, only about one proposal in 70 passes
UNSEEN = ("board", "players.3", "players.4")  # the test says little or nothing about these


def traits(changes: Mapping[str, Any]) -> Counter[str]:
    """Sums over the cards of each stack, which add up over the ranges."""
    found = Counter[str]()
    for key, value in changes.items():
        name = re.sub(r"\.\d+\.(?!rat)", ".", key)
        if key.startswith(UNSEEN) or key.endswith("banners"):
            continue
        if key.endswith("banner"):
            found[name] += 18 if value == "any" else int(rolls(banner_of(value)))
        elif isinstance(value, str):
            found[f"{name}={value}"] += 1
        elif isinstance(value, dict):
            found[name] += sum(value.values())
        else:
            found[name] += value
            found[f"{name}=0"] += value == 0 and key.endswith("coins_per_good")
    return found


class Emulator:
    def __init__(self, editions: Sequence[Changes], margins: np.ndarray) -> None:
        """`margins` has a column for each part of the test, which is passed from 0 on."""
        self._names = sorted({name for each in editions for name in traits(each)})
        known = self._table(editions)
        mean, spread = known.mean(axis=0), np.maximum(known.std(axis=0), 0.2)
        scaled, centre = (known - mean) / spread, margins.mean(axis=0)
        penalty = RIDGE * len(editions) * np.eye(len(self._names))
        hat = np.linalg.solve(scaled.T @ scaled + penalty, scaled.T)
        misses = (margins - centre - scaled @ hat @ (margins - centre)).T
        errors = np.maximum((misses / (1 - np.diag(scaled @ hat))).std(axis=1), 1e-3)
        self._slopes = hat @ (margins - centre) / spread[:, None] / errors
        self._base = centre / errors - mean @ self._slopes

    def propose(self, sampler: Sampler, count: int, seed: int) -> list[Changes]:
        """Draws from the ranges, weighted by their guessed chance to pass, by Gibbs sampling."""
        luck, rng = random.Random(seed), np.random.default_rng(seed)
        parts = range(sampler.parts)
        pools = [[sampler.draw_part(part, luck, {}) for _ in range(POOL)] for part in parts]
        effects = [self._table(pool) @ self._slopes for pool in pools]
        picks = rng.integers(POOL, size=(len(pools), count))
        totals = self._base + sum(effects[part][picks[part]] for part in parts)
        for part in [*parts] * SWEEPS:
            totals -= effects[part][picks[part]]
            offers = np.column_stack([picks[part], rng.integers(POOL, size=(count, 15))])
            logits = PROPOSAL_POWER * log_ndtr(totals[:, None] + effects[part][offers]).sum(axis=2)
            chosen = (logits + rng.gumbel(size=logits.shape)).argmax(axis=1)
            picks[part] = offers[range(count), chosen]
            totals += effects[part][picks[part]]
        return [
            {key: value for part in parts for key, value in pools[part][own[part]].items()}
            for own in picks.T
        ]

    def _table(self, editions: Sequence[Changes]) -> np.ndarray:
        return np.array([[each[name] for name in self._names] for each in map(traits, editions)])
