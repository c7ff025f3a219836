"""Holds `analyse` to its targets, against a search 20 times as long. At full size it takes hours.

It must list the long search's best turn in 98% of positions, and its own first turn must lose under
half a point of win chance on average. Where the two differ, the loss is measured in fresh games,
since each search is too hopeful of its own choice.

Each position is the start of a turn, drawn from its own game of `learned`, at each table size in
rotation. Results are kept as they come, so the same command goes on where it was stopped.
"""

import argparse
import hashlib
import json
import math
import random
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import pandas as pd

from analysis.defaults import ANALYSE_SECONDS
from analysis.jobs.advice import evaluator_for
from analysis.studies.advice.advantage import standard_error
from analysis.studies.advice.ranking import CRITICAL_Z, FINALISTS, MAX_CANDIDATES, ranked_turns
from analysis.studies.experiments.layout import derived_seed
from simulator import State, find_game
from simulator.advice.evaluator import RolloutEvaluator
from simulator.advice.judging import CandidateTurn, played_on, race
from simulator.advice.turns import Turn, candidates
from simulator.files.cache import cache_folder
from simulator.files.saving import write_whole
from simulator.games import PACKAGES
from simulator.training.recipes import USUAL

POSITIONS, LONGER = 300, 20
MIN_LISTED, MAX_LOSS = 0.98, 0.005
MAX_ERRORS_BEHIND = 4  # a finalist that trails by more standard errors will not end first
SOURCE = Path(__file__).parents[1]


def position(evaluator: RolloutEvaluator, state: State, number: int) -> State:
    """From the game that begins at `state`, a turn with more ways to play than can be listed."""
    starts, turn, luck = [], None, random.Random(number)
    while not state.is_over:
        if state.turn() != turn:
            starts.append(state.copy())
        turn = state.turn()
        state.apply(evaluator.move(state, luck.getrandbits(63)))
    luck.shuffle(starts)
    return next(s for s in starts if len(candidates(evaluator, s, MAX_CANDIDATES)) > FINALISTS)


def best_turn(
    evaluator: RolloutEvaluator, turns: Sequence[Turn], seed: int, seconds: float, games: float
) -> Turn:
    """The turn that `judged` would put first with this budget, found in a part of the time.

    Most of a long search goes on finalists that can no longer end first. Their games are charged
    to the budget but not played, so the others play as many as in the whole search.
    """
    rounds = race(evaluator, turns, seed, FINALISTS, seconds, games)
    live, spent = next(each for each in rounds if len(each[0]) <= FINALISTS)
    while len(live := unbeaten(live)) > 1 and spent < 1:
        more, began = len(live[0].wins) // 4, time.monotonic()
        live = played_on(evaluator, live, seed, more)
        spent += FINALISTS * max((time.monotonic() - began) / len(live) / seconds, more / games)
    return live[0].turn


def unbeaten(live: Sequence[CandidateTurn]) -> list[CandidateTurn]:
    """The turns that may yet win most, the leader first."""
    live = sorted(live, key=lambda each: each.standing, reverse=True)
    gaps = ((each, live[0].wins - each.wins) for each in live)
    return [each for each, gap in gaps if gap.mean() <= MAX_ERRORS_BEHIND * standard_error(gap)]


def measured(name: str, number: int, games: int | None) -> dict[str, Any]:
    """One position. Without `games`, the short search is the default one."""
    counts = find_game(name).player_counts
    start = State.new(name, counts[number % len(counts)], number)
    evaluator = evaluator_for(start, USUAL)
    state = position(evaluator, start, number)
    seconds, most = (math.inf, games) if games else (ANALYSE_SECONDS, math.inf)
    short = ranked_turns(evaluator, state, None, derived_seed(number, 1), seconds, most)
    turns = candidates(evaluator, state, MAX_CANDIDATES)
    long = derived_seed(number, LONGER), LONGER * seconds, LONGER * most
    chosen, best, loss = short["turn"][0], best_turn(evaluator, turns, *long).text, 0.0
    if chosen != best:
        codes = {turn.text: turn.codes for turn in turns}
        fresh = derived_seed(number, 0), range(short["games"][0])
        ours, theirs = evaluator.rollouts(state, [codes[chosen], codes[best]], *fresh)
        loss = float((theirs.wins - ours.wins)[:, state.seat - 1].mean())
    return {"listed": best in set(short["turn"]), "loss": loss, "chosen": chosen, "best": best}


def results(name: str, positions: int, games: int | None, folder: Path) -> pd.DataFrame:
    file = folder / f"{name}-{games or 'default'}.json"
    rows = json.loads(file.read_bytes()) if file.exists() else []
    for number in range(len(rows), positions):
        rows.append(measured(name, number, games))
        write_whole(file, json.dumps(rows, indent=1).encode())
    return pd.DataFrame(rows[:positions])


def source_stamp() -> str:
    """Changes with the search, the rules and the players, so that no stale result is resumed."""
    files = [*SOURCE.glob("simulator/**/*.*"), *SOURCE.glob("analysis/studies/advice/*.py")]
    kept = sorted(file for file in [*files, Path(__file__)] if "__pycache__" not in file.parts)
    return hashlib.sha256(b"".join(map(Path.read_bytes, kept))).hexdigest()[:16]


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--game", choices=list(PACKAGES), help="by default, each")
    parser.add_argument("--positions", type=int, default=POSITIONS, help="of each game")
    parser.add_argument("--games", type=int, help="check `analyse --games N`, not the default")
    parser.add_argument("--work", type=Path, help="where to keep results; by default, the cache")
    given = parser.parse_args(arguments)
    folder = given.work or cache_folder() / "check-advice" / source_stamp()
    folder.mkdir(parents=True, exist_ok=True)
    print(f"Each position's result is kept in {folder}", flush=True)
    missed = 0
    for name in [given.game] if given.game else PACKAGES:
        found = results(name, given.positions, given.games, folder)
        listed, loss = found["listed"], found["loss"]
        is_met = listed.mean() >= MIN_LISTED and loss.mean() < MAX_LOSS
        print(
            f"{name}: listed in {listed.sum()} of {len(found)} ({listed.mean():.1%}); loses "
            f"{100 * loss.mean():.2f} ± {100 * CRITICAL_Z * loss.sem():.2f} points: "
            + ("met" if is_met else "MISSED"),
            flush=True,
        )
        missed += not is_met
    if missed:
        raise SystemExit(f"Games that missed a target: {missed}.")


if __name__ == "__main__":
    main()
