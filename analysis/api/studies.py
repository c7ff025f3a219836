"""`balance`, `compare`, `sensitivity` and `tournament` for Python, with their options' names."""

import shlex
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial
from os import PathLike
from pathlib import Path
from typing import Any

import pandas as pd

from analysis.report.write import report_into
from analysis.stats.contrasts import check_margin
from analysis.stats.intervals import DEFAULT_MARGIN
from analysis.studies import balance as balancing
from analysis.studies import tournament as matching
from analysis.studies.experiments import compare as comparing
from analysis.studies.experiments.arms import VERBS
from analysis.studies.sensitivity import study as testing
from simulator.batch.plan import Plan, draw_seed
from simulator.batch.settings import Settings
from simulator.batch.study import Study
from simulator.core.editions import Edition, load_edition
from simulator.core.errors import InputError
from simulator.games import DEFAULT_GAME, find_game
from simulator.players.bots import Bot, parse_bots

Folder = str | PathLike[str]
Words = str | Sequence[str]


def balance(
    out: Folder,
    *,
    players: int | Sequence[int] = (2, 3, 4),
    bots: str = "heuristic",
    games: int | None = None,
    thorough: bool = False,
    editions: int | None = None,
    against: str | None = None,
    margin: float = DEFAULT_MARGIN,
    seed: int | None = None,
    game: str = DEFAULT_GAME,
    edition: Folder | None = None,
    changes: Words = (),
    workers: int | None = None,
    overwrite: bool = False,
) -> Path:
    """Play the games and write the report into a folder, and return it."""
    given = dict(locals())
    counts = [players] if isinstance(players, int) else sorted(set(players))
    request = balancing.Request(counts, bots, _whole(games), thorough, editions, against)
    with _study("balance", given | {"players": ",".join(map(str, counts))}) as (
        study,
        values,
        seed,
        read,
    ):
        balancing.play_balance(study, request, values, seed, read)
        report_into(study, margin)
    return study.path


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
    margin: float = DEFAULT_MARGIN,
    seed: int | None = None,
    game: str = DEFAULT_GAME,
    edition: Folder | None = None,
    changes: Words = (),
    out: Folder | None = None,
    workers: int | None = None,
    overwrite: bool = False,
) -> pd.DataFrame:
    """A row for each arm. `attrs["command"]` repeats it, with the seed."""
    given = dict(locals())
    question = comparing.Question(
        {verb: _each(given[verb]) for verb in VERBS},
        *(_each(variant), _each(sweep), focus, players, bots, tested, _whole(games)),
        *(precision, strategies, refit, refit_games),
    )
    with _study("compare", given) as (study, values, seed, read):
        results = comparing.play_comparison(study, question, values, seed, read).results(margin)
        table = comparing.effects_table(comparing.experiment_findings(results))
    table.attrs["command"] = study.command
    return table


def sensitivity(
    *,
    players: int = 4,
    bots: str = "heuristic",
    editions: int = testing.EDITIONS,
    games: int = testing.GAMES,
    against: str | None = None,
    margin: float = DEFAULT_MARGIN,
    seed: int | None = None,
    game: str = DEFAULT_GAME,
    edition: Folder | None = None,
    changes: Words = (),
    out: Folder | None = None,
    workers: int | None = None,
    overwrite: bool = False,
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The findings, and the unknown values in order. `attrs["command"]` repeats them."""
    with _study("sensitivity", dict(locals())) as (study, values, seed, read):
        table = Plan.for_table(values, players, read(bots), _whole(games) or 0, seed)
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
    games: int = matching.GAMES,
    margin: float = DEFAULT_MARGIN,
    seed: int | None = None,
    game: str = DEFAULT_GAME,
    edition: Folder | None = None,
    changes: Words = (),
    out: Folder | None = None,
    workers: int | None = None,
    overwrite: bool = False,
) -> pd.DataFrame:
    """A row for each player. `attrs["command"]` repeats it, with the seed."""
    with _study("tournament", dict(locals())) as (study, values, seed, read):
        plan = matching.plan_tournament(values, players, read(bots), _whole(games) or 0, seed)
        run = study.play({matching.RUN: plan})[matching.RUN]
        table = matching.run_findings(run, study.command, margin)[0].table
    table.attrs["command"] = study.command
    return table


@contextmanager
def _study(
    kind: str, given: Mapping[str, Any]
) -> Iterator[tuple[Study, Edition, int, Callable[[str], list[Bot]]]]:
    """The study, with its edition, its seed and a reader of players."""
    check_margin(given["margin"])
    file, out = (given[name] and Path(given[name]).expanduser() for name in ("edition", "out"))
    edition = load_edition(find_game(given["game"]), file, _each(given["changes"]))
    seed = draw_seed() if given["seed"] is None else given["seed"]
    command = _command(kind, {**given, "seed": seed, "workers": None, "overwrite": None})
    settings = Settings(given["workers"], given["overwrite"])
    with Study(out, kind, command=command, settings=settings) as study:
        yield study, edition, seed, partial(parse_bots, edition.game)


def _command(kind: str, options: Mapping[str, Any]) -> str:
    words = ["villagesim", kind]
    for name, value in options.items():
        flag = "--set" if name == "changes" else "--" + name.replace("_", "-")
        if isinstance(value, bool):
            words += [flag] if value else ["--no-strategies"] * (name == "strategies")
        elif value is not None:
            items = value if isinstance(value, list | tuple) else [value]
            words += [word for item in items for word in (flag, str(item))]
    return shlex.join(words)


def _each(words: Words) -> Sequence[str]:
    return [words] if isinstance(words, str) else words


def _whole(games: float | None) -> int | None:
    if games is not None and not (float(games).is_integer() and games >= 1):
        raise InputError(f"The number of games must be whole and at least 1, not {games}.")
    return None if games is None else int(games)
