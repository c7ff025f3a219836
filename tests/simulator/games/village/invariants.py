"""What must hold after every move."""

from collections import Counter

from simulator.engine.bits import members, set_of
from simulator.engine.bundles import count_of, counts_in, total
from simulator.games.village.rules import names
from simulator.games.village.rules.position import Phase


def check(play):
    game, edition = play.position, play.packed
    families = [game.families[seat] for seat in range(play.players)]
    assert game.phase <= Phase.PROMOTION
    _check_stock(game, edition, families)
    _check_customers(game, edition, families)
    for family in families:
        _check_members(edition, family)
    chronicled = total(edition.table.chronicle) - total(game.free_chronicle)
    assert chronicled == sum(family.chronicled for family in families)
    assert game.deaths == sum(family.deaths for family in families)
    assert game.free_graves == max(edition.table.graves - game.deaths + chronicled, 0)
    assert (game.ender >= 0) == (not game.free_graves or not game.free_chronicle)


def _check_stock(game, edition, families):
    stocks, on_board = [game.supply, *families], game.spaces.raw.tolist()
    cubes = [game.green_bag, *on_board, *(stock.cubes for stock in stocks)]
    assert _summed(cubes, names.CUBES) == _summed([edition.supply.cubes], names.CUBES)
    wares = [stock.wares for stock in stocks]
    assert _summed(wares, names.WARES) == _summed([edition.supply.wares], names.WARES)
    assert game.cubes_left == sum(map(total, on_board))
    extra = edition.table.extra_coins.raw.sum() + edition.terms.gift.coins
    assert sum(stock.coins for stock in stocks) == edition.supply.coins + int(extra)
    assert min(stock.coins for stock in stocks) >= 0
    for family in families:
        assert count_of(family.wares, names.GRAIN) <= edition.grain_limit
        assert count_of(family.cubes, names.PLAGUE) == 0


def _check_customers(game, edition, families):
    sets = [game.pile, game.stalls, *(family.served for family in families)]
    tiles = [tile for each in sets for tile in members(each)]
    tiles += game.queue.raw[: game.waiting].tolist()
    assert sorted(tiles) == list(range(edition.customers.count))
    assert game.stalls.bit_count() <= edition.table.stalls and game.waiting <= edition.market.queue


def _check_members(edition, family):
    people = family.people.raw.tolist()
    assert sum(people) == family.living and min(people) >= 0
    assert total(family.living) + total(family.unborn) + family.deaths == total(edition.generations)
    for generation in range(names.GENERATIONS):
        held = set_of(place for place, each in enumerate(people) if count_of(each, generation))
        assert family.places[generation] == held
    prestige = edition.places.raw["prestige"].tolist()
    assert family.rank_prestige == sum(map(int.__mul__, map(total, people), prestige))
    assert family.clock == family.time_paid % edition.life_track


def _summed(bundles, kinds):
    """A count that had gone below zero would show as a borrowed 256."""
    return sum((Counter(counts_in(bundle, kinds)) for bundle in bundles), Counter())
