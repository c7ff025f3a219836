"""What players of Village want to know."""

from simulator.declaration.board_game import Gift, Guide, Habit, Milestone, rule_of_thumb
from simulator.declaration.questions import Choice, HalfTime, count_bands
from simulator.games.village.rules import names

HABITS = (
    Habit(
        "opening",
        "How should I open?",
        {space: f"opening at the {space} space" for space in names.SPACES},
        "takes their first cube there, if one is left",
        names.SPACES,
    ),
    Habit(
        "first_death",
        "Who should die first?",
        {place: f"burying a member from the {place} area first" for place in names.CHAPTERS},
        "buries such a member first, if one of the oldest generation is there",
        names.CHAPTERS,
    ),
    Habit(
        "ending",
        "Should I hurry the end of the game?",
        {"early": "hurrying the end", "late": "putting off the end"},
        "seeks or avoids the moves that would cost them a member, once three more deaths could "
        "end the game",
        ("early", "late"),
    ),
    rule_of_thumb(
        "family_until",
        "When should I take the family action?",
        "Until the end of round {}, take a cube from the family space whenever it has one",
        range(1, 7),
    ),
    rule_of_thumb(
        "chronicle_until",
        "Whom should I bury?",
        "Bury someone who gets into the chronicle, until you have {} there",
        range(1, 6),
    ),
    rule_of_thumb(
        "sell_at",
        "When should I sell?",
        "Always serve a customer who is worth {} or more",
        range(1, 10),
    ),
    rule_of_thumb(
        "end_behind",
        "When should I end the game?",
        "Do not risk the last death while you are behind by {} or more",
        range(1, 21),
    ),
)

GUIDE = Guide(
    gifts=(
        Gift("coins", "a coin", 3, 99),
        Gift("lost_time", "a unit of time", -4),
        Gift("cubes", "an influence cube", 4),
        Gift("goods", "a good", 5),
    ),
    late="at your third death",
    milestones=(
        Milestone("birth", "births", "birth"),
        Milestone("craftsman", "craftsmen", "train"),
        Milestone("mill visit", "mill visits", "mill"),
        Milestone("sale", "sales", "serve"),
        Milestone("trip", "trips", "travel"),
        Milestone("council step", "council steps", "council"),
        Milestone("church entry", "church entries", "church"),
        Milestone("death", "deaths", "bury"),
    ),
)

QUESTIONS = (
    Choice(
        "first-action",
        "What is the best first action?",
        "first_action",
        "begin with {}",
        {
            "none": "no action at all",
            "harvest": "a harvest",
            "birth": "a birth",
            "recall": "a recall",
            "train": "training a craftsman",
            "produce": "producing a good",
            "buy": "buying a good",
            "mill": "the mill",
            "serve": "a sale",
            "travel": "a trip",
            "council": "the council chamber",
            "privilege": "a privilege",
            "church": "the black bag",
        },
        note="This is the first action that a player carries out, in whichever turn.",
        in_report=False,
    ),
    Choice(
        "cities",
        "How far should I travel?",
        "cities",
        "visit {}",
        bands={"no city": 0, "1 city": 1}
        | {f"{n} cities": n for n in range(2, names.CITY_COUNT + 1)},
    ),
    Choice(
        "council-stage",
        "How high should I rise in the council chamber?",
        "council_stage",
        "reach {}",
        bands={"no stage": 0, **{f"stage {rank}": int(rank) for rank in names.RANKS}},
        note="This is the highest stage that any member reached, also one who died later.",
    ),
    Choice(
        "church-window",
        "How high should I rise in the church?",
        "church_window",
        "reach {}",
        bands={"no window": 0, **{f"window {rank}": int(rank) for rank in names.RANKS}},
        note="This is the best window that any member reached, counted from the right.",
    ),
    Choice(
        "chronicle",
        "How many members should enter the chronicle?",
        "chronicle",
        "have {} in the chronicle",
        bands=count_bands("member", "members", 0, 2, 3, 4, 5),
    ),
    Choice(
        "specialising",
        "Should I specialise?",
        "main_share",
        "get {} of their points from one source",
        bands={"under 35%": 0, "35–44%": 35, "45–54%": 45, "55% or more": 55},
    ),
    Choice(
        "first-death",
        "How soon should the first member die?",
        "first_death_round",
        "have their first death {}",
        {"none": "never"},
        {"none": 0, "in round 1": 1, "in round 2": 2, "in round 3 or later": 3},
    ),
    HalfTime(
        "half-time",
        "How often does the leader at half time win?",
        "halftime_round",
        "halftime_score",
        note="Half time is the start of the first round with half of the chronicle full. Families "
        "are scored as if the game ended there.",
    ),
)
