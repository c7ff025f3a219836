"""The network: from one seat's view of a position, forecasts and a logit for each move.

It is NNUE-style, after Yu Nasu's efficiently updatable networks for shogi, which Stockfish also
uses. The first layer is an accumulator: a sum of one row for each active input, updated only for
the inputs that have changed since the seat's last pass. It computes in integers, so every processor
plays the same move.
"""

from typing import Annotated, Any

from simulator.engine.bits import first, lowest, members, size
from simulator.engine.features import (
    MAX_INPUTS,
    MAX_OUTPUTS,
    WORD_BITS,
    WORDS,
    Features,
    Terms,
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
from simulator.engine.records import Array, Int8, Int16, Int32, Int64, Record
from simulator.engine.vectors import add_pair, add_scaled, busy_pairs, dot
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
AT_ONCE = 4  # how many changed inputs are listed at a time, with no branch
OUTPUT_SCALE = 1 / (UNIT_SCALE * WEIGHT_SCALE)


class FirstRow(Record):
    units: Annotated[Array[Int16], FIRST]


class FullRow(Record):
    units: Annotated[Array[Int16], UNITS]


class Network(Record):
    inputs: Annotated[Array[FirstRow], MAX_INPUTS]
    middle: Annotated[Array[FirstRow], SECOND]
    outputs: Annotated[Array[FullRow], MAX_OUTPUTS]


class Accumulator(Record):
    """The inputs that a seat last saw, and the first layer's sums for them."""

    sums: Annotated[Array[Int16], FIRST]
    words: Annotated[Array[Int64], WORDS]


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
    has_columns: bool
    # The inputs turned on since the last pass.
    turned_on: Annotated[Array[Int16], MAX_INPUTS + AT_ONCE]
    turned_off: Annotated[Array[Int16], MAX_INPUTS + AT_ONCE]
    lead: float  # the seat's current lead over the mean of the others
    features: Features
    terms: Terms
    wanted: Int64  # how many outputs the terms name
    outputs: Annotated[Array[Int32], MAX_OUTPUTS + 1]  # the numbers of those outputs
    is_wanted: Annotated[Array[Int8], MAX_OUTPUTS]
    worth: Annotated[Array[Int32], MAX_OUTPUTS]  # each output's value, in fixed point


@jit
def forget(evaluation: Evaluation) -> None:
    """Reset the accumulators and the columns. Call it before a seat uses another network."""
    evaluation.has_columns = False
    for seat in range(MAX_SEATS):
        accumulator = evaluation.accumulators[seat]
        for unit in range(FIRST):
            accumulator.sums[unit] = 0
        for word in range(WORDS):
            accumulator.words[word] = 0


@subroutine
def forward(
    game: Position, edition: Any, seat: int, network: Network, style: int, evaluation: Evaluation
) -> None:
    """The forward pass: fill the hidden layers for a position as `seat` sees it."""
    features, accumulator = evaluation.features, evaluation.accumulators[seat]
    evaluation.lead, ahead = standing(game, edition, seat, features)
    observe(game, edition, seat, features)
    _observe_standing(game, ahead, style, evaluation)
    _update_sums(network, accumulator, evaluation)
    hidden = evaluation.hidden.units
    for unit in range(FIRST):
        hidden[unit] = max(accumulator.sums[unit], 0)
    hidden[0] = UNIT_SCALE  # a constant unit, whose weights are the later layers' biases
    _second_layer(network, evaluation)


@jit
def _update_sums(network: Network, accumulator: Accumulator, evaluation: Evaluation) -> None:
    seen, words, ons, offs = evaluation.features.words, 0, 0, 0
    for word in range(WORDS):
        words |= int(seen[word] != accumulator.words[word]) << word
    for word in members(words):
        new, old = seen[word] + 0, accumulator.words[word] + 0
        ons = _list_inputs(evaluation.turned_on, ons, word, new & ~old)
        offs = _list_inputs(evaluation.turned_off, offs, word, old & ~new)
        accumulator.words[word] = new
    for index in range(ons):
        add_scaled(accumulator.sums, network.inputs[evaluation.turned_on[index]].units, 1)
    for index in range(offs):
        add_scaled(accumulator.sums, network.inputs[evaluation.turned_off[index]].units, -1)


@jit
def _list_inputs(inputs: Array[int], count: int, word: int, bits: int) -> int:
    """Append a word's set bits to the first `count` inputs, and return the new count.

    A few cost no branch.
    """
    end = count + size(bits)
    while True:
        for _ in range(AT_ONCE):
            inputs[count] = word * WORD_BITS + lowest(bits)
            count, bits = count + 1, bits & bits - 1
        if not bits:
            return end


@jit
def _second_layer(network: Network, evaluation: Evaluation) -> None:
    """Compute the second layer sparsely, since three in four units of the first are 0."""
    hidden, totals = evaluation.hidden.units, evaluation.totals
    if not evaluation.has_columns:
        _fill_columns(network, evaluation)
    for unit in range(SECOND):
        totals[unit] = 0
    for start in range(0, FIRST // 2, 32):
        for pair in members(busy_pairs(hidden, start)):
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
    for index in range(terms.count):
        number = evaluation.outputs[wanted] = terms.items[index].output
        wanted += 1 - evaluation.is_wanted[number]
        evaluation.is_wanted[number] = 1
    evaluation.wanted = wanted
    for index in range(wanted):
        number = evaluation.outputs[index]
        evaluation.worth[number] = dot(network.outputs[number].units, evaluation.hidden.units)
        evaluation.is_wanted[number] = 0
    for index in range(moves.count):
        moves.ratings[index] = 0.0
    move, total = -1, 0  # a move's terms are adjacent, and their integer sum is exact
    for index in range(terms.count):
        term = terms.items[index]
        total = (total & -int(term.move == move)) + term.amount * evaluation.worth[term.output]
        move = term.move + 0
        moves.ratings[move] = total * OUTPUT_SCALE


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
    put_count(features, min(ahead, 4 + ahead // 2, 12 + ahead // 6), LEAD_STEPS)
    put_count(features, min(-ahead, 4 + -ahead // 2, 12 + -ahead // 6), LEAD_STEPS)
    put_count(features, int(evaluation.lead - ahead) // 3, 8)
