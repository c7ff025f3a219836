"""The main job: plain games, and an arm for each card and each plan."""

import logging
from dataclasses import replace

from analysis.jobs import sensitivity
from analysis.jobs.job import StudyJob
from analysis.jobs.players import unpractised
from analysis.jobs.sizes import sizes_of
from analysis.report.assessment import players_text
from analysis.report.balance import version_key
from analysis.report.commands import published_commands
from analysis.report.finding import Finding
from analysis.report.folders import Folders
from analysis.report.names import report_files
from analysis.report.plain.questions import answer
from analysis.requests import BalanceRequest
from analysis.studies.experiments.arms import version_arms
from analysis.studies.experiments.conduct import AS, Experiment
from analysis.studies.experiments.layout import lay_out, run_name
from analysis.studies.experiments.outcomes import factors_of
from analysis.studies.experiments.strategies import is_general, strategies_of, with_strategy
from analysis.studies.plain.sample import pool
from analysis.studies.playing.conduct import Playing, play_later
from analysis.studies.record import Focus
from analysis.studies.sensitivity.edition_runs import balance_arms
from simulator.errors import InputError
from simulator.play.plan import Plan

log = logging.getLogger("analysis")


def balance(job: StudyJob[BalanceRequest]) -> list[Finding]:
    """Play, and write the report unless a signal came or no game was played."""
    _play(job)
    runs = job.runner.runs
    plain = [run for run in runs if run.path.name in job.record.tables and run.games_played]
    if job.runner.interrupted or not plain:  # only what is quick to work out
        return answer(pool(plain), job.margin, factors_of(plain[0].plan)) if plain else []
    log.info("Writing the report.")
    from analysis.report.write import files_of  # matplotlib is slow to import

    folders = Folders.open([job.folder.path])
    findings, commands = folders.findings(job.margin), published_commands(folders.commands)
    job.folder.publish(
        files_of(findings, commands, players_text(folders.studies), job.request.quick)
    )
    return findings


def _play(job: StudyJob[BalanceRequest]) -> None:
    """Play the main runs, then their tests, the games on how to play, and the cards' plans."""
    request = job.request
    if request.quick and request.thorough:
        raise InputError("--quick contradicts --thorough.")
    if request.against and not request.thorough:
        raise InputError("--against belongs to --thorough, which was not given.")
    tables = sensitivity.plain_tables(job, request.players, job.bots(request.bots), 1)
    sizes = {name: sizes_of(request, table) for name, table in tables.items()}
    others = sensitivity.other_players(job, request.against) if request.thorough else []
    # A stored study keeps its editions, even if it has more than a new one would.
    drawn = {layout.reference: len(layout.editions) for layout in job.record.surveys}
    scopes = {
        name: sensitivity.Scope(
            max(own.editions, drawn.get(name, 0)), own.drawn_arm, others, request.thorough
        )
        for name, own in sizes.items()
    }
    job.record.tables, tables = list(tables), job.players.seat(tables, is_assessed=True)
    plans, scouted, playing = dict[str, Plan](), list[Experiment](), list[Playing]()
    for name, table in tables.items():
        job.players.assess(table)
        cards, *versions = _experiments(job, name, arm := replace(table, games=sizes[name].arm))
        plans[name] = replace(table, games=sizes[name].plain)
        plans |= {run: plan for each in (cards, *versions) for run, plan in each.plans.items()}
        plans |= _strategies(job, name, arm)
        scouted += [cards] if is_general(table.lineup[0]) and not request.quick else []
        if len(table.bots) == 1 and not request.quick:
            playing.append(Playing(job.record, name, replace(table, games=sizes[name].playing_arm)))
    gifts = {run: plan for each in playing for run, plan in each.lay_out().items()}
    tests = job.as_stored(sensitivity.plan_sensitivity(job, tables, scopes) | gifts)
    later = [plan for each in scouted for plan in each.later_plans(strategies=True)]
    # A new folder is empty, so nothing can be in the way of the report's files.
    files = report_files(job.edition.game, tables) if job.folder.was_ours else []
    job.folder.check_room([name for each in scouted for name in each.run_names(True)], files)
    job.folder.check_room([name for each in playing for name in each.run_names()])
    rest = [*later, *(plan for each in playing for plan in each.later_plans())]
    runs = sensitivity.play_findings_first(job.runner, job.as_stored(plans), tests, rest)
    play_later(job.runner, playing, runs, later)
    for experiment in scouted:
        experiment.runs |= runs
        experiment.play_strategies()
    job.finish_stored_runs()


def _experiments(job: StudyJob[BalanceRequest], name: str, table: Plan) -> list[Experiment]:
    """The experiment on the cards or areas, and one for each other version of a card."""
    edition, record = table.edition, job.record
    laid_out = {
        name: lay_out(table, balance_arms(edition, record.at_leisure), Focus(), prefix=name)
    }
    for variant in table.game.variants:
        if arms := version_arms(edition, variant, record.at_leisure):
            # Both versions get equal practice, so they share no run with the cards' experiment. A
            # study of version 0.2.0 had one set of players, and did share them.
            key = version_key(name, variant)
            prefix = key if record.has_practice else name
            layout, plans = lay_out(table, arms, Focus(), prefix=prefix)
            if record.has_practice:
                starts = {run: unpractised(plan) for run, plan in plans.items()}
                plans = job.players.seat(starts, is_matched=True)
            laid_out[key] = layout, plans
    record.layouts |= {key: layout for key, (layout, _) in laid_out.items()}
    return [Experiment(job.runner, record, *each) for each in laid_out.values()]


def _strategies(job: StudyJob[BalanceRequest], name: str, table: Plan) -> dict[str, Plan]:
    """The plans in which one player follows each strategy, among free players."""
    runs = {each.name: run_name(name, AS, each.name) for each in strategies_of(table)}
    job.record.strategies[name] = runs
    return {run: with_strategy(table, strategy) for strategy, run in runs.items()}
