"""The heuristic's weights."""

from simulator.core.weights import WeightRecord, weight


class Weights(WeightRecord):
    action: float = weight(1.0, 1.0, "any move but a pass")
