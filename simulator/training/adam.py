"""The Adam optimiser, with decoupled weight decay (AdamW) and centred inputs.

Inputs are centred before the update, so that the bias alone carries each unit's mean. Most inputs
are on most of the time, and would otherwise all push every unit the same way.
"""

import math
from typing import Annotated, Any

import numpy as np

from simulator.engine.features import MAX_INPUTS, MAX_OUTPUTS
from simulator.engine.jit import jit
from simulator.engine.kernels import kernel
from simulator.engine.records import Array, Int64, Record
from simulator.engine.vectors import add_scaled
from simulator.players.network import FIRST, SECOND, UNIT_SCALE, UNITS, WEIGHT_SCALE, Network
from simulator.training.gradient import FirstFloats, Floats, FullFloats, Gradient

F: Any = np.float32
BETA1, BETA2, CENTRING_DECAY = 0.9, 0.998, 0.99
# Far above the usual value, against a batch's summed gradient, so that rarely used weights take
# smaller steps.
EPSILON = 0.05
WEIGHT_DECAY = 0.05  # multiplied by the learning rate
TINY = 1e-12  # keeps decaying numbers out of the denormal range, where processors are slow
MAX_INT16 = (1 << 15) - 1


class Adam(Record):
    weights: Floats
    means: Floats  # the gradient's first moment; `squares` is its second
    squares: Floats
    input_means: Annotated[Array[float], MAX_INPUTS]
    hidden_means: FullFloats
    beta2_power: float  # BETA2 ** updates, for the bias correction of `squares`
    updates: Int64
    step: FullFloats
    bias_step: FirstFloats


@kernel
def update(adam: Adam, gradients: Array[Gradient], network: Network, rate: float) -> None:
    """Take a step up the sum of the gradients, write it to the network, and clear them."""
    gradient = gradients[0]
    for part in range(1, len(gradients)):
        _move_into(gradient, gradients[part])
    _gather_means(adam, gradient)
    adam.beta2_power = (adam.beta2_power if adam.updates else 1.0) * BETA2
    adam.updates += 1
    rate *= math.sqrt(1 - adam.beta2_power)
    bias = gradient.sums.inputs[0].units
    for unit in range(FIRST):
        adam.bias_step.units[unit] = 0
    for row in range(MAX_INPUTS):
        if not adam.input_means[row]:
            continue
        sums, weights = gradient.sums.inputs[row].units, adam.weights.inputs[row].units
        if row:
            add_scaled(sums, bias, -adam.input_means[row])
        means, squares = adam.means.inputs[row].units, adam.squares.inputs[row].units
        _step(adam.step.units, sums, means, squares, weights, rate, WEIGHT_DECAY * int(row > 0))
        add_scaled(adam.bias_step.units, adam.step.units, adam.input_means[row] * int(row > 0))
        add_scaled(weights, adam.step.units, 1.0)
        if row:
            _round(network.inputs[row].units, weights, UNIT_SCALE)
            _clear(sums)
    add_scaled(adam.weights.inputs[0].units, adam.bias_step.units, -1.0)
    _round(network.inputs[0].units, adam.weights.inputs[0].units, UNIT_SCALE)
    _clear(bias)
    for row in range(SECOND):
        sums, weights = gradient.sums.middle[row].units, adam.weights.middle[row].units
        moments = adam.means.middle[row].units, adam.squares.middle[row].units
        _update_unit(adam, sums, moments, weights, rate)
        _round(network.middle[row].units, weights, WEIGHT_SCALE)
    for row in range(MAX_OUTPUTS):
        wide, own = gradient.sums.outputs[row].units, adam.weights.outputs[row].units
        if wide[0] or adam.squares.outputs[row].units[0]:
            history = adam.means.outputs[row].units, adam.squares.outputs[row].units
            _update_unit(adam, wide, history, own, rate)
            _round(network.outputs[row].units, own, WEIGHT_SCALE)


@jit
def _move_into(total: Gradient, part: Gradient) -> None:
    for row in range(MAX_INPUTS):
        if part.steps_with[row]:
            total.steps_with[row] += part.steps_with[row]
            part.steps_with[row] = 0
            _move(total.sums.inputs[row].units, part.sums.inputs[row].units)
    for row in range(SECOND):
        _move(total.sums.middle[row].units, part.sums.middle[row].units)
    for row in range(MAX_OUTPUTS):
        if part.sums.outputs[row].units[0]:
            _move(total.sums.outputs[row].units, part.sums.outputs[row].units)
    _move(total.hidden_sums.units, part.hidden_sums.units)


@jit
def _move(total: Array[float], part: Array[float]) -> None:
    add_scaled(total, part, 1.0)
    _clear(part)


@jit
def _gather_means(adam: Adam, gradient: Gradient) -> None:
    keep = min(CENTRING_DECAY, adam.updates / (adam.updates + 1))
    share = (1 - keep) / max(gradient.steps_with[0], 1)
    for row in range(MAX_INPUTS):
        mean = keep * adam.input_means[row] + share * gradient.steps_with[row]
        adam.input_means[row], gradient.steps_with[row] = max(mean, TINY * int(mean > 0)), 0
    for unit in range(1, UNITS):  # the first is the constant
        mean = keep * adam.hidden_means.units[unit] + share * gradient.hidden_sums.units[unit]
        adam.hidden_means.units[unit] = max(mean, TINY)
    _clear(gradient.hidden_sums.units)


@jit
def _update_unit(
    adam: Adam,
    sums: Array[float],
    moments: tuple[Array[float], Array[float]],
    weights: Array[float],
    rate: float,
) -> None:
    """Update a row that reads the hidden units, the first of which is the constant."""
    add_scaled(sums, adam.hidden_means.units, -sums[0])
    _step(adam.step.units, sums, moments[0], moments[1], weights, rate, WEIGHT_DECAY)
    shift = F(0)
    for unit in range(len(weights)):
        shift += adam.step.units[unit] * adam.hidden_means.units[unit]
    add_scaled(weights, adam.step.units, 1.0)
    weights[0] -= shift
    _clear(sums)


@jit
def _step(
    step: Array[float],
    sums: Array[float],
    means: Array[float],
    squares: Array[float],
    weights: Array[float],
    rate: float,
    weight_decay: float,
) -> None:
    for unit in range(len(sums)):
        means[unit] = F(BETA1) * means[unit] + F(1 - BETA1) * sums[unit] + F(TINY)
        square = sums[unit] * sums[unit] + F(TINY)
        squares[unit] = F(BETA2) * squares[unit] + F(1 - BETA2) * square
    for unit in range(len(sums)):
        spread = math.sqrt(squares[unit]) + F(EPSILON)
        step[unit] = F(rate) * (np.divide(means[unit], spread) - F(weight_decay) * weights[unit])


@jit
def _round(target: Array[int], weights: Array[float], scale: int) -> None:
    for unit in range(len(target)):
        scaled = min(max(weights[unit] * F(scale), F(-MAX_INT16)), F(MAX_INT16))
        target[unit] = np.int32(np.rint(scaled))


@jit
def _clear(numbers: Array[float]) -> None:
    for unit in range(len(numbers)):
        numbers[unit] = 0
