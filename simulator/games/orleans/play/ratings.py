"""The heuristic player: for now, anything but a pass."""

from simulator.core.game import Moves, progress, rate_moves
from simulator.core.jit import implements
from simulator.games.orleans.edition import Edition
from simulator.games.orleans.play.weights import Weights
from simulator.games.orleans.state import Orleans


@implements(progress)
def _progress(game: Orleans, edition: Edition) -> float:
    return game.turns / edition.rounds


@implements(rate_moves)
def _rate_moves(game: Orleans, edition: Edition, weights: Weights, moves: Moves) -> None:
    for index in range(moves.count):
        moves.ratings[index] = weights.action * int(moves.items[index] != 0)
