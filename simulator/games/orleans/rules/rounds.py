"""The seven phases of a round, and who decides next in each."""

from simulator.engine.bits import first, has, lowest, size
from simulator.engine.jit import jit, subroutine
from simulator.engine.luck import Luck
from simulator.engine.seats import left_of
from simulator.games.orleans.rules.drawing import begin_draw
from simulator.games.orleans.rules.gifts import LATE_ROUND, give
from simulator.games.orleans.rules.hourglass import begin_event, turn_up_event
from simulator.games.orleans.rules.names import FARMER, MAX_STEPS
from simulator.games.orleans.rules.packed import Packed
from simulator.games.orleans.rules.planning import begin_planning
from simulator.games.orleans.rules.position import Phase, Position
from simulator.games.orleans.rules.torture import pay


@subroutine
def move_on(game: Position, edition: Packed, luck: Luck) -> None:
    """Do whatever needs no decision."""
    while game.phase >= Phase.ROUND_DUE and not game.over:
        phase, seat = game.phase, left_of(game, game.seat)
        is_last = seat == game.starter
        if phase == Phase.ROUND_DUE:
            _begin_round(game, edition, luck)
        elif phase == Phase.CENSUS_DONE or (phase == Phase.DRAW_DONE and not is_last):
            begin_draw(game, edition, seat if phase == Phase.DRAW_DONE else game.starter)
        elif phase == Phase.DRAW_DONE or (phase == Phase.PLAN_DONE and not is_last):
            begin_planning(game, seat)
        elif phase <= Phase.ACTION_DONE and game.passed != first(game.players):
            _call_next_actor(game, seat)
        elif phase == Phase.ACTION_DONE or not is_last:
            game.passed = 0
            begin_event(game, edition, seat if phase == Phase.EVENT_DONE else game.starter, luck)
        else:
            _end_round(game, edition)


@jit
def end_exclusion(game: Position) -> None:
    game.turn.left -= 1
    game.seat = left_of(game, game.seat)
    game.phase = Phase.EXCLUDE if game.turn.left else Phase.ROUND_DUE


@jit
def _begin_round(game: Position, edition: Packed, luck: Luck) -> None:
    game.round += 1
    for seat in range(game.players):
        game.torture_draws[seat] = 0
        if game.round == LATE_ROUND and game.seats[seat].has_habit:
            give(game, edition, game.seats[seat], edition.terms.late_gift)
    turn_up_event(game, edition, luck)
    _take_census(game, edition)


@jit
def _take_census(game: Position, edition: Packed) -> None:
    most, fewest, leaders, laggards = 0, MAX_STEPS, 0, 0
    for seat in range(game.players):
        steps = game.seats[seat].tracks[FARMER]
        most, fewest = max(most, steps), min(fewest, steps)
    for seat in range(game.players):
        leaders |= int(game.seats[seat].tracks[FARMER] == most) << seat
        laggards |= int(game.seats[seat].tracks[FARMER] == fewest) << seat
    if size(leaders) == 1:
        game.seats[lowest(leaders)].coins += edition.table.census_gain
    game.seat = lowest(laggards)
    loss = edition.table.census_loss * int(size(laggards) == 1)
    pay(game, game.seats[game.seat], loss, Phase.CENSUS_DONE)


@jit
def _call_next_actor(game: Position, seat: int) -> None:
    while has(game.passed, seat):
        seat = left_of(game, seat)
    game.seat, game.phase = seat, Phase.ACT


@jit
def _end_round(game: Position, edition: Packed) -> None:
    game.turns += 1
    if game.round == edition.rounds:
        game.over, game.phase = True, Phase.DRAW
    else:
        game.starter, game.phase = left_of(game, game.starter), Phase.ROUND_DUE
