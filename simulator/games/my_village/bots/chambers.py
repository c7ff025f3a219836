"""What the council chambers and the meeting place are worth."""

from simulator.engine.bits import has, members
from simulator.engine.bundles import count_of
from simulator.engine.jit import jit, subroutine
from simulator.games.my_village.bots.outlook import Outlook
from simulator.games.my_village.rules import names
from simulator.games.my_village.rules.council import cards_in, unmarked
from simulator.games.my_village.rules.dice import rolls

USEFUL_SPACES = 4  # the spaces of a building that are worth counting


@jit
def wild_good_worth(outlook: Outlook) -> float:
    return outlook.weights.wild_good * (0.2 + 0.8 * outlook.future)


@jit
def area_bonus(outlook: Outlook, area: int) -> int:
    """What the area council adds for one more card."""
    village = outlook.village
    if village.council_ability != names.AREA:
        return 0
    return (
        int(has(village.marks, area)) * outlook.edition.councils[village.council].prestige_per_card
    )


@jit
def mark_worth(outlook: Outlook, council: int, space: int) -> float:
    card, weights = outlook.edition.councils[council], outlook.weights
    if card.ability == names.AREA:
        cards = cards_in(outlook.village, space)
        growth = weights.area_growth * outlook.future * (cards + 0.5)
        return (cards + growth) * card.prestige_per_card
    if has(outlook.village.villagers, space):
        return (1 - (1 - weights.living_mark) * outlook.future) * card.prestige_per_villager
    return weights.dead_mark * outlook.future * card.prestige_per_villager


@subroutine
def sitting_worth(outlook: Outlook, council: int) -> float:
    """The worth of using a council chamber once, before the cost of its time."""
    card = outlook.edition.councils[council]
    if card.ability == names.MONETARY:
        return card.coins_gained * outlook.coin
    if card.ability == names.GUILD:
        has_room = count_of(outlook.village.store, names.WILD) < card.spaces
        return wild_good_worth(outlook) * int(has_room)
    best = 0.0
    for space in members(unmarked(outlook.village)):
        best = max(best, mark_worth(outlook, council, space))
    return best


@jit
def council_worth(outlook: Outlook, council: int) -> float:
    weights, card = outlook.weights, outlook.edition.councils[council]
    if card.ability == names.MONETARY:
        worth = weights.monetary * card.coins_gained
    elif card.ability == names.GUILD:
        worth = weights.guild * int(card.spaces > 0)
        worth += weights.space * min(card.spaces, USEFUL_SPACES)
    elif card.ability == names.AREA:
        worth = weights.area * card.prestige_per_card
    else:
        worth = weights.population * card.prestige_per_villager
    worth += weights.council + weights.council_odds * rolls(card.banner)
    worth -= weights.upkeep * card.use_time
    return card.prestige + sitting_worth(outlook, council) + worth * outlook.future


@jit
def meeting_worth(outlook: Outlook) -> float:
    """The worth of using the meeting place once, before the cost of its time."""
    has_room = outlook.village.markers < outlook.edition.meeting_place.spaces
    return outlook.story + outlook.weights.marker * outlook.future * int(has_room)


@jit
def meeting_place_worth(outlook: Outlook) -> float:
    weights, card = outlook.weights, outlook.edition.meeting_place
    worth = weights.meeting_place + weights.council_odds * rolls(card.banner)
    worth -= weights.upkeep * card.use_time
    return card.prestige + meeting_worth(outlook) + worth * outlook.future
