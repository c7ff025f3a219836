"""Opens any of our output folders."""

import os
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

from analysis.studies.plain.sample import Sample, pool
from analysis.studies.record import SavedStudy
from simulator.errors import InputError
from simulator.files.short_names import names_a_user, short_specs
from simulator.players.bots import Bot
from simulator.runs.run_folder import Run
from simulator.runs.study_folder import is_study

REPORT = "report"  # a report's folder holds no runs, but names its sources


@dataclass(frozen=True)
class Sources:
    runs: Sequence[Run]
    studies: Sequence[SavedStudy]

    @classmethod
    def open(cls, paths: Iterable[Path]) -> Self:
        found = {each.path.resolve(): each for path in paths for each in _open(path)}.values()
        if not found:
            raise InputError("Name at least one run folder.")
        runs = [each for each in found if isinstance(each, Run)]
        studies = [each for each in found if isinstance(each, SavedStudy)]
        own = {run.path: [run] for run in runs} | {s.path: [*s.runs.values()] for s in studies}
        names = dict(zip(own, _player_names(list(own.values())), strict=True))

        def named(run: Run, home: Path) -> Run:
            return replace(run, plan=replace(run.plan, shown_as=names[home]))

        return cls(
            [named(run, run.path) for run in runs],
            [
                replace(s, runs={n: named(run, s.path) for n, run in s.runs.items()})
                for s in studies
            ],
        )

    @property
    def paths(self) -> list[Path]:
        return [run.path for run in self.runs] + [study.path for study in self.studies]

    @property
    def commands(self) -> dict[Path, str]:
        """For each folder, the command that plays its games again."""
        runs = {run.path: run.command for run in self.runs}
        return runs | {study.path: study.command for study in self.studies}

    @property
    def plain_runs(self) -> list[Run]:
        """The runs that the general questions are asked of."""
        if not (runs := self._runs_of(self.studies)):
            raise InputError(f"{self.paths[0]} holds no games yet.")
        return runs

    def samples(self, where: Sequence[str] = ()) -> list[Sample]:
        return pool(self.plain_runs, where)

    def _runs_of(self, studies: Iterable[SavedStudy]) -> list[Run]:
        return [*self.runs, *(run for study in studies for run in plain_runs_of(study))]


def routes(sources: Sequence[Path], report: Path) -> list[str]:
    """The relative paths from a report to its games.

    Empty if one leads to another drive, or would name a user.
    """
    try:
        found = [Path(os.path.relpath(each.resolve(), report.resolve())) for each in sources]
    except ValueError:
        return []
    texts = [route.as_posix() for route in found]
    return [] if any(map(names_a_user, texts)) else texts


def _player_names(folders: Sequence[Sequence[Run]]) -> list[dict[str, str]]:
    """A name for each spec of each folder.

    Different players from files of one name are numbered.
    """
    short = short_specs(spec for runs in folders for run in runs for spec in run.plan.specs)
    seen: dict[str, list[object]] = {}
    names = []
    for runs in folders:
        own: dict[str, str] = {}
        for bot in (bot for run in runs for bot in run.plan.bots):
            if bot.spec not in own:
                namesakes = seen.setdefault(bot.spec, [])
                if (origin := _origin(bot)) not in namesakes:
                    namesakes.append(origin)
                number = 1 + namesakes.index(origin)
                own[bot.spec] = short[bot.spec] + (f" ({number})" if number > 1 else "")
        names.append(own)
    return names


def _origin(bot: Bot) -> object:
    """What a player's file held. The built-in players have no file."""
    if "." not in bot.spec and "/" not in bot.spec:
        return None
    networks = [network.digest for network in bot.networks]
    return bot.parameters and bot.parameters.weights, bot.script and bot.script.digest, networks


def _open(path: Path) -> Iterator[Run | SavedStudy]:
    if not is_study(path):
        yield Run.open(path)
    elif (study := SavedStudy.open(path)).kind != REPORT:
        yield study
    elif not study.record.sources:
        raise InputError(f"The report {path} does not say where its games are. Name their folders.")
    else:
        for name in study.record.sources:  # up to version 0.2.0, these had backslashes on Windows
            source = path / name if (path / name).exists() else path / name.replace("\\", "/")
            source = source.resolve()
            yield SavedStudy.open(source) if is_study(source) else Run.open(source)


def plain_runs_of(study: SavedStudy) -> list[Run]:
    """A study's runs with the edition as given and no restriction, if it has any."""
    if study.kind not in ("balance", "sensitivity"):
        return list(study.runs.values())
    names = study.record.tables or [layout.reference for layout in study.record.surveys]
    return [study.runs[name] for name in names if name in study.runs]
