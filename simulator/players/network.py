"""The network: from one seat's view of a position, forecasts and a logit for each move.

It is NNUE-style, after Yu Nasu's efficiently updatable networks for shogi, which Stockfish also
uses. The first layer is an accumulator: a sum of one row for each active input, updated only for
the inputs that have changed since the seat's last pass. It computes in integers, so every processor
plays the same move.
"""

from typing import Annotated, Any

from simulator.engine.bits import first, members
from simulator.engine.features import (
    MAX_INPUTS,
    MAX_OUTPUTS,
    MAX_TERMS,
    Features,
    Terms,
    Words,
    begin_move,
    flip_input,
    put_choice,
    put_count,
    put_set,
)
from simulator.engine.interface import (
    MAX_SEATS,
    MIN_SCORE,
    Moves,
    Position,
    describe_moves,
    observe,
    score,
)
from simulator.engine.jit import jit, subroutine
from simulator.engine.records import Array, Int8, Int16, Int32, Int64, Record, copy_of
from simulator.engine.vectors import add_pair, add_scaled, dot, nonzero, unequal
from simulator.players.arithmetic import logistic

FIRST, SECOND = 192, 64  # hidden units; the outputs read both layers
UNITS = FIRST + SECOND
# The fixed-point scales. Activations and the first layer's weights use the first, and later weights
# the second.
UNIT_SCALE, WEIGHT_SCALE = 512, 2048
MAX_ACTIVATION = (1 << 15) - 1
LEAD_GAIN, STYLE_GAIN, WIN_LOGIT = range(3)  # the shared outputs
POINTS = 10.0  # the points that a gain of 1 stands for
WIN_POINTS = 15.0  # a position's value is the final lead, plus this much for a win
PLAIN = 0  # the style of free play: a style is a set of inputs, and this one is empty
STYLE_STEPS, MAX_STYLES = 3, 8
LEAD_STEPS = 24  # the inputs that encode a lead, and as many for a deficit
OUTPUT_SCALE = 1 / (UNIT_SCALE * WEIGHT_SCALE)


class FirstRow(Record):
    units: Annotated[Array[Int16], FIRST]


class FullRow(Record):
    units: Annotated[Array[Int16], UNITS]


class Network(Record):
    inputs: Annotated[Array[FirstRow], MAX_INPUTS]
    middle: Annotated[Array[FirstRow], SECOND]
    outputs: Annotated[Array[FullRow], MAX_OUTPUTS]


class Inputs(Record):
    words: Words


class Accumulator(Record):
    """The inputs that a seat last saw, and the first layer's sums for them."""

    sums: FirstRow
    inputs: Inputs


class WeightColumn(Record):
    """The weights of two neighbouring units of the first layer, in each unit of the second."""

    weights: Annotated[Array[Int16], 2 * SECOND]


class Evaluation(Record):
    """The memory of one thread's passes through a network."""

    hidden: FullRow
    totals: Annotated[Array[Int32], SECOND]
    # The second layer's weights by source, so that zero units can be skipped.
    columns: Annotated[Array[WeightColumn], FIRST // 2]
    accumulators: Annotated[Array[Accumulator], MAX_SEATS]
    blank_accumulator: Accumulator
    has_columns: bool
    lead: float  # the seat's current lead over the mean of the others
    features: Features
    terms: Terms
    wanted: Int64  # how many outputs the terms name
    outputs: Annotated[Array[Int32], MAX_OUTPUTS + 1]  # the numbers of those outputs
    is_wanted: Annotated[Array[Int8], MAX_OUTPUTS]
    worth: Annotated[Array[Int32], MAX_OUTPUTS]  # each output's value, in fixed point
    running: Annotated[Array[Int64], MAX_TERMS + 1]  # the sum of the terms before each one


@jit
def forget(evaluation: Evaluation) -> None:
    """Reset the accumulators and the columns. Call it before a seat uses another network."""
    evaluation.has_columns = False
    for seat in range(MAX_SEATS):
        evaluation.accumulators[seat] = evaluation.blank_accumulator


@subroutine
def forward(
    game: Position, edition: Any, seat: int, network: Network, style: int, evaluation: Evaluation
) -> None:
    """The forward pass: fill the hidden layers for a position as `seat` sees it."""
    features, accumulator = evaluation.features, evaluation.accumulators[seat]
    evaluation.lead, ahead = standing(game, edition, seat, features)
    observe(game, edition, seat, features)
    _observe_standing(game, ahead, style, evaluation)
    _update_sums(network, accumulator, features.words)
    hidden = evaluation.hidden.units
    for unit in range(FIRST):
        hidden[unit] = max(accumulator.sums.units[unit], 0)
    hidden[0] = UNIT_SCALE  # a constant unit, whose weights are the later layers' biases
    _second_layer(network, evaluation)


@jit
def _update_sums(network: Network, accumulator: Accumulator, seen: Words) -> None:
    sums, words = copy_of(accumulator.sums), unequal(accumulator.inputs.words, seen)
    while words:
        row, sign, words = flip_input(accumulator.inputs.words, seen, words)
        add_scaled(sums.units, network.inputs[row].units, sign)
    accumulator.sums = sums


@jit
def _second_layer(network: Network, evaluation: Evaluation) -> None:
    """Compute the second layer sparsely, since three in four units of the first are 0."""
    hidden, totals = evaluation.hidden.units, evaluation.totals
    if not evaluation.has_columns:
        _fill_columns(network, evaluation)
    for unit in range(SECOND):
        totals[unit] = 0
    for start in range(0, FIRST // 2, 32):
        for pair in members(nonzero(hidden, start)):
            add_pair(totals, evaluation.columns[start + pair].weights, hidden, start + pair)
    for unit in range(SECOND):
        hidden[FIRST + unit] = min(max(totals[unit], 0) // WEIGHT_SCALE, MAX_ACTIVATION)


@subroutine
def _fill_columns(network: Network, evaluation: Evaluation) -> None:
    evaluation.has_columns = True
    for unit in range(SECOND):
        for source in range(FIRST):
            weights = evaluation.columns[source >> 1].weights
            weights[2 * unit + (source & 1)] = network.middle[unit].units[source]


@jit
def output(network: Network, evaluation: Evaluation, number: int) -> float:
    return dot(network.outputs[number].units, evaluation.hidden.units) * OUTPUT_SCALE


@jit
def final_lead(network: Network, evaluation: Evaluation) -> float:
    return evaluation.lead + POINTS * output(network, evaluation, LEAD_GAIN)


@jit
def win_chance(network: Network, evaluation: Evaluation) -> float:
    return logistic(output(network, evaluation, WIN_LOGIT))


@jit
def value(network: Network, evaluation: Evaluation) -> float:
    """The value that a player maximises: the expected final lead, plus `WIN_POINTS` for a win."""
    return final_lead(network, evaluation) + WIN_POINTS * win_chance(network, evaluation)


@subroutine
def rate(
    game: Position, edition: Any, network: Network, evaluation: Evaluation, moves: Moves
) -> None:
    """Set each move's rating to its logit. Call it after `forward`."""
    terms, wanted = evaluation.terms, 0
    terms.count = 0
    describe_moves(game, edition, moves, terms)
    begin_move(terms, moves.count)
    for index in range(terms.count):
        number = evaluation.outputs[wanted] = terms.items[index].output
        wanted += 1 - evaluation.is_wanted[number]
        evaluation.is_wanted[number] = 1
    evaluation.wanted = wanted
    for index in range(wanted):
        number = evaluation.outputs[index]
        evaluation.worth[number] = dot(network.outputs[number].units, evaluation.hidden.units)
        evaluation.is_wanted[number] = 0
    running, total = evaluation.running, 0
    for index in range(terms.count):
        total += terms.items[index].amount * evaluation.worth[terms.items[index].output]
        running[index + 1] = total
    for index in range(moves.count):
        total = running[terms.starts[index + 1]] - running[terms.starts[index]]
        moves.ratings[index] = total * OUTPUT_SCALE


@jit
def standing(game: Position, edition: Any, seat: int, features: Features) -> tuple[float, int]:
    """A seat's lead over the mean of the others, and over the best. It notes all the scores."""
    for each in range(game.players):
        features.scores[each] = score(game, edition, each)
    own, total, best = features.scores[seat], 0, MIN_SCORE
    for each in range(game.players):
        best = max(best, MIN_SCORE if each == seat else features.scores[each])
        total += features.scores[each]
    return own - (total - own) / (game.players - 1), own - best


def style_of(strategy: int, steps: int = STYLE_STEPS) -> int:
    """The inputs that ask for one of a game's strategies, more firmly with every step."""
    return first(steps) << STYLE_STEPS * strategy


@jit
def _observe_standing(game: Position, ahead: int, style: int, evaluation: Evaluation) -> None:
    features = evaluation.features
    features.used = 0
    # The first input is always on, as the bias.
    put_set(features, 1 | style << 1, 1 + STYLE_STEPS * MAX_STYLES)
    put_choice(features, game.players - 2, MAX_SEATS - 1)
    for gap in (ahead, -ahead):
        put_count(features, min(gap, 4 + gap // 2, 12 + max(gap, 0) // 6), LEAD_STEPS)
    put_count(features, max(int(evaluation.lead - ahead), 0) // 3, 8)
