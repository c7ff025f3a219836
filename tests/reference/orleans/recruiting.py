"""New followers, and the tracks that reward them."""

from . import restrictions
from .terms import RECRUITS

REWARDS = {  # the key of each track's list of steps
    "farmer": "goods",
    "boatman": "coins",
    "trader": "categories",
    "knight": "draws",
    "scholar": "development",
}


def offers(table, player, place):
    return {
        ("recruit", place, kind) for kind in RECRUITS[place] if _can_recruit(table, player, kind)
    }


def _steps_ahead(table, player, kind):
    track = table.edition["track"][kind]
    steps = ["technology"] * track["steps"] if kind == "craftsman" else track[REWARDS[kind]]
    return steps[player.tracks[kind] :]


def _tiles_up_to(table, player, category):
    tiles = {tile for tile in table.tiles if table.edition["place"][tile]["category"] <= category}
    return restrictions.tiles(table, player, tiles)


def _can_recruit(table, player, kind):
    if not table.followers[kind]:
        return False
    if kind == "monk":
        return table.event != "pilgrimage"
    ahead = _steps_ahead(table, player, kind)
    if not ahead:
        return False
    if kind != "trader" and table.rulings.get("recruit_without_bonus"):
        return True
    if kind == "farmer":
        return table.goods[ahead[0]] > 0
    if kind == "craftsman":
        return table.technology > 0
    if kind == "trader":
        return bool(_tiles_up_to(table, player, ahead[0]))
    return True


def recruit(table, player, kind):
    table.followers[kind] -= 1
    player.bag[kind] += 1
    if kind == "monk":
        return
    reward = _steps_ahead(table, player, kind)[0]
    player.tracks[kind] += 1
    if player.tracks[kind] == table.edition["track"][kind].get("citizen"):
        table.claim_citizen(player, ("track", kind))

    if kind == "farmer" and table.goods[reward]:
        table.give_good(player, reward)
    elif kind == "boatman":
        player.coins += reward
    elif kind == "craftsman" and table.technology:
        table.give_technology(player)
    elif kind == "scholar":
        table.develop(player, reward)
    elif kind == "trader":
        moves = {("tile", tile) for tile in _tiles_up_to(table, player, reward)}
        _, tile = yield from table.ask(player, moves)
        table.tiles.remove(tile)
        player.add_place(tile)
