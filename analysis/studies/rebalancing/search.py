"""Finds the best fix with one change, with two, and so on.

A try costs seconds of games, which is too slow for a search that only samples. So the tries so far
give the slope of each win rate in each value, an integer program finds the best fix on those
slopes, and that is tried next.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

import numpy as np
from scipy.special import logit

from analysis.studies.rebalancing.targets import FairnessTarget
from analysis.studies.rebalancing.tunables import Steps, TunableValue

ROUNDS = 5  # tries for each number of changes, at most
STEP_COST = 0.0015  # in win rate, for moving a number by 1: of equal fixes, the smaller wins
AIM = 0.6  # narrowing a gap below this share of the margin earns no further change
NEAR = 2  # a single step may close a gap of up to this multiple of the margin
MIN_GAIN = 0.015  # a further change must narrow the gaps by this much in all
CLEAR_SLOPE = 1.5  # a slope of fewer standard errors is taken for noise
MIN_RATE = 0.01  # win rates are clipped to this, so that their logits stay finite
SATURATED = 0.9  # a win rate that hardly responds to a value any more
WIDER_PROBES = (-2, 2, -4, 4, -8, 8, -16, 16)  # as multiples of the usual one
# Limits the integer program's search. A time limit would not be repeatable.
MAX_NODES = 2000


class View(NamedTuple):
    """One judge's win rates for every level of every target, and how much their gaps count."""

    rates: np.ndarray
    weight: float = 1.0
    error: float = 0.0  # the standard error of a typical rate


class MeasuredRates(NamedTuple):
    rates: np.ndarray
    errors: np.ndarray


# A candidate gets None if its edition is invalid.
MeasureCandidates = Callable[[Sequence[Steps]], Sequence[MeasuredRates | None]]


def changes_in(steps: Steps) -> int:
    return int(np.count_nonzero(steps))


class FixSearch:
    def __init__(
        self,
        tunables: Sequence[TunableValue],
        targets: Sequence[FairnessTarget],
        margin: float,
        measure: MeasureCandidates,
    ) -> None:
        self._tunables, self._margin, self._measure = tunables, margin, measure
        ends = accumulate((len(each.levels) for each in targets), initial=0)
        self._parts = [slice(*pair) for pair in pairwise(ends)]
        self._shares = np.array([1 / each.players for each in targets for _ in each.levels])
        self.nothing: Steps = (0,) * len(tunables)
        self._tried: dict[Steps, MeasuredRates | None] = {}

    def fixes(self, most_changes: int) -> Iterator[Steps]:
        """Yield fixes, each with more changes than the one before, and clearly better."""
        self._try([best := self.nothing])
        if self.gaps(self._rates(best)).max() <= self._margin:
            return
        self._probe()
        gain = max(MIN_GAIN, 2 * float(self._known[best].errors.mean()))
        for count in range(1, min(most_changes, len(self._tunables)) + 1):
            enough = self._excess(self.gaps(self._rates(best))) - gain
            found = self._best_with(count, enough)
            if self._excess(self.gaps(self._rates(found))) < enough:
                yield (best := found)

    def compromise(self, steps: Steps, views: Sequence[View], most_changes: int) -> Steps | None:
        """A fix that should suit all the players better, given how they fared with this one."""
        self._probe()
        gain = max(MIN_GAIN, *(2 * view.weight * view.error for view in views))
        best, least = None, self._excess(self._worst(views)) - gain
        for count in range(max(changes_in(steps), 1), most_changes + 1):
            proposed, gaps = self._solve(steps, views, count)
            if proposed != steps and self._excess(gaps) < least:
                best, least = proposed, self._excess(gaps) - gain
                if gaps.max() <= self._margin:
                    break
        return best

    def gaps(self, rates: np.ndarray) -> np.ndarray:
        return np.array([np.ptp(rates[part]) for part in self._parts])

    def _worst(self, views: Sequence[View]) -> np.ndarray:
        return np.asarray(np.max([view.weight * self.gaps(view.rates) for view in views], axis=0))

    def _excess(self, gaps: np.ndarray) -> float:
        """How far the gaps are above the aim, in all. The search makes this small."""
        return float(np.maximum(gaps - AIM * self._margin, 0).sum())

    @property
    def _known(self) -> dict[Steps, MeasuredRates]:
        return {steps: tried for steps, tried in self._tried.items() if tried}

    def _rates(self, steps: Steps) -> np.ndarray:
        return self._known[steps].rates

    def _try(self, candidates: Sequence[Steps]) -> None:
        new = [steps for steps in dict.fromkeys(candidates) if steps not in self._tried]
        self._tried.update(zip(new, self._measure(new), strict=True))

    def _probe(self) -> None:
        """Move each value once, and by longer steps while one level nearly always wins."""
        probes = np.array([tunable.probe for tunable in self._tunables])
        bounds = np.array([(tunable.least, tunable.most) for tunable in self._tunables]).T
        self._try([self.nothing, *map(tuple, np.diag(probes).tolist())])
        for factor in WIDER_PROBES:
            if min(each.rates.max() for each in self._known.values()) < SATURATED:
                return
            self._try([*map(tuple, np.diag(np.clip(factor * probes, *bounds)).tolist())])

    def _best_with(self, count: int, enough: float) -> Steps:
        """The best fix with `count` changes.

        The search gives up once the slopes promise no excess below `enough`.
        """

        def cost(steps: Steps) -> float:
            return float(self.gaps(self._rates(steps)).sum() + STEP_COST * np.abs(steps).sum())

        def best() -> Steps:
            return min((each for each in self._known if changes_in(each) <= count), key=cost)

        for _ in range(ROUNDS):
            proposed, gaps = self._solve(best(), [View(self._rates(best()))], count)
            proposed = self._nudged(best()) if proposed in self._tried else proposed
            if proposed in self._tried or self._excess(gaps) >= enough:
                break
            self._try([proposed])
        return best()

    def _nudged(self, near: Steps) -> Steps:
        """`near` with one value moved a step, if the gap is nearly closed.

        Slopes from distant tries can wrongly rule that step out.
        """
        rates, slopes = self._rates(near), self._slopes(near)
        if not AIM * self._margin < self.gaps(rates).max() <= NEAR * self._margin:
            return near
        widening = np.not_equal(near, 0) * sum(
            slopes[part][rates[part].argmax()] - slopes[part][rates[part].argmin()]
            for part in self._parts
        )
        tunable = self._tunables[at := int(np.abs(widening).argmax())]
        step = near[at] - int(np.sign(widening[at]))
        is_allowed = tunable.least <= step <= tunable.most
        return (*near[:at], step, *near[at + 1 :]) if is_allowed else near

    def _scaled_logits(self, rates: np.ndarray) -> np.ndarray:
        """Logits respond to a value more linearly than win rates.

        They are scaled to match win rates near the fair share.
        """
        logits = logit(np.clip(rates, MIN_RATE, 1 - MIN_RATE))
        return np.asarray(logits * self._shares * (1 - self._shares))

    def _slopes(self, near: Steps) -> np.ndarray:
        """The slopes by level and tunable value, fitted with most weight on the nearest tries."""
        steps = np.array(list(self._known), float)
        probes = np.abs([tunable.probe for tunable in self._tunables])
        weights = 1 / (0.5 + np.abs((steps - near) / probes).sum(axis=1))[:, None]
        design = np.column_stack([np.ones(len(steps)), steps])
        solver = (np.linalg.pinv(design * weights) * weights.T)[1:]
        rates, errors = map(np.array, zip(*self._known.values(), strict=True))
        slopes = solver @ self._scaled_logits(rates)
        return np.where(slopes**2 > CLEAR_SLOPE**2 * (solver**2 @ errors**2), slopes, 0).T

    def _solve(self, near: Steps, views: Sequence[View], count: int) -> tuple[Steps, np.ndarray]:
        """The best steps by the slopes, and the gaps that they should leave."""
        slopes = self._slopes(near)
        starts = [self._scaled_logits(view.rates) - slopes @ near for view in views]
        pairs = [
            (number, view.weight * (slopes[a] - slopes[b]), view.weight * (start[a] - start[b]))
            for view, start in zip(views, starts, strict=True)
            for number, part in enumerate(self._parts)
            for a in range(part.start, part.stop)
            for b in range(part.start, part.stop)
            if a != b
        ]
        target, slope, start = map(np.array, zip(*pairs, strict=True))
        steps = _least_gaps(self._tunables, np.eye(len(self._parts))[target], slope, start, count)
        moved = [View(s + slopes @ steps, v.weight) for v, s in zip(views, starts, strict=True)]
        return steps, self._worst(moved)


def _least_gaps(
    tunables: Sequence[TunableValue],
    targets: np.ndarray,
    slopes: np.ndarray,
    starts: np.ndarray,
    most: int,
) -> Steps:
    """Solve the integer program.

    Each row is a difference between two levels, which its target's gap must cover.
    The variables are each tunable value's step, its size and whether it moves, and then the gaps.
    """
    # Slow to import, and reports do not need it.
    from scipy.optimize import Bounds, LinearConstraint, milp

    count, gaps = len(tunables), targets.shape[1]
    step, size, moves, gap = np.split(np.eye(3 * count + gaps), np.arange(1, 4) * count)
    lows, highs = np.array([[[each.least], [each.most]] for each in tunables]).swapaxes(0, 1)
    at_most_0 = [step - size, -step - size, step - highs * moves, lows * moves - step]
    costs = STEP_COST * (size + moves).sum(axis=0) + gap.sum(axis=0)
    found = milp(
        costs,
        integrality=(step + moves).sum(axis=0),
        bounds=Bounds(
            np.where(step.any(axis=0), -np.inf, 0), np.where(moves.any(axis=0), 1, np.inf)
        ),
        constraints=[
            LinearConstraint(np.vstack(at_most_0), ub=0),
            LinearConstraint(moves.sum(axis=0), ub=most),
            LinearConstraint(slopes @ step - targets @ gap, ub=-starts),
        ],
        options={"node_limit": MAX_NODES},
    )
    return (0,) * count if found.x is None else tuple(np.rint(found.x[:count]).astype(int).tolist())
