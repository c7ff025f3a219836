"""Times each way into the engine, beside OpenSpiel's `maedn` stepped from Python.

To time another, write a function that yields its `Case`s, and list it in `PARTS`.
"""

import argparse
import random
import re
import statistics
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import psutil

import simulator
from analysis.browser.browser_game import BrowserGame
from analysis.browser.server import app_for
from analysis.jobs.match import Players
from simulator import Plan, State, find_game, load_edition, parse_bots
from simulator.editions.edition import Edition
from simulator.games import PACKAGES
from simulator.play.scripted import worker_for
from simulator.training.config import Scenario, TrainConfig
from simulator.training.trainer import Trainer

MANUAL = Path(__file__).parents[1] / "docs" / "own-player.md"
SMALL, LARGE = 2, 4  # players
TRAINING_GAMES = 128  # at a time: two batches
Work = Callable[[], int]  # does a little, and returns how many units that was


class Case(NamedTuple):
    """One row of the table."""

    measure: str  # with its unit
    given: str  # the input
    work: Work
    is_compared: bool = False  # with the yardstick's moves
    clock: Callable[[], float] = time.process_time


def yardstick() -> Work:
    import pyspiel

    game, choice = pyspiel.load_game("maedn(players=4)"), random.Random(1).choice

    def play() -> int:
        state, moves = game.new_initial_state(), 0
        while not state.is_terminal():
            state.apply_action(choice(state.legal_actions()))
            moves += 1
        return moves

    return play


def state_cases(edition: Edition, folder: Path) -> Iterator[Case]:
    """Each game has a seed of its own, and setting it up is on the clock."""
    seeds, choice = count(), random.Random(1).choice

    def play(players: int) -> int:
        state, moves = State.new(edition.game, players, next(seeds), edition), 0
        while not state.is_over:
            state.apply(choice(state.legal_moves()))
            moves += 1
        return moves

    for players in SMALL, LARGE:
        given, states = f"{players} players", _states_of_a_game(edition, players)
        yield Case("`State`, random moves/s", given, partial(play, players), is_compared=True)
        yield Case("`copy`/s", given, _on_each(State.copy, states))
        yield Case("`str`/s", given, _on_each(str, states[::20]))
        yield Case("`to_text`/s", given, _on_each(State.to_text, states[::20]))
        texts = [state.to_text() for state in states[::100]]
        yield Case("`from_text`/s", given, _on_each(State.from_text, texts))


def env_cases(edition: Edition, folder: Path) -> Iterator[Case]:
    """Each step takes the observation, and picks a random action from its mask."""
    seeds, choice = count(), random.Random(1).choice

    def play(env: Any) -> int:
        env.reset(seed=next(seeds))
        moves = 0
        for _ in env.agent_iter():
            seen, _, is_over, is_capped, _ = env.last()
            if is_over or is_capped:
                return moves
            env.step(choice(np.flatnonzero(seen["action_mask"])))
            moves += 1
        return moves

    for players in SMALL, LARGE:
        env = simulator.env(edition.game.name, players, edition)
        yield Case("`env`, random moves/s", f"{players} players", partial(play, env), True)


def player_cases(edition: Edition, folder: Path) -> Iterator[Case]:
    """The manual's example, in a process of its own, with `random` in the other seats."""
    [source] = re.findall(r'write_text\("""(.*?)"""\)', MANUAL.read_text("utf-8"), re.DOTALL)
    (file := folder / "mybot.py").write_text(source)

    def games(seats: int, players: int) -> Work:
        specs = [f"{file}:choose"] * seats + ["random"] * (players - seats)
        plan = Plan.for_table(edition, players, parse_bots(edition.game, specs), 10**9, seed=1)
        worker, ids = worker_for(plan), count()
        return lambda: len(worker.play(next(ids), 1)) // players

    for seats, players in (1, SMALL), (1, LARGE), (LARGE, LARGE):
        given, work = f"{seats} of {players} seats", games(seats, players)
        yield Case("The example player, games/s", given, work, clock=_cpu_with_children)
    # Two processes also wait for each other, which no CPU clock shows.
    given, work = f"1 of {LARGE} seats", games(1, LARGE)
    yield Case("The same by the wall clock", given, work, clock=time.perf_counter)


def training_cases(edition: Edition, folder: Path) -> Iterator[Case]:
    """Self-play on one thread, which goes on from a trained network as practice does."""
    [start, *_] = parse_bots(edition.game, "learned:first")[0].networks

    def train(trainer: Trainer) -> int:
        trainer.play_round()
        return TRAINING_GAMES

    for players in SMALL, LARGE:
        sizes = {"games": 10**9, "round_games": TRAINING_GAMES}
        config = TrainConfig.of((Scenario(edition, players),), seed=1, start=start, **sizes)
        yield Case("Training, games/s", f"{players} players", partial(train, Trainer(config)))


def browser_cases(edition: Edition, folder: Path) -> Iterator[Case]:
    """From a request to the new board's HTML, with the game saved. People sit in every seat."""
    choice = random.Random(1).choice

    def clicks(players: int) -> Work:
        game = BrowserGame(folder / f"{edition.game.name}-{players}.toml", Players(0), edition, 1)
        client = app_for(game).test_client()
        view = client.get("/view").json
        start = {"action": "start", "game": edition.game.name, "seats": ["human"] * players}

        def click() -> int:
            nonlocal view
            choices = view.get("choices")
            asked = {"action": "play", "moves": choice(choices)["moves"]} if choices else start
            view = client.post("/click", json=asked | {"version": view["version"]}).json
            return int(not view.get("has_failed"))

        return click

    for players in SMALL, LARGE:
        yield Case("`play --browser`, clicks/s", f"{players} players", clicks(players))


PARTS: dict[str, Callable[[Edition, Path], Iterator[Case]]] = {
    "state": state_cases,
    "env": env_cases,
    "player": player_cases,
    "training": training_cases,
    "browser": browser_cases,
}


def rate(work: Work, seconds: float, clock: Callable[[], float] = time.process_time) -> float:
    began, done = clock(), 0
    deadline = time.perf_counter() + seconds  # some clocks are too slow to ask each time
    while not done or time.perf_counter() < deadline:
        done += work()
    return done / (clock() - began)


def measured(case: Case, beside: Work, seconds: float, rounds: int) -> str:
    """The median rate. A ratio's two sides are timed by turns, to meet the same machine."""
    case.work()  # compiles and imports
    rates, ratios = [], []
    for _ in range(rounds):
        rates.append(rate(case.work, seconds, case.clock))
        if case.is_compared:
            ratios.append(rates[-1] / rate(beside, seconds / 2))
    median = statistics.median(rates)
    figure = f"{median:,.0f}" if median >= 10 else f"{median:.2f}"
    return f"{figure} ({statistics.median(ratios):.2g} ×)" if ratios else figure


def _states_of_a_game(edition: Edition, players: int) -> list[State]:
    states, choice = [State.new(edition.game, players, 1, edition)], random.Random(1).choice
    while not states[-1].is_over:
        states.append(state := states[-1].copy())
        state.apply(choice(state.legal_moves()))
    return states


def _on_each(function: Callable[..., object], items: list[State] | list[str]) -> Work:
    return lambda: sum(1 for _ in map(function, items))


def _cpu_with_children() -> float:
    children = (child.cpu_times() for child in psutil.Process().children())
    return time.process_time() + sum(each.user + each.system for each in children)


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=PARTS, default=list(PARTS))
    parser.add_argument("--game", nargs="+", default=list(PACKAGES))
    parser.add_argument("--edition", help="other card values, for one --game")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--seconds", type=float, default=0.5, help="for one measurement")
    options = parser.parse_args(arguments)
    editions = [load_edition(find_game(name), options.edition) for name in options.game]
    beside = yardstick()
    print(f"OpenSpiel's maedn from Python: {rate(beside, options.seconds):,.0f} moves/s\n")
    print(f"| Measure | Input | {' | '.join(each.game.title for each in editions)} |")
    print(f"|---|---|{'--:|' * len(editions)}")
    with tempfile.TemporaryDirectory() as folder:
        for part in options.only:
            for row in zip(*(PARTS[part](each, Path(folder)) for each in editions), strict=True):
                cells = [measured(case, beside, options.seconds, options.rounds) for case in row]
                print(f"| {row[0].measure} | {row[0].given} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
