"""`analyse`, `review` and `openings`. Their pages import matplotlib late, since that is slow."""

import math
from pathlib import Path

import pandas as pd

from analysis import defaults
from analysis.studies.advice.openings import best_openings
from analysis.studies.advice.ranking import ranked_turns
from analysis.studies.advice.review import Review, reviewed
from analysis.studies.advice.sources import open_game, open_position
from simulator.advice.evaluator import RolloutEvaluator
from simulator.editions.edition import Edition
from simulator.engine.luck import check_seed
from simulator.errors import InputError
from simulator.files.saving import write_whole
from simulator.play.plan import draw_seed
from simulator.runs.runner import Progress
from simulator.runs.settings import Settings
from simulator.state.state import State
from simulator.training.practice import Practice

MAX_SECONDS, MAX_DEALS = 86_400, 100_000


def evaluator_for(
    state: State, practice: int, workers: int | None = None, progress: Progress | None = None
) -> RolloutEvaluator:
    """An evaluator that is already compiled, so that compiling uses none of the thinking time."""
    about = state.edition, state.players, Settings(workers), progress or Progress()
    evaluator = RolloutEvaluator(state, Practice(practice).learned(*about), workers)
    evaluator.rollouts(state, [()], 0, range(1), to_the_end=False)
    return evaluator


def analyse(
    source: State | Path,
    game_id: int | str | None,
    turn: int | None,
    seconds: float | None,
    games: int | None,
    seed: int | None,
    workers: int | None,
    practice: int,
    progress: Progress | None = None,
) -> tuple[State, pd.DataFrame]:
    if games is not None and games < 1:
        raise InputError(f"The games must number at least 1, not {games}.")
    limit = math.inf if games and seconds is None else _checked(seconds, defaults.ANALYSE_SECONDS)
    state, played = open_position(source, game_id, turn)
    evaluator = evaluator_for(state, practice, workers, progress)
    return state, ranked_turns(evaluator, state, played, _seed(seed), limit, games or math.inf)


def review(
    source: Path,
    game_id: int | str | None,
    out: Path | None,
    overwrite: bool,
    seconds: float | None,
    seed: int | None,
    workers: int | None,
    practice: int,
    progress: Progress | None = None,
) -> Review:
    from analysis.report.review import review_page

    seconds, game = _checked(seconds, defaults.REVIEW_SECONDS), open_game(source, game_id)
    _check_page(out, overwrite)
    evaluator = evaluator_for(game.states[0], practice, workers, progress)
    found = reviewed(evaluator, game, _seed(seed), seconds)
    if out:
        write_whole(out, review_page(found))
    return found


def openings(
    edition: Edition,
    players: int,
    deals: int,
    out: Path | None,
    overwrite: bool,
    seed: int | None,
    workers: int | None,
    practice: int,
    progress: Progress | None = None,
) -> pd.DataFrame:
    if not 2 <= deals <= MAX_DEALS:
        raise InputError(f"The deals must number 2 to {MAX_DEALS:,}, not {deals:,}.")
    _check_page(out, overwrite)
    seed, meter = _seed(seed), progress or Progress()
    evaluator = evaluator_for(
        State.new(edition.game, players, seed, edition), practice, workers, progress
    )
    meter.unit = "deals"
    try:
        table, example = best_openings(
            evaluator,
            edition,
            players,
            deals,
            seed,
            lambda done: meter.update(done, deals, math.inf),
        )
    finally:
        meter.pause()
    if out:
        from analysis.report.advice import openings_page

        write_whole(out, openings_page(table, example, seed))
    return table


def _check_page(out: Path | None, overwrite: bool) -> None:
    if out:
        from analysis.report.advice import check_page

        check_page(out, overwrite)


def _checked(seconds: float | None, usual: float) -> float:
    if seconds is not None and not 0 < seconds <= MAX_SECONDS:
        raise InputError(f"The time to think must be above 0 and at most a day, not {seconds:g} s.")
    return seconds or usual


def _seed(seed: int | None) -> int:
    return draw_seed() if seed is None else check_seed(seed)
