"""What players of My Village want to know, and what they must be told about the answers."""

from simulator.declaration.board_game import Values
from simulator.declaration.questions import Choice, HalfTime, Loss, Pairing, Timing
from simulator.games.my_village.rules import names
from simulator.games.my_village.rules.dice import rolls
from simulator.games.my_village.rules.packed import banner_of

QUESTIONS = (
    Timing(
        "church-timing",
        "Does it matter when I buy a church?",
        "buy a church",
        "church_round",
        "church_last_chance",
        note="A chance to buy is a turn with an abbot, no church, and a church still on offer.",
    ),
    Timing(
        "council-timing",
        "Does it matter when I buy a council chamber?",
        "buy a council chamber",
        "council_round",
        "council_last_chance",
        note="A chance to buy is a turn with a councilman, no chamber, and one still on offer.",
    ),
    Choice(
        "opening",
        "What are the best openings?",
        "opening",
        "open with {}",
        {
            **{name: f"the {name}" for name in ("headman", "steward", *names.CRAFTS)},
            **{name: f"a {name}" for name in ("church", "field", "monk")},
            "hand": "the starting player hand",
            "forfeit": "a forfeited action",
            "council": "a council chamber",
            "meeting_place": "the meeting place",
            "travel": "a journey",
            "white_banners": "white banners",
        },
        note="An opening is a player's first action. The dice decide which ones are open.",
    ),
    Choice(
        "first-death",
        "Who should die first?",
        "first_death",
        "bury {} first",
        {"none": "nobody", **{name: f"the {name}" for name in names.PROFESSIONS}},
    ),
    Choice(
        "banking",
        "When should I bank story points?",
        "bank_size",
        "bank {} at a time",
        {"none": "never banked"},
        {"none": 0, "1–3 points": 1, "4–6 points": 4, "7–9 points": 7, "10+ points": 10},
        note="This is the mean that the headman carries to the main house on a trip. Players "
        "who earn more story points also carry more.",
    ),
    Loss(
        "rat",
        "What does the rat cost?",
        "story points",
        {
            "story_banked": "banked",
            "unbanked_story": "left on the tree",
            "lost_to_rats": "lost to the rat",
        },
        "lost_to_rats",
        "the rat",
        note="Only banked points score. Those left on the tree count in a tie-break.",
    ),
    Pairing(
        "church-council", "Which church and council chamber work together?", "church", ("council",)
    ),
    Pairing("board-craft", "Which craft building suits which board?", "board", names.CRAFTS),
    Pairing("board-seat", "Does a board suit one seat more than another?", "board", ("seat",)),
    HalfTime(
        "half-time",
        "How often does the leader at half time win?",
        "halftime_round",
        "halftime_score",
        note="Half time is the start of the first round after half of the deaths that end the "
        "game. Villages are scored as if it ended there.",
    ),
)


def board_caveat(values: Values) -> str:
    odds = {rolls(banner_of(board["banner"])) for board in values["board"].values()}
    if len(odds) > 1:
        return ""
    return (
        f"Every board here has the same odds, {odds.pop()} in 36, so finding them balanced "
        "says nothing about a real copy."
    )


def card_caveat(kind: str, values: Values) -> str:
    terms = ("time", "goods", "coins_per_good", "coins", "gain")
    prices = [
        [rolls(banner_of(card["banner"])), *map(card.get, terms)] for card in values[kind].values()
    ]
    if any(price != prices[0] for price in prices):
        return ""
    return "They all cost the same time at the same odds, so this ranks abilities at equal price."
