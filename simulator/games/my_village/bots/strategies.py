"""The named strategies. Training rewards each for its style as well as for winning."""

from simulator.declaration.board_game import Strategy

# The merchant needs the large reward: with half of it, training gives up on customers.
STRATEGIES = (
    Strategy("monastic", "Builds a church early and fills it with monks.", {"score_church": 1.5}),
    Strategy("traveller", "Makes every journey that it can pay for.", {"score_travel": 1.5}),
    Strategy(
        "merchant",
        "Builds crafts on shared numbers and serves customers.",
        {"score_customers": 4.0},
    ),
    Strategy("storyteller", "Gathers story points and banks them.", {"score_story": 1.5}),
    Strategy("councillor", "Buys a council chamber and fills it.", {"score_council": 3.0}),
    Strategy("rusher", "Spends time freely to end the game early.", {"rounds": -3.0}),
)
