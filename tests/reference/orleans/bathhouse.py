"""The Bathhouse: more followers out of the bag, straight onto places."""

from .player import rank
from .terms import FOLLOWERS


def bathe(table, player):
    printed = player.printed("bathhouse")
    prefix = "weaker_" if table.rulings["weaker_bathhouse"] else ""
    for _ in range(min(printed[prefix + "drawn"], player.bag.total())):
        player.hand[table.take_from_bag(player, "bathhouse")] += 1

    ways = list(_ways(player, (), printed[prefix + "placed"]))
    most = max(map(len, ways))
    ways = [way for way in ways if len(way) == most]
    for nth in range(most):
        move = yield from table.ask(player, {way[nth] for way in ways})
        ways = [way for way in ways if way[nth] == move]
        _put(player, move)

    player.bag.update(player.hand)
    player.hand.clear()
    player.vacate("bathhouse", player.bag)


def _ways(player, made, most):
    """Every sequence of at most `most` placements that starts with `made`, found by trying it."""
    yield made
    if len(made) == most:
        return
    for move in _placements(player):
        if all(_may_follow(player, earlier, move) for earlier in made):
            _put(player, move)
            yield from _ways(player, (*made, move), most)
            _take_back(player, move)


def _placements(player):
    return [
        ("bathe", place, space, follower)
        for place, space, held in player.distinct_spaces()
        if held is None and place not in ("bathhouse", "gunpowder_tower")
        for follower in +player.hand
        if player.fits(follower, place, space)
    ]


def _may_follow(player, earlier, move):
    _, earlier_place, earlier_space, earlier_follower = earlier
    _, place, space, follower = move
    if rank(place, space) <= rank(earlier_place, earlier_space):
        return False
    if place == earlier_place and player.are_twins(place, space, earlier_space):
        return FOLLOWERS.index(follower) >= FOLLOWERS.index(earlier_follower)
    return True


def _put(player, move):
    _, place, space, follower = move
    player.hand[follower] -= 1
    player.places[place][space] = follower


def _take_back(player, move):
    _, place, space, follower = move
    player.hand[follower] += 1
    player.places[place][space] = None
