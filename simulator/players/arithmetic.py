"""exp and log from the four basic operations, which round alike on every processor."""

from simulator.engine.jit import jit

LOG_2 = 0.6931471805599453


@jit
def decay(x: float) -> float:
    """Close to exp(-x) for x from 0 to 4, and falling more gently after that."""
    value = 1 / (1 + x / 8 + x * x / 128)
    for _ in range(3):
        value *= value
    return value


@jit
def log(count: int) -> float:
    """The natural logarithm of a positive number, to four decimals."""
    x, halvings = float(count), 0
    while x >= 2:
        x, halvings = x / 2, halvings + 1
    z = (x - 1) / (x + 1)
    return halvings * LOG_2 + 2 * z * (1 + z * z * (1 / 3 + z * z * (1 / 5 + z * z / 7)))
