"""`balance`, `compare`, `sensitivity` and `tournament` for Python, with their options' names."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import pandas as pd

from analysis import defaults
from analysis.api.arguments import Files, Folder, Words, command_line, each, edition_of, path, whole
from analysis.report.write import report_into
from analysis.stats.contrasts import check_margin
from analysis.studies import balance as balancing
from analysis.studies import tournament as matching
from analysis.studies.experiments import compare as comparing
from analysis.studies.experiments.arms import VERBS
from analysis.studies.sensitivity import study as testing
from simulator.editions.edition import Edition
from simulator.games import DEFAULT_GAME
from simulator.play.plan import Plan, draw_seed
from simulator.players.bots import Bot, parse_bots
from simulator.runs.settings import Settings
from simulator.runs.study import Study


class _Job(NamedTuple):
    study: Study
    edition: Edition
    seed: int
    bots: Callable[[str], list[Bot]]  # reads a list of players


def balance(
    out: Folder,
    *,
    players: int | Sequence[int] = (2, 3, 4),
    bots: str = "heuristic",
    games: int | None = None,
    thorough: bool = False,
    editions: int | None = None,
    against: str | None = None,
    margin: float = defaults.MARGIN,
    seed: int | None = None,
    game: str = DEFAULT_GAME,
    edition: Files | None = None,
    changes: Words = (),
    workers: int | None = None,
    overwrite: bool = False,
) -> Path:
    """Play the games and write the report into a folder, and return it."""
    given = dict(locals())
    counts = [players] if isinstance(players, int) else sorted(set(players))
    count = None if games is None else whole(games)
    request = balancing.Request(counts, bots, count, thorough, editions, against)
    with _job("balance", given | {"players": ",".join(map(str, counts))}) as job:
        balancing.play_balance(job.study, request, job.edition, job.seed, job.bots)
        report_into(job.study, margin)
    return job.study.path


def compare(
    *,
    reserve: Words = (),
    force: Words = (),
    ban: Words = (),
    grant: Words = (),
    variant: Words = (),
    sweep: Words = (),
    focus: str | None = None,
    players: int = 4,
    bots: str = "heuristic",
    tested: str | None = None,
    games: int | None = None,
    precision: float | None = None,
    strategies: bool | None = None,
    refit: bool = False,
    refit_games: int | None = None,
    margin: float = defaults.MARGIN,
    seed: int | None = None,
    game: str = DEFAULT_GAME,
    edition: Files | None = None,
    changes: Words = (),
    out: Folder | None = None,
    workers: int | None = None,
    overwrite: bool = False,
) -> pd.DataFrame:
    """A row for each arm. `attrs["command"]` repeats it, with the seed."""
    given = dict(locals())
    request = comparing.Request(
        restrictions={verb: each(given[verb]) for verb in VERBS},
        variants=each(variant),
        sweeps=each(sweep),
        focus=focus,
        players=players,
        bots=bots,
        tested=tested,
        games=None if games is None else whole(games),
        precision=precision,
        strategies=strategies,
        refit=refit,
        refit_games=refit_games,
    )
    with _job("compare", given) as (study, values, seed, read):
        results = comparing.play_comparison(study, request, values, seed, read).results(margin)
        table = comparing.effects_table(comparing.experiment_findings(results))
    table.attrs["command"] = study.command
    return table


def sensitivity(
    *,
    players: int = 4,
    bots: str = "heuristic",
    editions: int = defaults.EDITIONS,
    games: int = defaults.EDITION_GAMES,
    against: str | None = None,
    margin: float = defaults.MARGIN,
    seed: int | None = None,
    game: str = DEFAULT_GAME,
    edition: Files | None = None,
    changes: Words = (),
    out: Folder | None = None,
    workers: int | None = None,
    overwrite: bool = False,
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The findings, and the unknown values in order. `attrs["command"]` repeats them."""
    with _job("sensitivity", dict(locals())) as (study, values, seed, read):
        table = Plan.for_table(values, players, read(bots), whole(games), seed)
        scope = testing.Scope(
            editions, table.games, testing.other_players(values.game, against, read)
        )
        runs = testing.play_sensitivity(study, [table], scope)
        studies = testing.robustness(study.file.notes, runs, margin)
    found = testing.findings_from(studies, study.command)
    findings, unknowns = testing.joined_table(found), testing.joined_table(found, "unknown-values")
    findings.attrs["command"] = unknowns.attrs["command"] = study.command
    return findings, unknowns


def tournament(
    bots: str,
    *,
    players: int = 4,
    games: int = defaults.TOURNAMENT_GAMES,
    margin: float = defaults.MARGIN,
    seed: int | None = None,
    game: str = DEFAULT_GAME,
    edition: Files | None = None,
    changes: Words = (),
    out: Folder | None = None,
    workers: int | None = None,
    overwrite: bool = False,
) -> pd.DataFrame:
    """A row for each player. `attrs["command"]` repeats it, with the seed."""
    with _job("tournament", dict(locals())) as (study, values, seed, read):
        plan = matching.plan_tournament(values, players, read(bots), whole(games), seed)
        run = study.play({matching.RUN: plan})[matching.RUN]
        table = matching.run_findings(run, study.command, margin)[0].table
    table.attrs["command"] = study.command
    return table


@contextmanager
def _job(kind: str, given: Mapping[str, Any]) -> Iterator[_Job]:
    check_margin(given["margin"])
    edition = edition_of(given["game"], given["edition"], given["changes"])
    seed = draw_seed() if given["seed"] is None else given["seed"]
    command = command_line(kind, {**given, "seed": seed, "workers": None, "overwrite": None})
    out, settings = (
        given["out"] and path(given["out"]),
        Settings(given["workers"], given["overwrite"]),
    )
    with Study(out, kind, command=command, settings=settings) as study:
        yield _Job(study, edition, seed, partial(parse_bots, edition.game))
