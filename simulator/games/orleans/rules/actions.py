"""Phase 5: which actions are open to a player, and carrying one out."""

from simulator.engine.bits import first, has, members, size, without
from simulator.engine.interface import Moves, offer_if
from simulator.engine.jit import jit, subroutine
from simulator.engine.luck import Luck
from simulator.engine.moves import detail_of, extra_of, kind_of, move_of, offer_details, subject_of
from simulator.games.orleans.rules import deeds, recruiting, travel
from simulator.games.orleans.rules.bathhouse import open_bathhouse
from simulator.games.orleans.rules.development import develop, status_of
from simulator.games.orleans.rules.moves import Kind
from simulator.games.orleans.rules.names import (
    BATHHOUSE,
    GUILDHALL,
    HALLS,
    LABORATORY,
    NO_GOOD,
    PHARMACY,
    SACRISTY,
    VEHICLES,
)
from simulator.games.orleans.rules.packed import Packed
from simulator.games.orleans.rules.places import vacate
from simulator.games.orleans.rules.position import Phase, Player, Position


@subroutine
def offer_actions(
    game: Position, edition: Packed, player: Player, areas: int, moves: Moves
) -> None:
    """Offer the actions that belong to a set of areas."""
    for place in members(without(player.active, SACRISTY)):
        printed = edition.places[place]
        if printed.recruits:
            trades = recruiting.recruitable(game, edition, player, printed.recruits & areas)
            offer_details(moves, move_of(Kind.RECRUIT, place), trades)
        elif not has(areas, printed.area):
            continue
        elif has(VEHICLES, place):
            travel.offer_trips(game, edition, player, place, moves)
        elif has(HALLS, place):
            deeds.offer_donations(game, edition, player, place, 0, moves)
        elif place == PHARMACY:
            prices = first(min(edition.places[PHARMACY].most_coins, player.coins)) << 1
            offer_details(moves, move_of(Kind.STUDY, place), prices)
        else:
            offer_if(may_use(game, edition, player, place), moves, move_of(Kind.USE, place))


@jit
def may_use(game: Position, edition: Packed, player: Player, place: int) -> bool:
    if place == GUILDHALL:
        return travel.may_build(game, player)
    if place == LABORATORY:
        return game.technology > 0
    good = edition.places[place].good
    return good == NO_GOOD or game.goods[good] > 0


@jit
def coins_from(edition: Packed, player: Player, place: int) -> int:
    printed = edition.places[place]
    by_status = printed.coins_per_status * status_of(edition, player)
    return printed.coins + by_status + printed.coins_per_station * size(player.stations)


@jit
def act(game: Position, edition: Packed, player: Player, move: int, luck: Luck) -> None:
    kind, place, detail = kind_of(move), subject_of(move), detail_of(move)
    if kind == Kind.DONATE:
        deeds.donate(game, edition, player, move)
        return
    if place == BATHHOUSE:
        open_bathhouse(game, edition, player, luck)
        return
    player.bag += vacate(edition, player, place)
    game.phase = Phase.ACTION_DONE
    if kind == Kind.RECRUIT:
        recruiting.recruit(game, edition, player, detail)
    elif kind == Kind.TRAVEL:
        travel.set_out(game, edition, player, detail, extra_of(move))
    elif kind == Kind.STUDY:
        player.coins -= detail
        develop(game, edition, player, detail * edition.places[PHARMACY].development_per_coin)
    elif place == GUILDHALL:
        travel.build(game, edition, player)
    elif place == LABORATORY:
        recruiting.take_technology(game, player)
    else:
        _produce(game, edition, player, place)


@jit
def _produce(game: Position, edition: Packed, player: Player, place: int) -> None:
    printed = edition.places[place]
    player.coins += coins_from(edition, player, place)
    develop(game, edition, player, printed.development)
    if printed.good != NO_GOOD:
        recruiting.take_good(game, player, printed.good)
