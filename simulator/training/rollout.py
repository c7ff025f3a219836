"""Plays training games, and adds up their gradient."""

from typing import Any

from simulator.engine.features import MAX_OUTPUTS
from simulator.engine.interface import (
    MAX_SEATS,
    Position,
    Row,
    apply,
    legal_moves,
    note_end,
    note_move,
    progress,
    set_up,
    share_the_win,
)
from simulator.engine.jit import jit, subroutine
from simulator.engine.luck import THINKING, chance, seed_luck
from simulator.engine.records import Array
from simulator.players.choose import Searches, choose_move
from simulator.players.learned import sample_index, softmax
from simulator.players.network import (
    POINTS,
    STYLE_GAIN,
    Evaluation,
    Network,
    final_lead,
    forget,
    forward,
    output,
    rate,
    standing,
    value,
    win_chance,
)
from simulator.players.packed import PackedBot
from simulator.training.actor_critic import compute_policy, learn, note_gradients, sample_move
from simulator.training.episode import (
    MAX_OUTPUT_GRADIENTS,
    MAX_SHAPED_COLUMNS,
    MAX_STEPS,
    NO_BOT,
    NO_MOVE,
    NO_STEP,
    Episode,
    OutputGradient,
    Seat,
    TrainingLineup,
    TrajectoryStep,
)
from simulator.training.gradient import Gradient

STALLING_POINTS = 20.0  # the penalty for every seat in a game that is cut short


def play_lineups(
    episode: Episode,
    lineups: Array[TrainingLineup],
    results: Array[Row],
    scenarios: Array[Any],
    network: Network,
    evaluation: Evaluation,
    bots: Array[PackedBot],
    searches: Searches,
    rows: Array[Row],
    columns: Array[int],
    steps: Array[TrajectoryStep],
    outputs: Array[OutputGradient],
    gradient: Gradient,
) -> None:
    """Play the lineups and add up their gradient.

    `results` gets `MAX_SEATS` rows for each game. `columns` is another view of the memory of
    `rows`.
    """
    forget(evaluation)
    game, moves = episode.position, episode.moves
    for number in range(len(lineups)):
        lineup, edition = lineups[number], scenarios[lineups[number].scenario]
        _begin(episode, lineup, edition, rows)
        evaluation.features.has_printed = False  # each game has its own edition
        for index in range(len(searches.evaluations)):
            searches.evaluations[index].features.has_printed = False
        waiting = -1  # the seat that has moved, and has yet to judge the result
        while not game.over and _has_room(episode):
            legal_moves(game, edition, moves)
            seat, move = lineup.seats[game.seat], moves.items[0] + 0
            if waiting >= 0 and waiting != game.seat:
                forward(
                    game, edition, waiting, network, lineup.seats[waiting].style + 0, evaluation
                )
                shaped = _shaped_points(game, edition, lineup, waiting, rows, columns)
                _add_step(episode, waiting, shaped, network, evaluation, steps)
                waiting = -1
            if moves.count > 1:
                move, imitation, is_distilled, opener_value = NO_MOVE, 0.0, False, 0.0
                done = progress(game, edition)
                if done < seat.opening:
                    imitation, is_distilled = seat.imitation, seat.bot == NO_BOT
                    if is_distilled:
                        move = _opening_move(episode, edition, seat, network, evaluation)
                        opener_value = value(network, evaluation)
                    else:
                        bot = bots[seat.bot]
                        move = choose_move(game, edition, moves, bot, episode.stream, searches)
                if move == NO_MOVE or imitation > 0:
                    forward(game, edition, game.seat + 0, network, seat.style + 0, evaluation)
                if is_distilled and imitation > 0:
                    better_by = opener_value - value(network, evaluation)
                    imitation *= min(better_by / episode.distillation_points, 1.0)
                if move == NO_MOVE or imitation > 0:
                    shaped = _shaped_points(game, edition, lineup, game.seat, rows, columns)
                    _add_step(episode, game.seat, shaped, network, evaluation, steps)
                    step = steps[episode.step_count]
                    step.imitation, step.learns_value = imitation, not is_distilled
                    rate(game, edition, network, evaluation, moves)
                    compute_policy(episode)
                    if move == NO_MOVE:
                        move = sample_move(episode, step, done < seat.exploration)
                    note_gradients(episode, evaluation, step, move, done, outputs)
                    waiting = -1 if is_distilled else game.seat + 0
            note_move(game, edition, move, rows)
            apply(game, edition, move, episode.luck)
        share_the_win(game, edition, episode.shares)
        for index in range(game.players):
            lead = standing(game, edition, index, evaluation.features)[0]
            lead -= STALLING_POINTS * int(not game.over)
            row, win = rows[index], episode.shares[index] * int(game.over)
            note_end(game, edition, index, row)
            row.rounds, row.win, row.score = game.round, win, evaluation.features.scores[index]
            results[number * MAX_SEATS + index] = row
            result = lead, win, _shaped_points(game, edition, lineup, index, rows, columns)
            learn(episode, index, lineup.seats[index], result, network, steps, outputs, gradient)


@jit
def _begin(episode: Episode, lineup: TrainingLineup, edition: Any, rows: Array[Row]) -> None:
    episode.position, episode.step_count, episode.gradient_count = episode.blank_position, 0, 0
    seed_luck(episode.luck, lineup.seed, 0)
    episode.stream.key, episode.stream.position = chance(episode.luck, THINKING, 0), 0
    set_up(episode.position, edition, 0, lineup.seed % edition.players, episode.luck)
    for seat in range(MAX_SEATS):
        rows[seat], episode.last_step[seat] = episode.blank_row, NO_STEP


@jit
def _has_room(episode: Episode) -> bool:
    """Whether the game may go on.

    Turns are counted too, so that a game in which nobody learns also ends.
    """
    is_short = episode.step_count < MAX_STEPS - 2 and episode.position.turns < MAX_STEPS
    return is_short and episode.gradient_count < MAX_OUTPUT_GRADIENTS - MAX_OUTPUTS


@jit
def _opening_move(
    episode: Episode, edition: Any, seat: Seat, network: Network, evaluation: Evaluation
) -> int:
    game, moves = episode.position, episode.moves
    forward(game, edition, game.seat + 0, network, seat.opening_style + 0, evaluation)
    rate(game, edition, network, evaluation, moves)
    softmax(moves, 1.0)
    return moves.items[sample_index(moves, episode.stream)]


@subroutine
def _shaped_points(
    game: Position,
    edition: Any,
    lineup: TrainingLineup,
    index: int,
    rows: Array[Row],
    columns: Array[int],
) -> float:
    """What the seat's strategy would be paid if the game ended now."""
    seat, points = lineup.seats[index], 0.0
    if seat.rewards[0]:
        note_end(game, edition, index, rows[index])
        rows[index].rounds = game.round
        start = index * (len(columns) // MAX_SEATS)
        for place in range(MAX_SHAPED_COLUMNS):
            points += seat.rewards[place] * columns[start + seat.columns[place]]
    return min(points, seat.goal)


@jit
def _add_step(
    episode: Episode,
    seat: int,
    shaped_points: float,
    network: Network,
    evaluation: Evaluation,
    steps: Array[TrajectoryStep],
) -> None:
    episode.step_count += 1
    step = steps[episode.step_count]
    step.previous, episode.last_step[seat] = episode.last_step[seat], episode.step_count
    step.hidden, step.first_gradient, step.last_gradient = evaluation.hidden, 0, 0
    step.imitation, step.learns_value, step.probability, step.importance = 0.0, True, 1.0, 1.0
    step.inputs = evaluation.accumulators[seat].inputs
    step.lead = final_lead(network, evaluation)
    step.shaped_points = shaped_points + POINTS * output(network, evaluation, STYLE_GAIN)
    step.win = win_chance(network, evaluation)
