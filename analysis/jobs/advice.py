"""`analyse`, `review` and `openings`. Their pages import matplotlib late, since that is slow."""

import math
from pathlib import Path

import pandas as pd

from analysis import defaults
from analysis.report.advice_text import explained
from analysis.requests import AnalyseRequest, OpeningsRequest, PageRequest, ReviewRequest
from analysis.studies.advice.openings import best_openings
from analysis.studies.advice.ranking import ranked_turns
from analysis.studies.advice.review import Review, reviewed
from analysis.studies.advice.sources import open_game, open_position
from simulator.advice.evaluator import RolloutEvaluator
from simulator.editions.edition import Edition
from simulator.files.saving import write_whole
from simulator.play.plan import draw_seed
from simulator.runs.runner import Progress
from simulator.runs.settings import Settings
from simulator.state.state import State
from simulator.training.practice import Practice


def evaluator_for(
    state: State, practice: int, workers: int | None = None, progress: Progress | None = None
) -> RolloutEvaluator:
    """An evaluator that is already compiled, so that compiling uses none of the thinking time."""
    about = state.edition, state.players, Settings(workers), progress or Progress()
    evaluator = RolloutEvaluator(state, Practice(practice).learned(*about), workers)
    evaluator.rollouts(state, [()], 0, range(1))
    return evaluator


def analyse(
    source: State | Path, game_id: int | str | None, request: AnalyseRequest, progress: Progress
) -> tuple[State, pd.DataFrame]:
    seconds = request.seconds or (math.inf if request.games else defaults.ANALYSE_SECONDS)
    state, played = open_position(source, game_id, request.turn)
    evaluator = evaluator_for(state, request.practice, request.workers, progress)
    limits = seconds, request.games or math.inf
    return state, explained(ranked_turns(evaluator, state, played, _seed(request.seed), *limits))


def review(
    source: Path, game_id: int | str | None, request: ReviewRequest, progress: Progress
) -> Review:
    from analysis.report.review import review_page

    seconds, game = request.seconds or defaults.REVIEW_SECONDS, open_game(source, game_id)
    _check_page(request)
    evaluator = evaluator_for(game.states[0], request.practice, request.workers, progress)
    found = reviewed(evaluator, game, _seed(request.seed), seconds)
    if request.out:
        write_whole(request.out, review_page(found))
    return found


def openings(request: OpeningsRequest, progress: Progress) -> tuple[Edition, pd.DataFrame]:
    edition, players, deals = request.load_edition(), request.players, request.deals
    _check_page(request)
    seed = _seed(request.seed)
    start = State.new(edition.game, players, seed, edition)
    evaluator = evaluator_for(start, request.practice, request.workers, progress)
    progress.unit = "deals"
    try:
        table, example = best_openings(
            evaluator, start, deals, seed, lambda done: progress.update(done, deals, math.inf)
        )
    finally:
        progress.pause()
    if request.out:
        from analysis.report.advice import openings_page

        write_whole(request.out, openings_page(table, example, seed))
    return edition, table


def _check_page(request: PageRequest) -> None:
    if request.out:
        from analysis.report.advice import check_page

        check_page(request.out, request.overwrite)


def _seed(seed: int | None) -> int:
    return draw_seed() if seed is None else seed
