"""What it costs to make each banner value from the pool."""

from typing import NamedTuple

from simulator.engine.bits import has, size
from simulator.engine.jit import jit
from simulator.engine.moves import detail_of, subject_of
from simulator.games.my_village.bots.outlook import Outlook, time_cost
from simulator.games.my_village.rules import dice
from simulator.games.my_village.rules.dice import EVERY_FACE, FIRST_BLACK
from simulator.games.my_village.rules.moves import number_of
from simulator.games.my_village.rules.names import FACES

MEAN_PIPS = 3.5
STEP_BITS = 16
EACH_STEP = 0x0001_0001_0001_0001
STEPS = 4  # the costs of 0 to 3 coins are told apart
OUT_OF_REACH = 9.0  # points


class Reach(NamedTuple):
    """The values within reach, and what plague dice cost.

    Each pair is four 16-bit sets: the values that it makes for 0, 1, 2 and 3 coins.
    """

    white_pair: int
    mixed_pair: int
    black_pair: int
    one_plague_die: float
    two_plague_dice: float


@jit
def reach_of(outlook: Outlook) -> Reach:
    faces, twins = dice.dice_in(outlook.game.pool), dice.twins_in(outlook.game.pool)
    white, black, mixed = faces & EVERY_FACE, faces >> FIRST_BLACK, 0
    for face in range(FACES):
        mixed |= black * (white & 1 << face) << 2
    time = outlook.edition.plague_die_time
    return Reach(
        _steps(dice.pair_sums(white, twins & EVERY_FACE)),
        _steps(mixed),
        _steps(dice.pair_sums(black, twins >> FIRST_BLACK)),
        time_cost(outlook, time),
        time_cost(outlook, 2 * time),
    )


@jit
def value_cost(outlook: Outlook, reach: Reach, value: int) -> float:
    white = _coins_cost(outlook, reach.white_pair, value)
    mixed = _coins_cost(outlook, reach.mixed_pair, value) + reach.one_plague_die
    black = _coins_cost(outlook, reach.black_pair, value) + reach.two_plague_dice
    turned = outlook.weights.marker * outlook.future if outlook.village.markers else OUT_OF_REACH
    return min(white, mixed, black, turned + any_dice_cost(reach))


@jit
def any_dice_cost(reach: Reach) -> float:
    if reach.white_pair:
        return 0.0
    return reach.one_plague_die if reach.mixed_pair else reach.two_plague_dice


@jit
def dice_worth(outlook: Outlook, twins: int, move: int) -> float:
    weights, a, b = outlook.weights, subject_of(move), detail_of(move)
    cost = dice.dice_coins(outlook.game.turn.action, move) * outlook.coin
    cost += time_cost(outlook, dice.plague_dice(move) * outlook.edition.plague_die_time)
    cost += number_of(move) * weights.marker * outlook.future
    lone = 2 - int(has(twins, a)) - int(has(twins, b))
    outer = abs(dice.pips_of(a) - MEAN_PIPS) + abs(dice.pips_of(b) - MEAN_PIPS)
    return weights.lone_die * lone + weights.outer_die * outer - cost


@jit
def _steps(values: int) -> int:
    steps = values
    for step in range(1, STEPS):
        values = (values | values << 1 | values >> 1) & dice.EVERY_VALUE
        steps |= values << STEP_BITS * step
    return steps


@jit
def _coins_cost(outlook: Outlook, steps: int, value: int) -> float:
    coins = STEPS - size(steps >> value & EACH_STEP)
    in_reach = (coins <= outlook.village.coins) & (steps != 0)
    return (OUT_OF_REACH, coins * outlook.coin)[int(in_reach)]  # with no branch
