"""The black bag, and the mass."""

from simulator.core.bits import first, members
from simulator.core.bundles import count_of, one, total
from simulator.core.game import Moves, offer, offer_if
from simulator.core.jit import jit
from simulator.core.luck import Luck, nth_in_round, pick
from simulator.core.moves import detail_of, move_of, offer_details
from simulator.core.seats import left_of
from simulator.games.village.edition import Edition
from simulator.games.village.life import generations_at, highest, occupied, pay_time, send
from simulator.games.village.moves import OTHERWISE, WITH_CUBES, Kind, way_of
from simulator.games.village.names import BAG, FARMYARD, FIRST_WINDOW, GENERATIONS, GRAIN
from simulator.games.village.state import MASS_DRAW, Family, Phase, Village
from simulator.games.village.stock import has_cubes, owe, take_coins, take_wares

PER_CLERGYMAN = 8  # in a family's standing, which is more than any window counts


@jit
def offer_church(edition: Edition, family: Family, moves: Moves) -> None:
    has_brown = has_cubes(family, edition.church_cubes)
    for generation in members(generations_at(family, FARMYARD)):
        offer_if(has_brown, moves, move_of(Kind.CHURCH, BAG, generation, WITH_CUBES))
        offer(moves, move_of(Kind.CHURCH, BAG, generation, OTHERWISE))


@jit
def enter_bag(game: Village, edition: Edition, family: Family, move: int) -> None:
    send(edition, family, detail_of(move), FARMYARD, BAG)
    pay_time(game, edition, family, edition.church_time * int(way_of(move) == OTHERWISE))
    owe(game, edition.church_cubes * int(way_of(move) == WITH_CUBES), move)


@jit
def clergy(family: Family) -> int:
    """How many members are at the church's windows."""
    people = family.people
    lower = people[FIRST_WINDOW] + people[FIRST_WINDOW + 1]
    return total(lower + people[FIRST_WINDOW + 2] + people[FIRST_WINDOW + 3])


@jit
def standing(family: Family) -> int:
    """The highest has the majority: by members, then by the best window."""
    return PER_CLERGYMAN * clergy(family) + highest(occupied(family), FIRST_WINDOW)


@jit
def begin_mass(game: Village, edition: Edition) -> None:
    game.turn.pieces, game.turn.floor = edition.mass_pieces, 0
    game.seat, game.phase = game.starter, Phase.PICK


@jit
def pickable(game: Village, edition: Edition, family: Family) -> int:
    """A set of generations."""
    may_pick = (game.turn.pieces > 0) & (family.coins >= edition.pick_coins)
    return generations_at(family, BAG) * int(may_pick) & ~first(game.turn.floor)


@jit
def pick_member(game: Village, edition: Edition, family: Family, generation: int) -> None:
    take_coins(game, family, -edition.pick_coins)
    send(edition, family, generation, BAG, FIRST_WINDOW)
    game.turn.pieces -= 1
    game.turn.floor = generation


@jit
def promotions(game: Village, edition: Edition, family: Family) -> int:
    """A set of steps, numbered by the window that they leave and then by generation."""
    steps = 0
    for window in range(FIRST_WINDOW, BAG - 1):
        can_pay = count_of(family.wares, GRAIN) >= edition.places[window + 1].grain
        steps |= generations_at(family, window) * int(can_pay) << _step(window, 0)
    return steps & ~first(game.turn.floor)


@jit
def offer_promotions(game: Village, edition: Edition, family: Family, moves: Moves) -> None:
    steps = promotions(game, edition, family)
    for window in range(FIRST_WINDOW, BAG - 1):
        generations = steps >> _step(window, 0) & first(GENERATIONS)
        offer_details(moves, move_of(Kind.PROMOTE, window + 1), generations)


@jit
def promote(game: Village, edition: Edition, family: Family, generation: int, window: int) -> None:
    take_wares(game, family, -edition.places[window].grain * one(GRAIN))
    send(edition, family, generation, window - 1, window)
    game.turn.floor = _step(window - 1, generation)


@jit
def pass_at_mass(game: Village) -> None:
    game.seat, game.turn.floor = left_of(game, game.seat), 0
    if game.seat == game.starter:
        game.phase = Phase.PICKS_DONE if game.phase == Phase.PICK else Phase.PROMOTIONS_DONE


@jit
def continue_mass(game: Village, edition: Edition, luck: Luck) -> None:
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
def _draw_pieces(game: Village, edition: Edition, luck: Luck) -> None:
    monks, people = edition.monks, 0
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
def _ordain(game: Village, edition: Edition, piece: int) -> None:
    """Take a member from the bag, counting families from the starting player's."""
    for steps in range(game.players):
        family = game.families[left_of(game, game.starter, steps)]
        for generation in range(GENERATIONS):
            piece -= count_of(family.people[BAG], generation)
            if piece < 0:
                send(edition, family, generation, BAG, FIRST_WINDOW)
                return


@jit
def _reward_majority(game: Village, edition: Edition) -> None:
    best = 1  # so that an empty church rewards nobody
    for seat in range(game.players):
        best = max(best, standing(game.families[seat]))
    for seat in range(game.players):
        family = game.families[seat]
        family.mass_prestige += edition.majority_prestige * int(standing(family) == best)
