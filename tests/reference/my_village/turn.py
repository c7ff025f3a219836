"""One turn: choose an action, take two dice for it, carry it out, then see who dies."""

from . import deaths, dice, purchases, restrictions, steward, white_banners
from .payment import can_pay
from .terms import BANNER_VALUES, banner_values
from .village_board import HEADMAN_TIME, walk_headman


def take_turn(table, opens_round, is_first):
    village = table.villages[table.seat]
    time_before = village.time
    prices = purchases.offers(table, village)
    actions = _actions(table, village, prices, opens_round)

    allowed = restrictions.actions(table, actions, is_first)
    action = yield restrictions.by_time(
        table, village, allowed, lambda move: _time(table, prices, move)
    )
    time = _time(table, prices, action)
    pairs = restrictions.dice_pairs(
        table, village, action, actions[action], lambda move: time + dice.plague_time(table, move)
    )
    yield from dice.take_dice(table, village, {move: actions[action][move] for move in pairs})

    match action:
        case ("headman",):
            yield from walk_headman(table, village)
        case ("hand", _):
            village.tree += table.hand_story
            table.hand_story = 0
            table.hand_owner = table.seat
            table.hand_taken = True
        case ("forfeit_hand", _):
            pass
        case ("steward", _):
            yield from steward.visit(table, village)
        case ("white", value):
            yield from white_banners.activate(table, village, value)
        case _:
            yield from purchases.buy(table, village, action, prices[action])

    yield from deaths.resolve(table, village, time_before)


def _time(table, prices, action):
    """What an action is known to take when it is chosen."""
    if action == ("headman",):
        return HEADMAN_TIME
    if action[0] == "steward":
        return table.edition["steward"]["time"][0]
    return prices[action].time if action in prices else 0


def _actions(table, village, prices, opens_round):
    """Each legal action, with the dice choices that leave enough coins to finish it."""
    dice_for = {value: dice.choices_for(table, village, value) for value in BANNER_VALUES}
    actions = {("headman",): dice.plain_choices(table)}

    if not table.hand_taken and not opens_round:
        for value in banner_values(table.edition["hand"]["banner"]):
            actions["hand", value] = actions["forfeit_hand", value] = dice_for[value]

    for value in banner_values(table.edition["steward"]["banner"]):
        actions["steward", value] = {
            move: coins
            for move, coins in dice_for[value].items()
            if steward.can_visit(table, village, coins_for_dice=coins)
        }

    for action, price in prices.items():
        actions[action] = {
            move: coins
            for move, coins in dice_for[action[-1]].items()
            if can_pay(village, price, coins_for_dice=coins)
        }

    for value in BANNER_VALUES:
        if white_banners.usable_banners(table, village, value):
            actions["white", value] = dice_for[value]

    return {action: choices for action, choices in actions.items() if choices}
