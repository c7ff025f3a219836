"""Whole turns: a seat's decisions in a row, as far as the next roll or draw."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Self

from simulator.advice.evaluator import RolloutEvaluator
from simulator.state.state import State

MAX_STEPS = 60  # the decisions in one turn, which an odd edition could make endless
# The likeliest few turns have each decision after the first varied, to a few other likely moves.
VARIED_TURNS, MAX_ALTERNATIVES, MIN_PROBABILITY = 3, 3, 0.01
MAX_FOLLOWING = 3  # the turns that are shown after the advised one


@dataclass(frozen=True)
class Turn:
    start: State
    end: State
    moves: tuple[str, ...] = ()
    codes: tuple[int, ...] = ()
    probability: float = 1.0  # the probability that the network plays exactly these moves

    @classmethod
    def at(cls, state: State) -> Self:
        return cls(state, state)

    @property
    def text(self) -> str:
        return "; ".join(self.moves)

    @property
    def met_chance(self) -> bool:
        """Whether the turn met a roll or a draw.

        If so, `end` is only one of the positions that may follow.
        """
        return self.end.luck.uses != self.start.luck.uses

    @property
    def result(self) -> object:
        """A key that is equal for turns which differ only in the order of their moves."""
        return self.codes if self.met_chance else self.end.position.raw.tobytes()

    @property
    def is_whole(self) -> bool:
        is_long = len(self.moves) >= MAX_STEPS
        return self.met_chance or is_long or self.end.turn() != self.start.turn()

    def then(self, move: str, probability: float = 1.0) -> Self:
        end, code = self.end.copy(), self.end.code_of(move)
        end.apply(move)
        moves, codes = (*self.moves, move), (*self.codes, code)
        return type(self)(self.start, end, moves, codes, self.probability * probability)


def completed(evaluator: RolloutEvaluator, turn: Turn) -> Turn:
    """The turn, completed with the likeliest decisions."""
    while not turn.is_whole:
        turn = turn.then(*next(iter(evaluator.policy(turn.end).items())))
    return turn


def candidates(evaluator: RolloutEvaluator, state: State, most: int) -> list[Turn]:
    """The likeliest first moves, each completed, and the best of those with one decision varied."""
    start = Turn.at(state)
    while len(policy := evaluator.policy(start.end)) == 1:
        if (start := start.then(next(iter(policy)))).is_whole:
            return [start]
    turns = [completed(evaluator, start.then(*each)) for each in islice(policy.items(), most)]
    variations = [
        each for turn in turns[:VARIED_TURNS] for each in _variations(evaluator, start, turn)
    ]
    variations.sort(key=lambda turn: -turn.probability)
    room = max(most - len(turns), most // 3)
    varied = [completed(evaluator, each) for each in variations[:room]]
    distinct: dict[object, Turn] = {}
    for turn in [*turns[: most - len(varied)], *varied]:
        distinct.setdefault(turn.result, turn)
    return list(distinct.values())


def following(evaluator: RolloutEvaluator, turn: Turn) -> list[Turn]:
    """The likeliest next turns, as far as they do not hang on a roll or a draw."""
    turns = [turn]
    while len(turns) <= MAX_FOLLOWING and not (turns[-1].met_chance or turns[-1].end.is_over):
        turns.append(completed(evaluator, Turn.at(turns[-1].end)))
    return turns[1:]


def turns_of(states: Sequence[State], moves: Sequence[str]) -> Iterator[tuple[Turn, State]]:
    """A game's turns, each with the position that really followed. `states` has one more."""
    turn = Turn.at(states[0])
    for number, move in enumerate(moves, start=1):
        if (turn := turn.then(move)).is_whole or number == len(moves):
            yield turn, states[number]
            turn = Turn.at(states[number])


def _variations(evaluator: RolloutEvaluator, start: Turn, turn: Turn) -> Iterator[Turn]:
    for number, move in enumerate(turn.moves[len(start.moves) :]):
        policy = evaluator.policy(start.end)
        others = [each for each in policy if each != move and policy[each] >= MIN_PROBABILITY]
        if number:  # other first moves are candidates already
            yield from (start.then(other, policy[other]) for other in others[:MAX_ALTERNATIVES])
        start = start.then(move, policy[move])
