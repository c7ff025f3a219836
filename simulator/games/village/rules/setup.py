"""Laying out a new game."""

from simulator.engine.bits import first, members
from simulator.engine.bundles import count_of, kinds_in
from simulator.engine.interface import NOBODY, set_up
from simulator.engine.jit import implements, jit
from simulator.engine.luck import Luck
from simulator.games.village.rules.farmyard import give_birth
from simulator.games.village.rules.gifts import give
from simulator.games.village.rules.market import fill_market
from simulator.games.village.rules.packed import Packed
from simulator.games.village.rules.position import Family, Position
from simulator.games.village.rules.rounds import begin_round
from simulator.games.village.rules.stock import take_coins


@implements(set_up)
def _set_up(game: Position, edition: Packed, rotation: int, tested: int, luck: Luck) -> None:
    game.players, game.next_starter, game.ender = edition.players, NOBODY, NOBODY
    supply = edition.supply
    game.supply.cubes, game.supply.wares = supply.cubes, supply.wares
    game.supply.coins = supply.coins
    game.free_chronicle, game.free_graves = edition.table.chronicle, edition.table.graves
    for chapter in members(kinds_in(edition.table.chronicle)):
        game.open_places |= edition.chapter_places[chapter]
    for seat in range(game.players):
        family = game.families[seat]
        family.unborn = edition.generations
        for _ in range(count_of(edition.generations, 0)):
            give_birth(edition, family)
        take_coins(game, family, edition.start_coins)
        _give(family, edition.table.extra_coins[seat], edition.table.extra_prestige[seat])
        if seat == tested:
            family.banned, family.forced = edition.terms.banned, edition.terms.forced
            family.has_habit = edition.terms.has_habit
            _give(family, edition.terms.gift.coins, edition.terms.gift.prestige)
            give(game, edition, family, edition.terms.gift)
    game.pile = first(edition.customers.count)
    fill_market(game, edition, luck)
    begin_round(game, edition, luck)


@jit
def _give(family: Family, coins: int, prestige: int) -> None:
    family.coins += coins
    family.extra_prestige += prestige
