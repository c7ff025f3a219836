"""The heuristic player: each move is rated by what it adds to the final score, in points."""

from simulator.engine.bits import has, members, size
from simulator.engine.interface import Moves, progress, rate_moves
from simulator.engine.jit import implements, jit, subroutine
from simulator.engine.moves import detail_of, extra_of, kind_of, subject_of
from simulator.games.orleans.bots import bag, deeds, placing, recruits, routes, yields
from simulator.games.orleans.bots.outlook import Outlook, development_worth, good_worth, prospects
from simulator.games.orleans.bots.placing import DOUBTFUL, POOR
from simulator.games.orleans.bots.weights import Weights
from simulator.games.orleans.rules import names
from simulator.games.orleans.rules.crowds import (
    by_trade,
    count_of,
    headcount,
    kinds_in,
    neutrals,
    trade_of,
)
from simulator.games.orleans.rules.deeds import wanted_trades
from simulator.games.orleans.rules.moves import (
    A_FOLLOWER,
    A_GOOD,
    A_STATION,
    A_STEP,
    A_TILE,
    FOR_COINS,
    IN_HAND,
    Kind,
    deed_of,
    reward_of,
)
from simulator.games.orleans.rules.packed import Packed
from simulator.games.orleans.rules.places import crowd_at, manned_spaces
from simulator.games.orleans.rules.position import Phase, Player, Position
from simulator.games.orleans.rules.travel import far_end, goods_on, may_build

SITE_POINTS = 0.5  # the points in each round for one unit of the `site_` weights
IN_ORDER = 0.01  # a tie-break for the earlier of two moves, which leaves the later one open


@implements(progress)
def _progress(game: Position, edition: Packed) -> float:
    return game.turns / edition.rounds


@implements(rate_moves)
def _rate_moves(game: Position, edition: Packed, weights: Weights, moves: Moves) -> None:
    player, phase = game.seats[game.seat], game.phase
    if phase in (Phase.DRAW, Phase.RECALL):
        _rate_draws(game, edition, weights, moves)
        return
    if phase == Phase.FILL and placing.is_routine(game, edition):
        placing.rate_routine_fills(game, edition, moves)
        return
    worth = prospects(game, edition, weights, bag.demand_of(game, edition, player, weights))
    outlook = Outlook(game, edition, player, weights, worth)
    if phase == Phase.PLAN:
        placing.rate_places(outlook, moves)
    elif phase == Phase.FILL:
        placing.rate_fills(outlook, moves)
    elif phase == Phase.BATHE:
        placing.rate_bathers(outlook, moves)
    elif phase in (Phase.ACT, Phase.DONATE):
        _rate_actions(outlook, moves)
    else:
        for index in range(moves.count):
            moves.ratings[index] = _detail_worth(outlook, moves.items[index])


@subroutine
def _rate_draws(game: Position, edition: Packed, weights: Weights, moves: Moves) -> None:
    """Rate the draws, which are given up only to recall followers who are stranded."""
    player, stranded = game.seats[game.seat], 0
    lost_causes = _lost_causes(game, edition, player)
    for place in members(lost_causes):
        stranded += size(manned_spaces(edition, player, place))
    wanted = min(max(game.turn.left - stranded, 0), headcount(player.bag))
    for index in range(moves.count):
        kind, subject = kind_of(moves.items[index]), subject_of(moves.items[index])
        rating = 0.0
        if kind == Kind.DRAW:
            rating = -POOR * abs(subject - wanted)
        elif kind == Kind.RECALL:
            rating = weights.recall_active if has(player.active, subject) else weights.recall
            rating = DOUBTFUL + weights.recall if has(lost_causes, subject) else rating
            rating -= IN_ORDER * (subject + detail_of(moves.items[index]) / names.MAX_SPACES)
        moves.ratings[index] = rating


@jit
def _lost_causes(game: Position, edition: Packed, player: Player) -> int:
    """The set of places whose followers have nothing to wait for."""
    if not player.staffed:
        return 0
    places = bag.spent_places(game, edition, player)
    if has(player.staffed, names.TOWN_HALL):
        waiting = kinds_in(crowd_at(edition, player, names.TOWN_HALL))
        places |= int(waiting & wanted_trades(game) == 0) << names.TOWN_HALL
    return places & player.staffed


@subroutine
def _rate_actions(outlook: Outlook, moves: Moves) -> None:
    for index in range(moves.count):
        move = moves.items[index]
        kind, place, detail, worth = kind_of(move), subject_of(move), detail_of(move), 0.0
        if kind == Kind.RECRUIT:
            worth = recruits.recruit_worth(outlook, detail)
        elif kind == Kind.TRAVEL:
            worth = _trip_worth(outlook, detail, extra_of(move))
        elif kind == Kind.STUDY:
            worth = yields.study_worth(outlook, detail)
        elif kind == Kind.DONATE:
            worth = _donation_worth(outlook, move)
        elif kind == Kind.USE:
            worth = yields.action_worth(outlook, place, 0)
            if place == names.BATHHOUSE:
                worth = max(worth + outlook.weights.bathe_early, IN_ORDER)
        if kind != Kind.PASS:
            worth += outlook.weights.release * min(outlook.worth.left, 1)
        moves.ratings[index] = worth


@jit
def _trip_worth(outlook: Outlook, route: int, good: int) -> float:
    """The worth of a trip. A merchant who can build where they stand does that first."""
    game, player = outlook.game, outlook.player
    worth = routes.arrival_worth(outlook, route, 0) - routes.town_worth(outlook, player.town, 0, 0)
    if good != names.NO_GOOD:
        worth += good_worth(outlook, good)
    elif goods_on(game, route):
        worth -= DOUBTFUL
    if has(player.active, names.GUILDHALL):
        towns = routes.open_towns(game, player)
        if towns and may_build(game, player):
            return min(worth, outlook.worth.station - DOUBTFUL)
        is_open = has(towns, far_end(outlook.edition, route, player.town))
        worth += routes.arrival_bonus(outlook) * int(is_open)
    return worth


@jit
def _donation_worth(outlook: Outlook, move: int) -> float:
    trade, deed = detail_of(move), deed_of(move)
    printed = outlook.edition.deeds[deed]
    worth = printed.coins * outlook.worth.coin
    if reward_of(move) != FOR_COINS:
        worth = development_worth(outlook, printed.development)
    worth += deeds.citizen_share(outlook, deed, trade, deeds.in_halls(outlook))
    # A follower who stays in a hall is as lost to the bag as one who goes.
    return max(worth, IN_ORDER * (1 + worth / POOR)) - IN_ORDER * IN_ORDER * trade


@subroutine
def _detail_worth(outlook: Outlook, move: int) -> float:
    kind, subject, detail = kind_of(move), subject_of(move), detail_of(move)
    left = max(outlook.worth.left, 1.0)
    if kind in (Kind.TILE, Kind.EXCLUDE):
        return yields.tile_worth(outlook, subject) * left * SITE_POINTS
    if kind == Kind.TECHNOLOGY:
        return yields.site_worth(outlook, subject, detail) * left * SITE_POINTS
    if kind == Kind.SACRISTY:
        return yields.event_cost(outlook) - IN_ORDER
    if kind == Kind.FOOD:
        return -float(outlook.edition.goods[subject].points)
    if kind == Kind.KEEP:
        return _kept_worth(outlook, trade_of(subject))
    if kind == Kind.FORFEIT:
        return -_forfeit_cost(outlook, subject, detail)
    if outlook.game.phase == Phase.TECHNOLOGY:
        return _occupied_site_worth(outlook) * outlook.weights.site_wait * left * SITE_POINTS
    return 0.0


@jit
def _kept_worth(outlook: Outlook, trade: int) -> float:
    """The demand for a trade, relative to how many the market has. A monk fits anywhere."""
    on_market = count_of(by_trade(outlook.player.market), trade)
    demand = neutrals(outlook.worth.demand) if trade == names.MONK else 0
    return demand + count_of(outlook.worth.demand, trade) / (1 + on_market)


@jit
def _occupied_site_worth(outlook: Outlook) -> float:
    """The worth of the best space for technology that a follower occupies for now."""
    edition, player, best = outlook.edition, outlook.player, 0.0
    for place in members(player.staffed & ~player.mechanised):
        printed = edition.places[place]
        spaces = printed.technology_spaces & ~player.sites[place].empty
        if not player.has_placed_technology:
            spaces &= printed.farmer_spaces * int(not has(player.orders.banned_sites, place))
        for space in members(spaces):
            best = max(best, yields.site_worth(outlook, place, space))
    return best


@jit
def _forfeit_cost(outlook: Outlook, item: int, which: int) -> float:
    worth, weights = outlook.worth, outlook.weights
    if item == A_STATION and which == IN_HAND:
        return weights.spare_station * max(worth.left / 2 + 1 - outlook.player.stations_left, 0.0)
    if item == A_STATION:
        return worth.station
    if item == A_FOLLOWER:
        return weights.plague * min(worth.left, 1)
    if item == A_STEP:
        return worth.step + worth.status / (1 + worth.left)
    if item == A_GOOD:
        return good_worth(outlook, which)
    return (weights.tile if item == A_TILE else weights.technology) * worth.left
