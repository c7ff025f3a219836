"""The commands that play, with `info` and `merge`. A keyword that is None is an option left out."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import pandas as pd

from analysis import requests
from analysis.api.arguments import (
    LONG_RUN,
    Files,
    Folder,
    OneOrMorePlayers,
    OneOrMoreWords,
    Runs,
    edition_of,
    keywords_of,
    paths,
)
from analysis.jobs.balance import balance as run_balance
from analysis.jobs.compare import compare as run_compare
from analysis.jobs.info import facts_of
from analysis.jobs.job import S, StudyJob
from analysis.jobs.merge import merge as run_merge
from analysis.jobs.practise import practise as run_practise
from analysis.jobs.rebalance import rebalance as run_rebalance
from analysis.jobs.sensitivity import sensitivity as run_sensitivity
from analysis.jobs.simulate import SimulateJob
from analysis.jobs.tables import Found
from analysis.jobs.tournament import tournament as run_tournament
from analysis.jobs.train import train as run_train
from analysis.report.assessment import assessment_table
from analysis.report.fixes import gaps_table
from analysis.report.sensitivity import UNKNOWNS, joined_table
from simulator.files.reading import user_path
from simulator.games import DEFAULT_GAME
from simulator.runs.runner import Progress
from simulator.runs.settings import Settings
from simulator.training.recipes import USUAL


@keywords_of(requests.SimulateRequest)
def simulate(out: Folder, **options: Any) -> Path:
    """Play games into a run folder, and return it."""
    job = SimulateJob({"out": out, **options})
    with job.runner:
        job.play()
    return job.runner.folder.path


@keywords_of(requests.BalanceRequest)
def balance(out: Folder, **options: Any) -> Path:
    """Play the games and write the report into a folder, and return it."""
    job = StudyJob(requests.BalanceRequest, {"out": out, **options})
    with job.runner:
        run_balance(job)
    return job.folder.path


@keywords_of(requests.CompareRequest, ["out", *LONG_RUN])
def compare(**options: Any) -> pd.DataFrame:
    """A row for each arm. `attrs["command"]` repeats it, with the seed."""
    return _found(requests.CompareRequest, run_compare, options).table


@keywords_of(requests.RebalanceRequest)
def rebalance(out: Folder, **options: Any) -> pd.DataFrame:
    """Write the fixes into a folder, and return their gaps. `attrs["command"]` repeats it."""
    job = StudyJob(requests.RebalanceRequest, {"out": out, **options})
    with job.runner:
        table = gaps_table(run_rebalance(job))
    table.attrs["command"] = job.runner.command
    return table


@keywords_of(requests.SensitivityRequest, ["out", *LONG_RUN])
def sensitivity(**options: Any) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The findings, and the unknown values in order. `attrs["command"]` repeats them."""
    found = _found(requests.SensitivityRequest, run_sensitivity, options)
    unknowns = joined_table(found.findings, UNKNOWNS)
    unknowns.attrs = found.table.attrs
    return found.table, unknowns


@keywords_of(requests.TournamentRequest, ["out", *LONG_RUN])
def tournament(bots: OneOrMorePlayers | None = None, **options: Any) -> pd.DataFrame:
    """A row for each player. `attrs["command"]` repeats it, with the seed."""
    return _found(requests.TournamentRequest, run_tournament, {"bots": bots, **options}).table


def practise(
    *,
    game: str = DEFAULT_GAME,
    edition: Files | None = None,
    changes: OneOrMoreWords = (),
    players: int | Sequence[int] | None = None,
    practice: int = USUAL,
    workers: int | None = None,
    scheduler: str | None = None,
) -> pd.DataFrame:
    """Get an edition's default players. A row for each player count says how good they are."""
    values = edition_of(game, edition, changes)
    counts = [players] if isinstance(players, int) else players
    settings = Settings(workers, scheduler=scheduler)
    found = run_practise(values, counts, practice, settings, Progress())
    return assessment_table(values.game, found)


@keywords_of(requests.TrainRequest, ())
def train(
    out: Folder,
    *,
    workers: int | None = None,
    scheduler: str | None = None,
    overwrite: bool = False,
    resume: bool = False,
    **options: Any,
) -> Path:
    """Train a player on an edition, and return its file. `start` is `--from`."""
    request, settings = requests.TrainRequest.of(options), Settings(workers, scheduler=scheduler)
    run_train(request, user_path(out), resume, overwrite, settings, Progress())
    return user_path(out)


def info(folder: Folder) -> dict[str, Any]:
    """What `villagesim info --format json` prints. Damage is listed under "faults"."""
    return facts_of(user_path(folder))


def merge(shards: Runs, out: Folder, *, overwrite: bool = False, allow_gaps: bool = False) -> Path:
    """Join the folders of shards, and return the new one. `resume=True` finishes a study."""
    run_merge(paths(shards), user_path(out), overwrite, allow_gaps)
    return user_path(out)


def _found(kind: type[S], run: Callable[[StudyJob[S]], Found], options: dict[str, Any]) -> Found:
    job = StudyJob(kind, options)
    # A shard holds only some of the games, so it has no findings.
    found = Found([], pd.DataFrame(), {})
    with job.runner:
        found = run(job)
    found.table.attrs["command"] = job.runner.command
    return found
