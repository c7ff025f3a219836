"""What an experiment needs to know of one run, gathered in one pass."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property

import numpy as np
import pandas as pd

from analysis.stats.estimates import Estimate
from analysis.stats.paired import PILES, matched_difference, pile_up, ratio
from analysis.studies.batches import level_bits, levels_had, number_owned, read_batches
from analysis.studies.provenance import Provenance
from simulator.declaration.board_game import NONE, Factor
from simulator.play.plan import Plan
from simulator.runs.run_folder import Run

MEANS = ("win", "score", "rounds")


def factors_of(plan: Plan) -> dict[str, Factor]:
    """The seat and the game's own factors: those that are dealt, then those that are chosen."""
    seats = tuple(str(seat + 1) for seat in range(plan.players))
    seat = Factor("seat", "seat", "seats", seats, dealt=True, label=lambda values, level: level)
    factors = sorted([seat, *plan.edition.factors], key=lambda factor: not factor.dealt)
    return {factor.name: factor for factor in factors}


def first_games(run: Run, games: int, columns: Sequence[str]) -> Iterator[pd.DataFrame]:
    for rows in read_batches([run], columns):
        if len(rows) and rows["game_id"].iloc[-1] >= run.first_game + games:
            yield rows[rows["game_id"] < run.first_game + games]
            return
        yield rows


class Sums:
    """Sums over a run: of the tested player if the plan rotates one, or else of the table."""

    def __init__(self, plan: Plan, games: int, has_categories: bool = False) -> None:
        self.plan, self.games, self.capped, self.factors = plan, games, 0, factors_of(plan)
        self._means = [*MEANS, *(plan.game.score_categories if has_categories else ())]
        # The columns that `add` reads.
        self.columns = [*self._means, *self.factors, "status", "tested"]
        self._sums = defaultdict[str, np.ndarray](lambda: np.zeros((1, PILES)))

    def add(self, rows: pd.DataFrame) -> None:
        is_tested = rows["tested"].to_numpy()
        self.capped += int(np.sum(is_tested & (rows["status"] == "capped").to_numpy()))
        rows = rows[is_tested] if self.plan.rotated else rows
        blocks, wins = rows["block"].to_numpy(), rows["win"].to_numpy()
        sums = {name: pile_up(blocks, rows[name].to_numpy()) for name in self._means}
        sums["rows"] = pile_up(blocks, None)
        for name, factor in self.factors.items():
            (owners, places), levels = levels_had(rows, factor), len(factor.levels) + 1
            sums[f"rows by {name}"] = pile_up(blocks[owners], None, places, levels)
            sums[f"wins by {name}"] = pile_up(blocks[owners], wins[owners], places, levels)
        for name, more in sums.items():
            self._sums[name] = self._sums[name] + more

    def mean(self, column: str = "win") -> Estimate:
        return ratio(self._sums[column][0], self._sums["rows"][0])

    def count(self, factor: str, level: str) -> int:
        return int(self._by("rows", factor, [level]).sum())

    def win_rate(self, factor: str, *levels: str) -> Estimate:
        return ratio(self._by("wins", factor, levels), self._by("rows", factor, levels))

    def pick_rate(self, factor: str, level: str) -> Estimate:
        """The share of players who end the game with it."""
        return ratio(self._by("rows", factor, [level]), self._sums["rows"][0])

    def _by(self, what: str, factor: str, levels: Sequence[str]) -> np.ndarray:
        known = [*self.factors[factor].levels, NONE]
        # A card that only a variant adds is unknown here.
        places = [known.index(each) for each in levels if each in known]
        sums: np.ndarray = self._sums[f"{what} by {factor}"][places]
        return np.asarray(sums.sum(axis=0))


class Outcome(Sums):
    """The sums of a run's first games. With a `network`, only the blocks that it played count."""

    def __init__(
        self, run: Run, games: int, network: int | None = None, has_categories: bool = False
    ) -> None:
        super().__init__(run.plan, games, has_categories)
        self.run = run
        for rows in first_games(run, games, self.columns):
            if network is not None:
                rows = rows[self.plan.network_of(rows["block"].to_numpy()) == network]
            self.add(rows)

    def edge(self, factor: str, level: str) -> Estimate:
        """A level's edge over the fair share if dealt, or else over the other cards' owners."""
        if self.factors[factor].flags:
            return self._edges_over_as_many[factor][level]
        if self.factors[factor].dealt:
            return self.win_rate(factor, level) - self.mean()
        others = [other for other in self.factors[factor].levels if other != level]
        return self.win_rate(factor, level) - self.win_rate(factor, *others)

    def trials(self, other: "Outcome", count: float | None = None) -> float:
        """The games behind a difference from another run.

        It is infinite if their games cannot differ.
        """
        if self.games == other.games and self._cause == other._cause:
            return math.inf
        return min(self.games, other.games) if count is None else count

    def went_like(self, other: "Outcome") -> bool:
        """Whether the two runs' games ended alike, in all that is measured."""
        return all(np.array_equal(sums, other._sums[name]) for name, sums in self._sums.items())

    @cached_property
    def _edges_over_as_many(self) -> dict[str, dict[str, Estimate]]:
        """The matched edges of the factors with flags.

        They need a pass of their own, so they are computed on demand.
        """
        return {name: self._matched_edges(f) for name, f in self.factors.items() if f.flags}

    def _matched_edges(self, factor: Factor) -> dict[str, Estimate]:
        """The edge of each level's owners over those who own as many, but not that one."""
        numbers = len(factor.levels) + 1
        everyone = np.zeros((2, numbers, PILES))  # wins and rows, by the number owned
        owners = {level: everyone.copy() for level in factor.levels}
        for rows in first_games(self.run, self.games, [factor.name, "win", "tested"]):
            rows = rows[rows["tested"]] if self.plan.rotated else rows
            blocks, wins, owned = (rows[c].to_numpy() for c in ("block", "win", factor.name))
            number, bits = number_owned(rows, factor), level_bits(factor)
            everyone += [pile_up(blocks, each, number, numbers) for each in (wins, None)]
            for level, sums in owners.items():
                has = owned & bits[level] != 0
                sums += [pile_up(blocks, each, number, numbers) for each in (wins * has, has)]
        return {level: matched_difference(own, everyone - own) for level, own in owners.items()}

    @cached_property
    def _cause(self) -> tuple[object, ...]:
        plan = self.plan
        packed = plan.game.pack(plan.edition.values, plan.players, plan.restrictions)
        bots = [bot.to_json() for bot in plan.lineup]
        return packed.raw.tobytes(), bots, plan.seed, plan.rotated


def provenance_of(outcomes: Sequence[Outcome], commands: Sequence[str]) -> Provenance:
    """The joint provenance of these runs. Its players and card values are those of the first."""
    return Provenance(
        outcomes[0].plan,
        games=sum(each.games for each in outcomes),
        capped=sum(each.capped for each in outcomes),
        planned=sum(each.games if each.run.is_complete else each.plan.games for each in outcomes),
        commands=commands,
        runs=len(outcomes),
        others=[each.plan.edition for each in outcomes],
    )
