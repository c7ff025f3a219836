"""The records of one training game: who plays it, and each step that is learned from."""

from typing import Annotated

from simulator.engine.features import MAX_OUTPUTS
from simulator.engine.interface import MAX_MOVES, MAX_SEATS, Moves, Position, Row, Shares
from simulator.engine.luck import Luck, Stream
from simulator.engine.records import Array, Float32, Int32, Int64, Record
from simulator.players.network import FullRow, Inputs

MAX_STEPS, MAX_OUTPUT_GRADIENTS = 6000, 200_000  # a game that reaches either limit is cut short
MAX_SHAPED_COLUMNS = 2
NO_STEP = 0  # step 0 is never used, so it stands for no step and has no input on
NO_BOT, NO_MOVE = -1, -1


class Seat(Record):
    """A seat in a training game.

    A bot or a strategy may open the game, and the learner plays from there on.
    """

    opening: float  # the opening's length, as `progress` counts
    bot: Int32  # the bot that opens
    opening_style: Int32  # the style that opens if there is no bot
    imitation: float  # how hard the learner imitates the opening
    style: Int32  # the learner's own
    exploration: float  # until when the learner also tries unlikely moves, as `progress` counts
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
    probability: float  # of the move, by the policy
    importance: float  # that probability over the one that the move was drawn with, at most 1
    lead: float  # these three are forecasts of the end
    shaped_points: float
    win: float


class OutputGradient(Record):
    """The derivatives, by one output, of the move's log-probability and of the entropy bonus."""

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
    early_ent_coef: float
    early_share: float
    epsilon: float
    exploring_temperature: float
    min_probability: float
    distillation_points: float

    luck: Luck
    stream: Stream
    moves: Moves
    logits: Annotated[Array[float], MAX_MOVES]
    probabilities: Annotated[Array[float], MAX_MOVES]
    shares: Shares
    last_step: Annotated[Array[Int32], MAX_SEATS]
    step_count: Int64
    gradient_count: Int64
    log_prob_gradient: Annotated[Array[float], MAX_OUTPUTS]
    entropy_gradient: Annotated[Array[float], MAX_OUTPUTS]
    blank_row: Row
    blank_position: Position
    position: Position
