"""Progress on stderr: a bar on a terminal, and occasional plain lines in a log."""

import math
import time

from rich import progress as rich

from analysis.cli.output import note, remarks
from simulator.runs.runner import Progress
from simulator.text.durations import format_duration

FIRST_LINE_SECONDS, MAX_LINE_SECONDS = 5.0, 300.0
SETTLING_SECONDS = 0.5  # before a rate is worth stating


def format_rate(games: int, seconds: float, unit: str = "games") -> str:
    rate = games / seconds
    return f"{rate:,.0f} {unit}/s" if rate >= 10 else f"{rate:.2g} {unit}/s"


class Meter(Progress):
    def __init__(self) -> None:
        self._bar: rich.Progress | None = None
        # The time and the count from which the rate is measured.
        self._start: tuple[float, int] | None = None
        self._played = 0
        self._interval = FIRST_LINE_SECONDS
        self._next_line = time.monotonic() + self._interval

    def update(self, played: int, planned: int, seconds_left: float) -> None:
        now = time.monotonic()
        if self._start is None or self._start[1] == played:  # leave compile time out of the rate
            self._start = now, played
        elif played == self._played:
            return  # between two pieces of work, the rate would seem to fall
        self._played = played
        games, seconds = played - self._start[1], now - self._start[0]
        text = f"{played:,} of {planned:,} {self.unit}"
        if games and seconds >= SETTLING_SECONDS:
            left = max(0, min(seconds_left, (planned - played) * seconds / games))
            rate = format_rate(games, seconds, self.unit)
            text += f", {rate}, {format_duration(math.ceil(left))} left"
        if remarks.is_interactive:
            self._draw(played, planned, text)
        elif games and seconds >= SETTLING_SECONDS and now >= self._next_line:
            note(text)
            self._interval = min(2 * self._interval, MAX_LINE_SECONDS)
            self._next_line = now + self._interval

    def pause(self) -> None:
        if self._bar:
            self._bar.stop()
        self._bar = self._start = None

    def _draw(self, played: int, planned: int, text: str) -> None:
        if self._bar is None:
            columns = rich.BarColumn(24), rich.TextColumn("{task.description}")
            self._bar = rich.Progress(
                *columns, console=remarks, transient=True, refresh_per_second=4
            )
            self._bar.add_task(text)
            self._bar.start()
        self._bar.update(rich.TaskID(0), completed=played, total=planned, description=text)
