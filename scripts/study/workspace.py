"""Runs villagesim's commands in the current folder, and files what is to be published."""

import contextlib
import hashlib
import io
import shlex
import shutil
import sys
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pandas as pd

from analysis.charts.figure import draw, render
from analysis.charts.panels import Chart
from analysis.cli.main import villagesim

FINISHED = Path("outputs")  # an empty file for each command that has finished
DIGITS = 6  # rounding twice must seldom change a figure of the article
Table = pd.DataFrame | Iterable[Mapping[str, Any]]


@dataclass(frozen=True)
class Workspace:
    out: Path  # the part's own folder in results/
    quick: bool = False

    def size(self, full: int, quick: int = 96) -> int:
        return quick if self.quick else full

    def run(self, *words: object) -> None:
        """Run a command, unless it has finished before."""
        arguments = list(map(str, words))
        command = shlex.join(arguments)
        mark = FINISHED / hashlib.sha256(command.encode()).hexdigest()[:16]
        if not mark.exists():
            print("villagesim", command, file=sys.stderr, flush=True)
            with contextlib.redirect_stdout(io.StringIO()):
                code = villagesim.main(arguments, "villagesim", standalone_mode=False)
            if code:
                sys.exit(code)
            FINISHED.mkdir(exist_ok=True)
            mark.touch()

    def play(self, folder: str, *words: object) -> Path:
        """Run a command that plays games, from where it stopped."""
        self.run(*words, "--out", folder, "--resume")
        return Path(folder)

    def save(self, name: str, table: Table) -> pd.DataFrame:
        table = pd.DataFrame(table).round(DIGITS)
        table.to_csv(self._place(f"{name}.csv"), index=False, lineterminator="\n")
        return table

    def copy(self, file: Path, name: str = "") -> None:
        shutil.copy(file, self._place(name or file.name))

    def draw(self, name: str, chart: Chart) -> None:
        self.write(f"{name}.png", render(draw(chart), "png"))

    def write(self, name: str, content: bytes) -> None:
        self._place(name).write_bytes(content)

    def _place(self, file: str) -> Path:
        (self.out / file).parent.mkdir(parents=True, exist_ok=True)
        return self.out / file
