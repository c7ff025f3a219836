"""Trains a general network from nothing, on many editions."""

import random
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from analysis.cli.progress import Meter
from simulator.declaration.board_game import BoardGame
from simulator.editions.edition import Edition, built_in_edition, printings
from simulator.editions.plausible import plausible_set
from simulator.editions.ranges import Sampler
from simulator.errors import InputError
from simulator.players.stored_network import StoredNetwork
from simulator.text.keys import matches
from simulator.training.cache import CacheEntry
from simulator.training.config import NEW_NETWORK_SCALE, Scenario, TrainConfig
from simulator.training.curriculum import measured_restrictions
from simulator.training.pipeline import train_network

SEED = 1000
GAMES = {"my-village": 900_000, "village": 400_000, "orleans": 260_000}
VARIATIONS, RESTRICTED_SHARE = 400, 0.25
FACTORS = (0.5, 1.5, 2, 2, 3, 4)  # for all the points of a strategy's area
MAX_NUDGES, MAX_NUDGE = 16, 3  # single numbers that are changed, whatever their evidence
PLAUSIBLE_SHARE, CROSSED_SHARE = 0.8, 0.25  # of the variations, and of the decks of one


def trained_afresh(
    game: BoardGame, number: int, scale: float = 1.0, workers: int | None = None
) -> StoredNetwork:
    """On a seed of its own. If it is stopped, the same call goes on."""
    rng, built_in = random.Random(SEED + number), built_in_edition(game)
    samplers = [Sampler(each) for each in (built_in, *map(built_in.with_printing, printings(game)))]
    scenarios = [Scenario(built_in, players) for players in game.player_counts]
    for _ in range(VARIATIONS):
        edition = _varied(rng.choice(samplers), rng)
        for players in game.player_counts:
            rules = rng.sample(measured_restrictions(edition), rng.random() < RESTRICTED_SHARE)
            scenarios.append(Scenario(edition, players, tuple(rules)))
    games = int(GAMES[game.name] * scale)
    config = TrainConfig.of(tuple(scenarios), NEW_NETWORK_SCALE, games=games, seed=SEED + number)
    checkpoint = CacheEntry(game.name, number, config.games).checkpoint()
    network = train_network(config, checkpoint, workers, Meter())
    checkpoint.discard()
    return network


def _varied(sampler: Sampler, rng: random.Random) -> Edition:
    members = plausible_set(sampler.edition.game).values()
    if members and rng.random() < PLAUSIBLE_SHARE:
        return sampler.draw(rng.getrandbits(60), _crossed(rng.choices(members, k=2), rng))
    edition = sampler.draw(rng.getrandbits(60)) if rng.random() < 0.7 else sampler.edition
    changes: dict[str, Any] = {}
    if rng.random() < 0.5:
        strategy = rng.choice([each for each in edition.game.styles if each.rests_on])
        changes = _scaled(edition, strategy.rests_on, rng.choice(FACTORS))
    numbers = [key for key, value in edition.flat.items() if type(value) is int and value]
    nudged = rng.sample(numbers, rng.randint(0, MAX_NUDGES))
    nudges = {key: edition.flat[key] + _nudge(edition.flat[key], rng) for key in nudged}
    for attempt in (nudges | changes, changes):
        with suppress(InputError):  # beyond a limit
            return edition.changed(attempt)
    return edition


def _scaled(edition: Edition, patterns: Sequence[str], factor: float) -> dict[str, Any]:
    """The changes that multiply these numbers, and lists of numbers."""
    return {
        key: [round(n * factor) for n in value]
        if isinstance(value, list)
        else round(value * factor)
        for key, value in edition.flat.items()
        if any(matches(key, pattern) for pattern in patterns)
    }


def _crossed(parents: Sequence[dict[str, Any]], rng: random.Random) -> dict[str, Any]:
    """Each deck is one parent's, so that a network cannot learn the plausible editions by heart."""
    decks = dict.fromkeys(key.partition(".")[0] for key in parents[0])
    sources = {deck: parents[rng.random() < CROSSED_SHARE] for deck in decks}
    return {key: sources[key.partition(".")[0]][key] for key in parents[0]}


def _nudge(value: int, rng: random.Random) -> int:
    return rng.choice((-1, 1)) * rng.randint(1, rng.randint(1, min(abs(value), MAX_NUDGE)))
