"""How plans are played and where the rows go. None of it changes a row."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from simulator.errors import InputError

MAX_WORKERS = 1024
MAX_SHARDS = 100_000
ADDRESS = r"((tcp|tls)://)?[^\s/]+:\d{1,5}"


class Shard(NamedTuple):
    """One of `total` equal parts of a plan, numbered from 1."""

    number: int
    total: int

    def __str__(self) -> str:
        return f"{self.number}/{self.total}"

    @classmethod
    def parse(cls, text: str) -> "Shard":
        if not (found := re.fullmatch(r"\s*(\d{1,9})\s*/\s*(\d{1,9})\s*", str(text))):
            raise InputError(f"--shard takes a part and a total, such as 3/16, not '{text}'.")
        return cls(int(found[1]), int(found[2])).checked()

    def checked(self) -> "Shard":
        if not 1 <= self.number <= self.total <= MAX_SHARDS:
            raise InputError(
                f"There is no shard {self}. They are numbered from 1 to their total, "
                f"which is at most {MAX_SHARDS:,}."
            )
        return self

    def part_of(self, games: int, block_size: int) -> range:
        """This shard's ids, which are whole blocks."""
        blocks = -(-games // block_size)
        start, stop = (
            blocks * n // self.total * block_size for n in (self.number - 1, self.number)
        )
        return range(min(start, games), min(stop, games))


WHOLE = Shard(1, 1)


@dataclass(frozen=True)
class Settings:
    workers: int | None = None  # by default, the cores that this process may use
    overwrite: bool = False
    resume: bool = False
    scheduler: str | None = None  # the address of a Dask scheduler
    dry_run: bool = False
    seconds: float | None = None  # stop after this long
    open_ended: bool = False  # the clock, and not the plan, sets the number of games
    shard: Shard = WHOLE
    extend_only: bool = False  # refuse to resume a run with fewer games than it planned

    def __post_init__(self) -> None:
        if self.overwrite and self.resume:
            raise InputError("--overwrite starts afresh and --resume goes on. Give only one.")
        if self.workers is not None and not 1 <= self.workers <= MAX_WORKERS:
            raise InputError(f"The number of workers must be from 1 to {MAX_WORKERS:,}.")
        if self.workers and self.scheduler:
            raise InputError("--workers counts local threads. With --scheduler, leave it out.")
        if self.scheduler is not None and not re.fullmatch(ADDRESS, self.scheduler):
            raise InputError(f"'{self.scheduler}' is not an address of the form tcp://HOST:PORT.")
        self.shard.checked()
        if self.shard != WHOLE and self.open_ended:
            raise InputError("--shard with --for needs --games, so that the parts fit together.")
