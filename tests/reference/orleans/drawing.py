"""Phase 3: drawing followers, and recalling some in place of draws."""

from .player import rank
from .terms import FOLLOWERS, PASS


def draw_followers(table, player):
    if "gunpowder_tower" in player.places:
        player.vacate("gunpowder_tower", player.market)
    allowance = _allowance(table, player)
    most = min(allowance, player.bag.total())
    _, count = yield from table.ask(player, {("draw", count) for count in range(most + 1)})
    for _ in range(count):
        player.market[table.take_from_bag(player, "draw")] += 1
    yield from _recall(table, player, allowance - count)
    if table.rulings.get("passive_bathhouse") and "bathhouse" in player.places:
        yield from _draw_extra(table, player)


def _draw_extra(table, player):
    count = min(player.printed("bathhouse")["extra_drawn"], player.bag.total())
    if not count or not _room(table, player):
        return
    for _ in range(count):
        player.hand[table.take_from_bag(player, "bathhouse")] += 1
    table.seat = player.seat  # not `table.ask`, which would skip a single choice
    _, follower = yield {("keep", follower) for follower in +player.hand}
    player.hand[follower] -= 1
    player.market[follower] += 1
    player.bag.update(player.hand)
    player.hand.clear()


def _allowance(table, player):
    knights = table.edition["track"]["knight"]
    draws = [knights["start_draws"], *knights["draws"]][player.tracks["knight"]]
    return min(draws, _room(table, player))


def _room(table, player):
    spaces = table.edition["market_spaces"] + len(player.places.get("gunpowder_tower", []))
    return max(0, spaces - player.market.total())


def _recall(table, player, most):
    last = ()
    for _ in range(most):
        moves = {
            ("recall", place, space)
            for place, space, held in player.distinct_spaces()
            if held in FOLLOWERS and rank(place, space) > last
        }
        move = yield from table.ask(player, moves | {PASS})
        if move == PASS:
            return
        _, place, space = move
        player.market[player.places[place][space]] += 1
        player.places[place][space] = None
        last = rank(place, space)
