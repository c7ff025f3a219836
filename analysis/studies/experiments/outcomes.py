"""What an experiment needs to know of one run."""

import math
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import Self

import numpy as np
import pandas as pd

from analysis.stats.contrasts import like_with_like
from analysis.stats.estimates import Estimate
from analysis.stats.tally import CellKey, Tally
from analysis.studies.batches import levels_had, number_owned, read_batches
from analysis.studies.provenance import Provenance
from simulator.declaration.board_game import NONE, Factor
from simulator.play.plan import Plan
from simulator.runs.run_folder import Run

LEAD = "lead"  # a player's score less the mean of the others'
BASICS = ("win", "score", LEAD, "capped")  # what any pass over the rows tallies
EVERYONE = -1  # in place of a level, where a player can have several


def factors_of(plan: Plan) -> dict[str, Factor]:
    """The seat and the game's own factors: those that are dealt, then those that are chosen."""
    seats = tuple(str(seat + 1) for seat in range(plan.players))
    seat = Factor("seat", "seat", "seats", seats, dealt=True, label=lambda values, level: level)
    factors = sorted([seat, *plan.edition.factors], key=lambda factor: not factor.dealt)
    return {factor.name: factor for factor in factors}


def columns_for(topics: Iterable[str]) -> list[str]:
    return ["win", "score", "status", "tested", *(each for each in topics if each not in BASICS)]


class Outcome:
    """Tallies of a plan's first games: of the tested player if it has one, or else of everyone.

    A topic is a column or a factor. Those of a stored run are read when they are first asked for.
    Without a run, `add` must be given the rows.
    """

    def __init__(self, plan: Plan, games: int, run: Run | None = None) -> None:
        self.plan, self.games, self.run, self.factors = plan, games, run, factors_of(plan)
        self._tallies: dict[str, Tally] = {}

    @classmethod
    def of(cls, run: Run, games: float = math.inf) -> Self:
        return cls(run.plan, int(min(games, run.games_played)), run)

    def batches(self, columns: Sequence[str]) -> Iterator[pd.DataFrame]:
        assert self.run
        stop = self.run.first_game + self.games
        for rows in read_batches([self.run], columns):
            if len(rows) and rows["game_id"].iloc[-1] >= stop:
                yield rows[rows["game_id"] < stop]
                return
            yield rows

    def read(self, *topics: str) -> Self:
        """Tally these topics in one pass, which is quicker than a pass for each."""
        if new := [each for each in dict.fromkeys([*BASICS, *topics]) if each not in self._tallies]:
            for rows in self.batches(columns_for(new)):
                self.add(rows, new)
        return self

    def add(self, rows: pd.DataFrame, topics: Iterable[str]) -> None:
        players, blocks = self.plan.players, rows["block"].to_numpy()
        keep = rows["tested"].to_numpy() if self.plan.rotated else np.ones(len(rows), bool)
        scores, wins = rows["score"].to_numpy(), rows["win"].to_numpy()
        others = (scores.reshape(-1, players).sum(axis=1).repeat(players) - scores) / (players - 1)
        derived = {LEAD: scores - others, "capped": (rows["status"] == "capped").to_numpy()}
        for topic in topics:
            if not (factor := self.factors.get(topic)):
                values = derived[topic] if topic in derived else rows[topic]
                self._tallies.setdefault(topic, Tally()).add(blocks, [], [values], keep)
                continue
            had, places = levels_had(rows, factor)
            owned = np.zeros(len(rows), int)
            if factor.flags:
                owned = number_owned(rows, factor)
                had = np.append(had, np.arange(len(rows)))
                places = np.append(places, np.full(len(rows), EVERYONE))
            self._tallies.setdefault(topic, Tally(2)).add(
                blocks[had], [places, owned[had]], [wins[had], derived[LEAD][had]], keep[had]
            )

    def tally(self, topic: str) -> Tally:
        return (self if topic in self._tallies else self.read(topic))._tallies[topic]

    @cached_property
    def by_network(self) -> list["Outcome"]:
        return [_OneNetwork(self, index) for index in range(self.plan.network_count)]

    @property
    def is_read(self) -> bool:
        return bool(self._tallies)

    @property
    def capped(self) -> int:
        rows = self.tally("capped").sum([()]).value
        return round(rows / (1 if self.plan.rotated else self.plan.players))

    def mean(self, column: str = "win") -> Estimate:
        return self.tally(column).mean([()])

    def count(self, factor: str, level: str) -> int:
        return round(self.tally(factor).count(self._cells(factor, level)).value)

    def win_rate(self, factor: str, *levels: str) -> Estimate:
        return self.tally(factor).mean(self._cells(factor, *levels))

    def lead(self, factor: str, level: str) -> Estimate:
        return self.tally(factor).mean(self._cells(factor, level), 1)

    def pick_rate(self, factor: str, level: str) -> Estimate:
        """The share of players who end the game with it."""
        return self.tally(factor).count(self._cells(factor, level)) / self.tally("win").count([()])

    def edge(self, factor: str, level: str) -> Estimate:
        """A level's edge over the fair share if dealt, or else over the other cards' owners."""
        if self.factors[factor].flags:
            return self._edge_over_as_many(factor, level)
        if self.factors[factor].dealt:
            return self.win_rate(factor, level) - self.mean()
        others = [other for other in self.factors[factor].levels if other != level]
        return self.win_rate(factor, level) - self.win_rate(factor, *others)

    def trials(self, other: "Outcome", count: float | None = None) -> float:
        """The games behind a difference from another run: infinite if they cannot differ."""
        if self.games == other.games and self._fingerprint == other._fingerprint:
            return math.inf
        return min(self.games, other.games) if count is None else count

    def went_like(self, other: "Outcome") -> bool:
        """Whether the two runs' games ended alike, in all that is measured."""
        topics = "win", "score", "rounds", *self.factors
        own, theirs = self.read(*topics), other.read(*topics)
        return all(own.tally(topic).equals(theirs.tally(topic)) for topic in topics)

    def _cells(self, factor: str, *levels: str) -> list[CellKey]:
        """The cells for these levels. A card that only another arm's edition has gets none."""
        known = [*self.factors[factor].levels, NONE]
        places = [known.index(each) for each in levels if each in known]
        return [cell for cell in self.tally(factor).cells if cell[0] in places]

    def _edge_over_as_many(self, factor: str, level: str) -> Estimate:
        """The edge of a level's owners over those who own as many, but not that one."""
        tally, cells, means = self.tally(factor), self._cells(factor, level), {}
        for cell in cells:
            everyone = [(EVERYONE, cell[-1])]
            if (others := tally.count(everyone) - tally.count([cell])).value:
                means[cell[-1]] = (tally.sum(everyone) - tally.sum([cell])) / others
        own, reference = like_with_like(tally, cells, means, lambda cell: cell[-1])
        return own - reference

    @cached_property
    def _fingerprint(self) -> tuple[object, ...]:
        """All that decides how the games go."""
        plan = self.plan
        packed = plan.game.pack(plan.edition.values, plan.players, plan.restrictions)
        bots = [bot.to_json() for bot in plan.lineup]
        return packed.raw.tobytes(), bots, plan.seed, plan.rotated


class _OneNetwork(Outcome):
    """The blocks that one of several networks played."""

    def __init__(self, whole: Outcome, index: int) -> None:
        super().__init__(whole.plan, whole.games)
        self._whole, self._index = whole, index

    def tally(self, topic: str) -> Tally:
        return self._whole.tally(topic).part(self._index, self.plan.network_count)


def provenance_of(outcomes: Sequence[Outcome]) -> Provenance:
    """The joint provenance of these runs. Its players and card values are those of the first."""
    return Provenance(
        outcomes[0].plan,
        games=sum(each.games for each in outcomes),
        capped=sum(each.capped for each in outcomes),
        planned=sum(
            each.games if each.run and each.run.is_complete else each.plan.games
            for each in outcomes
        ),
        runs=len(outcomes),
        others=[each.plan.edition for each in outcomes],
    )
