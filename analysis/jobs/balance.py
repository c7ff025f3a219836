"""The main job: plain games and an arm for each card or area, at each player count."""

import logging
from dataclasses import replace

from analysis import defaults
from analysis.jobs import sensitivity
from analysis.jobs.job import StudyJob
from analysis.report.balance import findings_so_far, version_key
from analysis.report.compare import finding_names
from analysis.report.finding import Finding
from analysis.report.plain.questions import catalogue
from analysis.report.sensitivity import FINDING_NAMES
from analysis.requests import BalanceRequest
from analysis.studies.experiments.arms import version_arms
from analysis.studies.experiments.conduct import Experiment
from analysis.studies.experiments.layout import lay_out
from analysis.studies.record import Focus, SavedStudy
from analysis.studies.sensitivity.survey import balance_arms
from simulator.editions.edition import Edition
from simulator.errors import InputError

ALL_ARMS_GAMES = 150_000  # by default at most, for a player count: many arms get fewer each
WHOLE_BLOCKS = 240  # a number of games that the blocks of every table divide
log = logging.getLogger("analysis")


def balance(job: StudyJob[BalanceRequest]) -> list[Finding]:
    """Play, and write the report unless a signal came or no game was played."""
    _play(job)
    if job.runner.interrupted or not any(run.games_played for run in job.runner.runs):
        return findings_so_far(SavedStudy.open(job.folder.path), job.request.margin)
    log.info("Writing the report.")
    from analysis.report.write import report_into  # matplotlib is slow to import

    return report_into(job.folder, job.request.margin)


def _play(job: StudyJob[BalanceRequest]) -> None:
    """A thorough study also tests each finding, and tries each card with the named strategies."""
    request, edition, record = job.request, job.edition, job.record
    games = request.games or defaults.BALANCE_GAMES
    arm_games = request.games or default_arm_games(edition)
    tables = sensitivity.plain_tables(job, request.players, job.bots(request.bots), games)
    scope = _scope(job, arm_games)
    record.tables, plans, experiments = list(tables), dict(tables), []
    for name, table in tables.items():
        # The usual version's runs are among those of the cards.
        versions = {version_key(name, v): version_arms(edition, v) for v in edition.game.variants}
        for key, arms in {name: balance_arms(edition), **versions}.items():
            if arms:
                layout, own = lay_out(replace(table, games=arm_games), arms, Focus(), prefix=name)
                record.layouts[key] = layout
                plans |= own
                experiments += [Experiment(job.runner, layout, own)] * (key == name)
    tests = sensitivity.plan_surveys(job, tables, scope) if scope else {}
    tried = [each for each in experiments if scope and each.suits_strategies]
    later = [plan for each in tried for plan in each.later_plans(strategies=True)]
    job.folder.check_room([n for each in tried for n in each.run_names(True)], _report_files(job))
    runs = sensitivity.play_findings_first(job.runner, plans, tests, later)
    for experiment in tried:
        experiment.runs |= runs
        experiment.play_strategies()


def _report_files(job: StudyJob[BalanceRequest]) -> list[str]:
    """All that the report may write, whatever the games show."""
    if not job.folder.was_ours:  # so it is empty
        return []
    from analysis.report.write import possible_files

    game = job.edition.game
    names = [question.name for question, _ in catalogue(game)]
    names += [*FINDING_NAMES, *(variant.name for variant in game.variants)]
    names += [name for layout in job.record.layouts.values() for name in finding_names(layout, ())]
    return possible_files(job.record.tables, names)


def _scope(job: StudyJob[BalanceRequest], arm_games: int) -> sensitivity.Scope | None:
    request = job.request
    if request.thorough:
        others = sensitivity.other_players(job, request.against)
        editions = request.editions or defaults.EDITIONS
        return sensitivity.Scope(editions, sensitivity.games_beside(arm_games), others)
    if request.editions or request.against:
        raise InputError("--editions and --against belong to --thorough, which was not given.")
    return None


def default_arm_games(edition: Edition) -> int:
    runs = 1 + len(balance_arms(edition)) + 2 * len(edition.game.variants)  # with their baselines
    blocks = max(ALL_ARMS_GAMES // runs // WHOLE_BLOCKS, 1)
    return min(defaults.BALANCE_ARM_GAMES, blocks * WHOLE_BLOCKS)
