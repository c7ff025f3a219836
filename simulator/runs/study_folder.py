"""Reads a study's folder: study.json, its runs in runs/NAME, and the files made from them."""

import hashlib
import re
from pathlib import Path, PurePosixPath
from typing import Annotated, Self

from pydantic import AfterValidator, BaseModel, Field, ValidationError

from simulator.errors import InputError
from simulator.runs.disk import RESTORE, Damaged, read_own_json, write_json
from simulator.runs.run_folder import MANIFEST, Run, is_run
from simulator.runs.settings import WHOLE, Shard
from simulator.runs.version import package_version

STUDY_FORMAT = 3
STUDY_FILE, RUNS = "study.json", "runs"
RUN_NAME = r"[A-Za-z0-9][A-Za-z0-9._=+-]{0,119}"
RunName = Annotated[str, Field(pattern=f"^{RUN_NAME}$")]


def _inside(name: str) -> str:
    if re.search(r"^/|[\\:]", name) or ".." in PurePosixPath(name).parts:
        raise ValueError("it leads out of the folder")
    return name


class StudyFile(BaseModel):
    """What a runner needs of study.json. The analysis adds what the runs mean."""

    package_version: str = Field(default_factory=package_version)
    kind: str  # the command that made it
    command: str = ""
    shard: Shard = WHOLE
    open_ended: bool = False  # the clock set the runs' lengths
    finished: bool = False  # with all its stages
    runs: list[RunName] = []
    starting: list[RunName] = []  # runs whose folders are being made
    outputs: list[Annotated[str, AfterValidator(_inside)]] = []  # other files that we wrote
    # Digests of the outputs as we wrote them, so that an edit is noticed.
    digests: dict[str, str] = {}
    min_games: dict[str, int] = {}  # the runs' lengths before a resume changed the stopping rule
    timed: dict[str, int] = {}  # the lengths that the clock set, so that they can be repeated

    @property
    def own_runs(self) -> list[str]:
        return self.runs + self.starting

    @classmethod
    def read(cls, path: Path) -> Self:
        content = read_own_json(path / STUDY_FILE, STUDY_FORMAT, "a study's folder")
        try:
            return cls.model_validate(content)
        except ValidationError as error:
            where = ".".join(map(str, error.errors()[0]["loc"])) or "its request or notes"
            raise InputError(f"{path / STUDY_FILE} is damaged at {where}. {RESTORE}") from None

    def write(self, folder: Path) -> None:
        content = self.model_dump(serialize_as_any=True)
        write_json(folder / STUDY_FILE, {"format": STUDY_FORMAT, **content})


def is_study(path: Path) -> bool:
    return (path / STUDY_FILE).is_file()


def inspect_runs(path: Path, file: StudyFile) -> tuple[dict[str, Run], list[str]]:
    """The runs that are there, and all that is damaged or missing."""
    runs, faults = {}, []
    for name in file.runs:
        if not is_run(folder := path / RUNS / name):
            faults.append(f"The run {folder} is missing.")
            continue
        try:
            runs[name] = Run.inspect(folder)
        except Damaged:
            faults.append(f"{folder / MANIFEST} is damaged.")
    return runs, faults + [fault for run in runs.values() for fault in run.faults]


def enclosing_study(run: Path) -> Path | None:
    runs = run.resolve().parent
    return runs.parent if runs.name == RUNS and is_study(runs.parent) else None


def folder_name(text: str) -> str:
    """A name for a run, which differs for different texts even where file names ignore case."""
    if re.fullmatch(RUN_NAME, text) and text == text.lower() and not text.endswith("."):
        return text
    words = re.sub(r"[^a-z0-9._=+]+", "-", text.lower()).strip("._=+-")[:60] or "run"
    return f"{words}-{hashlib.sha256(text.encode(errors='replace')).hexdigest()[:8]}"
