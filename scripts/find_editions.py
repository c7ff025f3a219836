"""Remakes My Village's plausible editions, or tests them again with another network.

Approximate Bayesian computation, in waves. Some editions are measured, and an emulator that is
fitted to those measures proposes the next ones. After the last wave, the proposals that pass the
test are kept. If it is stopped, the same command goes on.

Run it with --learn, then scripts/train-players general, and then without: a test that only one
network has passed rests on that network's quirks.
"""

import argparse
import json
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, TypeVar, cast

import numpy as np
import pandas as pd

from scripts.emulator import Changes, Emulator, traits
from scripts.plausibility import Trial
from simulator.editions.edition import built_in_edition, first_released
from simulator.editions.plausible import (
    PLAUSIBLE_FILE,
    Plausibility,
    PlausibleSet,
    plausibility,
    plausible_set,
)
from simulator.editions.ranges import Sampler
from simulator.files.cache import cache_folder
from simulator.files.saving import write_whole
from simulator.games import find_game
from simulator.players.bots import parse_bot
from simulator.players.stored_network import StoredNetwork, general_networks
from simulator.runs.local import ThreadPool, usable_cores
from simulator.training.checkpoint import Checkpoint
from simulator.training.config import Scenario, TrainConfig

T = TypeVar("T")
Networks = Sequence[StoredNetwork]
GAME = find_game("my-village")
GUESSES, TEST = first_released(GAME), cast(Plausibility, plausibility(GAME))
WAVES, LEARNING_WAVES, WAVE_EDITIONS, WAVE_TRAINING = 3, 5, 250, 80_000
GLANCE_GAMES, TEST_GAMES = 40, 300  # of each match
KEPT, HELD_OUT, BATCH = 100, 40, 400
EVEN_LEAD = -0.52  # in standard deviations: a player so far behind wins 30%
SIBLINGS = ("church", "council", "board")  # the built-in edition makes those of a kind alike
STATE = cache_folder() / "find-editions.json"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--learn", action="store_true", help="one network learns each wave first")
    parser.add_argument("--confirm", metavar="FILE", help="test again, with this player file")
    options = parser.parse_args()
    if options.confirm:
        confirm(parse_bot(GAME, f"learned:{options.confirm}").networks[0])
        return
    state: dict[str, Any] = json.loads(STATE.read_bytes()) if STATE.exists() else {}
    state = {"waves": [], "passed": [], "batches": 0} | state
    networks = list(general_networks(GAME))
    if options.learn:
        stored = state.get("network")
        networks = [StoredNetwork.from_json(GAME, stored)] if stored else networks[:1]
    while len(waves := state["waves"]) < (LEARNING_WAVES if options.learn else WAVES):
        seed, proposed = len(waves), _proposed(waves, options.learn)
        if options.learn:
            networks = [_taught(networks[0], proposed, seed)]
            state["network"] = networks[0].to_json(with_weights=True)
        margins = _for_each(partial(_margins, networks), proposed, seed)
        shares = (np.array(margins) >= 0).mean(axis=0).round(2)
        print(f"Wave {seed + 1}: each part passes in {shares}")
        _save(state, waves=[*waves, list(zip(proposed, margins, strict=True))])
    while len(state["passed"]) < KEPT + HELD_OUT:
        seed = len(waves) + state["batches"]
        proposed = _emulator(waves).propose(Sampler(GUESSES), BATCH, seed)
        verdicts = _for_each(partial(_passes, networks), proposed, seed)
        passed = [each for each, passes in zip(proposed, verdicts, strict=True) if passes]
        _save(state, passed=state["passed"] + passed, batches=state["batches"] + 1)
        print(f"{len(state['passed'])} of {BATCH * state['batches']} have passed.", flush=True)
    _write(state["passed"], _central(state["passed"][: KEPT - 1], networks))
    STATE.unlink()


def confirm(network: StoredNetwork) -> None:
    """Print how the built-in edition and the held-out ones pass the test with this network."""
    editions = [{}, *plausible_set(GAME).values(held_out=True)]

    def measure(seed: int, changes: Changes) -> list[dict[str, Any]]:
        trial = Trial(built_in_edition(GAME).changed(changes), TEST, [network], TEST_GAMES, seed)
        return [
            {"edition": seed, "score": trial.winning_score, "points": trial.points(each.area)}
            | {**each._asdict(), "alive": trial.is_alive(each)}
            for each in map(trial.pursuit, TEST.areas)
        ]

    lines = pd.DataFrame([line for each in _for_each(measure, editions, 0) for line in each])
    lines = lines.set_index(["edition", "area"]).drop(columns="lead")
    print(f"The built-in edition:\n{lines.loc[0].round(2)}\n")
    others = lines.loc[1:]
    print(f"The means of the held-out editions:\n{others.groupby('area').mean().round(2)}\n")
    passes = others["alive"] & others["score"].between(*TEST.winning_score)
    print(f"{passes.groupby('edition').all().sum()} of {len(editions) - 1} pass every part.")


def _proposed(waves: list[Any], from_nothing: bool) -> list[Changes]:
    """The first wave is of the ranges, and of the set that is to be improved."""
    sampler = Sampler(GUESSES)
    if waves:
        return _emulator(waves).propose(sampler, WAVE_EDITIONS, len(waves))
    known = [] if from_nothing else plausible_set(GAME).values()
    drawn = map(sampler.draw, range(WAVE_EDITIONS - len(known)))
    return known + [{key: each.flat[key] for key in sorted(each.user_keys)} for each in drawn]


def _taught(network: StoredNetwork, editions: Sequence[Changes], seed: int) -> StoredNetwork:
    scenarios = tuple(Scenario(GUESSES.changed(each), TEST.players) for each in editions)
    config = TrainConfig.of(scenarios, 0.5, games=WAVE_TRAINING, seed=seed, start=network)
    return Checkpoint().trained(config, usable_cores)


def _margins(
    networks: Networks, seed: int, changes: Changes, games: int = GLANCE_GAMES
) -> list[float]:
    """By how much each part of the test is passed, on scales that suit a linear model."""
    trial = Trial(GUESSES.changed(changes), TEST, networks, games, seed)
    least, most = TEST.winning_score
    used = np.sqrt(np.clip([trial.points(area) for area in TEST.areas], 0, 4 * TEST.points))
    return [
        trial.winning_score - least,
        most - trial.winning_score,
        *(used - TEST.points**0.5).tolist(),
        *(
            each.lead - EVEN_LEAD - 6 * max(TEST.share - each.share, 0)
            for each in map(trial.pursuit, TEST.areas)
        ),
    ]


def _emulator(waves: list[Any]) -> Emulator:
    editions, margins = zip(*(pair for wave in waves[-3:] for pair in wave), strict=True)
    return Emulator(editions, np.array(margins))


def _passes(networks: Networks, seed: int, changes: Changes) -> bool:
    """A short and lenient test comes first, and then the real one on other games."""
    edition, (least, most) = GUESSES.changed(changes), TEST.winning_score
    eased = {"wins": TEST.wins - 0.06, "points": TEST.points - 0.5}
    lenient = TEST.model_copy(update=eased | {"winning_score": (least - 1, most + 1)})
    return all(Trial(edition, lenient, networks, GLANCE_GAMES, 2 * seed).checks()) and all(
        Trial(edition, TEST, networks, TEST_GAMES, 2 * seed + 1).checks()
    )


def _central(passed: Sequence[Changes], networks: Networks) -> Changes:
    """Of the half that is nearer their mean, the one that passes best with its siblings alike."""
    table = pd.DataFrame(map(traits, passed)).fillna(0)
    distances = (((table - table.mean()) / table.std().clip(lower=0.5)) ** 2).sum(axis=1)
    near = [passed[place] for place in distances.argsort()[: len(passed) // 2]]
    alike = [own | {k: GUESSES.flat[k] for k in own if k.startswith(SIBLINGS)} for own in near]
    margins = np.array(_for_each(partial(_margins, networks, games=TEST_GAMES), alike, 0))
    for place in np.argsort(-margins.min(axis=1)):
        if all(_passes(networks, seed, alike[place]) for seed in range(2)):
            return alike[place]
    raise SystemExit("None of the editions passes with its sibling cards alike.")


def _write(passed: Sequence[Changes], central: Changes) -> None:
    keys = [key for key in GUESSES.flat if key in central]
    lists = [[each[key] for key in keys] for each in (central, *passed)]
    found = PlausibleSet(keys=keys, editions=lists[:KEPT], held_out=lists[KEPT:][:HELD_OUT])
    write_whole(GAME.folder / PLAUSIBLE_FILE, found.to_text().encode())


def _for_each(
    work: Callable[[int, Changes], T], editions: Sequence[Changes], batch: int
) -> list[T]:
    """Each edition gets a seed of its own."""
    with ThreadPool() as pool:
        return list(pool.map(work, range(BATCH * batch, BATCH * (batch + 1)), editions))


def _save(state: dict[str, Any], **changes: Any) -> None:
    state |= changes
    write_whole(STATE, json.dumps(state).encode())


if __name__ == "__main__":
    main()
