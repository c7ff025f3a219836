"""One effect, measured with noise in each of many editions."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from scipy.special import betaincinv, fdtrc, ndtr

from analysis.stats.intervals import ALPHA, MIN_UNITS, Interval

MAX_POINTS, FITTING_STEPS = 200, 150  # for the distribution that is fitted to the true effects
# Significance levels: a lax test suits noisy effects, and a strict one precise effects.
TEST_LEVELS = np.array([0.5, 0.15, 0.02])
MAX_CAUSES = 8  # the most unknowns that forward selection takes out of one effect
HINT_LEVEL = 0.01  # an unknown that passes only this test is ranked, but not named as a cause


class Influence(NamedTuple):
    variance: float  # the variance of the effect across editions that one unknown explains
    is_clear: bool  # even allowing for the number of unknowns tried


def denoised(values: np.ndarray, variances: np.ndarray) -> np.ndarray:
    """Each edition's value, moved to the same rank in the distribution of the true effects.

    That distribution is fitted by nonparametric maximum likelihood (EM). Only the noise is assumed
    to be normal.
    """
    if values.var(ddof=1) <= variances.mean():
        return np.full_like(values, values.mean())
    points = np.quantile(values, np.linspace(0, 1, min(len(values), MAX_POINTS)))
    misfit = (values[:, None] - points) ** 2 / (2 * variances[:, None] + 1e-30)
    likelihoods = np.exp(np.maximum(misfit.min(axis=1, keepdims=True) - misfit, -50))
    weights = np.full(len(points), 1 / len(points))
    for _ in range(FITTING_STEPS):
        chances = np.einsum("ep,p->e", likelihoods, weights)  # too small for BLAS's threads to pay
        weights *= np.einsum("ep,e->p", likelihoods, 1 / chances) / len(values)
    ranks = (values.argsort().argsort() + 0.5) / len(values)
    moved: np.ndarray = points[np.searchsorted(weights.cumsum(), ranks)]
    return moved


def share_holding(leads: np.ndarray, variances: np.ndarray) -> Interval:
    """The share of editions (columns) in which every lead (row) is truly above 0.

    The interval holds however the true leads are distributed.
    """
    scores = leads / np.sqrt(variances + 1e-30)
    weakest = scores.min(axis=0)
    low, high = _least_share(ndtr(-weakest)), 1 - _least_share(len(leads) * ndtr(weakest))
    share = np.mean(np.min(list(map(denoised, leads, variances)), axis=0) > 0)
    return Interval(float(np.clip(share, low, high)), low, high)


def _least_share(p_values: np.ndarray) -> float:
    """A lower bound on the share of editions in which what was tested for is true.

    Where it is false, a test passes at most as often as its level. So the share that passes, at
    Clopper and Pearson's bound, is at most `share + (1 - share) * level`.
    """
    passed = (p_values[:, None] < TEST_LEVELS).sum(axis=0)
    passing = np.nan_to_num(betaincinv(passed, len(p_values) - passed + 1, ALPHA / 2))
    return max(float(np.max((passing - TEST_LEVELS) / (1 - TEST_LEVELS))), 0.0)


def predictors(drawn: Sequence[Any]) -> np.ndarray:
    """An unknown's regressors: one column for a number, or else an indicator for each value."""
    if all(isinstance(value, int) for value in drawn):
        return np.array(drawn, dtype=float)[:, None]
    _, codes = np.unique([repr(value) for value in drawn], return_inverse=True)
    return np.eye(codes.max() + 1)[codes]


def influences(
    effects: np.ndarray, unknowns: Mapping[str, np.ndarray], comparisons: int = 1
) -> dict[str, Influence]:
    """The unknowns that move an effect, by forward selection in a linear model.

    `unknowns` holds each one's `predictors`. What chance alone would explain is taken off.
    `comparisons` counts the effects that are examined in this way.
    """
    causes: list[str] = []
    while True:
        basis = _basis([unknowns[name] for name in causes], len(effects))
        tests = {n: _test(effects, basis, each) for n, each in unknowns.items() if n not in causes}
        best = min(tests, key=lambda name: tests[name][0], default=None)
        if best is None or len(causes) == MAX_CAUSES:
            break
        if tests[best][0] > ALPHA / len(unknowns) / comparisons:
            break
        causes.append(best)
    found = {name: Influence(size, False) for name, (p, size) in tests.items() if p < HINT_LEVEL}
    for name in causes:
        others = _basis([unknowns[other] for other in causes if other != name], len(effects))
        found[name] = Influence(_test(effects, others, unknowns[name])[1], True)
    return found


def _basis(columns: list[np.ndarray], count: int) -> np.ndarray:
    return _orthonormal(np.hstack([np.ones((count, 1)), *columns]))


def _orthonormal(columns: np.ndarray) -> np.ndarray:
    vectors, sizes, _ = np.linalg.svd(columns, full_matrices=False)
    kept: np.ndarray = vectors[:, sizes > 1e-8]
    return kept


def _test(effects: np.ndarray, basis: np.ndarray, columns: np.ndarray) -> tuple[float, float]:
    """The F-test's p-value for adding columns to a model, and the variance that they explain."""
    rest = effects - basis @ (basis.T @ effects)
    added = _orthonormal(columns - basis @ (basis.T @ columns))
    used, free = added.shape[1], len(effects) - basis.shape[1] - added.shape[1]
    if not used or free < MIN_UNITS or rest @ rest < 1e-20:
        return 1.0, 0.0
    explained = float(np.sum((added.T @ rest) ** 2))
    noise = max(float(rest @ rest) - explained, 1e-30) / free
    size = max(explained - used * noise, 0.0) / (len(effects) - basis.shape[1])
    return float(fdtrc(used, free, explained / used / noise)), size
