"""Repeats the balance study on drawn editions, with other players and under other rulings."""

import logging
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any

from analysis import defaults
from analysis.defaults import MAX_EDITIONS, MIN_EDITIONS
from analysis.jobs.job import StudyJob
from analysis.jobs.tables import Found, saved
from analysis.report.names import table_files
from analysis.report.sensitivity import joined_table, sensitivity_findings
from analysis.requests import SensitivityRequest
from analysis.studies.experiments.layout import derived_seed, run_name
from analysis.studies.record import SensitivityLayout
from analysis.studies.sensitivity.edition_runs import PLAIN, REFERENCE, edition_plans, min_arm_games
from simulator.editions.plausible import plausible_editions
from simulator.editions.ranges import Sampler
from simulator.errors import InputError
from simulator.play.plan import Plan
from simulator.players.bots import Bot
from simulator.runs.run_folder import Run
from simulator.runs.runner import Runner
from simulator.runs.settings import WHOLE

# The games of a check by another player or ruling, and by a slow search, as multiples of a drawn
# edition's.
CHECK, SEARCH = 4, 1 / 3
log = logging.getLogger("analysis")


@dataclass(frozen=True)
class Scope:
    """How much a sensitivity study plays."""

    editions: int
    games: int
    players: Sequence[Bot] = ()
    is_thorough: bool = True  # whether it tests rulings, and going without any card

    def __post_init__(self) -> None:
        if self.editions and not MIN_EDITIONS <= self.editions <= MAX_EDITIONS:
            raise InputError(f"The editions must number {MIN_EDITIONS} to {MAX_EDITIONS:,}.")


def sensitivity(job: StudyJob[SensitivityRequest]) -> Found:
    request, runner = job.request, job.runner
    bots, games = job.bots(request.bots), REFERENCE * request.games
    tables = plain_tables(job, request.players, bots, PLAIN * games)
    scope = Scope(request.editions, request.games, other_players(job, request.against))
    job.folder.check_room(files=table_files(job.edition.game))
    tables = job.players.seat(tables)
    plans: dict[str, Plan] = {}
    for name, table in tables.items():
        plans |= edition_plans(name, table, games, job.record.at_leisure)
    tests = plan_sensitivity(job, tables, dict.fromkeys(tables, scope))
    runs = play_findings_first(runner, plans, job.as_stored(tests))
    if runner.interrupted:
        log.info(
            "These are the findings alone. `villagesim report` tests them on the games so far."
        )
    findings = sensitivity_findings(job.record.surveys, runs, job.margin, runner.interrupted)
    joined = {each.name: joined_table(findings, each.name) for each in findings}
    return saved(runner, Found(findings, joined_table(findings), joined))


def plain_tables(
    job: StudyJob[Any], counts: Sequence[int], bots: Sequence[Bot], games: int
) -> dict[str, Plan]:
    return {f"{n}-players": Plan.for_table(job.edition, n, bots, games, job.seed) for n in counts}


def other_players(job: StudyJob[Any], specs: Sequence[str] | None) -> list[Bot]:
    """The players of --against, with which the findings are checked."""
    if specs is not None:
        return [] if [spec.lower() for spec in specs] == ["none"] else job.bots(specs)
    if any(bot.network for bot in job.bots(job.request.bots)):
        return job.bots([*job.with_strategies("learned"), "heuristic", defaults.SEARCHER])
    return job.bots([*job.with_strategies("heuristic"), defaults.SEARCHER])


def plan_sensitivity(
    job: StudyJob[Any], tables: Mapping[str, Plan], scopes: Mapping[str, Scope]
) -> dict[str, Plan]:
    """The plans that test the findings of these tables.

    Their layout is written to the study's record.
    """
    edition, sampler = job.edition, Sampler(job.edition)
    unknowns = {name: keys[0] for name, keys in sampler.unknowns.items()}
    count = max(scope.editions for scope in scopes.values())
    is_estimate = job.runner.settings.dry_run and not job.folder.is_resumed
    # Drawing is slow, and every edition takes about as long to play.
    if is_estimate or not unknowns:
        drawn = [edition] * count
    else:
        drawn = list(islice(plausible_editions(edition, derived_seed(job.seed, "values")), count))
    plans: dict[str, Plan] = {}

    def add(name: str, table: Plan, wanted: float, has_none: bool = True) -> str:
        """Add one edition's runs, on a seed of their own so that their noise is independent."""
        games, seed = max(round(wanted), min_arm_games(table)), derived_seed(table.seed, name)
        table = replace(table, games=PLAIN * games, seed=seed)
        plans.update(edition_plans(name, table, games, job.record.at_leisure, has_none))
        return name

    job.record.surveys = []
    for name, table in tables.items():
        scope, layout = scopes[name], SensitivityLayout(reference=name, unknowns=unknowns)
        own = enumerate(drawn[: scope.editions if unknowns else 0], start=1)
        editions = {run_name(name, f"edition {number:04}"): each for number, each in own}
        on_drawn = job.players.on_drawn(table, editions, job.request.practise_editions)
        for folder, plan in on_drawn.items():
            layout.editions.append(add(folder, plan, scope.games, scope.is_thorough))
        for bot in scope.players:
            if [bot.spec] != [each.spec for each in table.bots]:
                games = scope.games * (SEARCH if bot.iterations else CHECK)
                folder = run_name(name, "with", bot.spec.replace(":", "-"))
                (seated,) = job.players.seat({folder: table.with_lineup([bot])}).values()
                layout.players[bot.spec] = add(folder, seated, games)
        for key in sampler.rulings if scope.is_thorough else ():
            other = not edition[key]
            ruled, text = edition.changed({key: other}), f"{key}={str(other).lower()}"
            folder = run_name(name, text)
            layout.rulings[text] = add(folder, replace(table, edition=ruled), scope.games * CHECK)
        job.record.surveys.append(layout)
    return plans


def play_findings_first(
    runner: Runner, first: dict[str, Plan], tests: dict[str, Plan], later: Sequence[Plan] = ()
) -> dict[str, Run]:
    """Play the main runs before their tests, so that a stopped study has findings.

    A shard plays both at once.
    """
    runner.folder.check_room(tests)
    if runner.settings.shard != WHOLE or not tests:
        runner.check(first.values())
        return runner.play(first | tests, later)
    runs = runner.play(first, [*tests.values(), *later])
    return runs if runner.stopped else runs | runner.play(tests, later)
