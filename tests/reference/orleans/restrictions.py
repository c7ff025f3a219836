"""What an experiment's restriction changes in Orléans, by docs/restrictions.md."""

from ..restrictions import must
from .terms import HALLS, PLACES, RECRUITS
from .travel import ROUTE_KINDS

ROUND_OF_LATE_GIFTS = 13
RECRUITING_AREAS = {
    "farmer": "farmers",
    "boatman": "boatmen",
    "craftsman": "craftsmen",
    "trader": "traders",
    "knight": "knights",
    "scholar": "scholars",
    "monk": "monks",
}


def grant(table):
    rules = table.restrictions
    player = table.players[rules.tested]
    give_gifts(table)
    if tile := rules.granted(player.seat, "tile"):
        table.tiles.remove(tile)
        player.add_place(tile)
    if (place := rules.granted(player.seat, "first_technology")) and table.technology:
        table.technology -= 1
        player.places[place][player.needs(place).index("farmer")] = "technology"
        player.has_placed_technology = True


def give_gifts(table, prefix=""):
    """Hands over the gifts of the start, or with the prefix `LATE` the late ones."""
    player = table.players[table.restrictions.tested]

    def gift(name):
        return table.restrictions.gift(player.seat, prefix + name)

    player.coins += gift("coins")
    table.develop(player, gift("development"))
    monks = min(gift("monks"), table.followers["monk"])
    table.followers["monk"] -= monks
    player.bag["monk"] += monks
    for _ in range(min(gift("technology"), table.technology)):
        table.give_technology(player)


def open_places(table, player):
    """The player's places in order, without those that a rule of thumb has closed."""
    return [
        place for place in PLACES if place in player.places and not _is_closed(table, player, place)
    ]


def _is_closed(table, player, place):
    if place == "castle":
        last_round = table.restrictions.threshold(player.seat, "knights_until")
        return last_round is not None and table.round > last_round
    if place == "farm_house":
        return _is_too_early(table, player, "farmers_from")
    return place in ROUTE_KINDS and _is_too_early(table, player, "travel_from")


def may_exclude(table, player, tile):
    rules = table.restrictions
    return tile not in (rules.reserved("tile"), rules.forced(player.seat, "tile"))


def tiles(table, player, on_offer):
    """Those that the player's trader may take."""
    rules = table.restrictions
    allowed = {tile for tile in on_offer if not rules.closes(player.seat, "tile", tile)}
    return must(allowed, lambda tile: tile == rules.forced(player.seat, "tile"))


def is_closed_to_first_technology(table, player, place):
    rules = table.restrictions
    if place == rules.banned(player.seat, "first_technology"):
        return True
    return rules.chosen(player.seat, "first_technology") not in (None, place)


def opening_place(table, player):
    follower = _opening(table, player)
    return next((place for place, kinds in RECRUITS.items() if follower in kinds), None)


def is_due(table, player, place, offers):
    """Whether planning must begin with the place, if the market can activate it.

    `offers` gives the moves of a place's action, were it active.
    """
    area = _forced_area(table, player)
    if area is None or player.is_active(place):
        return False
    if place in HALLS:
        return area == "deeds" and any(wanted & player.market for wanted in table.deeds.values())
    return any(_area_of(move) == area for move in offers(table, player, place))


def actions(table, player, moves):
    """Those of the action phase's moves, with the pass, that the player may make."""
    if _is_too_early(table, player, "boatmen_from"):
        return {move for move in moves if _area_of(move) != "boatmen"}
    if banned := table.restrictions.banned(player.seat, "area"):
        return {move for move in moves if _area_of(move) != banned}
    if follower := _opening(table, player):
        return must(moves, lambda move: move[0] == "recruit" and move[2] == follower)
    if forced := _forced_area(table, player):
        return must(moves, lambda move: _area_of(move) == forced)
    return moves


def _is_too_early(table, player, rule):
    return table.round < (table.restrictions.threshold(player.seat, rule) or 0)


def _opening(table, player):
    return table.restrictions.forced(player.seat, "opening") if table.round == 1 else None


def _forced_area(table, player):
    if table.restrictions.forced(player.seat, "tile") in table.tiles:
        return "traders"
    return table.restrictions.forced(player.seat, "area")


def _area_of(move):
    match move:
        case ("recruit", _, follower):
            return RECRUITING_AREAS[follower]
        case ("use", "guildhall"):
            return "stations"
        case ("travel", *_):
            return "travel"
        case ("donate", *_):
            return "deeds"
    return None
