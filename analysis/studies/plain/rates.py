"""The table of `stats`: win rates, or the means of another column, by any columns."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from analysis.margin import USUAL_MARGIN, Margin
from analysis.stats import contrasts
from analysis.stats.contrasts import Contrast, Judge, grouped, kind_means, like_with_like
from analysis.stats.estimates import Estimate
from analysis.stats.tally import CellKey, Column, Tally
from analysis.stats.where import matching
from analysis.studies.batches import SEATS, kinds
from analysis.studies.plain.sample import NoRows, Sample
from simulator.declaration.board_game import NONE
from simulator.errors import InputError

RARE_SHARE = 0.01  # an option that is taken in a smaller share of games is not ranked
_HIDDEN = -(2**31)  # stands for all the numbers that a filter hides


class Group(NamedTuple):
    """The players of one row of the table, and what they are compared with."""

    tally: Tally
    cells: list[CellKey]
    contrast: Contrast


class Rates:
    """Rates by cell.

    A cell is the values of the `by` columns, whether it is shown, and the kind of player.
    """

    def __init__(
        self,
        sample: Sample,
        by: Sequence[str],
        metric: str = "win",
        margin: Margin = USUAL_MARGIN,
    ) -> None:
        self.sample, self.margin = sample, margin
        self.by = list(dict.fromkeys(sample.column(name, "factor") for name in by))
        self.metric = sample.column(metric, "metric")
        if not self.by:
            raise InputError("Name at least one column to group by.")
        if self.metric in sample.levels:
            raise InputError(f"The metric {self.metric} holds names, not numbers.")
        self.columns = [*self.by, self.metric, "bot", "seat", "win"]
        self.observed = sample.is_observed(self.by)
        chosen = [c for c in self.by if c in sample.game.named_columns and sample.is_chosen(c)]
        self.choice = chosen[-1] if chosen else ""  # its levels are compared with each other
        # A condition on the grouped columns only picks rows of the table. It must not also take
        # away what they are compared with.
        self._picks = [c for c in sample.conditions if c.columns <= set(self.by)]
        self._narrows = [c for c in sample.conditions if c not in self._picks]
        self.is_narrowed = any(c.columns != {"players"} for c in self._narrows)
        self._tally, self._strengths = Tally(), Tally()
        self._games = self._players = 0

    @property
    def is_share(self) -> bool:
        return self.metric == "win" or self.sample.types[self.metric] == "bool"

    @property
    def value_column(self) -> str:
        return "win_rate" if self.metric == "win" else "mean"

    def keys(self, rows: pd.DataFrame) -> list[Column]:
        keys: dict[str, Column] = {column: rows[column] for column in self.by}
        for pick in self._picks:
            column, *more = pick.columns
            if not more and self.sample.types[column].startswith("int"):
                keys[column] = np.where(pick.test(rows), keys[column], _HIDDEN)
        return list(keys.values())

    def add(self, rows: pd.DataFrame) -> None:
        keep = matching(self._narrows, rows)
        self._count(rows, keep)
        if self.sample.is_mixed:
            self._strengths.add(rows["unit"].to_numpy(), [kinds(rows) // SEATS], [rows["win"]])
        self._games += int(keep.reshape(-1, self.sample.plan.players).any(axis=1).sum())
        self._players += int(keep.sum())

    def table(self) -> pd.DataFrame:
        if not (groups := self._groups()):
            raise NoRows(f"No row meets the filter '{self.sample.where}'.")
        is_good = self.metric in ("win", "score", *self.sample.game.score_categories)
        judge = Judge(len(groups), self.margin, self.observed or not is_good, self.is_share)
        rows = [self._row(key, groups[key], judge) for key in sorted(groups, key=self._order)]
        return pd.DataFrame(rows).rename(columns={"win_rate": self.value_column})

    def chooser_mean(self) -> float:
        """The mean of all who took any of the options."""
        index = self.by.index(self.choice)
        return self._tally.mean([cell for cell in self._tally.cells if cell[index] != NONE]).value

    @property
    def is_by_seat(self) -> bool:
        """Whether a choice is compared within each seat. More columns would make too many cells."""
        return self.by == [self.choice]

    def _kinds(self, rows: pd.DataFrame) -> np.ndarray:
        """Each row's kind of player: its bot and seat, or only its bot."""
        return kinds(rows) if self.is_by_seat else kinds(rows) // SEATS * SEATS

    def _count(self, rows: pd.DataFrame, keep: np.ndarray) -> None:
        keys = [*self.keys(rows), matching(self._picks, rows), self._kinds(rows)]
        self._tally.add(rows["unit"].to_numpy(), keys, [rows[self.metric]], keep)

    def _groups(self) -> dict[CellKey, Group]:
        tally = self._tally
        groups = grouped((cell for cell in tally.cells if cell[-2]), lambda cell: cell[:-2])
        references = self._siblings(groups) if self.choice else self._averages(groups)
        return {key: Group(tally, cells, references[key]) for key, cells in groups.items()}

    def _row(self, levels: CellKey, group: Group, judge: Judge) -> dict[str, Any]:
        n = round(group.tally.count(group.cells).value)
        rare = self.observed and n < contrasts.MIN_OBSERVED
        rare = rare or (self.by == [self.choice] and n < RARE_SHARE * self._games)
        return {
            **dict(zip(self.by, levels, strict=True)),
            **self._labels(levels),
            "n": n,
            **judge.figures(group.tally.mean(group.cells), group.contrast, rare),
            "compared_with": self._compared_with(levels),
            "rare": rare,
            "share": n / self._players,
            **self._extras(levels, group, n),
        }

    def _averages(self, groups: dict[CellKey, list[CellKey]]) -> dict[CellKey, Contrast]:
        """Contrast each group with the fair share.

        A narrowed table, or one of another metric, uses the average of its rows instead.
        """
        tally = self._tally
        if self.sample.is_mixed and self.by != ["bot"]:
            means = kind_means(tally, tally.cells)
            return {key: like_with_like(tally, cells, means) for key, cells in groups.items()}
        is_plain = self.metric == "win" and not self.is_narrowed
        average = Estimate(1 / self.sample.plan.players) if is_plain else tally.mean(tally.cells)
        return {key: Contrast(tally.mean(cells), average) for key, cells in groups.items()}

    def _siblings(self, groups: dict[CellKey, list[CellKey]]) -> dict[CellKey, Contrast]:
        """Contrast each group with those who took another option, the other columns equal."""
        tally, index = self._tally, self.by.index(self.choice)

        def rest(cell: CellKey) -> CellKey:
            return cell[:index] + cell[index + 1 : len(self.by)]

        families, references = grouped(tally.cells, rest), {}
        for key, cells in groups.items():
            others = [cell for cell in families[rest(key)] if cell[index] not in (key[index], NONE)]
            references[key] = like_with_like(tally, cells, kind_means(tally, others))
        return references

    def _compared_with(self, levels: CellKey) -> str:
        if not self.choice:
            return "fair share" if self.metric == "win" and not self.is_narrowed else "average"
        took_none = levels[self.by.index(self.choice)] == NONE
        if self.sample.factor(self.choice):
            return "all owners" if took_none else "other owners"
        return "the others"

    def _labels(self, levels: CellKey) -> dict[str, str]:
        """What the dealt components are called at the table, where they have no names."""
        return {
            f"{column}_label": self.sample.label(column, level)
            for column, level in zip(self.by, levels, strict=True)
            if (factor := self.sample.factor(column)) and factor.dealt
        }

    def _extras(self, levels: CellKey, group: Group, n: int) -> dict[str, float]:
        extras = {}
        factor = self.sample.factor(self.by[0])
        if len(self.by) == 1 and factor and not factor.players_who:
            extras["taken"] = np.nan if levels == (NONE,) else n / self._games
        if self.metric == "win":
            extras["fair_share"] = 1 / self.sample.plan.players
            if self.sample.is_mixed and self.by != ["bot"]:
                (tally, cells, _), strengths = group, self._strengths
                bots = {cell: strengths.mean([(cell[-1] // SEATS,)]) for cell in cells}
                wins = [tally.count([cell]).value * bots[cell].value for cell in cells]
                extras["fair_share"] = sum(wins) / n
        return extras

    def _order(self, levels: CellKey) -> list[Any]:
        """A sort key that follows the game's order of levels, but with `none` last."""
        known = self.sample.levels
        return [
            (level == NONE, known[column].index(level) if column in known else level)
            for column, level in zip(self.by, levels, strict=True)
        ]
