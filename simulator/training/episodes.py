"""Plays training games, and adds up their gradient: actor-critic, with TD(lambda) returns."""

from typing import Annotated, Any

from simulator.engine.features import MOST_OUTPUTS, WORDS
from simulator.engine.interface import (
    MOST_MOVES,
    MOST_SEATS,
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
from simulator.players.arithmetic import logistic
from simulator.players.choose import Searches, choose_move
from simulator.players.learned import drawn, to_chances
from simulator.players.network import (
    LEAD_GAIN,
    POINTS,
    STYLE_GAIN,
    WIN_ODDS,
    WIN_POINTS,
    Evaluation,
    FullRow,
    Network,
    final_lead,
    forget,
    look,
    output,
    rate,
    standing,
)
from simulator.players.packed import PackedBot
from simulator.training import gradient as backward
from simulator.training.gradient import Gradient, Words

MOST_STEPS, MOST_PUSHES = 6000, 200_000  # of one game, which is then cut short
MOST_FAVOURS = 2
NO_STEP = 0  # the first is never used, and has seen nothing
STALLING_POINTS = 20.0  # lost by all in a game that is cut short
SMALLEST_PUSH = 2e-3  # any smaller is not worth its time
POINT_WEIGHT, WIN_WEIGHT = 0.2, 1.0  # in the gradient, of a forecast's misses


class Seat(Record):
    """A bot plays it up to some point of the game, and the learner from there on."""

    bot: Int32
    until: float  # as `progress` counts
    imitation: float  # how hard the learner tries to play the bot's moves
    weight: float  # of its advantages, which a style's rewards would inflate
    style: Int32
    columns: Annotated[Array[Int32], MOST_FAVOURS]  # of a row, counted in 32-bit numbers
    rewards: Annotated[Array[float], MOST_FAVOURS]  # for each unit of those


class Table(Record):
    """One training game."""

    seed: Int64
    edition: Int32
    seats: Annotated[Array[Seat], MOST_SEATS]


class Step(Record):
    """A learning seat's look at the position: to move, or just after its turn."""

    hidden: FullRow
    seen: Words
    before: Int32  # the seat's previous step
    first_push: Int32
    last_push: Int32
    is_imitated: bool
    lead: float  # these three are forecasts of the end
    style_points: float
    win: float


class Push(Record):
    """How an output would raise the chance of the move that was made, and the moves' entropy."""

    output: Int32
    for_move: Float32
    for_entropy: Float32


class Episode(Record):
    """A thread's memory for a game."""

    trust: float  # lambda: the rest of a step's return is the next step's forecast
    move_weight: float  # of a point of advantage, in the gradient
    entropy: float  # the points that a unit of it is worth
    luck: Luck
    stream: Stream
    moves: Moves
    odds: Annotated[Array[float], MOST_MOVES]
    shares: Shares
    last_step: Annotated[Array[Int32], MOST_SEATS]
    step_count: Int64
    push_count: Int64
    for_move: Annotated[Array[float], MOST_OUTPUTS]
    for_entropy: Annotated[Array[float], MOST_OUTPUTS]
    blank_row: Row
    blank_position: Position
    position: Position


def play_tables(
    episode: Episode,
    tables: Array[Table],
    editions: Array[Any],
    network: Network,
    evaluation: Evaluation,
    bots: Array[PackedBot],
    searches: Searches,
    rows: Array[Row],
    columns: Array[int],
    steps: Array[Step],
    pushes: Array[Push],
    gradient: Gradient,
) -> None:
    """`columns` is the memory of `rows`, as 32-bit numbers."""
    forget(evaluation)
    forget(searches.evaluations[len(searches.evaluations) - 1])  # the past self's
    game, moves = episode.position, episode.moves
    for number in range(len(tables)):
        table, edition = tables[number], editions[tables[number].edition]
        _begin(episode, table, edition, rows)
        evaluation.features.has_printed = False  # each table has its own edition
        for index in range(len(searches.evaluations)):
            searches.evaluations[index].features.has_printed = False
        waiting = -1  # the seat that has chosen, and has yet to look at the result
        while not game.over and _has_room(episode):
            legal_moves(game, edition, moves)
            move, seat = moves.items[0] + 0, table.seats[game.seat]
            is_bots = seat.until > 0 and progress(game, edition) < seat.until
            learns = moves.count > 1 and (seat.imitation > 0 or not is_bots)
            for is_next in range(int(waiting < 0 or waiting == game.seat), 1 + int(learns)):
                looking = game.seat + 0 if is_next else waiting
                style = _style_points(game, edition, table, looking, rows, columns)
                look(game, edition, looking, network, table.seats[looking].style, evaluation)
                _note_step(episode, looking, style, network, evaluation, steps)
                waiting = looking if is_next else -1
            if is_bots:
                move = choose_move(game, edition, moves, bots[seat.bot], episode.stream, searches)
            if learns:
                step = steps[episode.step_count]
                step.is_imitated = is_bots
                rate(game, edition, network, evaluation, moves)
                move = _choose(episode, evaluation, step, move, pushes)
            note_move(game, edition, move, rows)
            apply(game, edition, move, episode.luck)
        share_the_win(game, edition, episode.shares)
        for index in range(game.players):
            lead = standing(game, edition, index, evaluation.features)[0]
            lead -= STALLING_POINTS * int(not game.over)
            style = _style_points(game, edition, table, index, rows, columns)
            result = lead, episode.shares[index] * int(game.over), style
            _learn(episode, index, table.seats[index], result, network, steps, pushes, gradient)


@jit
def _begin(episode: Episode, table: Table, edition: Any, rows: Array[Row]) -> None:
    episode.position, episode.step_count, episode.push_count = episode.blank_position, 0, 0
    seed_luck(episode.luck, table.seed, 0)
    episode.stream.key, episode.stream.position = chance(episode.luck, THINKING, 0), 0
    set_up(episode.position, edition, 0, table.seed % edition.players, episode.luck)
    for seat in range(MOST_SEATS):
        rows[seat], episode.last_step[seat] = episode.blank_row, NO_STEP


@jit
def _has_room(episode: Episode) -> bool:
    """It counts turns too, so that a game in which nobody learns also ends."""
    is_short = episode.step_count < MOST_STEPS - 2 and episode.position.turns < MOST_STEPS
    return is_short and episode.push_count < MOST_PUSHES - MOST_OUTPUTS


@subroutine
def _style_points(
    game: Position, edition: Any, table: Table, index: int, rows: Array[Row], columns: Array[int]
) -> float:
    """What the seat's style would reward if the game ended now."""
    seat, points = table.seats[index], 0.0
    if seat.rewards[0]:
        note_end(game, edition, index, rows[index])
        rows[index].rounds = game.round
        start = index * (len(columns) // MOST_SEATS)
        for favour in range(MOST_FAVOURS):
            points += seat.rewards[favour] * columns[start + seat.columns[favour]]
    return points


@jit
def _note_step(
    episode: Episode,
    seat: int,
    style_points: float,
    network: Network,
    evaluation: Evaluation,
    steps: Array[Step],
) -> None:
    episode.step_count += 1
    step = steps[episode.step_count]
    step.before, episode.last_step[seat] = episode.last_step[seat], episode.step_count
    step.hidden, step.first_push, step.last_push = evaluation.hidden, 0, 0
    for word in range(WORDS):
        step.seen[word] = evaluation.features.words[word]
    step.lead = final_lead(network, evaluation)
    step.style_points = style_points + POINTS * output(network, evaluation, STYLE_GAIN)
    step.win = logistic(output(network, evaluation, WIN_ODDS))


@jit
def _choose(
    episode: Episode, evaluation: Evaluation, step: Step, move: int, pushes: Array[Push]
) -> int:
    """Draw a move, unless `move` is to be imitated, and note how each output bears on it."""
    moves, terms, mean = episode.moves, evaluation.terms, 0.0
    for index in range(moves.count):
        episode.odds[index] = moves.ratings[index]
    to_chances(moves, 1.0)
    if not step.is_imitated:
        move = moves.items[drawn(moves, episode.stream)]
    for index in range(moves.count):
        mean += moves.ratings[index] * episode.odds[index]
    for index in range(terms.count):
        term = terms.items[index]
        likelihood, is_made = moves.ratings[term.move], int(moves.items[term.move] == move)
        episode.for_move[term.output] += term.amount * (is_made - likelihood)
        surprise = mean - episode.odds[term.move]
        episode.for_entropy[term.output] += term.amount * likelihood * surprise
    step.first_push = episode.push_count
    for index in range(evaluation.wanted):
        push, number = pushes[episode.push_count], evaluation.outputs[index]
        for_move, for_entropy = episode.for_move[number], episode.for_entropy[number]
        push.output, push.for_move, push.for_entropy = number, for_move, for_entropy
        episode.push_count += int(abs(for_move) + abs(for_entropy) > SMALLEST_PUSH)
        episode.for_move[number] = episode.for_entropy[number] = 0.0
    step.last_push = episode.push_count
    return move


@jit
def _learn(
    episode: Episode,
    index: int,
    seat: Seat,
    result: tuple[float, float, float],
    network: Network,
    steps: Array[Step],
    pushes: Array[Push],
    gradient: Gradient,
) -> None:
    """Go back through a seat's steps, each with what came of it."""
    number, (lead, win, style_points) = episode.last_step[index] + 0, result
    for_entropy = episode.entropy * episode.move_weight
    backward.begin_seat(gradient)
    while number != NO_STEP:
        step = steps[number]
        lead, win = lead - step.lead, win - step.win  # by how much the forecasts missed
        style_points -= step.style_points
        backward.begin_step(gradient, step.hidden)
        backward.push_output(gradient, network, LEAD_GAIN, lead * POINT_WEIGHT)
        missed = style_points * seat.weight
        backward.push_output(gradient, network, STYLE_GAIN, missed * POINT_WEIGHT)
        backward.push_output(gradient, network, WIN_ODDS, win * WIN_WEIGHT)
        advantage = (lead + style_points + WIN_POINTS * win) * seat.weight * episode.move_weight
        for_move = seat.imitation if step.is_imitated else advantage
        for each in range(step.first_push, step.last_push):
            push = pushes[each]
            both = push.for_move * for_move + push.for_entropy * for_entropy
            backward.push_output(gradient, network, push.output, both)
        backward.end_step(gradient, network, step.seen, steps[step.before].seen)
        lead, win = step.lead + episode.trust * lead, step.win + episode.trust * win
        style_points = step.style_points + episode.trust * style_points
        number = step.before + 0
