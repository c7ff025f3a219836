"""Ranks seats, boards, cards or plans, with ranges that cover the dice and the players."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from analysis.margin import Margin
from analysis.stats.estimates import Estimate
from analysis.stats.intervals import Interval, critical_value, interval, verdict
from analysis.stats.paired import paired_interval
from analysis.stats.prediction import Forecast, Grid
from analysis.studies.experiments.comparison import Comparison
from analysis.studies.experiments.outcomes import Outcome
from simulator.declaration.board_game import AREA, NONE, Factor
from simulator.play.plan import Plan

SURE, PROBABLE, IN_THE_RUNNING = 0.95, 0.9, 0.1  # chances of being the best level
MIN_TAKEN = 0.03  # a card that is taken less has too few owners for a win rate
DOUBTS = ("dice", "players", "values")  # the sources of variance in `Forecast.doubts`
FREE_PLAY = "free play"


@dataclass(frozen=True, eq=False)
class Ranking:
    """One factor at one table size, on the edition in play."""

    factor: Factor
    comparison: Comparison
    margin: Margin
    plain: Outcome | None = None  # plain games, which show what free players take
    free: Comparison | None = None  # the arms in free play, where `comparison` has the best plans
    drawn: Forecast | None = None  # the edges with other plausible values

    @property
    def plan(self) -> Plan:
        return self.comparison.plan

    @cached_property
    def forecast(self) -> Forecast:
        return forecast_of(self.comparison, Comparison.rate)

    @cached_property
    def levels(self) -> list[str]:
        """Best first, and without `none`."""
        return sorted(self.comparison.levels, key=lambda level: -self.win_rate(level).value)

    @cached_property
    def leaders(self) -> list[str]:
        """The best level, or else all those that these games leave in the running."""
        shares = self.forecast.best_shares(self.levels)
        # The leaders' chances of being best must add up to `PROBABLE`.
        enough = int(np.searchsorted(np.cumsum([*shares.values()]), PROBABLE))
        near = self.win_rate(self.levels[0]).value - self.margin.fraction
        last = max(
            place
            for place, (level, share) in enumerate(shares.items())
            if share >= IN_THE_RUNNING or self.win_rate(level).value >= near
        )
        if not (last := max(enough, last)):
            return self.levels[:1]
        # Levels that are about equal lead together, or not at all.
        floor = self.win_rate(self.levels[last]).value - self.margin.fraction
        return [level for level in self.levels if self.win_rate(level).value >= floor]

    @property
    def is_sure(self) -> bool:
        """Whether the first level is the best beyond reasonable doubt."""
        return self.forecast.best_shares(self.levels)[self.levels[0]] >= SURE

    def win_rate(self, level: str) -> Interval:
        value, low, high = self.forecast.ranges[level]
        return Interval(value, max(low, 0.0), min(high, 1.0))

    def best_plan(self, level: str) -> str:
        """The named strategy that plays a card best, if one beats free play."""
        own = self.comparison.outcomes[level]
        if not self.free or own is self.free.outcomes[level]:
            return FREE_PLAY
        tested = own.plan.lineup[0]
        return tested.style or (tested.parameters.name if tested.parameters else tested.spec)

    def taken(self, level: str) -> float:
        """The share of plain games in which someone takes it, or of players if all of them can."""
        assert self.plain
        share = self.plain.pick_rate(self.factor.name, level).value
        return share if self.factor.players_who else share * self.plan.players

    def table(self) -> pd.DataFrame:
        levels = [*self.levels, *self.comparison.outcomes.keys() & {NONE}]
        return pd.DataFrame(map(self._row, levels))

    def _row(self, level: str) -> dict[str, Any]:
        row: dict[str, Any] = {"level": level, **self.win_rate(level).columns("win_rate", "range_")}
        row |= interval(self.comparison.lead(level)).columns("lead")
        if self.free:
            row["best_plan"] = self.best_plan(level)
        if self.plain and level != NONE:
            row["taken"] = self.taken(level)
            if row["taken"] >= MIN_TAKEN:
                row["owners_win_rate"] = self.plain.win_rate(self.factor.name, level).value
        return row


def forecast_of(comparison: Comparison, measure: Callable[[Comparison, str], Estimate]) -> Forecast:
    """The forecast of a measure of each level, from how far the dice and the networks move it."""
    cells, noise, parts = [], [], comparison.by_network
    for level in comparison.outcomes:
        value, low, _ = paired_interval(measure(comparison, level), comparison.trials(level))
        own = np.array([measure(part, level).value for part in parts])
        # A level with too few games may be missing for a network, or have no interval at all.
        cells.append(np.nan_to_num(value) + np.nan_to_num(own - own.mean()))
        error = np.nan_to_num((value - low) / critical_value(np.inf), nan=1.0)
        noise.append(len(parts) * error**2)
    return Forecast(list(comparison.outcomes), Grid(np.transpose(cells)[None], np.array(noise)))


def copy_table(edges: Forecast, margin: Margin) -> pd.DataFrame:
    """The `copy_*` columns: each level's edge in a real copy, whose values may not be ours."""
    levels = [level for level in edges.ranges if level != NONE]
    shares, rows = edges.best_shares(levels), []
    for level in levels:
        edge = Interval(*np.clip(edges.ranges[level], -1, 1).tolist())
        doubts = {f"doubt_{n}": share for n, share in zip(DOUBTS, edges.doubts[level], strict=True)}
        row = {"level": level, **edge.columns("copy_effect", "copy_")}
        row |= {"copy_verdict": verdict(edge, margin.fraction), **doubts}
        rows.append(row | {"best_share": shares[level]})
    return pd.DataFrame(rows).sort_values("copy_effect", ascending=False, ignore_index=True)


def copy_edge(comparison: Comparison, level: str) -> Estimate:
    """A level's edge or, for an area, what is lost without it."""
    return comparison.edge(level) * (-1 if comparison.factor == AREA else 1)
