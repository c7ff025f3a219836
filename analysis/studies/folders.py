"""Opens any of our output folders."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

from analysis.studies.plain.sample import Sample, pool
from analysis.studies.record import SavedStudy
from simulator.errors import InputError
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
        every = [*runs, *(run for study in studies for run in study.runs.values())]
        peers = tuple({bot.spec for run in every for bot in run.plan.bots})

        def named(run: Run) -> Run:
            """So that no two players of these folders get the same short name."""
            return replace(run, plan=replace(run.plan, peers=peers))

        return cls(
            list(map(named, runs)),
            [replace(s, runs={name: named(run) for name, run in s.runs.items()}) for s in studies],
        )

    @property
    def paths(self) -> list[Path]:
        return [run.path for run in self.runs] + [study.path for study in self.studies]

    @property
    def commands(self) -> dict[Path, str]:
        """For each folder, the one that plays its games again."""
        runs = {run.path: run.command for run in self.runs}
        return runs | {study.path: study.command for study in self.studies}

    @property
    def plain_runs(self) -> list[Run]:
        """Those that the general questions are put to."""
        if not (runs := self._runs_of(self.studies)):
            raise InputError(f"{self.paths[0]} holds no games yet.")
        return runs

    def samples(self, where: Sequence[str] = ()) -> list[Sample]:
        return pool(self.plain_runs, where)

    def _runs_of(self, studies: Iterable[SavedStudy]) -> list[Run]:
        return [*self.runs, *(run for study in studies for run in plain_runs_of(study))]


def _open(path: Path) -> Iterator[Run | SavedStudy]:
    if not is_study(path):
        yield Run.open(path)
    elif (study := SavedStudy.open(path)).kind != REPORT:
        yield study
    else:
        for source in ((path / name).resolve() for name in study.record.sources):
            yield SavedStudy.open(source) if is_study(source) else Run.open(source)


def plain_runs_of(study: SavedStudy) -> list[Run]:
    """Where a study has them, those of the values as they stand and with no restriction."""
    if study.kind not in ("balance", "sensitivity"):
        return list(study.runs.values())
    names = study.record.tables or [surveys.reference for surveys in study.record.surveys]
    return [study.runs[name] for name in names if name in study.runs]
