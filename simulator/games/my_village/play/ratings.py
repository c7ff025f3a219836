from simulator.core.game import Moves, progress, rate_moves
from simulator.core.jit import implements
from simulator.games.my_village.edition import Edition
from simulator.games.my_village.play.weights import Weights
from simulator.games.my_village.state import MyVillage


@implements(progress)
def _progress(game: MyVillage, edition: Edition) -> float:
    return game.deaths / edition.deaths_to_end


@implements(rate_moves)
def _rate(game: MyVillage, edition: Edition, weights: Weights, moves: Moves) -> None:
    for index in range(moves.count):
        moves.ratings[index] = 0.0
