"""Every setting of a network's training."""

from dataclasses import dataclass
from typing import Any, NamedTuple, Self

from simulator.declaration.board_game import BoardGame, Restriction
from simulator.editions.edition import Edition
from simulator.players.bots import Bot
from simulator.players.stored_network import StoredNetwork

NEW_NETWORK_SCALE = 2.0  # scales the rates for a network that starts at random


class Scenario(NamedTuple):
    """What some of the training games are played under."""

    edition: Edition
    players: int
    restrictions: tuple[Restriction, ...] = ()  # imposed on one seat, as in an experiment
    weight: float = 1.0  # its share of the games, relative to the other scenarios


@dataclass(frozen=True, kw_only=True)
class TrainConfig:
    """The same settings give the same network, on any machine and any number of threads."""

    # What is played.
    scenarios: tuple[Scenario, ...]
    editions: tuple[Edition, ...]  # the editions that the network is recorded as knowing
    games: int
    seed: int
    start: StoredNetwork | None = None  # without one, the weights start at random
    adopted_strategy: str = ""  # `start`'s way of playing this becomes its free play
    opponents: tuple[Bot, ...] = ()  # if given, they fill every seat but one, in place of self-play
    strategy: str = ""  # the strategy that the network plays against those opponents

    # The loss. A player's return is its final lead in points, plus `WIN_POINTS` for a win.
    td_lambda: float  # nearer to 1 where a move takes many steps to pay off
    policy_coef: float  # per point of advantage: less where scores are large
    value_coef: float = 0.2  # per point by which a forecast of the lead missed
    win_coef: float = 1.0  # of the cross-entropy of the forecast chance of winning
    ent_coef: float  # the points that a nat of entropy is worth at first
    final_ent_coef: float  # its value at the end, which it falls to in a straight line

    # The optimiser.
    learning_rate: float
    warmup_updates: int = 50  # or a tenth of all the updates, if that is fewer
    steady_share: float = 0.2  # of the games; then the learning rate falls in a straight line to 0
    actors: int = 4  # the parts of a batch, and so the most threads that one network can use
    games_per_actor: int = 16
    round_games: int = 2048  # between two checkpoints, and two reviews of the strategies

    # Exploration, which only a long training can afford. Without it, self-play settles on whichever
    # opening it tried first, and forgets how to answer any other.
    explores: bool = False
    # Early in a game, entropy is worth extra. As that is annealed away, networks that were trained
    # apart find more alike openings.
    early_ent_coef: float = 1.5  # at the first move
    early_share: float = 0.25  # the share of a game after which it has fallen to 0
    annealing_share: float = 0.6  # the share of the training after which it is gone
    exploring_share: float = 0.5  # the share of seats that try unlikely moves for a while
    longest_exploration: float = 0.4  # as a share of the game
    epsilon: float = 0.3  # the share of their moves that come from a flattened policy
    exploring_temperature: float = 6.7  # what that divides the logits by
    min_probability: float = 0.003  # exploring does not push a move further down than this

    # A league: players that were trained to beat this network sit in on its self-play, and no
    # longer learn. So it keeps its answers to plans that it would not play itself.
    exploiters: tuple[Bot, ...] = ()  # the newest last
    exploiter_share: float = 0.4  # the share of tables at which one of them takes a seat
    newest_share: float = 0.4  # the share of those that go to the newest; all share the rest

    # The repertoire: self-play alone forgets any plan whose first steps only cost.
    mixed_share: float = 0.5  # the share of tables at which some seats play a named strategy
    opened_share: float = 0.15  # the share of free seats whose first moves a strategy makes
    longest_opening: float = 0.5  # as a share of the game
    distillation_coef: float = 0.3  # how hard free play imitates an opening that looks better
    distillation_points: float = 2.0  # the opening's lead at which it is imitated in full
    # A strategy that seeks a category of the score is paid `score_reward` extra for each point of
    # it, up to `score_goal` of a usual score.
    score_reward: float = 1.2
    score_goal: float = 0.35
    # Any other gets `other_reward` of its own reward shaping, up to `other_goal` over free players.
    other_reward: float = 0.7
    other_goal: float = 0.2

    # A network that starts at random first imitates the heuristics.
    imitation_games: int = 12_000  # or a tenth of all the games, if that is fewer
    # The share of games during which heuristics still open for strategies.
    guided_share: float = 0.5
    guided_imitation: float = 0.5  # how hard those openings are imitated at first

    @classmethod
    def of(cls, scenarios: tuple[Scenario, ...], rate_scale: float = 1.0, **given: Any) -> Self:
        """A config with the game's own rates, times `rate_scale`.

        A new network needs larger ones, a finished one smaller.
        """
        edition = scenarios[0].edition
        own = edition.game.training
        usual: dict[str, Any] = {
            "editions": (edition,),
            "td_lambda": own.td_lambda,
            "policy_coef": own.policy_coef,
            "learning_rate": own.learning_rate * rate_scale,
            "ent_coef": own.ent_coef * rate_scale,
            "final_ent_coef": own.ent_coef * min(rate_scale, 0.2),
        }
        return cls(scenarios=scenarios, **usual | given)

    @property
    def game(self) -> BoardGame:
        return self.editions[0].game

    @property
    def batch_games(self) -> int:
        return self.actors * self.games_per_actor
