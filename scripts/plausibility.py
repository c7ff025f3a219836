"""Plays the test of plausibility: do winners score as people do, and is each area alive?"""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from simulator.editions.edition import Edition
from simulator.editions.plausible import Plausibility
from simulator.play.plan import Plan
from simulator.play.worker import Worker
from simulator.players.bots import Bot
from simulator.players.network import PLAIN, STYLE_STEPS, style_of
from simulator.players.packed import Method
from simulator.players.stored_network import StoredNetwork

RUNGS = 4  # each step of a style is cut into so many, since a whole one would overshoot the share
TOP = RUNGS * STYLE_STEPS
GLANCE_SHARE = 6  # one game in so many is enough to find the rung


class Pursuit(NamedTuple):
    """How the player who seeks an area fares against a free one."""

    area: str
    share: float  # of its points
    wins: float
    lead: float  # in standard deviations, which is steadier than the wins


class Trial:
    """Games of one edition by networks that take turns, played when they are first asked about."""

    def __init__(
        self,
        edition: Edition,
        test: Plausibility,
        networks: Sequence[StoredNetwork],
        games: int,
        seed: int,
    ) -> None:
        self.test, self._games = test, games
        free = Bot("free", Method.LEARNED, network=networks[0], others=tuple(networks[1:]))
        bots = replace(free, spec="seeker"), free
        self._worker = Worker(Plan(edition, bots, ((0, *[1] * (test.players - 1)),), games, seed))

    @cached_property
    def free(self) -> np.ndarray:
        """The rows of games between free players."""
        return self._play("", 0, self._games)

    @property
    def winning_score(self) -> float:
        return float(np.average(self.free["score"], weights=self.free["win"]))

    def points(self, area: str) -> float:
        return float(self.free[area].mean())

    def pursuit(self, area: str) -> Pursuit:
        """How the mildest seeker who scores enough in the area fares, or else the keenest.

        The choice never looks at who wins.
        """
        if (share := _share(self.free, area)) >= self.test.share:
            return Pursuit(area, share, 1 / self.test.players, 0.0)

        def tried(rung: int, games: int) -> tuple[bool, np.ndarray]:
            rows = self._play(self.test.areas[area], rung, games)
            return _share(rows[rows["tested"]], area) >= self.test.share, rows

        glance = self._games // GLANCE_SHARE + 1
        first = bisect_left(range(TOP), True, lo=1, key=lambda rung: tried(rung, glance)[0])
        for rung in range(first, TOP + 1):
            is_enough, rows = tried(rung, self._games)
            if is_enough:
                break
        own, others = rows[rows["tested"]], rows[~rows["tested"]]
        leads = own["score"] - others["score"].reshape(len(own), -1).max(axis=1)
        lead = leads.mean() / max(leads.std(), 1.0)
        return Pursuit(area, _share(own, area), float(own["win"].mean()), float(lead))

    def is_alive(self, pursuit: Pursuit) -> bool:
        is_used = self.points(pursuit.area) >= self.test.points
        return is_used and pursuit.share >= self.test.share and pursuit.wins >= self.test.wins

    def checks(self) -> Iterator[bool]:
        """Each part of the test, the cheapest first."""
        least, most = self.test.winning_score
        yield least <= self.winning_score <= most
        yield from (self.points(area) >= self.test.points for area in self.test.areas)
        yield from (self.is_alive(self.pursuit(area)) for area in self.test.areas)

    def _play(self, style: str, rung: int, games: int) -> np.ndarray:
        """Between two steps of a style, the input of the higher one counts in part."""
        worker, (step, part) = self._worker, divmod(rung + RUNGS - 1, RUNGS)
        names = [each.name for each in worker.plan.game.styles]
        inputs = style_of(names.index(style), step) if style else PLAIN
        worker.bots.raw["style"][:: len(worker.plan.bots)] = inputs
        rows = worker.searches.networks.raw["inputs"]["units"][:, inputs.bit_length()]
        whole = rows.copy()
        rows[:] = whole.astype(int) * (part + 1) // RUNGS
        worker.searches.evaluations.raw.view(np.uint8)[:] = 0  # its sums are of the old weights
        played = worker.play(0, games)
        rows[:] = whole
        return played


def _share(rows: np.ndarray, area: str) -> float:
    return float(rows[area].sum() / max(rows["score"].sum(), 1))
