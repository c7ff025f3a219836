"""One effect, measured with noise in each of many editions."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from scipy.special import fdtrc

from analysis.stats.intervals import ALPHA, FEWEST_UNITS, Interval

RESAMPLES = 400
MOST_CAUSES = 8  # taken out of one effect, before the other unknowns are tried on what is left
HINT_LEVEL = 0.01  # an unknown that passes only this test is ranked, but not named as a cause


class Influence(NamedTuple):
    variance: float  # of the effect across editions, that one unknown accounts for
    is_clear: bool  # even allowing for the number of unknowns tried


def denoised(values: np.ndarray, variances: np.ndarray) -> np.ndarray:
    """The values, drawn towards their mean until their spread is that of the true effects.

    Editions lie along the last axis. The true variance is the seen one less the mean sampling
    variance.
    """
    mean = values.mean(axis=-1, keepdims=True)
    seen = values.var(axis=-1, ddof=1, keepdims=True)
    true = np.maximum(seen - variances.mean(axis=-1, keepdims=True), 0)
    shrunk: np.ndarray = mean + (values - mean) * np.sqrt(true / np.maximum(seen, 1e-300))
    return shrunk


def share_holding(
    values: np.ndarray, variances: np.ndarray, holds: Callable[[np.ndarray], np.ndarray]
) -> Interval:
    """The share of editions in which the denoised effects pass a test.

    Its interval comes from resampling the editions, so it allows for the noise too.
    """
    count = values.shape[-1]
    picks = np.random.default_rng(0).integers(count, size=(RESAMPLES, count))
    share = float(holds(denoised(values, variances)).mean())
    again = holds(denoised(values[..., picks], variances[..., picks])).mean(axis=-1)
    low, high = np.quantile(again, [ALPHA / 2, 1 - ALPHA / 2])
    unanimous = (ALPHA / 2) ** (1 / count)  # all that a clean sweep of these editions proves
    return Interval(share, min(low, share, unanimous), max(high, share, 1 - unanimous))


def predictors(drawn: Sequence[Any]) -> np.ndarray:
    """A number acts in proportion. Anything else gets a column for each of its values."""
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
        if best is None or len(causes) == MOST_CAUSES:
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
    if not used or free < FEWEST_UNITS or rest @ rest < 1e-20:
        return 1.0, 0.0
    explained = float(np.sum((added.T @ rest) ** 2))
    noise = max(float(rest @ rest) - explained, 1e-30) / free
    size = max(explained - used * noise, 0.0) / (len(effects) - basis.shape[1])
    return float(fdtrc(used, free, explained / used / noise)), size
