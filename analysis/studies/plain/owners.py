"""Win rates by a factor of which a player can own several levels at once.

Players who are ahead own more, so a level's owners are compared with the players who own as many
but not that one. A player counts under each level owned, but only once in any one comparison.
"""

from collections.abc import Hashable, Sequence

import numpy as np
import pandas as pd

from analysis.margin import USUAL_MARGIN, Margin
from analysis.stats.contrasts import grouped, kind_means, like_with_like
from analysis.stats.tally import CellKey, Tally
from analysis.stats.where import matching
from analysis.studies.batches import level_bits, number_owned
from analysis.studies.plain.rates import Group, Rates
from analysis.studies.plain.sample import Sample
from simulator.declaration.board_game import NONE, Factor
from simulator.errors import InputError

MAX_CELLS = 600  # for each level; memory grows with its square


def rates_by(
    sample: Sample, by: Sequence[str], metric: str = "win", margin: Margin = USUAL_MARGIN
) -> Rates:
    """The kind of table that these columns need."""
    factors = (sample.factor(sample.column(name, "factor")) for name in by)
    several = {factor.name: factor for factor in factors if factor and factor.flags}
    if len(several) > 1:
        raise InputError(
            f"Group by only one of {', '.join(several)}: a player has several of each."
        )
    if several:
        return OwnerRates(sample, by, metric, margin, *several.values())
    return Rates(sample, by, metric, margin)


class OwnerRates(Rates):
    """Each level has a tally of all the players, in which its own key is whether they own it.

    After the `by` columns, a cell holds the number owned and the kind of player.
    """

    def __init__(
        self, sample: Sample, by: Sequence[str], metric: str, margin: Margin, factor: Factor
    ) -> None:
        super().__init__(sample, by, metric, margin)
        self.choice, self._factor, self._place = factor.name, factor, self.by.index(factor.name)
        self._tallies = {level: Tally(max_cells=MAX_CELLS) for level in level_bits(factor)}

    def chooser_mean(self) -> float:
        tally = self._tallies[NONE]
        return tally.mean([cell for cell in tally.cells if not cell[self._place]]).value

    def _count(self, rows: pd.DataFrame, keep: np.ndarray) -> None:
        units, owned = rows["unit"].to_numpy(), rows[self.choice].to_numpy()
        keys, numbers = self.keys(rows), number_owned(rows, self._factor)
        for level, bit in level_bits(self._factor).items():
            shown = keep & matching(self._picks, rows[self.by].assign(**{self.choice: bit}))
            if shown.any():
                keys[self._place] = owned & bit != 0
                # Owning none is compared with owning any number.
                cell = [*keys, numbers * (level != NONE), self._kinds(rows)]
                self._tallies[level].add(units, cell, [rows[self.metric]], shown)

    def _groups(self) -> dict[CellKey, Group]:
        groups = {}
        for level, tally in self._tallies.items():
            sides = grouped(tally.cells, lambda cell: cell[: len(self.by)])
            for key, cells in sides.items():
                if key[self._place]:
                    means = kind_means(tally, sides.get(self._with(key, False), []), _alike)
                    contrast = like_with_like(tally, cells, means, _alike)
                    groups[self._with(key, level)] = Group(tally, cells, contrast)
        return groups

    def _with(self, key: CellKey, value: object) -> CellKey:
        return (*key[: self._place], value, *key[self._place + 1 :])

    def _compared_with(self, levels: CellKey) -> str:
        return "all owners" if levels[self._place] == NONE else "other owners of as many"


def _alike(cell: CellKey) -> Hashable:
    *_, number, bot = cell
    return number, bot
