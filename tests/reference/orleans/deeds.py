"""Beneficial deeds, done from the Town Hall or the Gunpowder Tower."""

from .terms import NEUTRAL, PASS

REWARDS = ("coins", "development")


def offers(table, player, hall):
    return {
        ("donate", hall, follower, deed, reward)
        for deed, wanted in table.deeds.items()
        for follower in +wanted
        if follower in player.places[hall]
        for reward in REWARDS
        if reward == "coins" or table.edition["deed"][deed].get(reward)
    }


def donate(table, player, move):
    while move != PASS:
        _, hall, follower, deed, reward = move
        player.places[hall][player.places[hall].index(follower)] = None
        table.deeds[deed][follower] -= 1
        amount = table.edition["deed"][deed][reward]
        if reward == "coins":
            player.coins += amount
        else:
            table.develop(player, amount)
        if not table.deeds[deed].total():
            table.claim_citizen(player, ("deed", deed))

        last = _rank(table, move)
        later = {each for each in offers(table, player, hall) if _rank(table, each) >= last}
        move = yield from table.ask(player, later | {PASS})


def _rank(table, move):
    _, _, follower, deed, reward = move
    return NEUTRAL.index(follower), list(table.deeds).index(deed), REWARDS.index(reward)
