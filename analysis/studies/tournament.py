"""How strong are the players?"""

from itertools import permutations

import numpy as np
import pandas as pd

from analysis.stats.estimates import Estimate
from analysis.stats.intervals import interval, rate_difference, rate_interval, verdict
from analysis.stats.tally import Tally
from analysis.studies.basis import Basis
from analysis.studies.batches import read_batches, standings
from simulator.runs.run_folder import Run


class Standings:
    """A tournament's run, read once."""

    def __init__(self, run: Run, command: str) -> None:
        self._categories = run.plan.game.score_categories
        values = ["win", "score", *self._categories]
        results, meetings, capped = Tally(len(values)), Tally(), 0
        for rows in read_batches([run], ["bot", "status", "tiebreak", *values]):
            results.add(rows["unit"].to_numpy(), [rows["bot"]], [rows[name] for name in values])
            _add_meetings(meetings, rows, run.plan.players)
            capped += int((rows["status"] == "capped").sum()) // run.plan.players
        self._results, self._meetings = results, meetings
        self.basis = Basis(run.plan, run.games_played, capped, run.plan.games, [command])
        rates = {bot: results.mean([(bot,)]) for (bot,) in results.cells}
        self.bots: list[str] = sorted(rates, key=lambda bot: -rates[bot].value)
        self._rates = [rates[bot] for bot in self.bots]

    @property
    def has_clear_best(self) -> bool:
        best, *others = self._rates
        return all(rate_difference(best, other, len(self.bots)).low > 0 for other in others)

    def strength(self, margin: float) -> pd.DataFrame:
        fair, lines = Estimate.of(1 / self.basis.plan.players), []
        for bot, rate in zip(self.bots, self._rates, strict=True):
            gap = rate_difference(rate, fair, len(self.bots))
            count = round(self._results.count([(bot,)]).value)
            lines.append((bot, count, *rate_interval(rate), verdict(gap, margin / 100)))
        return pd.DataFrame(lines, columns=["bot", "n", "win_rate", "low", "high", "verdict"])

    def head_to_head(self) -> pd.DataFrame:
        meetings = self._meetings
        lines = [
            (*cell, round(meetings.count([cell]).value), *rate_interval(meetings.mean([cell])))
            for cell in permutations(self.bots, 2)
            if cell in meetings.cells
        ]
        return pd.DataFrame(lines, columns=["bot", "opponent", "n", "ahead", "low", "high"])

    def scores(self) -> pd.DataFrame:
        lines = [
            (bot, part, *interval(self._results.mean([(bot,)], number)))
            for bot in self.bots
            for number, part in enumerate(["total", *self._categories.values()], start=1)
        ]
        return pd.DataFrame(lines, columns=["bot", "part", "points", "low", "high"])


def _add_meetings(meetings: Tally, rows: pd.DataFrame, players: int) -> None:
    """For each two players of a game, whether the first finished above the second."""
    pairs = np.array(list(permutations(range(players), 2)))
    own, other = (np.arange(0, len(rows), players)[:, None, None] + pairs).reshape(-1, 2).T
    standing = standings(rows)
    ahead = (np.sign(standing[own] - standing[other]) + 1) / 2
    bots = rows["bot"]
    meetings.add(rows["unit"].to_numpy()[own], [bots.take(own), bots.take(other)], [ahead])
