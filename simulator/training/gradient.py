"""Back-propagation through the network, in floats, from the integer passes that chose the moves.

The first layer's gradient is as incremental as its sums: a row is touched only where an input
changes, with the errors of all the seat's later steps together.
"""

from typing import Annotated

import numpy as np

from simulator.engine.bits import members
from simulator.engine.features import MAX_INPUTS, MAX_OUTPUTS, WORD_BITS, WORDS
from simulator.engine.jit import jit
from simulator.engine.records import Array, Float32, Int64, Record
from simulator.engine.vectors import add_scaled
from simulator.players.network import (
    FIRST,
    SECOND,
    UNIT_SCALE,
    UNITS,
    WEIGHT_SCALE,
    FullRow,
    Network,
)

InputWords = Annotated[Array[Int64], WORDS]


class FirstFloats(Record):
    units: Annotated[Array[Float32], FIRST]


class FullFloats(Record):
    units: Annotated[Array[Float32], UNITS]


class Floats(Record):
    """A number for each of a network's weights."""

    inputs: Annotated[Array[FirstFloats], MAX_INPUTS]
    middle: Annotated[Array[FirstFloats], SECOND]
    outputs: Annotated[Array[FullFloats], MAX_OUTPUTS]


class Gradient(Record):
    """The gradient of the objective, summed over steps."""

    sums: Floats
    # How many steps had each input on; the first is always on.
    steps_with: Annotated[Array[Int64], MAX_INPUTS]
    hidden_sums: FullFloats
    hidden: FullFloats  # the current step's activations; `errors` are the current step's too
    errors: FullFloats
    later_errors: FirstFloats  # the errors summed over the seat's steps from this one on
    later_steps: Int64


@jit
def begin_seat(gradient: Gradient) -> None:
    """Start a seat's backward pass. Its steps must follow from the last to the first."""
    gradient.later_steps = 0
    for unit in range(FIRST):
        gradient.later_errors.units[unit] = 0


@jit
def begin_step(gradient: Gradient, hidden: FullRow) -> None:
    for unit in range(UNITS):
        gradient.hidden.units[unit] = gradient.errors.units[unit] = 0
    add_scaled(gradient.hidden.units, hidden.units, 1 / UNIT_SCALE)
    add_scaled(gradient.hidden_sums.units, gradient.hidden.units, 1.0)


@jit
def add_output_gradient(gradient: Gradient, network: Network, number: int, error: float) -> None:
    add_scaled(gradient.sums.outputs[number].units, gradient.hidden.units, error)
    add_scaled(gradient.errors.units, network.outputs[number].units, error / WEIGHT_SCALE)


@jit
def end_step(
    gradient: Gradient, network: Network, seen: InputWords, seen_before: InputWords
) -> None:
    hidden, errors, later = (
        gradient.hidden.units,
        gradient.errors.units,
        gradient.later_errors.units,
    )
    for half in range(0, SECOND, 32):
        active = 0
        for unit in range(32):
            active |= int(hidden[FIRST + half + unit] > 0) << unit
        for unit in members(active):
            error = errors[FIRST + half + unit]
            add_scaled(gradient.sums.middle[half + unit].units, hidden, error)
            add_scaled(errors, network.middle[half + unit].units, error / WEIGHT_SCALE)
    for unit in range(FIRST):
        errors[unit] = errors[unit] if hidden[unit] > 0 else np.float32(0)
    errors[0] = 0  # that unit is a constant
    add_scaled(later, errors, 1.0)
    gradient.later_steps += 1
    for word in range(WORDS):
        for bit in members(seen[word] ^ seen_before[word]):
            row, sign = word * WORD_BITS + bit, 2 * (seen[word] >> bit & 1) - 1
            add_scaled(gradient.sums.inputs[row].units, later, sign)
            gradient.steps_with[row] += sign * gradient.later_steps
