"""The compiled side of advice. None of it reads a game's real luck."""

from typing import Annotated, Any

from simulator.engine.interface import (
    MAX_SEATS,
    Position,
    Shares,
    apply,
    legal_moves,
    score,
    share_the_win,
)
from simulator.engine.luck import THINKING, chance, splitmix
from simulator.engine.records import Array, Int32, Record
from simulator.play.loop import Batch, play_on
from simulator.players.choose import Searches, choose_move
from simulator.players.learned import softmax
from simulator.players.network import forward, rate, win_chance
from simulator.players.packed import PackedBot

START, SCRATCH = range(2)  # indices into `games`


class RolloutResult(Record):
    wins: Shares
    scores: Annotated[Array[Int32], MAX_SEATS]


def play_out(
    batch: Batch,
    games: Array[Position],
    edition: Any,
    bots: Array[PackedBot],
    searches: Searches,
    line: Array[int],
    log: Array[int],
    outcomes: Array[RolloutResult],
) -> int:
    """Play the line and go on, each time with other luck and the next bot in every seat.

    A game that is not over after `batch.move_cap` more moves gets the network's win chances.
    """
    game, stream = games[SCRATCH], batch.streams[0]
    for index in range(len(outcomes)):
        number, outcome = batch.first_game + index, outcomes[index]
        games[SCRATCH], bot = games[START], bots[number % len(bots)]
        for seat in range(game.players):
            batch.rows[seat] = batch.blank_row
            batch.rows[seat].bot = number % len(bots)
        batch.luck.key = splitmix(batch.seed, number + 1)
        stream.key, stream.position = chance(batch.luck, THINKING, 0), 0
        for step in range(len(line)):
            if not game.over:
                apply(game, edition, line[step], batch.luck)
        play_on(batch, game, edition, bots, searches, log, True)
        share_the_win(game, edition, outcome.wins)
        network, evaluation = searches.networks[bot.network], searches.evaluations[bot.network]
        for seat in range(game.players):
            outcome.scores[seat] = score(game, edition, seat)
            if not game.over:
                forward(game, edition, seat, network, bot.style, evaluation)
                outcome.wins[seat] = win_chance(network, evaluation)
    return len(outcomes)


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
