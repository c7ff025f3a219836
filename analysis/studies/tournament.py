"""How strong are the players?"""

from itertools import permutations

import numpy as np
import pandas as pd

from analysis.margin import Margin
from analysis.stats.contrasts import grouped
from analysis.stats.estimates import Estimate
from analysis.stats.intervals import interval, rate_difference, rate_interval, verdict
from analysis.stats.tally import Column, Tally
from analysis.studies.batches import read_batches, standings
from analysis.studies.provenance import Provenance
from simulator.play.plan import Plan
from simulator.runs.run_folder import Run

MEETING = ("bot", "opponent", "n", "ahead", "low", "high")
EVEN = 0.5


class Standings:
    """A tournament's run, read once."""

    def __init__(self, run: Run) -> None:
        self._categories = run.plan.game.score_categories
        values = ["win", "score", *self._categories]
        results, meetings, capped = Tally(len(values)), Tally(), 0
        for rows in read_batches([run], ["bot", "block", "status", "tiebreak", *values]):
            results.add(rows["block"].to_numpy(), [rows["bot"]], [rows[name] for name in values])
            _add_meetings(meetings, rows, run.plan)
            capped += int((rows["status"] == "capped").sum()) // run.plan.players
        self._results, self._meetings = results, meetings
        self.provenance = Provenance(run.plan, run.games_played, capped, run.plan.games)
        rates = {bot: results.mean([(bot,)]) for (bot,) in results.cells}
        self.bots: list[str] = sorted(rates, key=lambda bot: -rates[bot].value)
        self._rates = [rates[bot] for bot in self.bots]

    @property
    def has_clear_best(self) -> bool:
        best, *others = self._rates
        return all(rate_difference(best, other, len(self.bots)).low > 0 for other in others)

    def strength(self, margin: Margin) -> pd.DataFrame:
        fair, lines = Estimate(1 / self.provenance.plan.players), []
        for bot, rate in zip(self.bots, self._rates, strict=True):
            gap = rate_difference(rate, fair, len(self.bots))
            count = round(self._results.count([(bot,)]).value)
            lines.append((bot, count, *rate_interval(rate), verdict(gap, margin.fraction)))
        return pd.DataFrame(lines, columns=["bot", "n", "win_rate", "low", "high", "verdict"])

    def head_to_head(self) -> pd.DataFrame:
        """A row for each pair of players.

        With several networks, it also has the lowest and highest rate among them.
        """
        meetings, lines = self._meetings, []
        by_pair = grouped(meetings.cells, lambda cell: cell[:2])
        for pair in filter(by_pair.__contains__, permutations(self.bots, 2)):
            cells = by_pair[pair]
            figures = (
                *pair,
                round(meetings.count(cells).value),
                *rate_interval(meetings.mean(cells)),
            )
            line = dict(zip(MEETING, figures, strict=True))
            if self.provenance.plan.network_count > 1:
                rates = sorted((meetings.mean([cell]) for cell in cells), key=lambda r: r.value)
                least, most = rates[0].value, rates[-1].value
                is_real = rate_difference(rates[-1], rates[0], len(rates)).low > 0
                line |= {"players_least": least, "players_most": most}
                line["players_disagree"] = bool(least < EVEN < most and is_real)
            lines.append(line)
        return pd.DataFrame(lines, columns=None if lines else list(MEETING))

    def cycles(self) -> list[tuple[str, str, str]]:
        """Three players of whom each clearly beats the next, and the last the first."""
        table = self.head_to_head()
        beats = {(a, b) for a, b in table.loc[table["low"] > EVEN, ["bot", "opponent"]].to_numpy()}
        return [
            (a, b, c)
            for a, b, c in permutations(self.bots, 3)
            if a == min(a, b, c, key=self.bots.index) and {(a, b), (b, c), (c, a)} <= beats
        ]

    def scores(self) -> pd.DataFrame:
        lines = [
            (bot, part, *interval(self._results.mean([(bot,)], number)))
            for bot in self.bots
            for number, part in enumerate(["total", *self._categories.values()], start=1)
        ]
        return pd.DataFrame(lines, columns=["bot", "part", "points", "low", "high"])


def _add_meetings(meetings: Tally, rows: pd.DataFrame, plan: Plan) -> None:
    """For each two players of a game, whether the first finished above the second."""
    players, networks = plan.players, plan.network_of(rows["block"].to_numpy())
    pairs = np.array(list(permutations(range(players), 2)))
    own, other = (np.arange(0, len(rows), players)[:, None, None] + pairs).reshape(-1, 2).T
    standing = standings(rows)
    ahead = (np.sign(standing[own] - standing[other]) + 1) / 2
    bots = rows["bot"]
    keys: list[Column] = [bots.take(own), bots.take(other), networks[own]]
    meetings.add(rows["block"].to_numpy()[own], keys, [ahead])
