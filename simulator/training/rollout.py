"""Plays training games and adds up their gradient: actor-critic, with TD(lambda) returns."""

from typing import Annotated, Any

from simulator.engine.features import MAX_OUTPUTS
from simulator.engine.interface import (
    MAX_MOVES,
    MAX_SEATS,
    Moves,
    Position,
    Row,
    Shares,
    apply,
    legal_moves,
    note_end,
    note_move,
    progress,
    set_up,
    share_the_win,
)
from simulator.engine.jit import jit, subroutine
from simulator.engine.luck import THINKING, Luck, Stream, chance, seed_luck
from simulator.engine.records import Array, Float32, Int32, Int64, Record
from simulator.players.choose import Searches, choose_move
from simulator.players.learned import sample_index, softmax
from simulator.players.network import (
    LEAD_GAIN,
    POINTS,
    STYLE_GAIN,
    WIN_LOGIT,
    WIN_POINTS,
    Evaluation,
    FullRow,
    Inputs,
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
from simulator.training import gradient as backward
from simulator.training.gradient import Gradient

MAX_STEPS, MAX_OUTPUT_GRADIENTS = 6000, 200_000  # a game that reaches either limit is cut short
MAX_SHAPED_COLUMNS = 2
NO_STEP = 0  # step 0 is never used, so it stands for no step and has no input on
NO_BOT, NO_MOVE = -1, -1
STALLING_POINTS = 20.0  # the penalty for every seat in a game that is cut short
MIN_GRADIENT = 2e-3  # an output's gradient below this is skipped, to save time


class Seat(Record):
    """A seat in a training game.

    A bot or a strategy may open the game, and the learner plays from there on.
    """

    opening: float  # the opening's length, as `progress` counts
    bot: Int32  # the bot that opens
    opening_style: Int32  # the style that opens if there is no bot
    imitation: float  # how hard the learner imitates the opening
    style: Int32  # the learner's own
    # The rewarded columns of a row, as offsets in 32-bit numbers.
    columns: Annotated[Array[Int32], MAX_SHAPED_COLUMNS]
    # The reward for each unit of those columns.
    rewards: Annotated[Array[float], MAX_SHAPED_COLUMNS]
    goal: float  # the cap on those rewards


class TrainingLineup(Record):
    """One training game."""

    seed: Int64
    scenario: Int32
    seats: Annotated[Array[Seat], MAX_SEATS]


class TrajectoryStep(Record):
    """A forward pass of the learner: to choose a move, or to judge the result of its turn."""

    hidden: FullRow
    inputs: Inputs
    previous: Int32  # the same seat's previous step
    first_gradient: Int32
    last_gradient: Int32
    imitation: float  # if above 0, the move was the opener's, and is imitated this hard
    learns_value: bool
    lead: float  # these three are forecasts of the end
    shaped_points: float
    win: float


class OutputGradient(Record):
    """The derivatives, by one output, of the move's log-probability and the policy's entropy."""

    output: Int32
    log_prob: Float32
    entropy: Float32


class Episode(Record):
    """A thread's memory for a game. It begins with what it needs of `TrainConfig`."""

    td_lambda: float
    policy_coef: float
    value_coef: float
    win_coef: float
    ent_coef: float
    distillation_points: float

    luck: Luck
    stream: Stream
    moves: Moves
    logits: Annotated[Array[float], MAX_MOVES]
    shares: Shares
    last_step: Annotated[Array[Int32], MAX_SEATS]
    step_count: Int64
    gradient_count: Int64
    log_prob_gradient: Annotated[Array[float], MAX_OUTPUTS]
    entropy_gradient: Annotated[Array[float], MAX_OUTPUTS]
    blank_row: Row
    blank_position: Position
    position: Position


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
                if seat.opening > 0 and progress(game, edition) < seat.opening:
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
                    move = _choose(episode, evaluation, step, move, outputs)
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
            _learn(episode, index, lineup.seats[index], result, network, steps, outputs, gradient)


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
    step.imitation, step.learns_value = 0.0, True
    step.inputs = evaluation.accumulators[seat].inputs
    step.lead = final_lead(network, evaluation)
    step.shaped_points = shaped_points + POINTS * output(network, evaluation, STYLE_GAIN)
    step.win = win_chance(network, evaluation)


@jit
def _choose(
    episode: Episode,
    evaluation: Evaluation,
    step: TrajectoryStep,
    move: int,
    outputs: Array[OutputGradient],
) -> int:
    """Sample a move, unless one is given to imitate, and note the gradient by each output."""
    moves, terms, mean_logit = episode.moves, evaluation.terms, 0.0
    for index in range(moves.count):
        episode.logits[index] = moves.ratings[index]
    softmax(moves, 1.0)
    if move == NO_MOVE:
        move = moves.items[sample_index(moves, episode.stream)]
    for index in range(moves.count):
        mean_logit += moves.ratings[index] * episode.logits[index]
    for index in range(moves.count):
        probability = moves.ratings[index]
        log_prob = int(moves.items[index] == move) - probability
        entropy = probability * (mean_logit - episode.logits[index])
        for each in range(terms.starts[index], terms.starts[index + 1]):
            term = terms.items[each]
            episode.log_prob_gradient[term.output] += term.amount * log_prob
            episode.entropy_gradient[term.output] += term.amount * entropy
    step.first_gradient = episode.gradient_count
    for index in range(evaluation.wanted):
        noted, number = outputs[episode.gradient_count], evaluation.outputs[index]
        log_prob, entropy = episode.log_prob_gradient[number], episode.entropy_gradient[number]
        noted.output, noted.log_prob, noted.entropy = number, log_prob, entropy
        episode.gradient_count += int(abs(log_prob) + abs(entropy) > MIN_GRADIENT)
        episode.log_prob_gradient[number] = episode.entropy_gradient[number] = 0.0
    step.last_gradient = episode.gradient_count
    return move


@jit
def _learn(
    episode: Episode,
    index: int,
    seat: Seat,
    result: tuple[float, float, float],
    network: Network,
    steps: Array[TrajectoryStep],
    outputs: Array[OutputGradient],
    gradient: Gradient,
) -> None:
    """Go back through a seat's steps. `result` is the return of the last one."""
    number, (lead, win, shaped) = episode.last_step[index] + 0, result
    entropy_weight = episode.ent_coef * episode.policy_coef
    backward.begin_seat(gradient)
    while number != NO_STEP:
        step = steps[number]
        lead, win, shaped = lead - step.lead, win - step.win, shaped - step.shaped_points
        if step.learns_value:
            backward.add_output_gradient(gradient, LEAD_GAIN, lead * episode.value_coef)
            backward.add_output_gradient(gradient, WIN_LOGIT, win * episode.win_coef)
        advantage = lead + WIN_POINTS * win
        if seat.rewards[0]:
            backward.add_output_gradient(gradient, STYLE_GAIN, shaped * episode.value_coef / 2)
            advantage += shaped
        move_weight = step.imitation if step.imitation > 0 else advantage * episode.policy_coef
        for each in range(step.first_gradient, step.last_gradient):
            noted = outputs[each]
            both = noted.log_prob * move_weight + noted.entropy * entropy_weight
            backward.add_output_gradient(gradient, noted.output, both)
        backward.end_step(gradient, network, step.hidden, step.inputs, steps[step.previous].inputs)
        lead, win = step.lead + episode.td_lambda * lead, step.win + episode.td_lambda * win
        shaped = step.shaped_points + episode.td_lambda * shaped
        number = step.previous + 0
