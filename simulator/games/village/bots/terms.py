"""What the network is told of each legal move: what it costs and brings."""

from simulator.engine.bits import has, members, size
from simulator.engine.bundles import count_of, covers, first_kind, lacking, one, total
from simulator.engine.features import Outputs, Terms, add, add_each, begin_move
from simulator.engine.interface import Moves, describe_moves
from simulator.engine.jit import implements, jit, subroutine
from simulator.engine.moves import detail_of, kind_of, subject_of
from simulator.engine.seats import left_of
from simulator.games.village.bots.features import next_to_die, sales_of
from simulator.games.village.bots.wants import QUEUE_FRONT, city_prestige, next_trip
from simulator.games.village.rules import crafts, farmyard, names
from simulator.games.village.rules.actions import may_act
from simulator.games.village.rules.council import stage_before, top_stage
from simulator.games.village.rules.moves import OTHERWISE, Kind, way_of
from simulator.games.village.rules.names import COLOUR_COUNT, PLACE_COUNT, PLAGUE, SPACE_COUNT
from simulator.games.village.rules.packed import Packed
from simulator.games.village.rules.position import Family, Position
from simulator.games.village.rules.scoring import chronicle_prestige
from simulator.games.village.rules.stock import INFLUENCE, coins_needed
from simulator.games.village.rules.travel import fare

MAX_SALE = 8  # the most prestige that a new good is credited with
OUTPUTS = Outputs()
KIND, SPACE, ACTION, LAST_CUBE, LAST_INFLUENCE = OUTPUTS.add(len(Kind), *[SPACE_COUNT] * 4)
CUBE, NTH_CUBE, CUBE_AT, SPENT = OUTPUTS.add(PLAGUE + 1, 4, SPACE_COUNT * (PLAGUE + 1), PLAGUE + 1)
WARE, SENT_TO, ELDER_TO, TAKEN_FROM = OUTPUTS.add(names.GRAIN + 1, *[PLACE_COUNT] * 3)
AGE, PRIVILEGE, LIFE_LEFT, CAN_BUY, PLAGUE_FOR = OUTPUTS.add(4, 4, 3, 5, SPACE_COUNT)
COINS, TIME, DEATH, PRESTIGE, RANK, FOR_A_TRIP, ENTRY, ENDS_GAME, LAST_ENTRY = OUTPUTS.singles(9)
BEST_SALE, SALES, NEAR_SALES, QUEUED_SALES, OPEN_TO_ELDER, LAST_FARMHAND = OUTPUTS.singles(6)
NEW_CITY, ONWARD, ONWARD_CUBES, FREE_CUBES, HAS_CRAFTSMAN, MORTAL_RANK = OUTPUTS.singles(6)
DEATH_AT, DENIED, YIELD, RIVAL_YIELD, FEW_LEFT = OUTPUTS.add(*[SPACE_COUNT] * 5)


@implements(describe_moves)
def _describe_moves(game: Position, edition: Packed, moves: Moves, terms: Terms) -> None:
    family = game.families[game.seat]
    _, for_a_trip = next_trip(edition, family)
    rival, last_space, theirs = game.families[left_of(game, game.seat)], names.NONE, 0
    for index in range(moves.count):
        begin_move(terms, index)
        move = moves.items[index]
        kind, subject = kind_of(move), subject_of(move)
        add(terms, KIND + kind)
        if kind == Kind.TAKE:
            if subject != last_space:
                last_space, theirs = subject, _yield_at(game, edition, rival, subject)
            _describe_cube(game, edition, family, subject, detail_of(move), theirs, terms)
            add(terms, FOR_A_TRIP, int(count_of(for_a_trip, detail_of(move)) > 0))
        elif kind == Kind.CUBE:
            _add_cube(family, subject, terms)
            add(terms, FOR_A_TRIP, int(count_of(for_a_trip, subject) > 0))
        elif kind == Kind.CHOOSE:
            _add_prospect(game, edition, family, subject, 0, terms)
        elif kind in (Kind.OFFER, Kind.PAY):
            due = edition.well_cubes if kind == Kind.OFFER else count_of(game.turn.owed, subject)
            add(terms, SPENT + subject, due - detail_of(move))
            add(terms, COINS, detail_of(move))
        elif kind == Kind.BURY:
            _describe_burial(game, edition, family, subject, terms)
        elif kind != Kind.PASS:
            _describe_action(game, edition, family, move, terms)


@jit
def _describe_cube(
    game: Position,
    edition: Packed,
    family: Family,
    space: int,
    cube: int,
    theirs: int,
    terms: Terms,
) -> None:
    """Add the terms of taking a cube.

    It may itself pay for the action, so the family holds it for a moment.
    """
    held = one(cube) * int(cube != PLAGUE)
    add(terms, SPACE + space)
    add(terms, CUBE_AT + space * (PLAGUE + 1) + cube)
    add(terms, LAST_CUBE + space, int(total(game.spaces[space]) == 1))
    add(terms, LAST_INFLUENCE + space, int(held != 0 and game.spaces[space] & INFLUENCE == held))
    _add_cube(family, cube, terms)
    if cube == PLAGUE:
        add(terms, PLAGUE_FOR + space, int(game.spaces[space] & INFLUENCE != 0))
        _add_time(edition, family, edition.plague_time, terms)
    left = total(game.spaces[space]) - 1
    add(terms, FEW_LEFT + space, int(left == 1))
    add(terms, DENIED + space, int(left == 0 and theirs > 0))
    add(terms, RIVAL_YIELD + space, max(theirs - 1, 0) * int(left == 0))
    family.cubes += held
    _add_prospect(game, edition, family, space, edition.plague_time * int(cube == PLAGUE), terms)
    family.cubes -= held


@subroutine
def _add_prospect(
    game: Position, edition: Packed, family: Family, space: int, time: int, terms: Terms
) -> None:
    """What a space's action offers, after so much time has been paid for its cube."""
    brought = _yield_at(game, edition, family, space)
    if not brought:
        return
    add(terms, ACTION + space)
    add(terms, YIELD + space, brought - 1)
    if space == names.CRAFTS:
        add_each(terms, CAN_BUY, crafts.buyable(game, edition, family))
        time += edition.goods[names.WAGON].time
    elif space == names.HARVEST:
        crop = farmyard.crop(game, edition, family) * one(names.GRAIN)
        _add_sales(game, edition, family, family.wares + crop, terms)
    elif space == names.TRAVEL:
        time += edition.travel.time
    elif space == names.COUNCIL:
        time += edition.places[names.FIRST_STAGE + min(top_stage(family), 3)].time
    elif space == names.CHURCH:
        time += edition.church.time * int(coins_needed(family, edition.church.brown) > 0)
    add(terms, DEATH_AT + space, int(family.clock + time >= edition.life_track))


@subroutine
def _yield_at(game: Position, edition: Packed, family: Family, space: int) -> int:
    """0 if the family cannot act there, and else 1 more than the most that it could gain."""
    if not may_act(game, edition, family, space):
        return 0
    most = 0
    if space == names.HARVEST:
        most = farmyard.crop(game, edition, family)
    elif space == names.FAMILY:
        most = int(family.unborn != 0)
    elif space == names.CRAFTS:
        now = sales_of(game, edition, family.wares).ready
        goods = crafts.buyable(game, edition, family) | crafts.producible(game, edition, family)
        for good in members(goods):
            later = sales_of(game, edition, family.wares + one(good)).ready
            most = max(most, min(later - now, MAX_SALE))
    elif space == names.MARKET:
        most = sales_of(game, edition, family.wares).best
    elif space == names.TRAVEL:
        most = city_prestige(edition, family) * int(next_trip(edition, family)[0] <= family.coins)
    elif space == names.COUNCIL:
        has_scroll = count_of(family.wares, names.SCROLL) > 0
        can_step = has_scroll or coins_needed(family, edition.council.green) == 0
        most = top_stage(family) + int(can_step)
    else:
        most = int(coins_needed(family, edition.church.brown) == 0)
    return 1 + most


@jit
def _add_cube(family: Family, cube: int, terms: Terms) -> None:
    add(terms, CUBE + cube)
    add(terms, NTH_CUBE + min(count_of(family.cubes, cube), 3), int(cube != PLAGUE))


@jit
def _describe_burial(
    game: Position, edition: Packed, family: Family, place: int, terms: Terms
) -> None:
    is_entered, count = has(game.open_places, place), family.chronicled
    gain = chronicle_prestige(edition, count + 1) - chronicle_prestige(edition, count)
    spaces = total(game.free_chronicle) if is_entered else game.free_graves + 0
    add(terms, TAKEN_FROM + place)
    add(terms, ENTRY, int(is_entered))
    add(terms, PRESTIGE, gain * int(is_entered))
    add(terms, RANK, -edition.places[place].prestige)
    add(terms, ENDS_GAME, int(spaces == 1))
    add(terms, LAST_ENTRY, int(count_of(game.free_chronicle, edition.places[place].chapter) == 1))
    add(terms, LAST_FARMHAND, int(place == names.FARMYARD and total(family.people[place]) == 1))


@jit
def _describe_action(
    game: Position, edition: Packed, family: Family, move: int, terms: Terms
) -> None:
    kind, subject = kind_of(move), subject_of(move)
    is_otherwise = int(way_of(move) == OTHERWISE)
    cubes = gained = spent = time = 0
    origin, place = names.FARMYARD, names.NONE
    if kind == Kind.HARVEST:
        gained = farmyard.crop(game, edition, family) * one(names.GRAIN)
    elif kind == Kind.BIRTH:
        add(terms, AGE + min(max(first_kind(family.unborn) - next_to_die(family), 0), 3))
    elif kind == Kind.RECALL:
        origin, place = subject, names.FARMYARD
    elif kind == Kind.TRAIN:
        place, time = subject, edition.places[subject].time + 0
        add(terms, HAS_CRAFTSMAN, int(family.people[subject] != 0))
        for good in members(edition.places[subject].goods):
            _add_sales(game, edition, family, family.wares + one(good), terms)
    elif kind in (Kind.PRODUCE, Kind.GOOD):
        gained, time = one(subject), edition.goods[subject].time * int(kind == Kind.PRODUCE)
    elif kind == Kind.BUY:
        price = edition.goods[subject].price
        gained, cubes, spent = one(subject), price.cubes, price.wares
    elif kind == Kind.MILL:
        spent, time = edition.mill.wares, edition.mill.time + 0
        add(terms, COINS, -edition.mill.coins_gained)
    elif kind == Kind.SERVE:
        is_paid, customer = int(not game.turn.free_sale), edition.customers.cards[subject]
        cubes, time = edition.market.cubes * is_paid, edition.market.time * is_paid
        spent = customer.wares
        add(terms, PRESTIGE, customer.prestige)
    elif kind == Kind.TRAVEL:
        origin, place = way_of(move), subject
        cubes, time = fare(edition, origin, place), edition.travel.time + 0
        spent = edition.travel.wagons
        _describe_city(edition, family, place, cubes, terms)
    elif kind == Kind.COUNCIL:
        origin, place, time = stage_before(subject), subject, edition.places[subject].time + 0
        cubes = edition.council.green * (1 - is_otherwise)
        spent = edition.council.scrolls * is_otherwise
    elif kind == Kind.PRIVILEGE:
        is_bought, privilege = int(subject == names.BOUGHT_PRESTIGE), edition.council.privilege
        add(terms, PRIVILEGE + subject)
        add(terms, PRESTIGE, privilege.prestige * is_bought)
        add(terms, COINS, privilege.coins * is_bought)
    elif kind == Kind.CHURCH:
        place, time = names.BAG, edition.church.time * is_otherwise
        cubes = edition.church.brown * (1 - is_otherwise)
    elif kind == Kind.PICK:
        origin, place = names.BAG, names.FIRST_WINDOW
        add(terms, COINS, edition.mass.pick_coins)
    elif kind == Kind.PROMOTE:
        origin, place = subject - 1, subject
        spent = edition.places[subject].grain * one(names.GRAIN)
    if place != names.NONE:
        _add_member(game, edition, family, detail_of(move), origin, place, terms)
    _add_stock(game, edition, family, cubes, gained, spent, terms)
    _add_time(edition, family, time, terms)


@jit
def _describe_city(edition: Packed, family: Family, city: int, cubes: int, terms: Terms) -> None:
    reward, onward = edition.places[city].reward, edition.places[city].neighbours & ~family.cities
    left, fewest = lacking(family.cubes, cubes), COLOUR_COUNT
    for later in members(onward):
        fewest = min(fewest, total(lacking(fare(edition, city, later), left)))
    add(terms, ONWARD, min(size(onward), 2))
    add(terms, ONWARD_CUBES, fewest)
    if not has(family.cities, city):
        add(terms, NEW_CITY)
        add(terms, PRESTIGE, reward.prestige + city_prestige(edition, family))
        add(terms, COINS, -reward.coins)
        add(terms, FREE_CUBES, reward.cubes)


@jit
def _add_member(
    game: Position,
    edition: Packed,
    family: Family,
    generation: int,
    origin: int,
    place: int,
    terms: Terms,
) -> None:
    age = min(max(generation - next_to_die(family), 0), 3)
    rank = edition.places[place].prestige - edition.places[origin].prestige
    is_open = int(has(game.open_places, place)) - int(has(game.open_places, origin))
    add(terms, TAKEN_FROM + origin)
    add(terms, SENT_TO + place)
    add(terms, AGE + age)
    add(terms, RANK, rank)
    add(terms, LAST_FARMHAND, int(origin == names.FARMYARD and total(family.people[origin]) == 1))
    if age == 0:
        add(terms, ELDER_TO + place)
        add(terms, MORTAL_RANK, rank)
        add(terms, OPEN_TO_ELDER, is_open)


@jit
def _add_stock(
    game: Position,
    edition: Packed,
    family: Family,
    cubes: int,
    gained: int,
    spent: int,
    terms: Terms,
) -> None:
    if cubes:
        add(terms, COINS, coins_needed(family, cubes))
        for colour in range(COLOUR_COUNT):
            add(terms, SPENT + colour, min(count_of(cubes, colour), count_of(family.cubes, colour)))
    if gained | spent:
        for ware in range(names.GRAIN + 1):
            add(terms, WARE + ware, count_of(gained, ware) - count_of(spent, ware))
        _add_sales(game, edition, family, lacking(family.wares + gained, spent), terms)


@subroutine
def _add_sales(game: Position, edition: Packed, family: Family, wares: int, terms: Terms) -> None:
    """How the prospects at the market would change with these wares."""
    after, before = sales_of(game, edition, wares), sales_of(game, edition, family.wares)
    queued = 0
    for place in range(min(game.waiting, QUEUE_FRONT)):
        asked = edition.customers.cards[game.queue[place]].wares
        queued += int(covers(wares, asked)) - int(covers(family.wares, asked))
    add(terms, BEST_SALE, after.best - before.best)
    add(terms, SALES, (after.ready - before.ready) // 3)
    add(terms, NEAR_SALES, (after.near - before.near) // 3)
    add(terms, QUEUED_SALES, queued)


@jit
def _add_time(edition: Packed, family: Family, time: int, terms: Terms) -> None:
    left = edition.life_track - family.clock - time
    if time:
        add(terms, TIME, time)
        add(terms, DEATH, int(left <= 0))
        add(terms, LIFE_LEFT + min(max(left - 1, 0), 2), int(0 < left <= 3))
