"""Random players with strong tastes, who get to corners of a game that even ones never see."""

from collections import Counter

from simulator.engine.moves import kind_of


def varied(rng, kinds, tastes):
    """A taste for every kind of move, around the one given, or around 1."""
    return {kind: tastes.get(kind, 1) * rng.lognormvariate(0, 0.7) for kind in kinds}


def player_with(rng, tastes, liking=lambda move: 1):
    """A function that picks a move: a kind by taste, and one of that kind by `liking`."""

    def choose(moves):
        counts = Counter(map(kind_of, moves))
        weights = [tastes[kind_of(move)] / counts[kind_of(move)] * liking(move) for move in moves]
        return rng.choices(moves, weights)[0]

    return choose
