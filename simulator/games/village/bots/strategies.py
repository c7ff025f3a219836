"""The named strategies. Training rewards each for its style as well as for winning."""

from simulator.declaration.board_game import Strategy

STRATEGIES = (
    Strategy("traveller", "Builds wagons and visits every city.", {"score_travel": 1.5}),
    Strategy("merchant", "Makes goods and serves customers.", {"score_customers": 1.5}),
    Strategy("councillor", "Climbs the council chamber and buys prestige.", {"score_council": 1.5}),
    Strategy("churchman", "Fills the church and holds its majority.", {"score_church": 1.5}),
    Strategy("chronicler", "Spends time freely, to fill the chronicle.", {"chronicle": 8.0}),
)
