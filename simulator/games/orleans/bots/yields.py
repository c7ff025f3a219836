"""What a place's action is worth now, and a place tile or a technology for the rest of the game."""

from simulator.engine.bits import has, members, size
from simulator.engine.jit import jit, subroutine
from simulator.games.orleans.bots import bag, recruits, routes
from simulator.games.orleans.bots.outlook import Outlook, development_worth, good_worth
from simulator.games.orleans.bots.weights import Weights
from simulator.games.orleans.rules import names
from simulator.games.orleans.rules.actions import coins_from, may_use
from simulator.games.orleans.rules.crowds import NEUTRAL, headcount
from simulator.games.orleans.rules.hourglass import amount_of, foods_held, taxes_due

AMPLE_STEPS = 5  # a place with fewer recruits left is a worse site for technology


@subroutine
def action_worth(outlook: Outlook, place: int, built: int) -> float:
    """The worth of the action of any place but a hall.

    `built` is the set of towns that the player is about to build in.
    """
    game, edition, player = outlook.game, outlook.edition, outlook.player
    printed, weights = edition.places[place], outlook.weights
    if printed.recruits:
        return recruits.best_recruit(outlook, place)
    if has(player.orders.banned, printed.area):
        return 0.0
    if has(names.VEHICLES, place):
        return routes.best_trip(outlook, place, built)
    if place == names.GUILDHALL:
        return _guildhall_worth(outlook)
    if not may_use(game, edition, player, place):
        return 0.0
    if place == names.LABORATORY:
        return recruits.technology_worth(outlook)
    if place == names.BATHHOUSE:
        return weights.bather * min(
            edition.places[names.BATHHOUSE].placed, headcount(player.followers) - 1
        )
    if place == names.SACRISTY:
        return max(event_cost(outlook), weights.sacristy * min(outlook.worth.left, 1))
    if place == names.PHARMACY:
        return study_worth(outlook, min(edition.places[names.PHARMACY].most_coins, player.coins))
    worth = coins_from(edition, player, place) * outlook.worth.coin
    if printed.development:
        worth += development_worth(outlook, printed.development)
    return worth + (good_worth(outlook, printed.good) if printed.good != names.NO_GOOD else 0.0)


@jit
def study_worth(outlook: Outlook, coins: int) -> float:
    steps = coins * outlook.edition.places[names.PHARMACY].development_per_coin
    return development_worth(outlook, steps) - coins * outlook.worth.coin


@jit
def event_cost(outlook: Outlook) -> float:
    """What the Sacristy would save in this round."""
    event, edition, player = outlook.game.event, outlook.edition, outlook.player
    if event == names.TAXES:
        return taxes_due(outlook.game, edition, player) * outlook.worth.coin
    if event == names.PLAGUE:
        return outlook.weights.plague * int(player.followers & NEUTRAL != 0)
    cost = edition.events[names.HARVEST].coins * outlook.worth.coin
    for food in members(foods_held(edition, player)):
        cost = min(cost, float(edition.goods[food].points))
    return cost * amount_of(outlook.game, edition, names.HARVEST) * int(event == names.HARVEST)


@jit
def tile_worth(outlook: Outlook, tile: int) -> float:
    """A place tile's worth in each round."""
    weights, printed = outlook.weights, outlook.edition.places[tile]
    worth = _liking(weights, tile)
    if printed.replaces:
        return worth - weights.tile_staff * bag.missing(outlook, printed.stand_in)
    if tile == names.TOWER:
        return worth
    for space in members(printed.spaces):
        if printed.trades[space] != names.ANY:
            worth -= weights.tile_staff * bag.missing(outlook, printed.trades[space])
    worth += weights.tile_yield * action_worth(outlook, tile, 0)
    return worth - weights.tile_space * size(printed.spaces)


@subroutine
def site_worth(outlook: Outlook, place: int, space: int) -> float:
    """The worth of technology on a space, in the units of the `site_` weights."""
    game, edition, weights = outlook.game, outlook.edition, outlook.weights
    if place >= names.FIRST_TILE:
        worth = weights.site_tile * action_worth(outlook, place, 0)
    else:
        worth = (
            *(weights.site_farm_house, weights.site_village, weights.site_university),
            *(weights.site_castle, weights.site_monastery, weights.site_ship),
            *(weights.site_wagon, weights.site_guildhall, weights.site_scriptorium),
        )[place]
    if edition.places[place].recruits:
        worth *= min(bag.steps_left(game, edition, outlook.player, place) / AMPLE_STEPS, 1.0)
    elif has(outlook.player.orders.banned, edition.places[place].area):
        return 0.0
    trade = edition.places[place].trades[space]
    if trade == names.ANY:
        return worth
    scarcity = weights.site_scarcity * bag.missing(outlook, trade)
    return worth * (1 + scarcity + weights.site_knight * int(trade >= names.KNIGHT))


@jit
def _guildhall_worth(outlook: Outlook) -> float:
    """The Guildhall's worth, which in a closed town is that of a later action.

    The plan adds what a trip would change.
    """
    player, station = outlook.player, outlook.worth.station
    towns = routes.open_towns(outlook.game, player)
    if has(towns, player.town):
        return station
    is_near = outlook.edition.towns[player.town].neighbours & towns != 0
    return station * outlook.weights.later * int(is_near) * min(outlook.worth.left, 1)


@jit
def _liking(weights: Weights, tile: int) -> float:
    return (
        *(weights.hayrick, weights.cheese_factory, weights.winery, weights.wool_manufacturer),
        *(weights.tailor_shop, weights.brewery, weights.windmill, weights.library),
        *(weights.hospital, weights.sacristy_tile, weights.herb_garden, weights.bathhouse),
        *(weights.shipping_line, weights.pharmacy, weights.cellar, weights.office),
        *(weights.laboratory, weights.horse_wagon, weights.school, weights.gunpowder_tower),
    )[tile - names.FIRST_TILE]
