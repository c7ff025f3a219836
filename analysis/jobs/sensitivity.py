"""Repeats the balance study on drawn editions, with other players and under other rulings."""

import logging
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from analysis import defaults
from analysis.jobs.job import StudyJob
from analysis.jobs.tables import Found, saved, table_files
from analysis.report.sensitivity import FINDING_NAMES, findings_from, joined_table
from analysis.requests import SensitivityRequest
from analysis.studies.experiments.layout import derived_seed, run_name
from analysis.studies.record import Surveys
from analysis.studies.sensitivity.robustness import FEWEST_EDITIONS, robustness
from analysis.studies.sensitivity.survey import survey_plans
from simulator.editions.ranges import Sampler
from simulator.errors import InputError
from simulator.play.plan import Plan
from simulator.players.bots import Bot
from simulator.runs.run_folder import Run
from simulator.runs.runner import Runner
from simulator.runs.settings import WHOLE

MOST_EDITIONS = 2000
FEWEST_GAMES = 64  # a few blocks, or the noise could not be measured
# Games, as multiples of those of an arm in one drawn edition. Seats and boards differ little, so
# plain runs are longer; searching is slow.
PLAIN, REFERENCE, CHECK, SEARCH = 4, 16, 4, 1 / 3
log = logging.getLogger("analysis")


@dataclass(frozen=True)
class Scope:
    """How far a sensitivity study reaches."""

    editions: int
    games: int
    players: Sequence[Bot]

    def __post_init__(self) -> None:
        if not FEWEST_EDITIONS <= self.editions <= MOST_EDITIONS:
            raise InputError(f"The editions must number {FEWEST_EDITIONS} to {MOST_EDITIONS:,}.")


def sensitivity(job: StudyJob[SensitivityRequest]) -> Found:
    request, runner = job.request, job.runner
    bots, games = job.bots(request.bots), REFERENCE * request.games
    tables = plain_tables(job, request.players, bots, PLAIN * games)
    scope = Scope(request.editions, request.games, other_players(job, request.against))
    plans: dict[str, Plan] = {}
    for name, table in tables.items():
        plans |= survey_plans(name, table, games)
    job.folder.check_room(files=table_files(FINDING_NAMES))
    runs = play_findings_first(runner, plans, plan_surveys(job, tables, scope))
    if runner.interrupted:
        log.info(
            "These are the findings alone. `villagesim report` tests them on the games so far."
        )
    studies = robustness(job.record.surveys, runs, request.margin, hurried=runner.interrupted)
    findings = findings_from(studies, runner.command)
    joined = {each.name: joined_table(findings, each.name) for each in findings}
    return saved(runner, Found(findings, joined_table(findings), joined))


def plain_tables(
    job: StudyJob[Any], counts: Sequence[int], bots: Sequence[Bot], games: int
) -> dict[str, Plan]:
    return {f"{n}-players": Plan.for_table(job.edition, n, bots, games, job.seed) for n in counts}


def games_beside(arm_games: int) -> int:
    """The games of an arm in a drawn edition, given those of the study that is tested."""
    return max(arm_games // REFERENCE, min(arm_games, FEWEST_GAMES))


def other_players(job: StudyJob[Any], specs: Sequence[str] | None) -> list[Bot]:
    if specs is None and any(bot.network for bot in job.bots(job.request.bots)):
        return job.bots([*job.with_strategies("learned"), "heuristic", defaults.SEARCHER])
    if specs is None:
        return job.bots([*job.with_strategies("heuristic"), defaults.SEARCHER])
    return [] if [spec.lower() for spec in specs] == ["none"] else job.bots(specs)


def plan_surveys(job: StudyJob[Any], tables: Mapping[str, Plan], scope: Scope) -> dict[str, Plan]:
    """The plans that test the surveys of these tables. The study records what they are."""
    first = next(iter(tables.values()))
    sampler = Sampler(first.edition)
    unknowns = {name: keys[0] for name, keys in sampler.unknowns.items()}
    numbers = range(1, scope.editions + 1) if unknowns else []
    if job.runner.settings.dry_run and not job.folder.is_resumed:  # slow, and they cost alike
        drawn = dict.fromkeys(numbers, first.edition)
    else:
        drawn = {n: sampler.draw(derived_seed(first.seed, "values", n)) for n in numbers}
    plans: dict[str, Plan] = {}

    def add(name: str, table: Plan, games: float) -> str:
        """Each survey has a seed of its own, so that its noise is its own."""
        games, seed = max(round(games), 1), derived_seed(table.seed, name)
        plans.update(survey_plans(name, replace(table, games=PLAIN * games, seed=seed), games))
        return name

    job.record.surveys = []
    for name, table in tables.items():
        surveys = Surveys(reference=name, unknowns=unknowns)
        for number, edition in drawn.items():
            folder = run_name(name, f"edition {number:04}")
            surveys.editions.append(add(folder, replace(table, edition=edition), scope.games))
        for bot in scope.players:
            if [bot.spec] != [each.spec for each in table.bots]:
                games = scope.games * (SEARCH if bot.iterations else CHECK)
                folder = run_name(name, "with", bot.spec.replace(":", "-"))
                surveys.players[bot.spec] = add(folder, table.with_lineup([bot]), games)
        for key in sampler.rulings:
            other = not table.edition[key]
            ruled, text = table.edition.changed({key: other}), f"{key}={str(other).lower()}"
            folder = run_name(name, text)
            surveys.rulings[text] = add(folder, replace(table, edition=ruled), scope.games * CHECK)
        job.record.surveys.append(surveys)
    return plans


def play_findings_first(
    runner: Runner, first: dict[str, Plan], tests: dict[str, Plan], later: Sequence[Plan] = ()
) -> dict[str, Run]:
    """So that a study that is stopped has something to test. A shard plays only one stage."""
    runner.folder.check_room(tests)
    if runner.settings.shard != WHOLE or not tests:
        runner.check(first.values())
        runner.prepare(
            list(first.values())
        )  # the players adapt to these alone, as in a whole study
        return runner.play(first | tests, later)
    runs = runner.play(first, [*tests.values(), *later])
    return runs if runner.stopped else runs | runner.play(tests, later)
