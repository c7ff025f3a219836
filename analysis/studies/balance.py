"""The main job: plain games and an arm for each card or area, at each player count."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import pandas as pd

from analysis import defaults
from analysis.studies.experiments.arms import Focus
from analysis.studies.experiments.compare import stored_results
from analysis.studies.experiments.conduct import Experiment
from analysis.studies.experiments.layout import lay_out
from analysis.studies.experiments.outcomes import factors_of
from analysis.studies.experiments.player_arms import player_findings
from analysis.studies.experiments.results import Results
from analysis.studies.experiments.versions import version_arms, version_finding
from analysis.studies.findings.finding import Finding
from analysis.studies.plain.questions import answer
from analysis.studies.plain.sample import pool
from analysis.studies.sensitivity import study as sensitivity
from analysis.studies.sensitivity.robustness import NO_FINDING, THROUGHOUT, label_for
from analysis.studies.sensitivity.study import Scope
from analysis.studies.sensitivity.survey import balance_arms
from simulator.declaration.board_game import Variant
from simulator.editions.edition import Edition
from simulator.errors import InputError
from simulator.play.plan import Plan
from simulator.players.bots import Bot
from simulator.runs.run_folder import Run
from simulator.runs.study import SavedStudy, Study

ALL_ARMS_GAMES = 150_000  # by default at most, for a player count: many arms get fewer each
WHOLE_BLOCKS = 240  # a number of games that the blocks of every table divide
KEY = "tables"  # the plain runs, by name; each one's experiment is kept under that name


@dataclass(frozen=True)
class Request:
    """The options of `villagesim balance`."""

    players: Sequence[int]
    bots: str = "heuristic"
    games: int | None = None
    thorough: bool = False
    editions: int | None = None
    against: str | None = None


def play_balance(
    study: Study, request: Request, edition: Edition, seed: int, bots: Callable[[str], list[Bot]]
) -> None:
    """A thorough study also tests each finding, and tries each card with the named strategies."""
    games, arm_games = (
        request.games or defaults.BALANCE_GAMES,
        request.games or default_arm_games(edition),
    )
    tables = [Plan.for_table(edition, n, bots(request.bots), games, seed) for n in request.players]
    scope = _scope(request, edition, arm_games, bots)
    named = {f"{table.players}-players": table for table in tables}
    study.record(KEY, list(named))
    plans, experiments = dict(named), []
    for name, table in named.items():
        if arms := balance_arms(table.edition):
            layout, own = lay_out(replace(table, games=arm_games), arms, Focus(), prefix=name)
            experiments.append(Experiment(study, name, layout, own))
            plans |= own
        for variant in edition.game.variants:
            if arms := version_arms(edition, variant):  # the usual version's runs are those above
                layout, own = lay_out(replace(table, games=arm_games), arms, Focus(), prefix=name)
                study.record(_version_key(name, variant), layout.model_dump(mode="json"))
                plans |= own
    tests = sensitivity.plan_surveys(study, named, scope) if scope else {}
    tried = [each for each in experiments if scope and each.suits_strategies]
    later = [plan for each in tried for plan in each.later_plans(strategies=True)]
    runs = sensitivity.play_findings_first(study, plans, tests, later)
    for experiment in tried:
        experiment.runs |= runs
        experiment.play_strategies()


def default_arm_games(edition: Edition) -> int:
    runs = 1 + len(balance_arms(edition)) + 2 * len(edition.game.variants)  # with their baselines
    return min(
        defaults.BALANCE_ARM_GAMES, max(ALL_ARMS_GAMES // runs // WHOLE_BLOCKS, 1) * WHOLE_BLOCKS
    )


def _version_key(table: str, variant: Variant) -> str:
    return f"{table} {variant.name}"


def _scope(
    request: Request, edition: Edition, arm_games: int, bots: Callable[[str], list[Bot]]
) -> Scope | None:
    if request.thorough:
        others = sensitivity.other_players(edition.game, request.against, bots)
        editions = request.editions or defaults.EDITIONS
        return Scope(editions, sensitivity.games_beside(arm_games), others)
    if request.editions or request.against:
        raise InputError("--editions and --against belong to --thorough, which was not given.")
    return None


def plain_runs(study: SavedStudy) -> list[Run]:
    return [study.runs[name] for name in study.notes.get(KEY, []) if name in study.runs]


def card_findings(study: SavedStudy, margin: float) -> list[Finding]:
    """Each kind's reserved effects go beside its observed rates."""
    found: list[Finding] = []
    for name in study.notes.get(KEY, []):
        if results := _played(study, name, margin):
            found += map(_beside_observed, player_findings(results))
            for variant in results.plan.game.variants:
                if versions := _played(study, _version_key(name, variant), margin):
                    found.append(version_finding(versions, variant))
    return found


def _played(study: SavedStudy, key: str, margin: float) -> Results | None:
    results = stored_results(study, key, margin) if key in study.notes else None
    return results if results and results.games else None


def _beside_observed(finding: Finding) -> Finding:
    kind = finding.name.removeprefix("reserve-")
    if kind not in finding.basis.plan.game.cards:
        return finding
    panels = [replace(panel, title="Caused: an experiment") for panel in finding.panels]
    return replace(finding, beside=kind, section="Balance", panels=panels)


def findings(study: SavedStudy, margin: float) -> list[Finding]:
    return [*card_findings(study, margin), *sensitivity.findings(study, margin)]


def findings_so_far(study: SavedStudy, margin: float) -> list[Finding]:
    """Only the plain games' win rates, which are quick to work out."""
    runs = [run for run in plain_runs(study) if run.games_played]
    return answer(pool(runs), margin, factors_of(runs[0].plan)) if runs else []


def annotate(study: SavedStudy, found: list[Finding]) -> list[Finding]:
    """Label each finding that the sensitivity study tested."""
    own = [each for each in found if study.command in each.basis.commands]
    tested = {each.basis.plan.players: each.table for each in own if each.name == sensitivity.KEY}
    return [
        replace(each, label=_label(each.name, tested[each.basis.plan.players]))
        if each in own and each.basis.plan.players in tested
        else each
        for each in found
    ]


def _label(name: str, claims: pd.DataFrame) -> str:
    factor = name.removeprefix("reserve-")
    claims = claims[claims["factor"] == factor]
    if claims.empty:
        return ""
    if name == factor:
        own = claims[claims["kind"].isin(["dealt", "observed"]) & (claims["label"] != NO_FINDING)]
    else:  # which card is best: a tie or an open race leaves nothing to hold
        own = claims[(claims["kind"] == "best") & (claims["verdict"] == "better")]
    if own.empty:
        return NO_FINDING
    reasons = [reason for text in own["depends_on"] for reason in text.split("; ") if reason]
    return label_for(reasons, bool((own["label"] == THROUGHOUT).all()))
