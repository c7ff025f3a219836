"""`learned`: one forward pass of the network, and a move sampled from its sharpened policy."""

from typing import Any

from simulator.engine.interface import Moves, Position
from simulator.engine.jit import jit, on_demand
from simulator.engine.luck import Stream, next_bits
from simulator.players.arithmetic import decay
from simulator.players.network import Evaluation, Network, forward, rate

INVERSE_TEMPERATURE = 3.0  # it plays by its trained policy, raised to this power


@on_demand
def learned_move(
    game: Position,
    edition: Any,
    moves: Moves,
    network: Network,
    style: int,
    stream: Stream,
    evaluation: Evaluation,
) -> int:
    forward(game, edition, game.seat, network, style, evaluation)
    rate(game, edition, network, evaluation, moves)
    softmax(moves, INVERSE_TEMPERATURE)
    return moves.items[sample_index(moves, stream)]


@jit
def softmax(moves: Moves, inverse_temperature: float) -> None:
    """Turn the ratings from logits into probabilities, in place."""
    top, total = moves.ratings[0], 0.0
    for index in range(1, moves.count):
        top = max(top, moves.ratings[index])
    for index in range(moves.count):
        moves.ratings[index] = decay((top - moves.ratings[index]) * inverse_temperature)
        total += moves.ratings[index]
    share = 1 / total
    for index in range(moves.count):
        moves.ratings[index] *= share


@jit
def sample_index(moves: Moves, stream: Stream) -> int:
    """The index of a move, sampled by the probabilities in `ratings`."""
    left, place = uniform(stream), 0
    for index in range(moves.count - 1):
        left -= moves.ratings[index]
        place += int(left >= 0)
    return place


@jit
def uniform(stream: Stream) -> float:
    """A uniform random number strictly between 0 and 1."""
    return ((next_bits(stream) >> 11) + 0.5) * (1 / (1 << 52))
