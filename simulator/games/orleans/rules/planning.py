"""Phase 4: followers go from the market to places, in rising order of places and of spaces."""

from simulator.engine.bits import first, has, lowest, members, size, without
from simulator.engine.interface import Moves, offer_if
from simulator.engine.jit import jit, subroutine
from simulator.engine.moves import move_of
from simulator.games.orleans.rules.crowds import from_on, kinds_in, one
from simulator.games.orleans.rules.moves import Kind
from simulator.games.orleans.rules.names import HALLS, MAX_SPACES, NO_FOLLOWER
from simulator.games.orleans.rules.packed import Packed
from simulator.games.orleans.rules.places import can_staff, put, takers
from simulator.games.orleans.rules.position import Phase, Player, Position


@jit
def begin_planning(game: Position, seat: int) -> None:
    game.seat, game.turn.floor = seat, 0
    game.phase = Phase.PLAN if game.seats[seat].market else Phase.PLAN_DONE


@jit
def open_places(game: Position, player: Player) -> int:
    return player.places & ~first(game.turn.floor) & (~player.active | HALLS)


@subroutine
def offer_places(
    edition: Packed, player: Player, places: int, may_prepare: bool, moves: Moves
) -> None:
    market = player.market
    for place in members(places):
        a, b = takers(edition, player, place, 0), takers(edition, player, place, 1)
        c = takers(edition, player, place, 2)
        if market & (a | b | c):
            is_hall = has(HALLS, place)
            offer_if(is_hall or can_staff(market, a, b, c), moves, move_of(Kind.ACTIVATE, place))
            has_room = size(player.sites[place].empty) > 1
            offer_if(may_prepare & has_room & (not is_hall), moves, move_of(Kind.PREPARE, place))


@jit
def visit(game: Position, edition: Packed, player: Player, place: int, is_preparing: bool) -> None:
    turn = game.turn
    turn.place, turn.is_preparing, turn.filled, turn.skipped = place, is_preparing, 0, 0
    turn.spaces = player.sites[place].empty
    for space in range(MAX_SPACES):
        turn.takers[space] = takers(edition, player, place, space)
    game.phase = Phase.FILL


@subroutine
def fills(game: Position, edition: Packed, player: Player) -> int:
    """The set of followers who may go on the next space, with NO_FOLLOWER if it may stay empty."""
    turn, space = game.turn, lowest(game.turn.spaces)
    candidates = kinds_in(player.market & turn.takers[space])
    later, twins = without(turn.spaces, space), edition.places[turn.place].twins[space]
    if turn.is_preparing or has(HALLS, turn.place):
        may_skip = turn.filled > 0
        for other in members(later & ~twins):
            may_skip |= player.market & turn.takers[other] != 0
        would_activate = turn.is_preparing and not (later or turn.skipped)
        return candidates * int(not would_activate) | int(may_skip) << NO_FOLLOWER
    if later and size(candidates) > 1:
        for follower in members(candidates):
            b = _narrowed(game, later, twins, 1, follower)
            c = _narrowed(game, later, twins, 2, follower)
            if not can_staff(player.market - one(follower), 0, b, c):
                candidates = without(candidates, follower)
    return candidates


@jit
def fill(game: Position, edition: Packed, player: Player, follower: int) -> None:
    turn, space = game.turn, lowest(game.turn.spaces)
    if follower == NO_FOLLOWER:
        turn.skipped += 1
    else:
        turn.filled += 1
        player.market -= one(follower)
        put(player, turn.place, space, follower)
    turn.spaces = without(turn.spaces, space)
    for twin in members(turn.spaces & edition.places[turn.place].twins[space]):
        turn.takers[twin] &= from_on(follower)
    if not turn.spaces:
        game.phase = Phase.PLAN if player.market else Phase.PLAN_DONE


@jit
def fill_without_asking(game: Position, edition: Packed, player: Player) -> None:
    while game.phase == Phase.FILL:
        candidates = fills(game, edition, player)
        if size(candidates) > 1:
            return
        fill(game, edition, player, lowest(candidates))


@jit
def _narrowed(game: Position, later: int, twins: int, space: int, follower: int) -> int:
    """Who could go on a later space, were this follower to go on the next."""
    mask = game.turn.takers[space] * int(has(later, space))
    return mask & from_on(follower) if has(twins, space) else mask
