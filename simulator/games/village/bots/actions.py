"""What each action is worth. A space's actions are rated together, as they share much."""

from simulator.engine.bits import has, members
from simulator.engine.interface import Moves
from simulator.engine.jit import jit, subroutine
from simulator.engine.moves import detail_of, kind_of, subject_of
from simulator.engine.seats import steps_between
from simulator.games.village.bots import people
from simulator.games.village.bots.outlook import Outlook, death_chance, time_cost
from simulator.games.village.bots.wants import Wants, city_prestige, cubes_cost, wares_cost
from simulator.games.village.rules import names
from simulator.games.village.rules.council import privileges, stage_before, top_stage
from simulator.games.village.rules.crafts import goods_made_at
from simulator.games.village.rules.farmyard import crop
from simulator.games.village.rules.moves import WITH_CUBES, Kind, way_of
from simulator.games.village.rules.names import FARMYARD, FIRST_STAGE
from simulator.games.village.rules.stock import goods_in_supply
from simulator.games.village.rules.travel import fare

HOPELESS = -1e9


@subroutine
def rate_actions(
    outlook: Outlook, wants: Wants, space: int, moves: Moves, start: int, end: int
) -> float:
    """Rate some moves of one space's action, against doing nothing. Return the best rating."""
    if space == names.CRAFTS:
        _rate_crafts(outlook, wants, moves, start, end)
    elif space == names.CHURCH:
        in_bag = people.bag_worth(outlook)
        for index in range(start, end):
            moves.ratings[index] = in_bag + _church_worth(outlook, moves.items[index])
    else:
        for index in range(start, end):
            moves.ratings[index] = _action_worth(outlook, wants, space, moves.items[index])
    best = HOPELESS
    for index in range(start, end):
        best = max(best, moves.ratings[index])
    return best


@jit
def production_worth(outlook: Outlook, wants: Wants, good: int, earlier_time: int) -> float:
    time = earlier_time + outlook.edition.goods[good].time
    return wants.wares[good] + outlook.weights.produce - time_cost(outlook, time)


@subroutine
def privilege_worth(outlook: Outlook, wants: Wants, privilege: int) -> float:
    game, edition, weights = outlook.game, outlook.edition, outlook.weights
    if privilege == names.NEXT_STARTER:
        behind = steps_between(game, game.starter, game.seat)
        return (weights.starter + weights.starter_distance * behind) * outlook.career
    if privilege == names.FREE_CUBES:
        return edition.council.privilege.cubes * _best_cube(wants)
    if privilege == names.BOUGHT_PRESTIGE:
        return (
            edition.council.privilege.prestige
            - edition.council.privilege.coins * edition.coin_prestige
        )
    best = 0.0
    for good in members(goods_in_supply(game)):
        best = max(best, wants.wares[good])
    return best


@jit
def _action_worth(outlook: Outlook, wants: Wants, space: int, move: int) -> float:
    kind = kind_of(move)
    if space == names.HARVEST:
        grain = crop(outlook.game, outlook.edition, outlook.family)
        return outlook.weights.harvest + grain * wants.wares[names.GRAIN]
    if space == names.FAMILY:
        if kind == Kind.BIRTH:
            return people.birth_worth(outlook)
        return people.recall_worth(outlook, detail_of(move), subject_of(move))
    if space == names.MARKET:
        customer = outlook.edition.customers.cards[subject_of(move)]
        return customer.prestige + outlook.weights.sale - wares_cost(outlook, customer.wares)
    if space == names.TRAVEL:
        return _trip_worth(outlook, wants, move)
    if kind == Kind.PRIVILEGE:
        return privilege_worth(outlook, wants, subject_of(move))
    return _step_worth(outlook, wants, move)


@jit
def _rate_crafts(outlook: Outlook, wants: Wants, moves: Moves, start: int, end: int) -> None:
    edition, weights = outlook.edition, outlook.weights
    generation, apprentice, lasting = names.NONE, 0.0, 0.0
    for index in range(start, end):
        move = moves.items[index]
        kind, subject = kind_of(move), subject_of(move)
        if kind == Kind.TRAIN:
            if detail_of(move) != generation:  # the same in every building
                generation = detail_of(move)
                mortal = death_chance(outlook, generation)
                apprentice = people.fate_worth(outlook, generation, subject, mortal)
                apprentice -= people.leaving_home(outlook, mortal)
                lasting = people.lasting(outlook, mortal)
            worth = apprentice + _training_worth(outlook, wants, subject, lasting)
        elif kind == Kind.PRODUCE:
            worth = production_worth(outlook, wants, subject, 0)
        elif kind == Kind.BUY:
            price = edition.goods[subject].price
            worth = wants.wares[subject] + weights.buy - cubes_cost(outlook, price.cubes)
            worth -= wares_cost(outlook, price.wares)
        else:
            worth = (
                weights.mill
                + min(edition.mill.coins_gained, outlook.game.supply.coins) * outlook.coin
            )
            worth -= wares_cost(outlook, edition.mill.wares) + time_cost(outlook, edition.mill.time)
        moves.ratings[index] = worth


@jit
def _training_worth(outlook: Outlook, wants: Wants, workshop: int, lasting: float) -> float:
    time = outlook.edition.places[workshop].time
    best = -time_cost(outlook, time)
    for good in members(goods_made_at(outlook.game, outlook.edition, workshop)):
        best = max(best, production_worth(outlook, wants, good, time))
    is_first = outlook.family.people[workshop] == 0
    return best + people.workshop_use(outlook, workshop) * lasting * int(is_first)


@jit
def _church_worth(outlook: Outlook, move: int) -> float:
    edition, mortal = outlook.edition, death_chance(outlook, detail_of(move))
    has_space = has(outlook.game.open_places, names.FIRST_WINDOW)
    worth = outlook.weights.bag_for_life * (1 - mortal)
    worth += outlook.entry * outlook.weights.chapter * mortal * int(has_space)
    worth -= people.leaving_home(outlook, mortal)
    if way_of(move) == WITH_CUBES:
        return worth - cubes_cost(outlook, edition.church.brown)
    return worth - time_cost(outlook, edition.church.time)


@jit
def _trip_worth(outlook: Outlook, wants: Wants, move: int) -> float:
    edition, family, weights = outlook.edition, outlook.family, outlook.weights
    city, generation, origin = subject_of(move), detail_of(move), way_of(move)
    place, worth = edition.places[city], weights.old_city
    if not has(family.cities, city):
        worth = weights.trip + city_prestige(edition, family) + place.reward.prestige
        worth += place.reward.coins * outlook.coin + place.reward.cubes * _best_cube(wants)
    worth += weights.trip_onward * outlook.future * int(place.neighbours & ~family.cities != 0)
    if origin == FARMYARD:
        mortal = death_chance(outlook, generation)
        worth += people.fate_worth(outlook, generation, city, mortal)
        worth -= people.leaving_home(outlook, mortal)
        worth -= weights.traveller * mortal * outlook.career
    worth -= cubes_cost(outlook, fare(edition, origin, city))
    return (
        worth - wares_cost(outlook, edition.travel.wagons) - time_cost(outlook, edition.travel.time)
    )


@jit
def _step_worth(outlook: Outlook, wants: Wants, move: int) -> float:
    game, edition, family = outlook.game, outlook.edition, outlook.family
    place, generation = subject_of(move), detail_of(move)
    stage, top, mortal = (
        place - FIRST_STAGE + 1,
        top_stage(family),
        death_chance(outlook, generation),
    )
    if stage == 1:
        worth = people.fate_worth(outlook, generation, place, mortal)
        worth -= people.leaving_home(outlook, mortal)
    else:
        rise = edition.places[place].prestige - edition.places[stage_before(place)].prestige
        worth = rise * (1 - mortal)
    use = people.stage_use(outlook, max(stage, top)) - people.stage_use(outlook, top)
    worth += use * people.lasting(outlook, mortal) + outlook.weights.step * outlook.future
    best = 0.0
    for privilege in members(privileges(game, edition, family, stage)):
        best = max(best, privilege_worth(outlook, wants, privilege))
    worth += best - time_cost(outlook, edition.places[place].time)
    if way_of(move) == WITH_CUBES:
        return worth - cubes_cost(outlook, edition.council.green)
    return worth - wares_cost(outlook, edition.council.scrolls)


@jit
def _best_cube(wants: Wants) -> float:
    return max(wants.cubes[0], wants.cubes[1], wants.cubes[2], wants.cubes[3])
