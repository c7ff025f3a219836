"""The main job: plain games and an arm for each card or area, over players and editions."""

import logging
from dataclasses import replace

from analysis.jobs import sensitivity, tournament
from analysis.jobs.job import StudyJob
from analysis.jobs.sizes import Sizes, sizes_of
from analysis.report.balance import findings_so_far, version_key
from analysis.report.compare import finding_names
from analysis.report.finding import Finding
from analysis.report.plain.questions import catalogue
from analysis.report.ranges import range_names
from analysis.report.sensitivity import FINDING_NAMES
from analysis.report.tournament import FINDING_NAMES as TOURNAMENT_NAMES
from analysis.requests import BalanceRequest
from analysis.studies.experiments.arms import version_arms
from analysis.studies.experiments.conduct import Experiment, is_general
from analysis.studies.experiments.layout import derived_seed, lay_out, run_name
from analysis.studies.record import Focus, SavedStudy
from analysis.studies.sensitivity.edition_runs import (
    banning_arms,
    habit_plans,
    min_arm_games,
    reserving_arms,
)
from simulator.errors import InputError
from simulator.play.plan import Plan

HABIT_EDITIONS = 12
log = logging.getLogger("analysis")


def balance(job: StudyJob[BalanceRequest]) -> list[Finding]:
    """Play, and write the report unless a signal came or no game was played."""
    _play(job)
    if job.runner.interrupted or not any(run.games_played for run in job.runner.runs):
        return findings_so_far(SavedStudy.open(job.folder.path), job.request.margin)
    log.info("Writing the report.")
    from analysis.report.write import report_into  # matplotlib is slow to import

    return report_into(job.folder, job.request.margin, job.request.quick)


def _play(job: StudyJob[BalanceRequest]) -> None:
    """Play the study's games.

    A thorough study also tests each finding with other players and rulings.
    """
    request = job.request
    if request.quick and request.thorough:
        raise InputError("--quick contradicts --thorough.")
    if request.against and not request.thorough:
        raise InputError("--against belongs to --thorough, which was not given.")
    tables = sensitivity.plain_tables(job, request.players, job.bots(request.bots), 1)
    sizes = {name: sizes_of(request, table) for name, table in tables.items()}
    others = sensitivity.other_players(job, request.against) if request.thorough else []
    # A new --games may allow fewer editions than the stored study has, but those are kept.
    for layout in job.record.surveys:
        own = sizes[layout.reference]
        sizes[layout.reference] = own._replace(editions=max(own.editions, len(layout.editions)))
    scopes = {
        name: sensitivity.Scope(each.editions, each.drawn_arm, others, request.thorough)
        for name, each in sizes.items()
    }
    job.record.tables, tables = list(tables), job.players.seat(tables)
    for table in tables.values():
        job.players.assess(table)
    plans = {name: replace(table, games=sizes[name].plain) for name, table in tables.items()}
    experiments = [
        each for name in tables for each in _experiments(job, name, tables[name], sizes[name])
    ]
    plans |= {name: plan for each in experiments for name, plan in each.plans.items()}
    tests = job.as_stored(sensitivity.plan_sensitivity(job, tables, scopes))
    # The smallest table's games are quickest, and show an effect best.
    smallest = next(iter(tables))
    tests |= job.as_stored(_how_to_play(job, tables[smallest], sizes[smallest], tests))
    # Version 0.2.0 did not try the strategies by default.
    tries_plans = request.thorough or job.record.has_practice
    tried = [each for each in experiments if tries_plans and each.suits_strategies]
    tried = [each for each in tried if not any(arm.setting for arm in each.layout.arms)]
    later = [plan for each in tried for plan in each.later_plans(strategies=True)]
    job.folder.check_room([n for each in tried for n in each.run_names(True)], _report_files(job))
    runs = sensitivity.play_findings_first(job.runner, job.as_stored(plans), tests, later)
    for experiment in tried:
        experiment.runs |= runs
        experiment.play_strategies()


def _experiments(
    job: StudyJob[BalanceRequest], name: str, table: Plan, sizes: Sizes
) -> list[Experiment]:
    """The experiments on the edition as given.

    A card's usual version shares its runs with the cards' experiment.
    """
    edition, waits, found = table.edition, job.record.at_leisure, []
    versions = {version_key(name, v): version_arms(edition, v, waits) for v in table.game.variants}
    cards_and_areas = reserving_arms(edition, waits) + banning_arms(edition)
    for key, arms in {name: cards_and_areas, **versions}.items():
        if arms and sizes.arm:
            layout, plans = lay_out(replace(table, games=sizes.arm), arms, Focus(), prefix=name)
            job.record.layouts[key] = layout
            found.append(Experiment(job.runner, layout, plans))
    return found


def _how_to_play(
    job: StudyJob[BalanceRequest], table: Plan, sizes: Sizes, edition_plans: dict[str, Plan]
) -> dict[str, Plan]:
    """The plans of the habits, in the first drawn editions, and of a tournament of the strategies.

    Each is played if there are enough games, or if the stored study already has it.
    """
    layout, plans = job.record.surveys[0], dict[str, Plan]()
    names = layout.editions[:HABIT_EDITIONS]
    blocks = round(sizes.habit / len(names) / min_arm_games(table))
    stored = job.stored.runs if job.stored else []
    for name in names:
        own = habit_plans(
            name, replace(edition_plans[name], games=(blocks or 1) * min_arm_games(table))
        )
        plans |= own if blocks or own.keys() & stored else {}
    is_wanted = sizes.tournament or job.record.tournament
    if is_wanted and len(table.bots) == 1 and is_general(table.bots[0]):
        entrants = job.bots(job.with_strategies(table.bots[0].method.name.lower()))
        name = run_name(layout.reference, tournament.RUN)
        seed = derived_seed(job.seed, name)
        plan = tournament.seated(job.edition, table.players, entrants, sizes.tournament or 1, seed)
        if job.record.tournament or plan.games >= plan.network_count * tournament.cycle_of(plan):
            job.record.tournament = name
            plans |= job.players.seat({name: plan})
    return plans


def _report_files(job: StudyJob[BalanceRequest]) -> list[str]:
    """All that the report may write, whatever the games show."""
    if not job.folder.was_ours:  # a folder that was not ours is empty
        return []
    from analysis.report.write import possible_files

    game = job.edition.game
    names = [question.name for question, _ in catalogue(game)]
    names += [*FINDING_NAMES, *TOURNAMENT_NAMES, *range_names(game)]
    names += [variant.name for variant in game.variants]
    names += [name for layout in job.record.layouts.values() for name in finding_names(layout, ())]
    return possible_files(job.record.tables, names)
