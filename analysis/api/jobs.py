"""The commands that play, with `info` and `merge`. A keyword that is None is an option left out."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, TypedDict, Unpack

import pandas as pd

from analysis import requests
from analysis.api.arguments import (
    Files,
    Folder,
    OneOrMorePlayers,
    OneOrMoreWords,
    Player,
    Runs,
    each,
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
from simulator.editions.loading import load_edition
from simulator.files.reading import user_path
from simulator.games import DEFAULT_GAME, find_game
from simulator.runs.runner import Progress
from simulator.runs.settings import Settings
from simulator.training.recipes import USUAL

OneOrMoreCounts = int | Sequence[int]


class Shared(TypedDict, total=False):
    """The keywords of every function that plays."""

    games: int | None
    seed: int | None
    game: str
    edition: Files | None
    changes: OneOrMoreWords


class LongRun(Shared, total=False):
    practice: int | None
    workers: int | None
    overwrite: bool
    resume: bool
    repeat: Folder | None
    shard: str | None
    scheduler: str | None


def simulate(
    out: Folder,
    *,
    players: int | None = None,
    bots: OneOrMorePlayers | None = None,
    **more: Unpack[LongRun],
) -> Path:
    """Play games into a run folder, and return it."""
    job = SimulateJob(_options(locals()))
    with job.runner:
        job.play()
    return job.runner.folder.path


def balance(
    out: Folder,
    *,
    players: OneOrMoreCounts | None = None,
    bots: OneOrMorePlayers | None = None,
    quick: bool | None = None,
    thorough: bool | None = None,
    editions: int | None = None,
    against: OneOrMorePlayers | None = None,
    practise_editions: bool | None = None,
    margin: float | None = None,
    **more: Unpack[LongRun],
) -> Path:
    """Play the games and write the report into a folder, and return it."""
    job = StudyJob(requests.BalanceRequest, _options(locals()))
    with job.runner:
        run_balance(job)
    return job.folder.path


def compare(
    *,
    reserve: OneOrMoreWords = (),
    force: OneOrMoreWords = (),
    ban: OneOrMoreWords = (),
    grant: OneOrMoreWords = (),
    variant: Files = (),
    sweep: OneOrMoreWords = (),
    focus: str | None = None,
    players: int | None = None,
    bots: OneOrMorePlayers | None = None,
    tested: Player | None = None,
    precision: float | None = None,
    strategies: bool | None = None,
    refit: bool | None = None,
    refit_games: int | None = None,
    margin: float | None = None,
    out: Folder | None = None,
    **more: Unpack[LongRun],
) -> pd.DataFrame:
    """A row for each arm. `attrs["command"]` repeats it, with the seed."""
    return _found(requests.CompareRequest, run_compare, locals()).table


def rebalance(
    out: Folder,
    *,
    focus: OneOrMoreWords | None = None,
    change: OneOrMoreWords = (),
    players: OneOrMoreCounts | None = None,
    most_changes: int | None = None,
    margin: float | None = None,
    **more: Unpack[LongRun],
) -> pd.DataFrame:
    """Write the fixes into a folder, and return their gaps. `attrs["command"]` repeats it."""
    job = StudyJob(requests.RebalanceRequest, _options(locals()))
    with job.runner:
        table = gaps_table(run_rebalance(job))
    table.attrs["command"] = job.runner.command
    return table


def sensitivity(
    *,
    players: OneOrMoreCounts | None = None,
    bots: OneOrMorePlayers | None = None,
    editions: int | None = None,
    against: OneOrMorePlayers | None = None,
    practise_editions: bool | None = None,
    margin: float | None = None,
    out: Folder | None = None,
    **more: Unpack[LongRun],
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The findings, and the unknown values in order. `attrs["command"]` repeats them."""
    found = _found(requests.SensitivityRequest, run_sensitivity, locals())
    unknowns = joined_table(found.findings, UNKNOWNS)
    unknowns.attrs = found.table.attrs
    return found.table, unknowns


def tournament(
    bots: OneOrMorePlayers | None = None,
    *,
    players: int | None = None,
    margin: float | None = None,
    out: Folder | None = None,
    **more: Unpack[LongRun],
) -> pd.DataFrame:
    """A row for each player. `attrs["command"]` repeats it, with the seed."""
    return _found(requests.TournamentRequest, run_tournament, locals()).table


def practise(
    *,
    game: str = DEFAULT_GAME,
    edition: Files | None = None,
    changes: OneOrMoreWords = (),
    players: OneOrMoreCounts | None = None,
    practice: int = USUAL,
    workers: int | None = None,
    scheduler: str | None = None,
) -> pd.DataFrame:
    """Get an edition's default players. A row for each player count says how good they are."""
    values = load_edition(find_game(game), edition or None, each(changes))
    counts = [players] if isinstance(players, int) else players
    settings = Settings(workers, scheduler=scheduler)
    return assessment_table(
        values.game, run_practise(values, counts, practice, settings, Progress())
    )


def train(
    out: Folder,
    *,
    start: Folder | None = None,
    against: OneOrMorePlayers | None = None,
    players: OneOrMoreCounts | None = None,
    no_network: bool | None = None,
    workers: int | None = None,
    scheduler: str | None = None,
    overwrite: bool = False,
    resume: bool = False,
    **more: Unpack[Shared],
) -> Path:
    """Train a player on an edition, and return its file. `start` is `--from`."""
    own = {"start": start, "against": against, "players": players, "no_network": no_network}
    request = requests.TrainRequest.of({**own, **more})
    settings = Settings(workers, scheduler=scheduler)
    run_train(request, user_path(out), resume, overwrite, settings, Progress())
    return user_path(out)


def info(folder: Folder) -> dict[str, Any]:
    """What `villagesim info --format json` prints. Damage is listed under "faults"."""
    return facts_of(user_path(folder))


def merge(shards: Runs, out: Folder, *, overwrite: bool = False, allow_gaps: bool = False) -> Path:
    """Join the folders of shards, and return the new one. `resume=True` finishes a study."""
    run_merge(paths(shards), user_path(out), overwrite, allow_gaps)
    return user_path(out)


def _options(arguments: dict[str, Any]) -> dict[str, Any]:
    options, more = dict(arguments), arguments["more"]
    for name in more.keys() - LongRun.__annotations__.keys():
        raise TypeError(f"Unexpected keyword argument '{name}'")
    del options["more"]
    return options | dict(more)


def _found(kind: type[S], run: Callable[[StudyJob[S]], Found], arguments: dict[str, Any]) -> Found:
    job = StudyJob(kind, _options(arguments))
    # A shard holds only some of the games, so it has no findings.
    found = Found([], pd.DataFrame(), {})
    with job.runner:
        found = run(job)
    found.table.attrs["command"] = job.runner.command
    return found
