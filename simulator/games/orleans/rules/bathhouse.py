"""The Bathhouse: draw some followers, and place as many as possible, up to one or two.

The later printing's Bathhouse has no action. It draws more followers in phase 3, and one is kept.
"""

from simulator.engine.bits import first, has, members, without
from simulator.engine.interface import Moves, offer_if
from simulator.engine.jit import jit
from simulator.engine.luck import Luck
from simulator.engine.moves import detail_of, extra_of, move_of, subject_of
from simulator.games.orleans.rules.crowds import from_on, headcount, kinds_in, one
from simulator.games.orleans.rules.drawing import draw_from_bag, market_size
from simulator.games.orleans.rules.moves import Kind
from simulator.games.orleans.rules.names import BATHHOUSE, MAX_SPACES, PLACE_COUNT, TOWER
from simulator.games.orleans.rules.packed import Packed
from simulator.games.orleans.rules.places import lowest_twins, put, takers, vacate
from simulator.games.orleans.rules.position import BATHHOUSE_DRAW, Phase, Player, Position

CLOSED = 1 << BATHHOUSE | 1 << TOWER


@jit
def open_bathhouse(game: Position, edition: Packed, player: Player, luck: Luck) -> None:
    count = min(edition.places[BATHHOUSE].drawn, headcount(player.bag))
    game.turn.hand = draw_from_bag(game, player, luck, BATHHOUSE_DRAW, count)
    game.turn.left = min(
        edition.places[BATHHOUSE].placed, _placeable(edition, player, game.turn.hand)
    )
    game.turn.last = 0
    _go_on(game, edition, player)


@jit
def offer_bathers(game: Position, edition: Packed, player: Player, moves: Moves) -> None:
    """Offer the Bathhouse's placements.

    Places are taken from the last, so that `later` knows who could be placed after each.
    """
    hand, last, later = game.turn.hand, game.turn.last, 0
    for place in range(PLACE_COUNT - 1, subject_of(last) - 1, -1):
        empty = player.sites[place].empty
        if not empty or 1 << place & CLOSED:
            continue
        here = 0
        for space in members(lowest_twins(edition, place, empty)):
            here |= takers(edition, player, place, space)
            allowed = _takers_after(edition, player, place, space, last)
            for follower in members(kinds_in(hand & allowed)):
                move = move_of(Kind.BATHE, place, space, follower)
                second = later | _takers_next(edition, player, move)
                offer_if(game.turn.left == 1 or (hand - one(follower)) & second != 0, moves, move)
        later |= here


@jit
def bathe(game: Position, edition: Packed, player: Player, move: int) -> None:
    put(player, subject_of(move), detail_of(move), extra_of(move))
    game.turn.hand -= one(extra_of(move))
    game.turn.left, game.turn.last = game.turn.left - 1, move
    _go_on(game, edition, player)


@jit
def draw_more(game: Position, edition: Packed, player: Player, luck: Luck) -> None:
    has_room = headcount(player.market) < market_size(edition, player)
    if has(player.places, BATHHOUSE) and player.bag and has_room:
        count = min(edition.places[BATHHOUSE].drawn, headcount(player.bag))
        game.turn.hand = draw_from_bag(game, player, luck, BATHHOUSE_DRAW, count)
        game.phase = Phase.KEEP


@jit
def keep(game: Position, player: Player, follower: int) -> None:
    player.market += one(follower)
    player.bag += game.turn.hand - one(follower)
    game.turn.hand, game.phase = 0, Phase.DRAW_DONE


@jit
def _go_on(game: Position, edition: Packed, player: Player) -> None:
    if game.turn.left:
        game.phase = Phase.BATHE
    else:
        player.bag += game.turn.hand + vacate(edition, player, BATHHOUSE)
        game.turn.hand, game.phase = 0, Phase.ACTION_DONE


@jit
def _placeable(edition: Packed, player: Player, hand: int) -> int:
    """How many of the hand could be placed together, up to two."""
    seen = 0
    for place in members(player.places & ~CLOSED):
        for space in range(MAX_SPACES):
            mask = takers(edition, player, place, space)
            if hand & seen and hand & mask and headcount(hand & (seen | mask)) > 1:
                return 2
            seen |= mask
    return int(hand & seen != 0)


@jit
def _takers_after(edition: Packed, player: Player, place: int, space: int, last: int) -> int:
    """Who may go on a space of the same or a later place than the move `last`, which may be 0."""
    mask = takers(edition, player, place, space)
    if not last or place > subject_of(last):
        return mask
    if 1 << space & edition.places[place].twins[detail_of(last)]:
        mask &= from_on(extra_of(last))
    return mask * int(space > detail_of(last))


@jit
def _takers_next(edition: Packed, player: Player, move: int) -> int:
    """Who could follow a move in the same place."""
    place, mask = subject_of(move), 0
    empty = without(player.sites[place].empty, detail_of(move))
    for space in members(lowest_twins(edition, place, empty) & ~first(detail_of(move))):
        mask |= _takers_after(edition, player, place, space, move)
    return mask
