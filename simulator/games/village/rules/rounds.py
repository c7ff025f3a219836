"""Seeding the spaces, passing the turn, and the end of a round and of the game."""

from simulator.engine.bundles import count_of, lacking, one, total
from simulator.engine.interface import NOBODY
from simulator.engine.jit import jit, subroutine
from simulator.engine.luck import Luck, nth_in_round, pick
from simulator.engine.seats import left_of
from simulator.games.village.rules.church import begin_mass
from simulator.games.village.rules.names import COLOUR_COUNT, SPACE_COUNT
from simulator.games.village.rules.packed import Packed
from simulator.games.village.rules.position import CUBE_DRAW, Phase, Position
from simulator.games.village.rules.stock import EACH_COLOUR, INFLUENCE


@subroutine
def begin_round(game: Position, edition: Packed, luck: Luck) -> None:
    game.round, game.round_began = game.round + 1, game.turns
    if game.next_starter != NOBODY:
        game.starter, game.next_starter = game.next_starter, NOBODY
    for seat in range(game.players):
        game.families[seat].duties = game.families[seat].forced
    added = edition.table.bag - lacking(edition.table.bag, game.supply.cubes)
    game.supply.cubes -= added
    game.green_bag += added
    _seed_spaces(game, edition, luck)
    _begin_turn(game, game.starter)


@jit
def end_turn(game: Position, edition: Packed) -> None:
    """Pass the turn, unless a mass is due."""
    is_ending = game.ender != NOBODY
    if (game.last_turns if is_ending else game.cubes_left) > 0:
        game.last_turns -= int(is_ending)
        game.turns += 1
        _begin_turn(game, left_of(game, game.turn.seat))
    else:
        begin_mass(game, edition)


@jit
def end_round(game: Position, edition: Packed, luck: Luck) -> None:
    game.turns += 1
    if game.ender == NOBODY:
        begin_round(game, edition, luck)
    else:
        game.over, game.phase = True, Phase.TURN


@jit
def _begin_turn(game: Position, seat: int) -> None:
    game.seat = game.turn.seat = seat
    game.turn.deaths_due = 0
    game.phase = Phase.TURN if game.cubes_left else Phase.CHOICE


@jit
def _seed_spaces(game: Position, edition: Packed, luck: Luck) -> None:
    bag, cubes, drawn = game.green_bag, total(game.green_bag), 0
    for space in range(SPACE_COUNT):
        for _ in range(min(edition.table.spaces[space], cubes - drawn)):
            position = pick(luck, CUBE_DRAW, nth_in_round(game.round, drawn), cubes - drawn, bag)
            cube = one(_nth_cube(bag, position))
            game.spaces[space] += cube
            bag, drawn = bag - cube, drawn + 1
    game.green_bag, game.cubes_left = bag, drawn


@jit
def _nth_cube(bag: int, position: int) -> int:
    running_totals, cube = (bag & INFLUENCE) * EACH_COLOUR, 0
    for colour in range(COLOUR_COUNT):
        cube += int(position >= count_of(running_totals, colour))
    return cube
