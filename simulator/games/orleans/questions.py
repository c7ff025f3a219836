"""What players of Orléans want to know."""

from simulator.declaration.board_game import (
    Ability,
    Gift,
    Guide,
    Habit,
    Milestone,
    Values,
    rule_of_thumb,
)
from simulator.declaration.questions import Choice, HalfTime, count_bands
from simulator.games.orleans.rules import names
from simulator.games.orleans.words import title_of

COINS, DEVELOPMENT = {"score_coins": "points from coins"}, {"development": "development"}
ACTIONS = {"actions": "actions"}
YIELDS = {  # by the name of a tile's value
    "good": Ability("makes {}", {"score_goods": "points from goods"}),
    "coins": Ability("pays {} coins", COINS),
    "development": Ability("gives {} development", DEVELOPMENT),
    "coins_per_status": Ability("pays coins by development status", COINS),
    "coins_per_station": Ability("pays coins by trading stations", COINS),
    "most_coins": Ability("turns up to {} coins into development", DEVELOPMENT),
    "stand_in": Ability("lets a {} stand in for other followers", ACTIONS),
    "drawn": Ability("draws extra followers", ACTIONS),
    "spaces": Ability("adds {} spaces to the market", ACTIONS),
}
ABILITIES = {
    "sacristy": Ability("wards off an event", {"tortures": "items lost to torture"}),
    "laboratory": Ability("makes technology", {"technologies": "technologies placed"}),
    "horse_wagon": Ability("moves the merchant by road", {"trips": "trips"}),
}


def tile_ability(values: Values, tile: str) -> Ability:
    own = values["place"][tile]
    yields = {name: each for name, each in YIELDS.items() if own.get(name)}
    text = " and ".join(each.text.format(own[name]) for name, each in yields.items())
    signs = {column: title for each in yields.values() for column, title in each.signs.items()}
    return ABILITIES.get(tile) or Ability(text or "yields nothing", signs)


FIRST_RECRUITS = names.TRADES[: names.MONK]  # a monk needs a scholar
ROUNDS = range(1, 18)  # the last round would make a rule that never or always binds
HABITS = (
    Habit(
        "opening",
        "Whom should I recruit first?",
        {trade: f"opening with a {trade}" for trade in FIRST_RECRUITS},
        "recruits one in round 1, if their followers can staff its place",
        FIRST_RECRUITS,
    ),
    rule_of_thumb(
        "knights_until",
        "When should I recruit knights?",
        "Recruit no knight after round {}",
        ROUNDS,
    ),
    rule_of_thumb(
        "farmers_from",
        "When should I recruit farmers?",
        "Recruit no farmer before round {}",
        ROUNDS,
    ),
    rule_of_thumb(
        "boatmen_from",
        "When should I recruit boatmen?",
        "Recruit no boatman before round {}",
        ROUNDS,
    ),
    rule_of_thumb(
        "travel_from",
        "When should I start to travel?",
        "Do not travel before round {}",
        ROUNDS,
    ),
)

GUIDE = Guide(
    gifts=(
        Gift("coins", "a coin", 10, 99),
        Gift("development", "a development point", 5),
        Gift("monks", "a monk", 2),
        Gift("technology", "a technology", 1),
    ),
    late="in round 13",
    milestones=(
        *(
            Milestone(trade, plural, "recruit", trade)
            for trade, plural in zip(names.TRADES, names.AREAS, strict=False)
        ),
        Milestone("station", "stations", "use", "guildhall", "place"),
        Milestone("one to the deeds", "to the deeds", "donate"),
    ),
)

QUESTIONS = (
    Choice(
        "first-recruit",
        "Whom should I recruit first?",
        "first_recruit",
        "first recruit {}",
        {"none": "nobody", **{trade: f"a {trade}" for trade in names.TRADES}},
        in_report=False,
    ),
    Choice(
        "first-tile",
        "Which place tile should I take first?",
        "first_tile",
        "first take {}",
        {"none": "no tile", **{tile: f"the {title_of(tile)}" for tile in names.TILES}},
    ),
    Choice(
        "stations",
        "How many trading stations should I build?",
        "stations",
        "build {}",
        bands=count_bands("station", "stations", 0, 3, 5, 7, 9),
    ),
    Choice(
        "final-status",
        "How far should I develop?",
        "final_status",
        "end at {}",
        bands={"status 1–3": 1, "status 4": 4, "status 5": 5, "status 6 or higher": 6},
    ),
    Choice(
        "main-source",
        "Where do the winners' points come from?",
        "main_source",
        "score most from {}",
        {"none": "two sources alike", "status": "stations and citizens"},
    ),
    Choice(
        "technologies",
        "How much technology should I place?",
        "technologies",
        "place {}",
        bands=count_bands("technology", "technologies", 0, 1, 2, 3, 4, 5),
    ),
    Choice(
        "first-technology-round",
        "How soon should I place the first technology?",
        "first_technology_round",
        "place their first technology {}",
        {"none": "never"},
        {"none": 0, "in round 1": 1, "in rounds 2–3": 2, "in rounds 4–6": 4, "later": 7},
    ),
    Choice(
        "monks",
        "How many monks should I recruit?",
        "monks",
        "recruit {}",
        bands=count_bands("monk", "monks", 0, 1, 2, 3, 5),
    ),
    Choice(
        "deeds",
        "How many followers should I send to the deeds?",
        "deeds",
        "send {} to the deeds",
        bands=count_bands("follower", "followers", 0, 3, 6, 9, 12),
    ),
    HalfTime(
        "half-time",
        "How often does the leader at half time win?",
        "halftime_round",
        "halftime_score",
        note="Half time is the start of the second half of the rounds. Players are scored as if "
        "the game ended there.",
    ),
)
