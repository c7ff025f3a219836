"""What an experiment's restrictions leave of a player's choices."""

from itertools import combinations

BUYERS = {"church": "abbot", "council": "councilman"}
AREAS = {
    "church": "church",
    "monk": "church",
    "council": "council",
    "meeting_place": "council",
    "steward": "customers",
    "craft": "crafts",
    "field": "fields",
    "travel": "travel",
}


def may_buy(table, kind, name):
    rules = table.restrictions
    return not rules.closed(table.seat, kind, name) and not rules.diverts(table.seat, kind, name)


def narrow_actions(table, actions):
    white = [pips for colour, pips in table.dice if colour == "white"]
    shown = {a + b for a, b in combinations(white, 2)}
    compulsory = {
        action
        for action in actions
        if action[0] in BUYERS
        and action[1] in table.restrictions.pursued(table.seat, action[0])
        and action[2] in shown
    }
    rules, seat = table.restrictions, table.seat
    allowed = {each for each in compulsory or actions if not shuns(table, AREAS.get(each[0]))}
    forced = rules.pursued(seat, "area")
    return {
        each for each in allowed if AREAS.get(each[0]) in forced and each[-1] in shown
    } or allowed


def shuns(table, area):
    return table.restrictions.banned(table.seat, "area", area)


def mortals(table, village):
    """Who may be buried now."""
    needed = {
        buyer
        for kind, buyer in BUYERS.items()
        if getattr(village, kind) is None
        and table.supply(kind).intersection(table.restrictions.pursued(table.seat, kind))
    }
    return village.villagers - needed or village.villagers
