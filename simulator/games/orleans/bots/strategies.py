"""The named strategies. Training rewards each for its style as well as for winning.

A fit seldom finds a new plan, so each also starts from a few weights that lean its way.
"""

from simulator.declaration.board_game import Strategy, Training

STRATEGIES = (
    Strategy(
        "builder",
        "Travels from town to town and builds stations.",
        {"stations": 8.0},
        ("most_stations_citizens", "event.trading_day.coins_per_station"),
        {
            "station": (2.0, 4.0),
            "open_town": (0.4, 0.3),
            "use_wagon": (0.5, 0.6),
            "use_guildhall": (0.5, 0.8),
            "site_wagon": (1.5, 2.0),
            "site_guildhall": (1.6, 2.4),
        },
    ),
    Strategy(
        "scholar",
        "Recruits scholars and races up the development track.",
        {"scholars": 8.0, "development": 2.0},
        ("track.scholar.development",),
        {"recruit_scholar": (14.0, 10.0), "development": (1.5, 4.0), "site_university": (2.0, 1.0)},
    ),
    Strategy(
        "producer",
        "Farms, makes and collects goods.",
        {"score_goods": 1.0},
        ("good.*.points",),
        {
            "good": (2.5, 4.5),
            "recruit_farmer": (6.0, 4.0),
            "tailor_shop": (4.0, 2.0),
            "wool_manufacturer": (3.0, 2.0),
        },
    ),
    Strategy(
        "engineer",
        "Replaces followers with technology.",
        {"technologies": 8.0},
        (),
        {"technology": (3.0, 5.0), "technology_glut": (0.05, 0.05), "laboratory": (3.0, 1.0)},
    ),
    Strategy(
        "benefactor",
        "Sends followers to the deeds, for their citizens.",
        {"deeds": 3.0},
        ("deed.*.coins",),
        {"deed": (4.0, 6.0), "gunpowder_tower": (6.0, 3.0)},
    ),
)

TRAINING = Training(
    version=2,
    games=300_000,
    practice_games={2: 210_000, 3: 150_000, 4: 115_000},
    tolerances=(6, 9, 7),
    td_lambda=0.96,
    policy_coef=0.15,
    learning_rate=7e-4,
    ent_coef=0.12,
    styles=(
        Strategy("banker", "Gathers coins.", {"score_coins": 0.6}, ("coin_points",)),
        Strategy("patron", "Wins citizens.", {"citizens": 8.0}),
    ),
    earlier_inputs={1: 1265},
    bonuses={"start_coins": 4, "*.*.extra_coins": 12, "*.*.extra_points": 24},
)
