"""Runs villagesim's commands in the current folder, and files what is to be published."""

import contextlib
import hashlib
import io
import shlex
import sys
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pandas as pd

from analysis.cli.main import villagesim

FINISHED = Path("outputs")  # an empty file for each command that has finished
DIGITS = 6  # enough that an article's figure is seldom changed by being rounded twice
Table = pd.DataFrame | Iterable[Mapping[str, Any]]


@dataclass(frozen=True)
class Workspace:
    out: Path  # the part's own folder in results/
    quick: bool = False

    def size(self, full: int, quick: int) -> int:
        return quick if self.quick else full

    def play(self, folder: str, *words: object) -> Path:
        """Run a command into a folder. It goes on from where it stopped, unless it has finished."""
        arguments = [*map(str, words), "--out", folder, "--resume"]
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
        return Path(folder)

    def save(self, name: str, table: Table) -> pd.DataFrame:
        table = pd.DataFrame(table).round(DIGITS)
        table.to_csv(self._place(f"{name}.csv"), index=False, lineterminator="\n")
        return table

    def write(self, name: str, content: bytes) -> None:
        self._place(name).write_bytes(content)

    def _place(self, file: str) -> Path:
        (self.out / file).parent.mkdir(parents=True, exist_ok=True)
        return self.out / file
