"""The named strategies. Training rewards each for its style as well as for winning."""

from simulator.core.board_game import Strategy

STRATEGIES = (
    Strategy("builder", "Travels from town to town and builds stations.", {"stations": 5.0}),
    Strategy(
        "scholar",
        "Recruits scholars and races up the development track.",
        {"scholars": 4.0, "development": 1.0},
    ),
    Strategy("producer", "Farms, makes and collects goods.", {"score_goods": 0.8}),
    Strategy("engineer", "Replaces followers with technology.", {"technologies": 7.0}),
    Strategy("benefactor", "Sends followers to the deeds, for their citizens.", {"deeds": 3.0}),
)
