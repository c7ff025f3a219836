"""What a member is worth in each place: prestige, use, and a space in the chronicle.

`mortal` is always the member's `death_chance`.
"""

from simulator.engine.bits import has, size, without
from simulator.engine.bundles import count_of, kinds_in, total
from simulator.engine.jit import jit, subroutine
from simulator.games.village.bots.outlook import Outlook, death_chance
from simulator.games.village.rules import names
from simulator.games.village.rules.church import clergy
from simulator.games.village.rules.life import highest, occupied
from simulator.games.village.rules.names import FARMYARD, FIRST_CITY, FIRST_STAGE, FIRST_WINDOW


@jit
def fate_worth(outlook: Outlook, generation: int, place: int, mortal: float) -> float:
    """A member's worth in a place: prestige if they live, and an entry in the chronicle if not."""
    edition, weights = outlook.edition, outlook.weights
    chapter = edition.places[place].chapter
    spaces = count_of(outlook.game.free_chronicle, chapter)
    peers = outlook.family.places[generation] & edition.chapter_places[chapter]
    share = weights.chapter - weights.chapter_crowded * int((peers != 0) & (spaces < 3))
    entry = outlook.entry * share * int(spaces > 0)
    return edition.places[place].prestige * (1 - mortal) + entry * mortal


@jit
def lasting(outlook: Outlook, mortal: float) -> float:
    """The share of a trade's or a council stage's use that its member will still give."""
    return outlook.career * (1 - outlook.weights.short_life * mortal)


@jit
def leaving_home(outlook: Outlook, mortal: float) -> float:
    """The cost of sending a member from the farmyard."""
    weights, hands = outlook.weights, total(outlook.family.people[FARMYARD])
    has_space = count_of(outlook.game.free_chronicle, 0) >= hands
    entry = outlook.entry * weights.chapter * mortal * int(has_space)
    return entry + outlook.career * (weights.farmhand + weights.last_farmhand * int(hands == 1))


@jit
def workshop_use(outlook: Outlook, workshop: int) -> float:
    weights = outlook.weights
    uses = (weights.wainwright, weights.stables, weights.office, weights.smithy)
    return uses[workshop - names.FIRST_WORKSHOP]


@jit
def stage_use(outlook: Outlook, stage: int) -> float:
    weights = outlook.weights
    return (0.0, weights.stage_1, weights.stage_2, weights.stage_3, weights.stage_4)[stage]


@subroutine
def loss_of(outlook: Outlook, place: int) -> float:
    """The worth that is lost with a member who is recalled or dies."""
    family, weights = outlook.family, outlook.weights
    use, others = 0.0, without(occupied(family), place)
    if total(family.people[place]) > 1:
        use = weights.farmhand * int(place == FARMYARD)
    elif place == FARMYARD:
        use = weights.farmhand + weights.last_farmhand
    elif place < FIRST_CITY:
        use = workshop_use(outlook, place)
    elif place < FIRST_STAGE:
        # With all cities seen, a traveller is worth nothing more.
        cities = size(family.cities) % names.CITY_COUNT
        return weights.traveller * cities * outlook.future * int(others & names.ON_THE_MAP == 0)
    elif place < FIRST_WINDOW:
        use = stage_use(outlook, highest(occupied(family), FIRST_STAGE))
        use -= stage_use(outlook, highest(others, FIRST_STAGE))
    use += weights.bag_for_majority * int(place >= FIRST_WINDOW)
    return outlook.edition.places[place].prestige + use * outlook.career


@jit
def burial_worth(outlook: Outlook, place: int) -> float:
    worth = -loss_of(outlook, place)
    if has(outlook.game.open_places, place):
        spaces = count_of(outlook.game.free_chronicle, outlook.edition.places[place].chapter)
        worth += outlook.entry + outlook.weights.chapter_scarce / spaces
    return worth


@jit
def recall_worth(outlook: Outlook, generation: int, place: int) -> float:
    game, weights, mortal = outlook.game, outlook.weights, death_chance(outlook, generation)
    space = int(has(game.open_places, FARMYARD)) - int(has(game.open_places, place))
    hand = weights.farmhand + weights.last_farmhand * int(outlook.family.people[FARMYARD] == 0)
    gain = outlook.entry * weights.chapter * space * mortal + hand * outlook.career
    return weights.recall + gain - loss_of(outlook, place)


@jit
def birth_worth(outlook: Outlook) -> float:
    weights, home = outlook.weights, outlook.family.people[FARMYARD]
    youngest = highest(kinds_in(home), 0) - 1
    has_no_heir = death_chance(outlook, youngest) if home else 1.0
    needed = weights.birth_needed / (1 + total(home)) + weights.heir * has_no_heir
    return weights.birth * outlook.career + needed * outlook.future


@jit
def majority_is_open(outlook: Outlook, more: int) -> bool:
    """Whether one more member, after so many, would draw level with the best rival or pass them."""
    game, rival = outlook.game, 0
    for seat in range(game.players):
        rival = max(rival, clergy(game.families[seat]) * int(seat != game.seat))
    return -1 <= clergy(outlook.family) + more - rival <= 0


@jit
def bag_worth(outlook: Outlook) -> float:
    """The worth of a member in the black bag, whatever their generation."""
    family, weights = outlook.family, outlook.weights
    waiting = total(family.people[names.BAG])
    has_coin = family.coins >= outlook.edition.mass.pick_coins * (waiting + 1)
    worth = weights.bag + weights.bag_with_coin * int(has_coin) - weights.bag_crowded * waiting
    return worth + weights.bag_for_majority * int(majority_is_open(outlook, waiting))


@jit
def pick_worth(outlook: Outlook, generation: int) -> float:
    edition, weights = outlook.edition, outlook.weights
    gain = fate_worth(outlook, generation, FIRST_WINDOW, death_chance(outlook, generation))
    gain += weights.pick_with_grain * count_of(outlook.family.wares, names.GRAIN)
    majority = edition.mass.majority_prestige * int(majority_is_open(outlook, 0))
    gain = weights.pick_share * gain + weights.pick_for_majority * majority
    return gain + weights.pick * outlook.future - edition.mass.pick_coins * outlook.coin
