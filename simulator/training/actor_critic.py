"""Samples the learner's moves, and turns a finished game into their gradient.

The returns are TD(lambda). An exploring move is off-policy, so the return is cut at it in
proportion to how unlikely it was, as in V-trace (Espeholt and others, 2018).
"""

from simulator.engine.jit import jit
from simulator.engine.records import Array
from simulator.players.learned import sample_index, softmax
from simulator.players.network import (
    LEAD_GAIN,
    STYLE_GAIN,
    WIN_LOGIT,
    WIN_POINTS,
    Evaluation,
    Network,
)
from simulator.training import gradient as backward
from simulator.training.episode import (
    NO_STEP,
    Episode,
    OutputGradient,
    Seat,
    TrajectoryStep,
)
from simulator.training.gradient import Gradient

MIN_GRADIENT = 2e-3  # an output's gradient below this is skipped, to save time


@jit
def compute_policy(episode: Episode) -> None:
    """Keep the rated moves' logits, and turn the ratings into probabilities."""
    moves = episode.moves
    for index in range(moves.count):
        episode.logits[index] = moves.ratings[index]
    softmax(moves, 1.0)
    for index in range(moves.count):
        episode.probabilities[index] = moves.ratings[index]


@jit
def sample_move(episode: Episode, step: TrajectoryStep, explores: bool) -> int:
    """Draw a move from the policy, or to explore, from its mixture with a much flatter one."""
    moves = episode.moves
    if explores:
        for index in range(moves.count):
            moves.ratings[index] = episode.logits[index]
        softmax(moves, 1 / episode.exploring_temperature)
        for index in range(moves.count):
            own = episode.probabilities[index]
            moves.ratings[index] = own + episode.epsilon * (moves.ratings[index] - own)
    index = sample_index(moves, episode.stream)
    step.probability = episode.probabilities[index]
    if step.probability < moves.ratings[index]:
        step.importance = step.probability / moves.ratings[index]
    return moves.items[index]


@jit
def note_gradients(
    episode: Episode,
    evaluation: Evaluation,
    step: TrajectoryStep,
    move: int,
    progress: float,
    outputs: Array[OutputGradient],
) -> None:
    """Note the derivatives by each output that rated a move, for `learn` to weigh."""
    moves, terms, mean_logit = episode.moves, evaluation.terms, 0.0
    earliness = max(1 - progress / episode.early_share, 0.0)
    ent_coef = episode.ent_coef + episode.early_ent_coef * earliness
    for index in range(moves.count):
        mean_logit += episode.probabilities[index] * episode.logits[index]
    for index in range(moves.count):
        probability = episode.probabilities[index]
        log_prob = int(moves.items[index] == move) - probability
        entropy = ent_coef * probability * (mean_logit - episode.logits[index])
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


@jit
def learn(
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
    backward.begin_seat(gradient)
    while number != NO_STEP:
        step = steps[number]
        lead, win, shaped = lead - step.lead, win - step.win, shaped - step.shaped_points
        advantage = lead + WIN_POINTS * win + (shaped if seat.rewards[0] else 0.0)
        lead, win, shaped = step.importance * lead, step.importance * win, step.importance * shaped
        if step.learns_value:
            backward.add_output_gradient(gradient, LEAD_GAIN, lead * episode.value_coef)
            backward.add_output_gradient(gradient, WIN_LOGIT, win * episode.win_coef)
        if seat.rewards[0]:
            backward.add_output_gradient(gradient, STYLE_GAIN, shaped * episode.value_coef / 2)
        move_weight = _move_weight(episode, step, advantage)
        for each in range(step.first_gradient, step.last_gradient):
            noted = outputs[each]
            both = noted.log_prob * move_weight + noted.entropy * episode.policy_coef
            backward.add_output_gradient(gradient, noted.output, both)
        backward.end_step(gradient, network, step.hidden, step.inputs, steps[step.previous].inputs)
        lead, win = step.lead + episode.td_lambda * lead, step.win + episode.td_lambda * win
        shaped = step.shaped_points + episode.td_lambda * shaped
        number = step.previous + 0


@jit
def _move_weight(episode: Episode, step: TrajectoryStep, advantage: float) -> float:
    """How hard a step's move is made likelier.

    An exploring move counts in full, as in NeuRD (Hennes and others, 2020), since weighing it by
    its probability would never bring back a move that the policy has dropped. A move that is
    already very unlikely is not pushed down like that, or its logit would fall without end.
    """
    if step.imitation > 0:
        return step.imitation
    is_dropped = advantage < 0 and step.probability < episode.min_probability
    return advantage * episode.policy_coef * (step.importance if is_dropped else 1.0)
