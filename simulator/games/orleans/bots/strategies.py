"""The named strategies. Training rewards each for its style as well as for winning.

A fit seldom finds a new plan, so each also starts from a few weights that lean its way.
"""

from simulator.declaration.board_game import Strategy

STRATEGIES = (
    Strategy(
        "builder",
        "Travels from town to town and builds stations.",
        {"stations": 8.0},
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
        {"recruit_scholar": (14.0, 10.0), "development": (1.5, 4.0), "site_university": (2.0, 1.0)},
    ),
    Strategy(
        "producer",
        "Farms, makes and collects goods.",
        {"score_goods": 1.0},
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
        {"technology": (3.0, 5.0), "technology_glut": (0.05, 0.05), "laboratory": (3.0, 1.0)},
    ),
    Strategy(
        "benefactor",
        "Sends followers to the deeds, for their citizens.",
        {"deeds": 3.0},
        {"deed": (4.0, 6.0), "gunpowder_tower": (6.0, 3.0)},
    ),
)
