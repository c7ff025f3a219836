"""The hour glass tiles: turning one up, and what its event does in phase 6."""

from simulator.engine.bits import has, members, size
from simulator.engine.jit import jit
from simulator.engine.luck import Luck, pick
from simulator.games.orleans.rules import names
from simulator.games.orleans.rules.crowds import one
from simulator.games.orleans.rules.development import status_of
from simulator.games.orleans.rules.drawing import luck_index, pick_follower
from simulator.games.orleans.rules.packed import Packed
from simulator.games.orleans.rules.position import EVENT_DRAW, PLAGUE_DRAW, Phase, Player, Position
from simulator.games.orleans.rules.torture import goods_held, pay

BAD_EVENTS = 1 << names.HARVEST | 1 << names.TAXES | 1 << names.PLAGUE


@jit
def turn_up_event(game: Position, edition: Packed, luck: Luck) -> None:
    event = names.PILGRIMAGE
    if game.round > 1:
        tiles = 0
        for other in range(names.EVENT_TYPES):
            tiles += candidates(game, edition, other)
        position = pick(luck, EVENT_DRAW, game.round, tiles)
        while position >= candidates(game, edition, event):
            position, event = position - candidates(game, edition, event), event + 1
    game.event = event
    game.events[event] -= 1


@jit
def begin_event(game: Position, edition: Packed, seat: int, luck: Luck) -> None:
    game.seat = seat
    if has(BAD_EVENTS, game.event) and has(game.seats[seat].active, names.SACRISTY):
        game.phase = Phase.SACRISTY
    else:
        meet_event(game, edition, game.seats[seat], luck)


@jit
def meet_event(game: Position, edition: Packed, player: Player, luck: Luck) -> None:
    game.phase = Phase.EVENT_DONE
    if game.event == names.INCOME:
        player.coins += amount_of(game, edition, names.INCOME) * status_of(edition, player)
    elif game.event == names.TRADING_DAY:
        player.coins += amount_of(game, edition, names.TRADING_DAY) * size(player.stations)
    elif game.event == names.TAXES:
        pay(game, player, taxes_due(game, edition, player), Phase.EVENT_DONE)
    elif game.event == names.HARVEST:
        game.turn.left = amount_of(game, edition, names.HARVEST)
        _ask_for_food(game, edition, player)
    elif game.event == names.PLAGUE and player.bag:
        _suffer_plague(game, player, luck)


@jit
def amount_of(game: Position, edition: Packed, event: int) -> int:
    """The amount on the event's latest tile, or on its first if none has been turned up."""
    return edition.events[event].amounts[edition.events[event].count - game.events[event]]


@jit
def foods_held(edition: Packed, player: Player) -> int:
    return goods_held(player) & edition.events[names.HARVEST].foods


@jit
def food_count(edition: Packed, player: Player) -> int:
    count = 0
    for food in members(edition.events[names.HARVEST].foods):
        count += player.goods[food]
    return count


@jit
def goods_count(player: Player) -> int:
    count = 0
    for good in range(names.GOOD_TYPES):
        count += player.goods[good]
    return count


@jit
def taxes_due(game: Position, edition: Packed, player: Player) -> int:
    return goods_count(player) // amount_of(game, edition, names.TAXES)


@jit
def pay_food(game: Position, edition: Packed, player: Player, good: int) -> None:
    player.goods[good] -= 1
    game.goods[good] += 1
    game.turn.left -= 1
    _ask_for_food(game, edition, player)


@jit
def candidates(game: Position, edition: Packed, event: int) -> int:
    """How many of an event's tiles could come next."""
    if not edition.rulings.three_event_stacks:
        return game.events[event]
    for other in range(names.EVENT_TYPES):
        seen_less = edition.events[other].count - game.events[other]
        if game.events[other] and seen_less < edition.events[event].count - game.events[event]:
            return 0
    return int(game.events[event] > 0)


@jit
def _ask_for_food(game: Position, edition: Packed, player: Player) -> None:
    if game.turn.left and foods_held(edition, player):
        game.phase = Phase.FOOD
    else:
        pay(game, player, game.turn.left * edition.events[names.HARVEST].coins, Phase.EVENT_DONE)


@jit
def _suffer_plague(game: Position, player: Player, luck: Luck) -> None:
    follower = pick_follower(luck, PLAGUE_DRAW, luck_index(game), player.bag)
    lost = one(follower) * int(follower < names.FIRST_OWN)
    player.bag, player.followers = player.bag - lost, player.followers - lost
    game.followers += lost
