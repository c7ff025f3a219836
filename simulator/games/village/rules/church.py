"""The black bag, and the mass."""

from simulator.engine.bits import first, members
from simulator.engine.bundles import count_of, one, total
from simulator.engine.interface import Moves, offer, offer_if
from simulator.engine.jit import jit
from simulator.engine.luck import Luck, nth_in_round, pick
from simulator.engine.moves import detail_of, move_of, offer_details
from simulator.engine.seats import left_of
from simulator.games.village.rules.life import generations_at, highest, occupied, pay_time, send
from simulator.games.village.rules.moves import OTHERWISE, WITH_CUBES, Kind, way_of
from simulator.games.village.rules.names import BAG, FARMYARD, FIRST_WINDOW, GENERATIONS, GRAIN
from simulator.games.village.rules.packed import Packed
from simulator.games.village.rules.position import MASS_DRAW, Family, Phase, Position
from simulator.games.village.rules.stock import has_cubes, owe, take_coins, take_wares

PER_CLERGYMAN = 8  # a member's weight in a family's standing, which is more than any window counts


@jit
def offer_church(edition: Packed, family: Family, moves: Moves) -> None:
    has_brown = has_cubes(family, edition.church.brown)
    for generation in members(generations_at(family, FARMYARD)):
        offer_if(has_brown, moves, move_of(Kind.CHURCH, BAG, generation, WITH_CUBES))
        offer(moves, move_of(Kind.CHURCH, BAG, generation, OTHERWISE))


@jit
def enter_bag(game: Position, edition: Packed, family: Family, move: int) -> None:
    send(edition, family, detail_of(move), FARMYARD, BAG)
    pay_time(game, edition, family, edition.church.time * int(way_of(move) == OTHERWISE))
    owe(game, edition.church.brown * int(way_of(move) == WITH_CUBES), move)


@jit
def clergy(family: Family) -> int:
    """How many members are at the church's windows."""
    people = family.people
    lower = people[FIRST_WINDOW] + people[FIRST_WINDOW + 1]
    return total(lower + people[FIRST_WINDOW + 2] + people[FIRST_WINDOW + 3])


@jit
def standing(family: Family) -> int:
    """A family's rank in the church, by members and then by the best window.

    The highest has the majority.
    """
    return PER_CLERGYMAN * clergy(family) + highest(occupied(family), FIRST_WINDOW)


@jit
def begin_mass(game: Position, edition: Packed) -> None:
    game.turn.pieces, game.turn.floor = edition.mass.pieces, 0
    game.seat, game.phase = game.starter, Phase.PICK


@jit
def pickable(game: Position, edition: Packed, family: Family) -> int:
    """The set of generations that the family may pick from the black bag."""
    may_pick = (game.turn.pieces > 0) & (family.coins >= edition.mass.pick_coins)
    return generations_at(family, BAG) * int(may_pick) & ~first(game.turn.floor)


@jit
def pick_member(game: Position, edition: Packed, family: Family, generation: int) -> None:
    take_coins(game, family, -edition.mass.pick_coins)
    send(edition, family, generation, BAG, FIRST_WINDOW)
    game.turn.pieces -= 1
    game.turn.floor = generation


@jit
def promotions(game: Position, edition: Packed, family: Family) -> int:
    """The set of possible promotions, numbered by the window left and then by generation."""
    steps = 0
    for window in range(FIRST_WINDOW, BAG - 1):
        can_pay = count_of(family.wares, GRAIN) >= edition.places[window + 1].grain
        steps |= generations_at(family, window) * int(can_pay) << _step(window, 0)
    return steps & ~first(game.turn.floor)


@jit
def offer_promotions(game: Position, edition: Packed, family: Family, moves: Moves) -> None:
    steps = promotions(game, edition, family)
    for window in range(FIRST_WINDOW, BAG - 1):
        generations = steps >> _step(window, 0) & first(GENERATIONS)
        offer_details(moves, move_of(Kind.PROMOTE, window + 1), generations)


@jit
def promote(game: Position, edition: Packed, family: Family, generation: int, window: int) -> None:
    take_wares(game, family, -edition.places[window].grain * one(GRAIN))
    send(edition, family, generation, window - 1, window)
    game.turn.floor = _step(window - 1, generation)


@jit
def pass_at_mass(game: Position) -> None:
    game.seat, game.turn.floor = left_of(game, game.seat), 0
    if game.seat == game.starter:
        game.phase = Phase.PICKS_DONE if game.phase == Phase.PICK else Phase.PROMOTIONS_DONE


@jit
def continue_mass(game: Position, edition: Packed, luck: Luck) -> None:
    """Go on to the next player with a choice to make, or to the end."""
    while game.phase == Phase.PICK and not pickable(game, edition, game.families[game.seat]):
        pass_at_mass(game)
    if game.phase == Phase.PICKS_DONE:
        _draw_pieces(game, edition, luck)
        game.phase = Phase.PROMOTION
    while game.phase == Phase.PROMOTION and not promotions(game, edition, game.families[game.seat]):
        pass_at_mass(game)
    if game.phase == Phase.PROMOTIONS_DONE:
        _reward_majority(game, edition)


@jit
def _step(window: int, generation: int) -> int:
    return GENERATIONS * (window - FIRST_WINDOW) + generation


@jit
def _draw_pieces(game: Position, edition: Packed, luck: Luck) -> None:
    monks, people = edition.mass.monks, 0
    for seat in range(game.players):
        people += total(game.families[seat].people[BAG])
    for nth in range(game.turn.pieces):
        if not people:
            return
        piece = pick(luck, MASS_DRAW, nth_in_round(game.round, nth), monks + people, monks)
        if piece < monks:
            monks -= 1
        else:
            _ordain(game, edition, piece - monks)
            people -= 1


@jit
def _ordain(game: Position, edition: Packed, piece: int) -> None:
    """Take a member from the bag, counting families from the starting player's."""
    for steps in range(game.players):
        family = game.families[left_of(game, game.starter, steps)]
        for generation in range(GENERATIONS):
            piece -= count_of(family.people[BAG], generation)
            if piece < 0:
                send(edition, family, generation, BAG, FIRST_WINDOW)
                return


@jit
def _reward_majority(game: Position, edition: Packed) -> None:
    best = 1  # so that an empty church rewards nobody
    for seat in range(game.players):
        best = max(best, standing(game.families[seat]))
    for seat in range(game.players):
        family = game.families[seat]
        family.mass_prestige += edition.mass.majority_prestige * int(standing(family) == best)
