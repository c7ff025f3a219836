"""The compiled loop that plays games. It hands the turn to a Python player, and takes it back."""

from typing import Annotated, Any

from simulator.engine.interface import (
    MAX_SEATS,
    Moves,
    Position,
    Row,
    Shares,
    apply,
    legal_moves,
    note_end,
    note_move,
    score,
    set_up,
    share_the_win,
    tiebreak,
)
from simulator.engine.jit import jit
from simulator.engine.luck import LINEUP, THINKING, Luck, Stream, below, chance, seed_luck
from simulator.engine.records import Array, Int8, Int32, Int64, Record
from simulator.players.choose import Searches, choose_move
from simulator.players.packed import Method, PackedBot

STATUSES = ("finished", "capped")
FINISHED, CAPPED = range(2)
# Games are played in groups of this size, sorted by network: a processor's cache holds only one.
WINDOW = 96


class Lineup(Record):
    bots: Annotated[Array[Int32], MAX_SEATS]


class Batch(Record):
    """A plan's schedule, and the game under way."""

    seed: Int64
    players: Int64
    shifts: Int64  # how many times a block shifts the players round the table
    rotations: Int64  # how many times what is dealt is rotated, for each shift
    networks: Int64  # how many networks take turns, each with an equal run of the lineups
    move_cap: Int64
    first_game: Int64  # the id of the first game to play
    stop: bool  # set by another thread
    # While a script must choose among `moves`, the loop has returned. It goes on when it is called
    # again, with the choice at this index of the log.
    is_waiting: bool
    awaited: Int64

    luck: Luck
    order: Annotated[Array[Int8], MAX_SEATS]  # positions in the lineup
    streams: Annotated[Array[Stream], MAX_SEATS]
    shares: Shares
    moves: Moves
    rows: Annotated[Array[Row], MAX_SEATS]
    blank_row: Row
    blank_position: Position


def play_games(
    batch: Batch,
    games: Array[Position],
    edition: Any,
    lineups: Array[Lineup],
    bots: Array[PackedBot],
    searches: Searches,
    rows: Array[Row],
    log: Array[int],
) -> int:
    """Fill `rows`, and return the number of games played: fewer if the batch stops or waits.

    `games` is room for one position. `log` is left with the moves of the last game. A
    batch with a script must have `rows` for one game only.
    """
    count = len(rows) // batch.players
    for start in range(0, count, WINDOW):
        for network in range(batch.networks):
            for index in range(start, min(start + WINDOW, count)):
                block = (batch.first_game + index) // (batch.shifts * batch.rotations)
                if block % len(lineups) * batch.networks // len(lineups) != network:
                    continue
                if not batch.is_waiting:
                    games[0] = batch.blank_position
                    _seat_players(batch, games[0], edition, lineups, batch.first_game + index)
                play_on(batch, games[0], edition, bots, searches, log, False)
                if batch.stop or batch.is_waiting:
                    return index if network == batch.networks - 1 else start
                _note_result(batch, games[0], edition)
                for seat in range(batch.players):
                    rows[index * batch.players + seat] = batch.rows[seat]
    return count


@jit
def start_game(batch: Batch, game: Position, edition: Any, game_id: int) -> tuple[int, int]:
    """Set a zeroed position up. Return the game's block, and its shift of the players."""
    block, place = divmod(game_id, batch.shifts * batch.rotations)
    rotation, shift = divmod(place, batch.shifts)
    seed_luck(batch.luck, batch.seed, block)
    tested = 0
    for position in range(batch.players):  # an inside-out shuffle
        other = below(chance(batch.luck, LINEUP, position), position + 1)
        batch.order[position] = batch.order[other]
        batch.order[other] = position
    for seat in range(batch.players):
        tested = seat if batch.order[(seat + shift) % batch.players] == 0 else tested
    set_up(game, edition, rotation, tested, batch.luck)
    return block, shift


@jit
def _seat_players(
    batch: Batch, game: Position, edition: Any, lineups: Array[Lineup], game_id: int
) -> None:
    block, shift = start_game(batch, game, edition, game_id)
    for seat in range(batch.players):
        position = batch.order[(seat + shift) % batch.players]
        batch.rows[seat] = batch.blank_row
        row, stream = batch.rows[seat], batch.streams[seat]
        row.game_id, row.block, row.seat, row.tested = game_id, block, seat + 1, position == 0
        row.bot = lineups[block % len(lineups)].bots[position]
        stream.key, stream.position = chance(batch.luck, THINKING, seat), 0


@jit
def play_on(
    batch: Batch,
    game: Position,
    edition: Any,
    bots: Array[PackedBot],
    searches: Searches,
    log: Array[int],
    shares_stream: bool,
) -> None:
    """Play to the end or the move cap, or until a script must choose.

    With `shares_stream`, every seat takes its random numbers from the first stream.
    """
    for count in range(batch.awaited if batch.is_waiting else 0, batch.move_cap):
        if game.over or batch.stop:
            return
        row, stream = batch.rows[game.seat], batch.streams[0 if shares_stream else game.seat]
        legal_moves(game, edition, batch.moves)
        if bots[row.bot].method != Method.SCRIPT or batch.moves.count == 1:
            move = choose_move(game, edition, batch.moves, bots[row.bot], stream, searches)
        elif batch.is_waiting:
            move, batch.is_waiting = log[count], False
        else:
            batch.is_waiting, batch.awaited = True, count
            return
        log[count] = move
        row.decisions += 1
        note_move(game, edition, move, batch.rows)
        apply(game, edition, move, batch.luck)


@jit
def _note_result(batch: Batch, game: Position, edition: Any) -> None:
    share_the_win(game, edition, batch.shares)
    for seat in range(batch.players):
        row = batch.rows[seat]
        row.status = FINISHED if game.over else CAPPED
        row.rounds, row.win = game.round, batch.shares[seat]
        row.score, row.tiebreak = score(game, edition, seat), tiebreak(game, edition, seat)
        note_end(game, edition, seat, row)
