"""Phase 3: drawing followers from the bag, and recalling others in place of draws."""

from simulator.engine.bits import first, has, members, size
from simulator.engine.interface import Moves, offer_if
from simulator.engine.jit import jit
from simulator.engine.luck import Luck, pick
from simulator.engine.moves import detail_of, move_of, offer_subjects, subject_of
from simulator.games.orleans.rules.crowds import headcount, nth_follower, one
from simulator.games.orleans.rules.moves import Kind
from simulator.games.orleans.rules.names import KNIGHT, TOWER
from simulator.games.orleans.rules.packed import Packed
from simulator.games.orleans.rules.places import lift, manned_spaces, vacate
from simulator.games.orleans.rules.position import BAG_DRAW, Phase, Player, Position

SEAT_SHIFT, ROUND_SHIFT = 8, 16  # in the index of a draw, whose lowest byte counts the draws


@jit
def luck_index(game: Position) -> int:
    """The index of the first draw of a kind by the seat to move.

    Seats count from round 1's starter.
    """
    seat = (game.seat - game.starter + game.round - 1 + game.players) % game.players
    return game.round << ROUND_SHIFT | seat << SEAT_SHIFT


@jit
def pick_follower(luck: Luck, purpose: int, index: int, crowd: int) -> int:
    """One follower of a crowd that is not empty."""
    return nth_follower(crowd, pick(luck, purpose, index, headcount(crowd), crowd))


@jit
def draw_from_bag(game: Position, player: Player, luck: Luck, purpose: int, count: int) -> int:
    bag, index = player.bag, luck_index(game)
    for drawn in range(count):
        bag -= one(pick_follower(luck, purpose, index + drawn, bag))
    crowd, player.bag = player.bag - bag, bag
    return crowd


@jit
def draws_of(edition: Packed, player: Player) -> int:
    return edition.tracks[KNIGHT].rewards[player.tracks[KNIGHT]]


@jit
def market_size(edition: Packed, player: Player) -> int:
    tower = size(edition.places[TOWER].spaces) * int(has(player.places, TOWER))
    return edition.market_spaces + tower


@jit
def begin_draw(game: Position, edition: Packed, seat: int) -> None:
    player = game.seats[seat]
    if has(player.staffed, TOWER):
        player.market += vacate(edition, player, TOWER)
    room = max(market_size(edition, player) - headcount(player.market), 0)
    game.seat, game.phase = seat, Phase.DRAW
    game.turn.left, game.turn.last = min(draws_of(edition, player), room), 0


@jit
def offer_draws(game: Position, player: Player, moves: Moves) -> None:
    most = min(game.turn.left, headcount(player.bag))
    offer_subjects(moves, move_of(Kind.DRAW), first(most + 1))


@jit
def draw_followers(game: Position, player: Player, count: int, luck: Luck) -> None:
    player.market += draw_from_bag(game, player, luck, BAG_DRAW, count)
    _use_allowance(game, player, count)


@jit
def offer_recalls(game: Position, edition: Packed, player: Player, moves: Moves) -> None:
    last = game.turn.last
    for place in members(player.staffed & ~first(subject_of(last))):
        site, spaces = player.sites[place], manned_spaces(edition, player, place)
        for space in members(spaces):
            is_new = place > subject_of(last) or space >= detail_of(last)
            for twin in members(edition.places[place].twins[space] & first(space)):
                is_new &= site.holds[twin] != site.holds[space]
            offer_if(is_new, moves, move_of(Kind.RECALL, place, space))


@jit
def recall(game: Position, edition: Packed, player: Player, move: int) -> None:
    player.market += one(lift(edition, player, subject_of(move), detail_of(move)))
    game.turn.last = move
    _use_allowance(game, player, 1)


@jit
def _use_allowance(game: Position, player: Player, count: int) -> None:
    game.turn.left -= count
    game.phase = Phase.RECALL if game.turn.left and player.staffed else Phase.DRAW_DONE
