"""Taking a cube, and the action of each space."""

from simulator.engine.bits import has, without
from simulator.engine.bundles import count_of, one
from simulator.engine.interface import Moves, offer_if
from simulator.engine.jit import jit, subroutine
from simulator.engine.moves import detail_of, kind_of, move_of, offer_subjects, subject_of
from simulator.games.village.rules import church, council, crafts, farmyard, market, names, travel
from simulator.games.village.rules.life import pay_time, send
from simulator.games.village.rules.moves import Kind
from simulator.games.village.rules.names import FARMYARD, PLAGUE
from simulator.games.village.rules.packed import Packed
from simulator.games.village.rules.position import Family, Phase, Position
from simulator.games.village.rules.stock import take_wares


@jit
def offer_cubes_at(game: Position, space: int, moves: Moves) -> None:
    cubes = game.spaces[space]
    for cube in range(PLAGUE + 1):
        offer_if(count_of(cubes, cube) > 0, moves, move_of(Kind.TAKE, space, cube))


@jit
def take_cube(game: Position, edition: Packed, family: Family, space: int, cube: int) -> None:
    game.spaces[space] -= one(cube)
    game.cubes_left -= 1
    is_plague = int(cube == PLAGUE)
    game.supply.cubes += one(cube) * is_plague
    family.cubes += one(cube) * (1 - is_plague)
    pay_time(game, edition, family, edition.plague_time * is_plague)


@subroutine
def may_act(game: Position, edition: Packed, family: Family, space: int) -> bool:
    """Whether a space's action has a move. A market day can always be held."""
    if has(family.banned, space):
        return False
    if space == names.HARVEST:
        return farmyard.crop(game, edition, family) > 0
    if space == names.FAMILY:
        return farmyard.may_use_family(family)
    if space == names.CRAFTS:
        return crafts.may_use_crafts(game, edition, family)
    if space == names.TRAVEL:
        return travel.may_travel(edition, family)
    if space == names.COUNCIL:
        return council.may_use_council(game, edition, family)
    return space == names.MARKET or family.people[FARMYARD] != 0


@jit
def begin_action(game: Position, edition: Packed, family: Family, space: int) -> None:
    game.turn.space, game.turn.may_decline = space, game.phase == Phase.TURN
    if space == names.MARKET:
        market.open_market(game)
    else:
        game.phase = Phase.ACTION if may_act(game, edition, family, space) else Phase.TURN_DONE


@subroutine
def offer_action(game: Position, edition: Packed, family: Family, space: int, moves: Moves) -> None:
    """Add the moves of a space's action. For the market, those of a first sale."""
    if space == names.HARVEST:
        offer_if(farmyard.crop(game, edition, family) > 0, moves, move_of(Kind.HARVEST))
    elif space == names.FAMILY:
        farmyard.offer_family(family, moves)
    elif space == names.CRAFTS:
        crafts.offer_crafts(game, edition, family, moves)
    elif space == names.MARKET:
        offer_subjects(moves, move_of(Kind.SERVE), market.satisfied(game, edition, family))
    elif space == names.TRAVEL:
        travel.offer_trips(edition, family, moves)
    elif space == names.COUNCIL:
        council.offer_council(game, edition, family, moves)
    else:
        church.offer_church(edition, family, moves)


@jit
def act(game: Position, edition: Packed, family: Family, move: int) -> None:
    """Carry out an action. That ends the turn, unless it leads to another decision."""
    kind, subject = kind_of(move), subject_of(move)
    family.duties = without(family.duties, game.turn.space)
    game.phase = Phase.TURN_DONE
    if kind == Kind.HARVEST:
        take_wares(game, family, farmyard.crop(game, edition, family) * one(names.GRAIN))
    elif kind == Kind.BIRTH:
        farmyard.give_birth(edition, family)
    elif kind == Kind.RECALL:
        send(edition, family, detail_of(move), subject, FARMYARD)
    elif kind == Kind.TRAIN:
        crafts.train(game, edition, family, move)
    elif kind == Kind.PRODUCE:
        crafts.produce(game, edition, family, subject)
    elif kind == Kind.BUY:
        crafts.buy(game, edition, family, move)
    elif kind == Kind.MILL:
        crafts.mill(game, edition, family)
    elif kind == Kind.SERVE:
        market.serve(game, edition, family, move)
    elif kind == Kind.TRAVEL:
        travel.set_out(game, edition, family, move)
    elif kind == Kind.COUNCIL:
        council.step_up(game, edition, family, move)
    elif kind == Kind.PRIVILEGE:
        council.use_privilege(game, edition, family, subject)
    else:
        church.enter_bag(game, edition, family, move)


@jit
def deliver(game: Position, edition: Packed, family: Family) -> None:
    """What follows once an action's cubes are paid."""
    deed = game.turn.deed
    game.phase = Phase.TURN_DONE
    if kind_of(deed) == Kind.SERVE:
        game.phase = Phase.SALE_DONE
    elif kind_of(deed) == Kind.TRAVEL:
        travel.visit(game, edition, family, subject_of(deed))
    elif kind_of(deed) == Kind.COUNCIL and council.privileges_after(game, edition, family, deed):
        game.phase = Phase.PRIVILEGE
