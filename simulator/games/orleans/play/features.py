"""What the value network is told about a player, between rounds."""

from simulator.core.game import Features, observe
from simulator.core.jit import implements
from simulator.games.orleans.edition import Edition
from simulator.games.orleans.state import Orleans

LEVELS = (3,)


@implements(observe)
def _observe(game: Orleans, edition: Edition, seat: int, features: Features) -> None:
    features.levels[0] = game.players - 2
