"""The compiled side of advice. None of it reads a game's real luck."""

from typing import Any

from simulator.engine.interface import (
    Position,
    Row,
    apply,
    legal_moves,
    note_end,
    score,
    share_the_win,
)
from simulator.engine.luck import THINKING, chance, splitmix
from simulator.engine.records import Array
from simulator.play.loop import Batch, play_on
from simulator.players.choose import Searches, choose_move
from simulator.players.learned import softmax
from simulator.players.network import forward, rate
from simulator.players.packed import PackedBot

START, SCRATCH = range(2)  # indices into `games`


def play_out(
    batch: Batch,
    games: Array[Position],
    edition: Any,
    bots: Array[PackedBot],
    searches: Searches,
    line: Array[int],
    log: Array[int],
    rows: Array[Row],
) -> int:
    """Play the line and on to the end, each time with other luck and the next bot in every seat.

    Each game fills a row for each seat with its win, its score and its score's categories.
    """
    game, stream = games[SCRATCH], batch.streams[0]
    count = len(rows) // batch.players
    for index in range(count):
        number = batch.first_game + index
        games[SCRATCH] = games[START]
        for seat in range(game.players):
            batch.rows[seat] = batch.blank_row
            batch.rows[seat].bot = number % len(bots)
        batch.luck.key = splitmix(batch.seed, number + 1)
        stream.key, stream.position = chance(batch.luck, THINKING, 0), 0
        for step in range(len(line)):
            if not game.over:
                apply(game, edition, line[step], batch.luck)
        play_on(batch, game, edition, bots, searches, log, True)
        share_the_win(game, edition, batch.shares)
        for seat in range(game.players):
            row = rows[index * game.players + seat]
            row.win, row.score = batch.shares[seat], score(game, edition, seat)
            note_end(game, edition, seat, row)
    return count


def rate_position(
    batch: Batch, game: Position, edition: Any, bot: PackedBot, searches: Searches
) -> int:
    """Fill `batch.moves`, rated by the network's probability of playing each."""
    network, evaluation = searches.networks[bot.network], searches.evaluations[bot.network]
    legal_moves(game, edition, batch.moves)
    forward(game, edition, game.seat, network, bot.style, evaluation)
    rate(game, edition, network, evaluation, batch.moves)
    softmax(batch.moves, 1.0)
    return batch.moves.count


def decide(batch: Batch, game: Position, edition: Any, bot: PackedBot, searches: Searches) -> int:
    legal_moves(game, edition, batch.moves)
    return choose_move(game, edition, batch.moves, bot, batch.streams[0], searches)
