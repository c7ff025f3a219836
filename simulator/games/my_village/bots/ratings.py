"""The heuristic player: each move is rated as its gain less its cost, in points."""

from simulator.engine.bits import size, without
from simulator.engine.interface import Moves, rate_moves
from simulator.engine.jit import implements, jit, subroutine
from simulator.engine.moves import detail_of, kind_of, subject_of, without_extra
from simulator.games.my_village.bots import (
    banners,
    chambers,
    church,
    dice_costs,
    people,
    trade,
    travel,
)
from simulator.games.my_village.bots.outlook import Outlook, prices, time_cost
from simulator.games.my_village.bots.trade import Demand
from simulator.games.my_village.bots.weights import Weights
from simulator.games.my_village.rules import names
from simulator.games.my_village.rules.actions import building_price
from simulator.games.my_village.rules.dice import twins_in
from simulator.games.my_village.rules.life import chronicle_reward
from simulator.games.my_village.rules.moves import Kind, number_of
from simulator.games.my_village.rules.packed import Packed
from simulator.games.my_village.rules.position import Phase, Position
from simulator.games.my_village.rules.white_banners import active_banners, banners_showing


@implements(rate_moves)
def _rate_moves(game: Position, edition: Packed, weights: Weights, moves: Moves) -> None:
    village = game.villages[game.seat]
    outlook = Outlook(game, edition, village, weights, *prices(game, edition, weights))
    if game.phase == Phase.DICE:
        twins = twins_in(game.pool)
        for index in range(moves.count):
            moves.ratings[index] = dice_costs.dice_worth(outlook, twins, moves.items[index])
        return
    demand = trade.demand_of(outlook)
    if game.phase == Phase.ACTION:
        _rate_actions(outlook, demand, moves)
    elif game.phase == Phase.WHITE_BANNERS:
        banners.rate_white_banners(outlook, demand, moves)
    else:
        for index in range(moves.count):
            moves.ratings[index] = _detail_worth(outlook, demand, moves.items[index])


@jit
def _rate_actions(outlook: Outlook, demand: Demand, moves: Moves) -> None:
    reach, active = dice_costs.reach_of(outlook), active_banners(outlook.village)
    last_action, worth = -1, 0.0
    for index in range(moves.count):
        move = moves.items[index]
        value = number_of(move)
        if kind_of(move) == Kind.WHITE_BANNERS:
            showing = banners_showing(outlook.edition, outlook.village, value)
            worth = banners.white_turn_worth(outlook, demand, showing & active)
        elif without_extra(move) != last_action:
            # An action is worth the same with any banner value.
            last_action = without_extra(move)
            worth = _action_worth(outlook, demand, move)
        if kind_of(move) == Kind.HEADMAN:
            moves.ratings[index] = worth - dice_costs.any_dice_cost(reach)
        else:
            moves.ratings[index] = worth - dice_costs.value_cost(outlook, reach, value)


@jit
def _action_worth(outlook: Outlook, demand: Demand, move: int) -> float:
    kind, card = kind_of(move), subject_of(move)
    if kind == Kind.HEADMAN:
        return people.headman_worth(outlook)
    if kind == Kind.HAND:
        return _hand_worth(outlook)
    if kind == Kind.FORFEIT_HAND:
        return 0.0
    if kind == Kind.STEWARD:
        return trade.steward_worth(outlook, demand) - outlook.death * _is_at_the_bridge(outlook)
    if kind == Kind.MONK:
        return church.monk_worth(outlook, card)
    if kind == Kind.TRAVEL:
        return travel.journey_worth(outlook)
    price = building_price(outlook.edition, move)
    cost = time_cost(outlook, price.time)
    if not price.is_only_time:
        cost += trade.price_cost(outlook, price, 0)
    if kind == Kind.CRAFT:
        return trade.craft_worth(outlook, demand, card, detail_of(move)) - cost
    if kind == Kind.CHURCH:
        gain = trade.gain_worth(outlook, demand, outlook.edition.churches[card].gain)
        return church.church_worth(outlook, card) + gain - cost
    if kind == Kind.COUNCIL:
        gain = trade.gain_worth(outlook, demand, outlook.edition.councils[card].gain)
        return chambers.council_worth(outlook, card) + gain - cost
    if kind == Kind.FIELD:
        return trade.field_worth(outlook) - cost
    return chambers.meeting_place_worth(outlook) - cost


@jit
def _is_at_the_bridge(outlook: Outlook) -> int:
    return int(outlook.village.clock + 2 >= outlook.edition.life_track)


@jit
def _hand_worth(outlook: Outlook) -> float:
    keeps = (1 - outlook.future) * outlook.edition.hand.prestige
    return outlook.game.hand_story * outlook.story + outlook.weights.hand * outlook.future + keeps


@subroutine
def _detail_worth(outlook: Outlook, demand: Demand, move: int) -> float:
    """The worth of a decision within a turn, other than dice and white banners."""
    game, kind, subject = outlook.game, kind_of(move), subject_of(move)
    if game.phase == Phase.PAYMENT:
        return -_payment_cost(outlook, demand, move)
    if game.phase == Phase.SCHOOL:
        return people.school_move_worth(outlook, move)
    if game.phase == Phase.TILE:
        banner = subject if kind == Kind.TILE else outlook.village.tile
        return -1.0 if banner == names.NONE else banners.tile_worth(outlook, demand, banner)
    if kind == Kind.WALK:
        return people.walk_worth(outlook, subject) + 0.01
    if kind == Kind.TAKE:
        return _attracting_worth(outlook, demand, subject)
    if kind == Kind.MARK:
        return _marking_worth(outlook, subject)
    if kind == Kind.BURY:
        story = chronicle_reward(game, outlook.edition, subject) * outlook.story
        return story - people.villager_worth(outlook, subject)
    if kind == Kind.HIRE:
        return people.villager_worth(outlook, subject)
    return _accepting_worth(outlook, demand) if kind == Kind.ACCEPT else 0.0


@jit
def _payment_cost(outlook: Outlook, demand: Demand, move: int) -> float:
    if kind_of(move) == Kind.PAY_COINS:
        return outlook.game.turn.coins_per_good * outlook.coin
    if kind_of(move) == Kind.PAY_GOOD:
        return banners.spending_cost(outlook, demand, subject_of(move))
    return (
        banners.spending_cost(outlook, demand, names.PLOW) + outlook.weights.plow * outlook.future
    )


@jit
def _attracting_worth(outlook: Outlook, demand: Demand, customer: int) -> float:
    turn, waiting = outlook.game.turn, size(outlook.village.market)
    worth = trade.customer_worth(outlook, trade.workshop_of(outlook, demand), customer, waiting)
    if turn.free_customer_due:
        return worth
    before = trade.steward_cost(outlook, turn.paid_customers)
    return worth + before - trade.steward_cost(outlook, turn.paid_customers + 1)


@jit
def _marking_worth(outlook: Outlook, space: int) -> float:
    worth = chambers.mark_worth(outlook, outlook.village.council, space)
    # The marker is best on a villager who is kept anyway.
    if outlook.village.council_ability == names.POPULATION:
        worth += 0.1 * people.villager_worth(outlook, space)
    return worth


@jit
def _accepting_worth(outlook: Outlook, demand: Demand) -> float:
    game, village = outlook.game, outlook.village
    if game.phase == Phase.SANATORY:
        saved = village.tree // 2 * max(outlook.story, 0.1)
        return saved - outlook.weights.sanatory_use * outlook.future
    if game.phase == Phase.REDRAW:
        others = without(game.travel_piles[village.journeys], game.turn.drawn)
        drawn = travel.average_card(outlook, 1 << game.turn.drawn)
        return travel.average_card(outlook, others) - drawn
    if game.turn.monk_action == names.CALL_HEADMAN:
        return people.headman_worth(outlook)
    return trade.steward_worth(outlook, demand)
