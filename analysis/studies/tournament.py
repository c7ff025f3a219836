"""How strong are the players?"""

import math
from collections.abc import Sequence
from dataclasses import replace
from itertools import permutations

import numpy as np
import pandas as pd

from analysis.margin import Margin
from analysis.stats.contrasts import grouped
from analysis.stats.estimates import Estimate
from analysis.stats.intervals import interval, rate_difference, rate_interval, verdict
from analysis.stats.tally import CellKey, Column, Tally
from analysis.studies.batches import read_batches, standings
from analysis.studies.provenance import Provenance
from simulator.play.plan import Plan
from simulator.runs.run_folder import Run

MEETING_COLUMNS = ("bot", "opponent", "n", "ahead", "low", "high")
EVEN = 0.5
PRIOR_BLOCKS = 10  # the weight of the assumption that a block's games are independent


class _BlockedTally:
    """Means over games that share their dice in blocks, of which there may be very few.

    The games give the error, and the blocks the design effect that corrects it.
    """

    def __init__(self, values: int = 1) -> None:
        self.games, self._blocks = Tally(values), Tally(values)

    def add(
        self, games: np.ndarray, blocks: np.ndarray, keys: list[Column], values: list[Column]
    ) -> None:
        self.games.add(games, keys, values)
        self._blocks.add(blocks, keys, values)

    def mean(self, cells: Sequence[CellKey], value: int = 0) -> Estimate:
        plain, blocked = self.games.mean(cells, value), self._blocks.mean(cells, value)
        if blocked.units < 2 or plain.variance < 1e-15:
            return plain
        seen, freedom = blocked.variance / plain.variance, blocked.units - 1
        effect = max(seen, (freedom * seen + PRIOR_BLOCKS) / (freedom + PRIOR_BLOCKS))
        return replace(plain, residuals=plain.residuals * math.sqrt(effect))


class Standings:
    """A tournament's run, read once."""

    def __init__(self, run: Run) -> None:
        self._categories = run.plan.game.score_categories
        values = ["win", "score", *self._categories]
        results, meetings, capped = _BlockedTally(len(values)), _BlockedTally(), 0
        for rows in read_batches([run], ["bot", "block", "status", "tiebreak", *values]):
            games, blocks = rows["game_id"].to_numpy(), rows["block"].to_numpy()
            results.add(games, blocks, [rows["bot"]], [rows[name] for name in values])
            _add_meetings(meetings, rows, run.plan)
            capped += int((rows["status"] == "capped").sum()) // run.plan.players
        self._results, self._meetings = results, meetings
        self.provenance = Provenance(run.plan, run.games_played, capped, run.plan.games)
        rates = {bot: results.mean([(bot,)]) for (bot,) in results.games.cells}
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
            count = round(self._results.games.count([(bot,)]).value)
            lines.append((bot, count, *rate_interval(rate), verdict(gap, margin.fraction)))
        return pd.DataFrame(lines, columns=["bot", "n", "win_rate", "low", "high", "verdict"])

    def head_to_head(self) -> pd.DataFrame:
        """A row for each pair of players.

        With several networks, it also has the lowest and highest rate among them.
        """
        meetings, lines = self._meetings, []
        by_pair = grouped(meetings.games.cells, lambda cell: cell[:2])
        for pair in filter(by_pair.__contains__, permutations(self.bots, 2)):
            cells = by_pair[pair]
            count = round(meetings.games.count(cells).value)
            figures = *pair, count, *rate_interval(meetings.mean(cells))
            line = dict(zip(MEETING_COLUMNS, figures, strict=True))
            if self.provenance.plan.network_count > 1:
                rates = sorted((meetings.mean([cell]) for cell in cells), key=lambda r: r.value)
                least, most = rates[0].value, rates[-1].value
                is_real = rate_difference(rates[-1], rates[0], len(rates)).low > 0
                line |= {"players_least": least, "players_most": most}
                line["players_disagree"] = bool(least < EVEN < most and is_real)
            lines.append(line)
        return pd.DataFrame(lines, columns=None if lines else list(MEETING_COLUMNS))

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


def _add_meetings(meetings: _BlockedTally, rows: pd.DataFrame, plan: Plan) -> None:
    """For each two players of a game, whether the first finished above the second."""
    players, networks = plan.players, plan.network_of(rows["block"].to_numpy())
    pairs = np.array(list(permutations(range(players), 2)))
    own, other = (np.arange(0, len(rows), players)[:, None, None] + pairs).reshape(-1, 2).T
    standing = standings(rows)
    ahead = (np.sign(standing[own] - standing[other]) + 1) / 2
    bots = rows["bot"]
    keys: list[Column] = [bots.take(own), bots.take(other), networks[own]]
    meetings.add(rows["game_id"].to_numpy()[own], rows["block"].to_numpy()[own], keys, [ahead])
