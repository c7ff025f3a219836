"""An experiment that forces a way to play: its player keeps only the moves that suit it best."""

from simulator.engine.bits import has
from simulator.engine.interface import Moves, keep_best
from simulator.engine.jit import jit, subroutine
from simulator.engine.moves import kind_of, move_of, subject_of
from simulator.games.my_village.rules import dice, names
from simulator.games.my_village.rules.actions import building_price, is_building
from simulator.games.my_village.rules.church import churches_on_offer, top_monk
from simulator.games.my_village.rules.council import councils_on_offer
from simulator.games.my_village.rules.goods import UNAFFORDABLE
from simulator.games.my_village.rules.headman import HEADMAN_TIME
from simulator.games.my_village.rules.moves import Kind, number_of, opening_of
from simulator.games.my_village.rules.packed import Packed
from simulator.games.my_village.rules.position import Phase, Position, Village
from simulator.games.my_village.rules.travel import gray_cost
from simulator.games.my_village.rules.white_banners import use_time

FORBIDDEN = -9  # a move's fit, low enough to outweigh whatever else speaks for it
LAST_DEATHS = 3  # with so many still to come, the end can be hurried or put off


@subroutine
def keep_habits(game: Position, edition: Packed, village: Village, moves: Moves) -> None:
    counts_black = game.phase == Phase.DICE and edition.terms.habits.black_die_saves > 0
    black = _black_dice_to_take(game, edition, moves) if counts_black else 0
    banking = _banking(game, edition, village)
    for index in range(moves.count):
        move = moves.items[index]
        fit = _haste(game, edition, village, move)
        if game.phase == Phase.ACTION:
            fit += _action_fit(game, edition, move) + banking * int(kind_of(move) == Kind.HEADMAN)
        elif counts_black:
            fit += int(dice.plague_dice(move) >= black)
        elif game.phase == Phase.HEADMAN and move == move_of(Kind.WALK, names.MAIN_HOUSE):
            fit += banking
        elif game.phase == Phase.BURIAL:
            fit += _burial_fit(game, edition, village, subject_of(move))
        elif game.phase == Phase.MONK_ACTION and game.turn.monk_action == names.CALL_STEWARD:
            is_banned = has(edition.terms.banned_areas, names.CUSTOMERS_AREA)
            fit += FORBIDDEN * int(is_banned and kind_of(move) == Kind.ACCEPT)
        moves.ratings[index] = fit
    keep_best(moves)


@jit
def _action_fit(game: Position, edition: Packed, action: int) -> int:
    terms, kind = edition.terms, kind_of(action)
    due = terms.habits.church_round * int(kind == Kind.CHURCH)
    due += terms.habits.council_round * int(kind == Kind.COUNCIL)
    if has(terms.banned_areas, _area_of(kind)) or game.round < due:
        return FORBIDDEN
    if game.turns < game.players and 1 + opening_of(action) == terms.habits.opening:
        return 1
    is_wanted = due > 0 or has(terms.forced_areas, _area_of(kind))
    return int(is_wanted and has(dice.white_sums(game.pool), number_of(action)))


@jit
def _area_of(kind: int) -> int:
    if kind in (Kind.CHURCH, Kind.MONK):
        return names.CHURCH_AREA
    if kind in (Kind.COUNCIL, Kind.MEETING_PLACE):
        return names.COUNCIL_AREA
    if kind == Kind.STEWARD:
        return names.CUSTOMERS_AREA
    if kind == Kind.CRAFT:
        return names.CRAFTS_AREA
    if kind == Kind.FIELD:
        return names.FIELDS_AREA
    return names.TRAVEL_AREA if kind == Kind.TRAVEL else names.NO_AREA


@jit
def _black_dice_to_take(game: Position, edition: Packed, moves: Moves) -> int:
    """The black dice of the cheapest pair, where each costs `black_die_saves` coins."""
    least, best = UNAFFORDABLE, 0
    for index in range(moves.count):
        move = moves.items[index]
        black = dice.plague_dice(move)
        cost = dice.dice_coins(game.turn.action, move)
        cost += black * edition.terms.habits.black_die_saves
        if cost < least or (cost == least and black > best):
            least, best = cost, black
    return best


@jit
def _banking(game: Position, edition: Packed, village: Village) -> int:
    """1 if the headman must go home now, and -1 if he must wait a step from it. Else 0."""
    habits, deaths_left = edition.terms.habits, edition.table.deaths_to_end - game.deaths
    if village.headman != names.COIN_SPACE:
        return 0
    is_due = deaths_left <= LAST_DEATHS and 0 < habits.bank_at <= village.tree
    return int(is_due) - int(0 < habits.bank_within < deaths_left)


@jit
def _is_in_pair(pair: int, profession: int) -> bool:
    """The pairs of professions are numbered from 1, in the order of `itertools.combinations`."""
    for first in range(names.PROFESSION_COUNT):
        partners = names.PROFESSION_COUNT - 1 - first
        if 0 < pair <= partners:
            return profession in (first, first + pair)
        pair -= partners
    return False


@jit
def _burial_fit(game: Position, edition: Packed, village: Village, profession: int) -> int:
    habits = edition.terms.habits
    if profession == names.ABBOT and habits.church_round and churches_on_offer(game, village):
        return FORBIDDEN
    if profession == names.COUNCILMAN and habits.council_round and councils_on_offer(game, village):
        return FORBIDDEN
    is_named = 1 + profession == habits.first_death
    return int(
        village.deaths == 0 and (is_named or _is_in_pair(habits.bury_either + 0, profession))
    )


@jit
def _haste(game: Position, edition: Packed, village: Village, move: int) -> int:
    """1 or -1 if a move crosses the bridge while a death is sought or avoided. Else 0."""
    habits, deaths_left = edition.terms.habits, edition.table.deaths_to_end - game.deaths
    action = move if game.phase == Phase.ACTION else game.turn.action
    if deaths_left == 1 and 0 < habits.end_tree <= village.tree:
        haste = -int(kind_of(action) != Kind.HEADMAN)  # the headman may be on his way to bank
    elif habits.ending and 0 < deaths_left <= LAST_DEATHS:
        haste = 1 if habits.ending == names.EARLY else -1
    else:
        return 0
    time = 0
    if game.phase == Phase.ACTION:
        time = _action_time(game, edition, village, move)
    elif game.phase == Phase.DICE:
        time = _action_time(game, edition, village, game.turn.action)
        time += dice.plague_dice(move) * edition.plague_die_time
    elif kind_of(move) == Kind.USE:
        time = use_time(edition, village, subject_of(move))
    return int(village.clock + time >= edition.life_track) * haste


@jit
def _action_time(game: Position, edition: Packed, village: Village, action: int) -> int:
    kind = kind_of(action)
    if is_building(action):
        return building_price(edition, action).time
    if kind == Kind.MONK:
        return top_monk(game, edition, subject_of(action)).price.time
    if kind == Kind.TRAVEL:
        return edition.travel[village.journeys].price.time + gray_cost(edition, village)[2]
    if kind == Kind.STEWARD:
        return edition.steward.time[1]
    return HEADMAN_TIME * int(kind == Kind.HEADMAN)
