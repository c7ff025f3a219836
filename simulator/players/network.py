"""The value network: what each player will still gain, from what `observe` says of them.

Each level of each feature adds one row of small integers to a hidden layer. Integers give the same
result on every processor, and the additions become vector instructions.
"""

from typing import Annotated, Any

from simulator.engine.interface import (
    MOST_FEATURES,
    Features,
    Position,
    Shares,
    observe,
    progress,
    score,
)
from simulator.engine.jit import jit, subroutine
from simulator.engine.records import Array, Int16, Int32, Record

HIDDEN = 64
MOST_LEVELS = 1024  # over all features
SPREAD_STEPS = 16


class Layer(Record):
    units: Annotated[Array[Int16], HIDDEN]


class Network(Record):
    rows: Annotated[Array[Layer], MOST_LEVELS]
    output: Layer
    points_per_unit: float
    features: Int32
    first_row: Annotated[Array[Int32], MOST_FEATURES]
    spreads: Annotated[Array[float], SPREAD_STEPS]  # how far forecasts miss, by progress


@subroutine
def forecast(
    game: Position,
    edition: Any,
    network: Network,
    features: Features,
    hidden: Layer,
    values: Shares,
) -> None:
    """Each player's final score, up to a shift that is the same for all."""
    for seat in range(game.players):
        observe(game, edition, seat, features)
        values[seat] = score(game, edition, seat) + _gain(network, features, hidden)


@jit
def spread_now(game: Position, edition: Any, network: Network) -> float:
    return network.spreads[min(int(progress(game, edition) * SPREAD_STEPS), SPREAD_STEPS - 1)]


@jit
def _gain(network: Network, features: Features, hidden: Layer) -> float:
    for unit in range(HIDDEN):
        hidden.units[unit] = 0
    for feature in range(network.features):
        row = network.rows[network.first_row[feature] + features.levels[feature]]
        for unit in range(HIDDEN):
            hidden.units[unit] += row.units[unit]
    total = 0
    for unit in range(HIDDEN):
        total += max(hidden.units[unit], 0) * network.output.units[unit]
    return total * network.points_per_unit
