"""What players of Village want to know."""

from simulator.declaration.board_game import Habit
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
        bands={"no city": 0, **count_bands("{} city", "{} cities", 1, names.CITY_COUNT)},
    ),
    Choice(
        "council-stage",
        "How high should I rise in the council chamber?",
        "council_stage",
        "reach {}",
        bands={"no stage": 0, **count_bands("stage {}", "stage {}", 1, names.RANK_COUNT)},
        note="This is the highest stage that any member reached, also one who died later.",
    ),
    Choice(
        "church-window",
        "How high should I rise in the church?",
        "church_window",
        "reach {}",
        bands={"no window": 0, **count_bands("window {}", "window {}", 1, names.RANK_COUNT)},
        note="This is the best window that any member reached, counted from the right.",
    ),
    Choice(
        "chronicle",
        "How many members should enter the chronicle?",
        "chronicle",
        "have {} in the chronicle",
        bands={"0–1 members": 0, **count_bands("", "{} members", 2, 4), "5 or more members": 5},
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
        {"none": 0, **count_bands("in round {}", "in round {}", 1, 2), "in round 3 or later": 3},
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
