"""exp and log from the four basic operations, which round alike on every processor."""

from simulator.engine.jit import jit

LOG_2 = 0.6931471805599453


@jit
def decay(x: float) -> float:
    """Within 1% of exp(-x) for x from 0 to 4, and falling a little more gently after that."""
    value = 1 / (1 + x * (1 / 32 + x * (1 / 2048)))
    for _ in range(5):
        value *= value
    return value


@jit
def logistic(logit: float) -> float:
    """The probability that has this logit."""
    larger = 1 / (1 + decay(abs(logit)))
    return larger if logit >= 0 else 1 - larger


@jit
def log(number: float) -> float:
    """The natural logarithm of a positive number, to four decimals."""
    x, halvings = float(number), 0
    while x < 1:
        x, halvings = x * 2, halvings - 1
    while x >= 2:
        x, halvings = x / 2, halvings + 1
    z = (x - 1) / (x + 1)
    return halvings * LOG_2 + 2 * z * (1 + z * z * (1 / 3 + z * z * (1 / 5 + z * z / 7)))
