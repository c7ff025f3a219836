"""The named strategies. Training rewards each for its style as well as for winning."""

from simulator.declaration.board_game import Strategy, Training

# The merchant needs the large reward: with half of it, training gives up on customers.
STRATEGIES = (
    Strategy(
        "monastic",
        "Builds a church early and fills it with monks.",
        {"score_church": 1.5},
        ("window_prestige", "church.*.prestige"),
    ),
    Strategy(
        "traveller",
        "Makes every journey that it can pay for.",
        {"score_travel": 1.5},
        ("travel.*.cards.*.prestige",),
    ),
    Strategy(
        "merchant",
        "Builds crafts on shared numbers and serves customers.",
        {"score_customers": 4.0},
        ("customers.cards.*.prestige",),
        practice=2,
    ),
    Strategy(
        "storyteller",
        "Gathers story points and banks them.",
        {"score_story": 1.5},
        ("chronicle_story",),
    ),
    Strategy(
        "councillor",
        "Buys a council chamber and fills it.",
        {"score_council": 3.0},
        ("council.*.prestige*", "meeting_place.prestige"),
    ),
    Strategy("rusher", "Spends time freely to end the game early.", {"rounds": -3.0}),
)

TRAINING = Training(
    version=2,
    games=800_000,
    practice_games={2: 700_000, 3: 350_000, 4: 280_000},
    tolerances=(4, 6, 5),
    td_lambda=0.95,
    policy_coef=0.3,
    learning_rate=8e-4,
    unlearning_scale=3.0,
    ent_coef=0.2,
    general_error={"church": 0.026},
    styles=(Strategy("farmer", "Buys fields.", {"score_fields": 4.0}, ("field.prestige",)),),
    bonuses={
        "start_coins": 4,
        "*.*.extra_coins": 6,
        "*.*.extra_story": 6,
        "*.*.extra_prestige": 12,
    },
)
