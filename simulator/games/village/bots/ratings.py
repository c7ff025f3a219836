"""The heuristic player: each move is rated as its gain less its cost, in points."""

from simulator.engine.bits import has
from simulator.engine.bundles import one, total
from simulator.engine.interface import Moves, rate_moves
from simulator.engine.jit import implements, jit, subroutine
from simulator.engine.moves import detail_of, kind_of, subject_of
from simulator.engine.seats import left_of
from simulator.games.village.bots import actions, people
from simulator.games.village.bots.outlook import Outlook, death_chance, prices, time_cost
from simulator.games.village.bots.wants import Wants, cubes_cost, wants_of, wares_cost
from simulator.games.village.bots.weights import Weights
from simulator.games.village.rules import names
from simulator.games.village.rules.actions import offer_action
from simulator.games.village.rules.market import satisfied
from simulator.games.village.rules.moves import COINS_ALONE, Kind
from simulator.games.village.rules.packed import Packed
from simulator.games.village.rules.position import Phase, Position
from simulator.games.village.rules.stock import has_cubes
from simulator.games.village.rules.well import largest_pile


@implements(rate_moves)
def _rate_moves(game: Position, edition: Packed, weights: Weights, moves: Moves) -> None:
    family = game.families[game.seat]
    outlook = Outlook(game, edition, family, weights, *prices(game, edition, weights))
    wants = wants_of(outlook)
    if game.phase == Phase.TURN:
        _rate_turn(outlook, wants, moves)
    elif game.phase in (Phase.ACTION, Phase.SALE):
        end = moves.count - int(kind_of(moves.items[moves.count - 1]) == Kind.PASS)
        actions.rate_actions(outlook, wants, game.turn.space, moves, 0, end)
        moves.ratings[end] = _saved_by_passing(outlook)
    else:
        for index in range(moves.count):
            move = moves.items[index]
            if kind_of(move) == Kind.CHOOSE:
                moves.ratings[index] = _space_worth(outlook, wants, subject_of(move), moves)
            else:
                moves.ratings[index] = _detail_worth(outlook, wants, move)


@jit
def _rate_turn(outlook: Outlook, wants: Wants, moves: Moves) -> None:
    """Rate each move as its cube, plus its space's best action with what the family holds."""
    game, weights = outlook.game, outlook.weights
    plague = -time_cost(outlook, outlook.edition.plague_time)
    cubes, space, action = (*wants.cubes, plague), names.NONE, 0.0
    for index in range(moves.count):
        move = moves.items[index]
        if kind_of(move) == Kind.WELL:
            moves.ratings[index] = _well_worth(outlook, wants, moves)
            continue
        if subject_of(move) != space:
            space = subject_of(move)
            action = _space_worth(outlook, wants, space, moves)
            action *= 1 + weights.urgency / total(game.spaces[space])
        moves.ratings[index] = action + cubes[detail_of(move)]


@subroutine
def _space_worth(outlook: Outlook, wants: Wants, space: int, moves: Moves) -> float:
    """The worth of a space's best action. The unused end of `moves` serves as scratch space."""
    start, weights = moves.count, outlook.weights
    if not has(outlook.family.banned, space):
        offer_action(outlook.game, outlook.edition, outlook.family, space, moves)
    end, moves.count = moves.count, start
    best = max(actions.rate_actions(outlook, wants, space, moves, start, end), 0.0)
    if space == names.MARKET:
        best += weights.market_day + weights.second_sale * int(end > start + 1)
        best += _rivalry(outlook)
    return best


@jit
def _rivalry(outlook: Outlook) -> float:
    """What a market day does to rivals, in points for the player who opens it.

    It lets them sell, and takes their free sale and perhaps their customers.
    """
    game, edition, weights = outlook.game, outlook.edition, outlook.weights
    worth, own = 0.0, satisfied(game, edition, outlook.family)
    for steps in range(1, game.players):
        rival = game.families[left_of(game, game.seat, steps)]
        theirs = satisfied(game, edition, rival)
        can_sell = int((theirs & ~own != 0) & has_cubes(rival, edition.market.cubes))
        worth += weights.contested * int(theirs & own != 0) - weights.rival_sale * can_sell
    return worth / (game.players - 1)


@jit
def _well_worth(outlook: Outlook, wants: Wants, moves: Moves) -> float:
    """The worth of the well. Only spaces without a cube are worth its price."""
    best = 0.0
    for space in range(names.SPACE_COUNT):
        if not outlook.game.spaces[space]:
            best = max(best, _space_worth(outlook, wants, space, moves))
    weights, due = outlook.weights, outlook.edition.well_cubes
    cubes = min(largest_pile(outlook.family), due)
    plain = 0.25 * (weights.brown + weights.pink + weights.orange + weights.green)
    cost = cubes * plain * weights.cube_spent * outlook.future + (due - cubes) * outlook.coin
    return best + weights.well - cost


@jit
def _saved_by_passing(outlook: Outlook) -> float:
    """The price of a sale, which passing saves. Sales themselves are rated as if they were free."""
    game, sale = outlook.game, outlook.edition.market
    if game.phase != Phase.SALE or game.turn.free_sale:
        return 0.0
    return cubes_cost(outlook, sale.cubes) + time_cost(outlook, sale.time)


@jit
def _detail_worth(outlook: Outlook, wants: Wants, move: int) -> float:
    edition, kind, subject = outlook.edition, kind_of(move), subject_of(move)
    if kind == Kind.PASS:
        return 0.0
    if kind == Kind.PAY:
        return detail_of(move) * (wants.cubes[subject] * outlook.weights.cube_spent - outlook.coin)
    if kind == Kind.OFFER:
        cube = 0.0 if subject == COINS_ALONE else wants.cubes[subject]
        return -detail_of(move) * outlook.coin - (edition.well_cubes - detail_of(move)) * cube
    if kind == Kind.CUBE:
        return _cube_choice_worth(outlook, wants, subject)
    if kind == Kind.GOOD:
        return wants.wares[subject]
    if kind == Kind.PRODUCE:
        return actions.production_worth(outlook, wants, subject, 0)
    if kind == Kind.PRIVILEGE:
        return actions.privilege_worth(outlook, wants, subject)
    if kind == Kind.BURY:
        return people.burial_worth(outlook, subject)
    if kind == Kind.PICK:
        return people.pick_worth(outlook, detail_of(move))
    return _promotion_worth(outlook, move)


@jit
def _cube_choice_worth(outlook: Outlook, wants: Wants, colour: int) -> float:
    """The worth of choosing a colour.

    Cubes are chosen in the order of their colours, so this one limits the rest.
    """
    later = 0.8 * wants.cubes[colour]
    for other in range(colour + 1, names.COLOUR_COUNT):
        later = max(later, wants.cubes[other])
    return wants.cubes[colour] + later * (outlook.game.turn.cubes_due - 1)


@jit
def _promotion_worth(outlook: Outlook, move: int) -> float:
    """A promotion's worth per bag of grain, since the cheap steps must be taken first."""
    places, window = outlook.edition.places, subject_of(move)
    rise = places[window].prestige - places[window - 1].prestige
    gain = (
        rise * (1 - death_chance(outlook, detail_of(move)))
        + outlook.weights.promotion * outlook.future
    )
    cost = wares_cost(outlook, places[window].grain * one(names.GRAIN))
    return (gain - cost) / max(places[window].grain, 1) - 0.001 * window
