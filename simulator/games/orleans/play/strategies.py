"""The named strategies. Training rewards each for its style as well as for winning.

A fit seldom finds a new plan, so each also starts from a few weights that lean its way.
"""

from simulator.core.board_game import Strategy

STRATEGIES = (
    Strategy(
        "builder",
        "Travels from town to town and builds stations.",
        {"stations": 8.0},
        {
            "station": (1.5, 2.0),
            "open_town": (0.4, 0.3),
            "use_wagon": (0.5, 0.6),
            "use_guildhall": (0.5, 0.8),
            "site_wagon": (1.2, 1.5),
            "site_guildhall": (1.4, 1.6),
        },
    ),
    Strategy(
        "scholar",
        "Recruits scholars and races up the development track.",
        {"scholars": 8.0, "development": 2.0},
        {"recruit_scholar": (10.0, 6.0), "development": (1.2, 2.0), "site_university": (2.0, 1.0)},
    ),
    Strategy(
        "producer",
        "Farms, makes and collects goods.",
        {"score_goods": 1.0},
        {
            "good": (2.0, 2.2),
            "recruit_farmer": (4.0, 2.0),
            "tailor_shop": (1.5, 1.0),
            "wool_manufacturer": (1.0, 1.0),
        },
    ),
    Strategy(
        "engineer",
        "Replaces followers with technology.",
        {"technologies": 8.0},
        {"technology": (2.5, 3.0), "technology_glut": (0.05, 0.05), "laboratory": (1.0, 1.0)},
    ),
    Strategy(
        "benefactor",
        "Sends followers to the deeds, for their citizens.",
        {"deeds": 3.0},
        {"deed": (2.0, 3.0), "gunpowder_tower": (3.0, 2.0)},
    ),
)
