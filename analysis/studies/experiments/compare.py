"""What a card, a value or a house rule causes: arms against a baseline, on the same seeds."""

import math
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field

import pandas as pd
from pydantic import ValidationError

from analysis import defaults
from analysis.studies.experiments import arms as reading
from analysis.studies.experiments.arms import Arm, Focus, Verb
from analysis.studies.experiments.conduct import Experiment, is_general, tested_bot
from analysis.studies.experiments.layout import Layout, lay_out
from analysis.studies.experiments.outcomes import factors_of
from analysis.studies.experiments.player_arms import player_findings
from analysis.studies.experiments.refitting import refitted
from analysis.studies.experiments.results import Results
from analysis.studies.experiments.shifts import shift_findings
from analysis.studies.experiments.table_arms import table_findings
from analysis.studies.findings.finding import Finding
from simulator.declaration.board_game import Restriction
from simulator.editions.edition import Edition
from simulator.errors import InputError
from simulator.play.plan import Plan, check_players
from simulator.players.bots import Bot
from simulator.players.packed import Method
from simulator.runs.settings import WHOLE
from simulator.runs.study import SavedStudy, Study

FINEST, COARSEST = 0.01, 50  # points of win rate, for --precision
YARDSTICKS = (3, 12)  # gifts of money, played if a card is granted and no money is
FIRST_COLUMNS = ["arm", "n", "effect", "low", "high", "verdict"]
KEY = "experiment"


@dataclass(frozen=True)
class Request:
    """The options of `villagesim compare`."""

    restrictions: Mapping[Verb, Sequence[str]] = field(default_factory=dict)
    variants: Sequence[str] = ()
    sweeps: Sequence[str] = ()
    focus: str | None = None
    players: int = 4
    bots: str = "heuristic"
    tested: str | None = None
    games: int | None = None
    precision: float | None = None
    strategies: bool | None = None  # by default, if the tested player is the general heuristic
    refit: bool = False
    refit_games: int | None = None
    named_again: Collection[str] = ()  # variants to read afresh, so that a resume checks them


def play_comparison(
    study: Study, request: Request, edition: Edition, seed: int, bots: Callable[[str], list[Bot]]
) -> Experiment:
    """Check the request, then play it. `bots` reads a list of players."""
    _check_precision(study, request.precision)
    if request.refit_games and not request.refit:
        raise InputError("--refit-games is the budget of --refit, which was not given.")
    games = request.games or (
        defaults.PRECISION_CAP if request.precision else defaults.COMPARE_GAMES
    )
    table = Plan.for_table(edition, request.players, _lineup(request, edition, bots), games, seed)
    rules = reading.parse_restrictions(edition, request.restrictions)
    variants = {
        text: _variant(study, edition, text, text in request.named_again)
        for text in request.variants
    }
    arms = reading.make_arms(edition, rules, variants, request.sweeps)
    focus = reading.parse_focus(request.focus, factors_of(table), arms)
    strategies = _wants_strategies(request, tested_bot(table))
    yardsticks = [] if request.sweeps else _yardsticks(edition, rules)
    layout, plans = lay_out(table, arms, focus, yardsticks, unswept=_unswept(edition, arms, focus))
    if request.refit:
        plans = refitted(study, plans, request.refit_games or defaults.REFIT_GAMES)
    experiment = Experiment(study, KEY, layout, plans)
    if request.precision:
        experiment.play_until(request.precision)
    else:
        experiment.runs |= study.play(plans, experiment.later_plans(strategies))
    if strategies:
        experiment.play_strategies()
    experiment.confirm_winner()
    return experiment


def experiment_findings(results: Results) -> list[Finding]:
    if not results.games:
        return []
    return [*player_findings(results), *table_findings(results), *shift_findings(results)]


def effects_table(findings: Sequence[Finding]) -> pd.DataFrame:
    """A row for each arm."""
    tables = [finding.table for finding in findings if "effect" in finding.table]
    table = pd.concat(tables, ignore_index=True) if tables else pd.DataFrame(columns=FIRST_COLUMNS)
    return table[[*FIRST_COLUMNS, *table.columns.drop(FIRST_COLUMNS)]]


def stored_results(study: SavedStudy, key: str, margin: float) -> Results:
    try:
        layout = Layout.model_validate(study.notes.get(key))
    except ValidationError:
        raise InputError(f"The study {study.path} does not say what its arms are.") from None
    return Results(layout, study.runs, margin, [study.command] if study.command else [])


def findings(study: SavedStudy, margin: float) -> list[Finding]:
    return experiment_findings(stored_results(study, KEY, margin)) if study.runs else []


def _check_precision(study: Study, precision: float | None) -> None:
    if precision is None:
        return
    if not (math.isfinite(precision) and FINEST <= precision <= COARSEST):
        raise InputError(
            f"--precision takes {FINEST} to {COARSEST} points of win rate, not {precision:g}."
        )
    if study.settings.shard != WHOLE:
        raise InputError("--precision judges all the games together, so it cannot have --shard.")


def _lineup(request: Request, edition: Edition, bots: Callable[[str], list[Bot]]) -> list[Bot]:
    """The tested player first."""
    check_players(edition.game, request.players)
    others = bots(request.bots)
    if request.tested is None:
        return others
    tested, seats = bots(request.tested), request.players - 1
    if len(tested) != 1:
        raise InputError(f"--tested takes one player, not {len(tested)}.")
    if len(others) not in (1, seats):
        raise InputError(
            f"With --tested, --bots lists the opponents: 1 for all or {seats}, not {len(others)}."
        )
    return tested + others * (seats // len(others))


def _variant(study: Study, edition: Edition, text: str, afresh: bool) -> Edition:
    """Kept with the study, which is resumed as it began even if a file has changed."""
    kept = study.remember(f"variant {text}", lambda: reading.parse_variant(edition, text).to_json())
    return reading.parse_variant(edition, text) if afresh else Edition.from_json(edition.game, kept)


def _wants_strategies(request: Request, tested: Bot) -> bool:
    if request.strategies is None:
        return is_general(tested) and not request.refit
    if request.strategies and request.refit:
        raise InputError("--strategies tries the shipped players, and --refit retunes one. Choose.")
    if request.strategies and tested.method not in (Method.HEURISTIC, Method.MCTS):
        raise InputError(f"--strategies needs a heuristic or mcts player, not {tested.spec}.")
    return request.strategies


def _unswept(edition: Edition, arms: Sequence[Arm], focus: Focus) -> list[Arm]:
    """What a sweep of the focus card must beat. The sweep may hold these arms already."""
    swept = [arm for arm in arms if arm.setting and arm.restriction]
    rules = dict.fromkeys(arm.restriction for arm in swept if arm.restriction)
    if focus not in [(rule.subject, rule.value) for rule in rules]:
        return []
    same = [arm for arm in swept if arm.edition.values == edition.values]
    return same[: len(rules)] or [Arm(str(rule), edition, rule) for rule in rules]


def _yardsticks(edition: Edition, rules: Sequence[Restriction]) -> list[Arm]:
    granted, money = {r.subject for r in rules if r.verb == "grant"}, [*edition.game.gifts][:1]
    if not money or money[0] in granted or not granted & edition.game.cards.keys():
        return []
    gifts = [Restriction("grant", money[0], str(amount)) for amount in YARDSTICKS]
    return [Arm(f"yardstick {gift.subject}={gift.value}", edition, gift) for gift in gifts]
