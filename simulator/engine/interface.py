"""All that compiled generic code knows of a game. Each game implements the generic functions."""

from typing import Annotated, Any

from simulator.engine.bits import has, size
from simulator.engine.features import Features, Terms
from simulator.engine.jit import generic, jit, separate
from simulator.engine.luck import Luck
from simulator.engine.records import Array, Int8, Int16, Int32, Int64, Record
from simulator.engine.vectors import SPARE

MAX_SEATS = 4
MAX_MOVES = 1024
NOBODY = -1
MIN_SCORE = -(1 << 30)
Shares = Annotated[Array[float], MAX_SEATS]


class Position(Record):
    """The start of every game's position. It holds nothing that a player may not see."""

    players: Int8
    seat: Int8  # who decides now, from 0
    over: bool
    round: Int16
    turns: Int16  # finished so far; a turn is one or more decisions


class Moves(Record):
    count: Int64
    items: Annotated[Array[Int32], MAX_MOVES + SPARE]
    ratings: Annotated[Array[float], MAX_MOVES]  # a player's ratings of the moves


class Row(Record):
    """The start of every game's row in a run: one player in one game."""

    game_id: Int64
    block: Int64
    seat: Int32
    bot: Int32
    tested: bool
    status: Int32
    rounds: Int32
    decisions: Int32
    win: float
    score: Int32
    tiebreak: Int32


@separate
@generic
def set_up(game: Position, edition: Any, rotation: int, tested: int, luck: Luck) -> None:
    """Start a game in a zeroed position.

    `rotation` passes whatever is dealt to the players round the table: deal that first, then call
    `branch_luck`. The edition's restrictions apply to the seat `tested`.
    """
    raise NotImplementedError


@separate
@generic
def legal_moves(game: Position, edition: Any, moves: Moves) -> None:
    """Fill `moves`. There is at least one until the game is over."""
    raise NotImplementedError


@separate
@generic
def apply(game: Position, edition: Any, move: int, luck: Luck) -> None:
    """Play a legal move."""
    raise NotImplementedError


@generic
def text_key(game: Position) -> int:
    """A number below 2**31, which two positions share only if each legal move reads alike in both.

    `State` words a move once for each key. It is 0 if no move's text depends on the position.
    """
    raise NotImplementedError


@generic
def score(game: Position, edition: Any, seat: int) -> int:
    """The player's total if the game ended now."""
    raise NotImplementedError


@generic
def tiebreak(game: Position, edition: Any, seat: int) -> int:
    """Decides between equal scores: higher wins. Both lie between ±`MIN_SCORE`."""
    raise NotImplementedError


@generic
def progress(game: Position, edition: Any) -> float:
    """An estimate of how much of the game has been played, from 0 to 1."""
    raise NotImplementedError


@separate
@generic
def rate_moves(game: Position, edition: Any, weights: Any, moves: Moves) -> None:
    """Say what each of the legal moves is worth, in points, to a player with these weights."""
    raise NotImplementedError


@separate
@generic
def observe(game: Position, edition: Any, seat: int, features: Features) -> None:
    """`begin` the features, and put in the position and the cards' values as a seat sees them."""
    raise NotImplementedError


@separate
@generic
def describe_moves(game: Position, edition: Any, moves: Moves, terms: Terms) -> None:
    """`begin_move` each legal move, and add what it costs and brings, but not their worth."""
    raise NotImplementedError


@generic
def note_move(game: Position, edition: Any, move: int, rows: Array[Any]) -> None:
    """Before a move is played, write into the seats' rows what the end would not show."""
    raise NotImplementedError


@generic
def note_end(game: Position, edition: Any, seat: int, row: Any) -> None:
    """Fill the game's own columns from the final position."""
    raise NotImplementedError


@jit
def offer(moves: Moves, move: int) -> None:
    moves.items[moves.count] = move
    moves.count += 1


@jit
def offer_if(allowed: bool, moves: Moves, move: int) -> None:
    """Offer a move if it is allowed.

    It has no branch, which pays where the processor could not predict one.
    """
    count = moves.count
    moves.items[count] = move
    moves.count = count + int(allowed)


@jit
def keep_best(moves: Moves) -> None:
    """Leave only the moves with the highest rating."""
    offered, best = moves.count + 0, moves.ratings[0]
    for index in range(offered):
        best = max(best, moves.ratings[index])
    moves.count = 0
    for index in range(offered):
        offer_if(moves.ratings[index] == best, moves, moves.items[index])


@jit
def note_halftime(game: Position, edition: Any, rows: Array[Any]) -> None:
    """Record `halftime_round` and `halftime_score`, for a game whose rows have them."""
    for seat in range(game.players):
        rows[seat].halftime_round = game.round
        rows[seat].halftime_score = score(game, edition, seat)


@jit
def share_the_win(game: Position, edition: Any, shares: Shares) -> None:
    """Give 1/k to each of the k players who are still level after the tie-break."""
    best, winners = MIN_SCORE << 32, 0  # the winners are a set
    for seat in range(game.players):
        standing = (score(game, edition, seat) << 32) + tiebreak(game, edition, seat)
        if standing > best:
            best, winners = standing, 0
        winners |= int(standing == best) << seat
    for seat in range(game.players):
        shares[seat] = 1 / size(winners) if has(winners, seat) else 0.0
