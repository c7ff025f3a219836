"""What players of My Village want to know, and what they must be told about the answers."""

from itertools import combinations

from simulator.declaration.board_game import (
    Ability,
    Gift,
    Guide,
    Habit,
    Milestone,
    Values,
    rule_of_thumb,
)
from simulator.declaration.questions import Choice, HalfTime, Loss, Pairing, Timing
from simulator.games.my_village.rules import names
from simulator.games.my_village.rules.dice import rolls
from simulator.games.my_village.rules.packed import banner_of

OPENINGS = {
    **{name: f"the {name}" for name in ("headman", "steward", *names.CRAFTS)},
    **{name: f"a {name}" for name in ("church", "field", "monk")},
    "hand": "the starting player hand",
    "forfeit": "a forfeited action",
    "council": "a council chamber",
    "meeting_place": "the meeting place",
    "travel": "a journey",
    "white_banners": "white banners",
}
LAST_ROUND = 12  # the last round that a purchase can be put off until


def _buying(name: str, title: str) -> Habit:
    return Habit(
        f"{name}_round",
        f"When should I buy a {title}?",
        {str(n): f"buying a {title} from round {n} on" for n in range(1, LAST_ROUND + 1)},
        f"buys no {title} before that round, and then one as soon as two white dice show its value",
        ("1", "5"),
    )


HABITS = (
    Habit(
        "opening",
        "How should I open?",
        {name: f"opening with {OPENINGS[name]}" for name in names.OPENINGS},
        "takes that action in their first turn, if the dice and their coins allow it",
        ("church", "council", "field", "steward", "travel"),
    ),
    _buying("church", "church"),
    _buying("council", "council chamber"),
    Habit(
        "first_death",
        "Who should die first?",
        {name: f"burying the {name} first" for name in names.PROFESSIONS},
        "buries that villager first",
        names.PROFESSIONS,
    ),
    Habit(
        "ending",
        "Should I hurry the end of the game?",
        {"early": "hurrying the end", "late": "putting off the end"},
        "seeks or avoids the moves that would cost them a villager, once three more deaths would "
        "end the game",
        ("early", "late"),
    ),
    rule_of_thumb(
        "bank_within",
        "How long should I wait to bank?",
        "Leave the headman on the coin, and bank only when {} or fewer deaths are left",
        range(1, 13),
    ),
    rule_of_thumb(
        "bank_at",
        "How much is worth banking at once?",
        "With three or fewer deaths left, bank as soon as your tree holds {} or more",
        range(1, 31),
    ),
    rule_of_thumb(
        "black_die_saves",
        "When should I take a black die?",
        "Take a black die whenever it saves you {} or more in coins",
        range(1, 7),
    ),
    rule_of_thumb(
        "bury_either",
        "Whom should I bury?",
        "At your first death, bury the {} or the {}",
        map("_".join, combinations(names.PROFESSIONS, 2)),
    ),
    rule_of_thumb(
        "end_tree",
        "When should I end the game?",
        "Do not cause the last death while your tree holds {} or more, except by moving the "
        "headman",
        range(1, 21),
    ),
)

GUIDE = Guide(
    gifts=(
        Gift("coins", "a coin", 4, 99),
        Gift("lost_time", "a unit of time", -3),
        Gift("goods", "a good of your choice", 3),
        Gift("story", "a story point on the tree", 5, 99),
    ),
    late="at your third death",
    milestones=(
        Milestone("church", "churches", "church"),
        Milestone("council chamber", "council chambers", "council"),
        Milestone("meeting place", "meeting places", "meeting_place"),
        Milestone("field", "fields", "field"),
        Milestone("craft building", "craft buildings", "craft"),
        Milestone("monk", "monks", "monk"),
        Milestone("journey", "journeys", "travel"),
        Milestone("sale", "sales", "use", "customer"),
        Milestone("banking", "bankings", "walk", "house"),
    ),
)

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
        OPENINGS,
        note="An opening is a player's first action. The dice decide which ones are open.",
        in_report=False,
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
        in_report=False,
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


PURCHASES = {"journeys": "journeys", "monks": "monks", "customers_served": "customers served"}
COUNCIL_POINTS = {"score_council": "prestige from the council"}
ABILITIES = {  # with the card's own values in the braces
    "sanatory": Ability(
        "keeps the rat away, up to {uses} times", {"lost_to_rats": "story points lost to the rat"}
    ),
    "cloister": Ability(
        "starts with a church window", {"score_church": "prestige from church and monks"}
    ),
    "trading": Ability(
        "adds a free customer at the steward's office", {"customers_served": "customers served"}
    ),
    "travel": Ability(
        "may swap a travel card for the next one", {"score_travel": "prestige from travel"}
    ),
    "monetary": Ability(
        "pays {coins_gained} coins each time, which change dice and pay for cards",
        {**COUNCIL_POINTS, "fields": "fields"},
    ),
    "guild": Ability("makes wild goods, which pay for cards and serve customers", PURCHASES),
    "area": Ability("scores for the cards in chosen areas", COUNCIL_POINTS),
    "population": Ability("scores for chosen villagers who survive", COUNCIL_POINTS),
}


def ability(kind: str, values: Values, card: str) -> Ability:
    own = values[kind][card]
    text, signs = ABILITIES.get(own.get("ability", card), Ability("has no ability", {}))
    return Ability(text.format_map(own), signs)


def board_caveat(values: Values) -> str:
    odds = {rolls(banner_of(board["banner"])) for board in values["board"].values()}
    if len(odds) > 1:
        return ""
    return (
        f"Every board here has the same odds, {odds.pop()} in 36, and differs only in its "
        "numbers. A real copy's boards may differ more."
    )


def card_caveat(kind: str, values: Values) -> str:
    terms = ("time", "goods", "coins_per_good", "coins", "gain")
    prices = [
        [rolls(banner_of(card["banner"])), *map(card.get, terms)] for card in values[kind].values()
    ]
    if any(price != prices[0] for price in prices):
        return ""
    return "They all cost the same time at the same odds, so this ranks abilities at equal price."
