"""Back-propagation through the network, in floats, from the integer passes that chose the moves.

The first layer's gradient is as incremental as its sums: a row is touched only where an input
changes, with the errors of all the seat's later steps together.
"""

from typing import Annotated

import numpy as np

from simulator.engine.bits import members
from simulator.engine.features import MAX_INPUTS, MAX_OUTPUTS, flip_input
from simulator.engine.jit import jit
from simulator.engine.records import Array, Float32, Int32, Int64, Record, copy_of
from simulator.engine.vectors import add_scaled, nonzero, unequal
from simulator.players.network import (
    FIRST,
    SECOND,
    UNIT_SCALE,
    UNITS,
    WEIGHT_SCALE,
    FullRow,
    Inputs,
    Network,
)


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
    zeros: FullFloats
    errors: FullFloats  # the current step's, as are the next three
    output_errors: Annotated[Array[Float32], MAX_OUTPUTS]
    outputs: Annotated[Array[Int32], MAX_OUTPUTS]
    output_count: Int64
    later_errors: FullFloats  # the errors summed over the seat's steps from this one on
    later_steps: Int64


@jit
def begin_seat(gradient: Gradient) -> None:
    """Start a seat's backward pass. Its steps must follow from the last to the first."""
    gradient.later_errors, gradient.later_steps = gradient.zeros, 0


@jit
def add_output_gradient(gradient: Gradient, number: int, error: float) -> None:
    """Note an output's error for `end_step`."""
    count = gradient.output_count
    gradient.outputs[count], gradient.output_errors[count] = number, error
    gradient.output_count = count + 1


@jit
def end_step(
    gradient: Gradient, network: Network, units: FullRow, seen: Inputs, seen_before: Inputs
) -> None:
    """Propagate the noted errors back through the pass that had these units and inputs."""
    sums, hidden, errors = gradient.sums, copy_of(gradient.zeros), copy_of(gradient.zeros)
    add_scaled(hidden.units, units.units, 1 / UNIT_SCALE)
    add_scaled(gradient.hidden_sums.units, hidden.units, 1.0)
    for index in range(gradient.output_count):
        number, error = gradient.outputs[index], gradient.output_errors[index]
        add_scaled(sums.outputs[number].units, hidden.units, error)
        add_scaled(errors.units, network.outputs[number].units, error / WEIGHT_SCALE)
    # The second layer's errors are read from this copy, so that the first's stay in registers.
    gradient.errors, gradient.output_count = errors, 0
    for row in members(nonzero(hidden.units, FIRST) | nonzero(hidden.units, FIRST + 32) << 32):
        error = gradient.errors.units[FIRST + row]
        add_scaled(sums.middle[row].units, hidden.units, error)
        add_scaled(errors.units, network.middle[row].units, error / WEIGHT_SCALE)
    for unit in range(FIRST):
        errors.units[unit] = errors.units[unit] if hidden.units[unit] > 0 else np.float32(0)
    add_scaled(gradient.later_errors.units, errors.units, 1.0)
    gradient.later_errors.units[0] = 0  # that unit is a constant
    gradient.later_steps += 1
    later, inputs = copy_of(gradient.later_errors), copy_of(seen_before)
    words = unequal(inputs.words, seen.words)
    while words:
        row, sign, words = flip_input(inputs.words, seen.words, words)
        add_scaled(sums.inputs[row].units, later.units, sign)
        gradient.steps_with[row] += sign * gradient.later_steps
