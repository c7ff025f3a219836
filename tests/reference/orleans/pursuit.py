"""What an experiment's restrictions leave of a player's choices."""

from .terms import HALLS, TRACKS

AREA_PLACES = {
    "farmers": ["farm_house"],
    "boatmen": ["village"],
    "craftsmen": ["village"],
    "traders": ["village"],
    "knights": ["castle"],
    "scholars": ["university"],
    "monks": ["monastery"],
    "stations": ["guildhall"],
    "travel": ["ship", "wagon", "horse_wagon"],
    "deeds": list(HALLS),
}
PLURALS = {kind: f"{kind}s".replace("mans", "men") for kind in (*TRACKS, "monk")}


def area_of(move):
    match move:
        case ("recruit", _, follower):
            return PLURALS[follower]
        case ("use", "guildhall"):
            return "stations"
        case ("travel", *_):
            return "travel"
        case ("donate", *_):
            return "deeds"
    return None


def may_take(table, player, tile):
    rules = table.restrictions
    wants_none = "none" in rules.wanted(player.seat, "tile")
    return not wants_none and not rules.closed(player.seat, "tile", tile)


def may_exclude(table, player, tile):
    return not table.restrictions.reserved("tile", tile) and tile not in wanted_tiles(table, player)


def may_place_first_technology(table, player, place):
    asked = player.seat, "first_technology", place
    return not table.restrictions.banned(*asked) and not table.restrictions.diverts(*asked)


def wanted_tiles(table, player):
    return table.tiles.intersection(table.restrictions.pursued(player.seat, "tile"))


def areas_due(table, player):
    areas = ["traders"] if wanted_tiles(table, player) else []
    return areas + table.restrictions.pursued(player.seat, "area")
