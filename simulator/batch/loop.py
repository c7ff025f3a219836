"""The compiled loop that plays games."""

from typing import Annotated, Any

from simulator.core.game import (
    MOST_SEATS,
    Game,
    Moves,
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
from simulator.core.jit import jit
from simulator.core.luck import LINEUP, THINKING, Luck, Stream, below, chance, seed_luck
from simulator.core.records import Array, Int8, Int32, Int64, Record
from simulator.players.choose import Searches, choose_move, forget_last_game
from simulator.players.packed import PackedBot

STATUSES = ("finished", "capped")
FINISHED, CAPPED = range(2)


class Lineup(Record):
    bots: Annotated[Array[Int32], MOST_SEATS]


class Table(Record):
    """A plan's schedule, and the game under way."""

    seed: Int64
    players: Int64
    shifts: Int64  # of the players round the table, in one block
    rotations: Int64  # of what is dealt, for each shift
    move_cap: Int64
    first_game: Int64  # the id of the first game to play
    stop: bool  # set by another thread

    luck: Luck
    order: Annotated[Array[Int8], MOST_SEATS]  # positions in the lineup
    streams: Annotated[Array[Stream], MOST_SEATS]
    shares: Shares
    moves: Moves
    rows: Annotated[Array[Row], MOST_SEATS]
    blank_row: Row
    blank_position: Game


def play_games(
    table: Table,
    games: Array[Game],
    edition: Any,
    lineups: Array[Lineup],
    bots: Array[PackedBot],
    searches: Searches,
    rows: Array[Row],
    log: Array[int],
) -> int:
    """Fill `rows`, and return the number of games played: fewer if the table is told to stop.

    `games` is room for one position. `log` is left with the moves of the last game.
    """
    count = len(rows) // table.players
    for index in range(count):
        games[0] = table.blank_position
        _seat_players(table, games[0], edition, lineups, table.first_game + index)
        _play(table, games[0], edition, bots, searches, log)
        if table.stop:
            return index
        _note_result(table, games[0], edition)
        for seat in range(table.players):
            rows[index * table.players + seat] = table.rows[seat]
    return count


@jit
def start_game(table: Table, game: Game, edition: Any, game_id: int) -> tuple[int, int]:
    """Set a zeroed position up. Return the game's block, and its shift of the players."""
    block, place = divmod(game_id, table.shifts * table.rotations)
    rotation, shift = divmod(place, table.shifts)
    seed_luck(table.luck, table.seed, block)
    tested = 0
    for position in range(table.players):  # an inside-out shuffle
        other = below(chance(table.luck, LINEUP, position), position + 1)
        table.order[position] = table.order[other]
        table.order[other] = position
    for seat in range(table.players):
        tested = seat if table.order[(seat + shift) % table.players] == 0 else tested
    set_up(game, edition, rotation, tested, table.luck)
    return block, shift


@jit
def _seat_players(
    table: Table, game: Game, edition: Any, lineups: Array[Lineup], game_id: int
) -> None:
    block, shift = start_game(table, game, edition, game_id)
    for seat in range(table.players):
        position = table.order[(seat + shift) % table.players]
        table.rows[seat] = table.blank_row
        row, stream = table.rows[seat], table.streams[seat]
        row.game_id, row.block, row.seat, row.tested = game_id, block, seat + 1, position == 0
        row.bot = lineups[block % len(lineups)].bots[position]
        stream.key, stream.position = chance(table.luck, THINKING, seat), 0


@jit
def _play(
    table: Table,
    game: Game,
    edition: Any,
    bots: Array[PackedBot],
    searches: Searches,
    log: Array[int],
) -> None:
    forget_last_game(searches)
    for count in range(table.move_cap):
        if game.over or table.stop:
            return
        row, stream = table.rows[game.seat], table.streams[game.seat]
        legal_moves(game, edition, table.moves)
        move = choose_move(game, edition, table.moves, bots[row.bot], stream, searches)
        log[count] = move
        row.decisions += 1
        note_move(game, edition, move, table.rows)
        apply(game, edition, move, table.luck)


@jit
def _note_result(table: Table, game: Game, edition: Any) -> None:
    share_the_win(game, edition, table.shares)
    for seat in range(table.players):
        row = table.rows[seat]
        row.status = FINISHED if game.over else CAPPED
        row.rounds, row.win = game.round, table.shares[seat]
        row.score, row.tiebreak = score(game, edition, seat), tiebreak(game, edition, seat)
        note_end(game, edition, seat, row)
