"""The named strategies. Training rewards each for its style as well as for winning."""

from simulator.declaration.board_game import Strategy, Training

STRATEGIES = (
    Strategy(
        "traveller",
        "Builds wagons and visits every city.",
        {"score_travel": 1.5},
        ("travel.prestige", "travel.city.*.prestige"),
    ),
    Strategy(
        "merchant",
        "Makes goods and serves customers.",
        {"score_customers": 1.5},
        ("customers.cards.*.prestige",),
    ),
    Strategy(
        "councillor",
        "Climbs the council chamber and buys prestige.",
        {"score_council": 1.5},
        ("council.stage.*.prestige", "council.privilege.prestige"),
    ),
    Strategy(
        "churchman",
        "Fills the church and holds its majority.",
        {"score_church": 1.5},
        ("church.window.*.prestige", "mass.majority_prestige"),
    ),
    Strategy(
        "chronicler",
        "Spends time freely, to fill the chronicle.",
        {"chronicle": 8.0},
        ("chronicle_prestige",),
    ),
)

TRAINING = Training(
    version=1,
    games=600_000,
    practice_games={2: 400_000, 3: 260_000, 4: 200_000},
    tolerances=(4, 6, 5),
    td_lambda=0.94,
    policy_coef=0.3,
    learning_rate=7e-4,
    ent_coef=0.2,
    styles=(Strategy("miller", "Gathers coins.", {"score_coins": 3.0}, ("coin_prestige",)),),
    bonuses={"start_coins": 4, "*.*.extra_coins": 6, "*.*.extra_prestige": 12},
)
