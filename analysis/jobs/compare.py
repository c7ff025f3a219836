"""Checks a comparison, lays out its arms, and plays them."""

import logging
import math
from collections.abc import Sequence

from analysis import defaults
from analysis.jobs.job import StudyJob
from analysis.jobs.refitting import refitted
from analysis.jobs.tables import Found, saved
from analysis.report.compare import KEY, effects_table, experiment_findings
from analysis.report.names import EFFECTS, table_files
from analysis.requests import CompareRequest
from analysis.studies.experiments import arms as reading
from analysis.studies.experiments.arms import Treatment
from analysis.studies.experiments.conduct import Experiment
from analysis.studies.experiments.layout import lay_out
from analysis.studies.experiments.outcomes import factors_of
from analysis.studies.experiments.strategies import is_general
from analysis.studies.record import Focus
from simulator.declaration.board_game import Restriction
from simulator.editions.edition import Edition
from simulator.errors import InputError
from simulator.play.plan import Plan
from simulator.players.bots import Bot
from simulator.players.packed import Method
from simulator.runs.settings import WHOLE, Shard

MIN_PRECISION, MAX_PRECISION = 0.01, 50  # points of win rate, for --precision
MAX_HALF_WIDTH = 200  # in points, after one game: that of a difference which is always 1 or -1
YARDSTICKS = (3, 12)  # gifts of money, played if a card is granted and no money is
MAX_GAMES_AFTER_STOP = 500_000  # reading more would keep Ctrl-C waiting
log = logging.getLogger("analysis")


def compare(job: StudyJob[CompareRequest]) -> Found:
    results = _play(job).results(job.margin)
    if job.runner.interrupted and results.games * len(results.layout.runs) > MAX_GAMES_AFTER_STOP:
        results.games = MAX_GAMES_AFTER_STOP // len(results.layout.runs)
        log.info("These are the first games only. `villagesim report` reads all that were played.")
    findings = experiment_findings(results)
    tables = {EFFECTS: effects_table(findings)} | {each.name: each.table for each in findings}
    return saved(job.runner, Found(findings, tables[EFFECTS], tables))


def _play(job: StudyJob[CompareRequest]) -> Experiment:
    request, edition, runner = job.request, job.edition, job.runner
    _check_precision(request.precision, runner.settings.shard)
    if request.refit_games and not request.refit:
        raise InputError("--refit-games is the budget of --refit, which was not given.")
    usual = _cap(request.precision) if request.precision else defaults.COMPARE_GAMES
    table = Plan.for_table(edition, request.players, _lineup(job), request.games or usual, job.seed)
    options: dict[str, Sequence[str]] = {verb: getattr(request, verb) for verb in reading.VERBS}
    rules = reading.parse_restrictions(edition, options, job.record.at_leisure)
    variants = {text: _variant(job, text) for text in request.variant}
    arms = reading.make_arms(edition, rules, variants, request.sweep)
    focus = reading.parse_focus(request.focus, factors_of(table), arms)
    strategies = _wants_strategies(request, table.lineup[0])
    yardsticks = [] if request.sweep else _yardsticks(edition, rules)
    layout, plans = lay_out(table, arms, focus, yardsticks, unswept=_unswept(edition, arms, focus))
    job.record.layouts[KEY] = layout
    experiment = Experiment(runner, job.record, layout, plans)
    job.folder.check_room(experiment.run_names(strategies), table_files(edition.game))
    runner.check(plans.values())
    experiment.plans = job.players.seat(plans, edition if request.refit else None)
    if request.refit:
        budget = request.refit_games or defaults.REFIT_GAMES
        experiment.plans = refitted(job, experiment.plans, budget)
    if request.precision:
        experiment.play_until(request.precision)
    else:
        experiment.runs |= runner.play(experiment.plans, experiment.later_plans(strategies))
    if strategies:
        experiment.play_strategies()
    experiment.confirm_winner()
    job.finish_stored_runs()
    return experiment


def _check_precision(precision: float | None, shard: Shard) -> None:
    if precision is None:
        return
    if not (math.isfinite(precision) and MIN_PRECISION <= precision <= MAX_PRECISION):
        raise InputError(
            f"--precision takes {MIN_PRECISION} to {MAX_PRECISION} points of win rate, "
            f"not {precision:g}."
        )
    if shard != WHOLE:
        raise InputError("--precision judges all the games together, so it cannot have --shard.")


def _cap(precision: float) -> int:
    """The most games that --precision plays by default: enough for the noisiest win rates."""
    return max(defaults.PRECISION_CAP, math.ceil((MAX_HALF_WIDTH / precision) ** 2))


def _lineup(job: StudyJob[CompareRequest]) -> list[Bot]:
    """The bots of one table, with the tested player first."""
    request = job.request
    job.edition.game.check_players(request.players)
    others = job.bots(request.bots)
    if request.tested is None:
        return others
    tested, seats = job.bots(request.tested), request.players - 1
    if len(tested) != 1:
        raise InputError(f"--tested takes one player, not {len(tested)}.")
    if len(others) not in (1, seats):
        raise InputError(
            f"With --tested, --bots lists the opponents: 1 for all or {seats}, not {len(others)}."
        )
    return tested + others * (seats // len(others))


def _variant(job: StudyJob[CompareRequest], text: str) -> Edition:
    """A variant's edition.

    It is stored with the study, which resumes unchanged even if the file changes.
    """
    if text in job.record.variants:  # the job has read every file that was named
        return Edition.from_json(job.edition.game, job.record.variants[text])
    variant = reading.parse_variant(job.edition, text)
    job.record.variants[text] = variant.to_json()
    return variant


def _wants_strategies(request: CompareRequest, tested: Bot) -> bool:
    if request.strategies is None:
        return is_general(tested) and not request.refit
    if request.strategies and request.refit:
        raise InputError("--strategies tries the shipped players, and --refit retunes one. Choose.")
    if request.strategies and tested.method in (Method.RANDOM, Method.UCT):
        raise InputError(
            f"--strategies needs a learned, mcts or heuristic player, not {tested.spec}."
        )
    return request.strategies


def _unswept(edition: Edition, arms: Sequence[Treatment], focus: Focus) -> list[Treatment]:
    """The arms with unswept values, which a sweep of the focus card must beat.

    The sweep's own are reused if it has them.
    """
    swept = [arm for arm in arms if arm.setting and arm.restriction]
    rules = dict.fromkeys(arm.restriction for arm in swept if arm.restriction)
    if focus not in [(rule.subject, rule.value) for rule in rules]:
        return []
    same = [arm for arm in swept if arm.edition.values == edition.values]
    return same[: len(rules)] or [Treatment(str(rule), edition, rule) for rule in rules]


def _yardsticks(edition: Edition, rules: Sequence[Restriction]) -> list[Treatment]:
    granted, money = {r.subject for r in rules if r.verb == "grant"}, [*edition.game.gifts][:1]
    if not money or money[0] in granted or not granted & edition.game.cards.keys():
        return []
    gifts = [Restriction("grant", money[0], str(amount)) for amount in YARDSTICKS]
    return [Treatment(f"yardstick {gift.subject}={gift.value}", edition, gift) for gift in gifts]
