"""What the network is told of each legal move: what it costs and brings."""

from simulator.engine.bits import first, has, lowest, members, size
from simulator.engine.features import Outputs, Terms, add, add_each, begin_move
from simulator.engine.interface import Moves, describe_moves
from simulator.engine.jit import implements, jit, subroutine
from simulator.engine.moves import detail_of, extra_of, kind_of, subject_of
from simulator.games.orleans.bots.features import deed_within_reach
from simulator.games.orleans.bots.routes import all_routes, best_points, open_ends, open_towns
from simulator.games.orleans.rules import names, recruiting
from simulator.games.orleans.rules.actions import coins_from, may_use
from simulator.games.orleans.rules.crowds import (
    NEUTRAL,
    by_trade,
    count_of,
    headcount,
    lacking,
    neutrals,
    one,
    trade_of,
)
from simulator.games.orleans.rules.deeds import wanted_trades
from simulator.games.orleans.rules.moves import A_GOOD, FOR_COINS, IN_HAND, Kind, deed_of, reward_of
from simulator.games.orleans.rules.names import (
    FIRST_OWN,
    HALLS,
    MONK,
    NO_FOLLOWER,
    NO_GOOD,
    PLACE_COUNT,
    TRADE_COUNT,
    VEHICLES,
)
from simulator.games.orleans.rules.packed import Packed
from simulator.games.orleans.rules.places import can_staff, crowd_at, takers
from simulator.games.orleans.rules.planning import open_places
from simulator.games.orleans.rules.position import Phase, Player, Position
from simulator.games.orleans.rules.travel import far_end, routes_from

OUTPUTS = Outputs()
KIND, PASS_AT, UNDRAWN, ITEM, GOOD = OUTPUTS.add(len(Kind), 14, 4, 6, 5)
ACTIVATE, PREPARE, ACT, TILE, TECHNOLOGY, GIVEN_UP, RECALL = OUTPUTS.add(*[PLACE_COUNT] * 7)
RECRUIT, SPENT, FOLLOWER, SPACE_FOR, DONATED, CAN_RECRUIT = OUTPUTS.add(*[TRADE_COUNT + 1] * 6)
EMPTY_AFTER, DEED_LEFT, RIVALS_WAITING = OUTPUTS.add(3, 4, 2)
COINS, POINTS, STEPS, STATUS, CITIZENS, FOOD, STAND_INS, OWN, FUTILE, TWIN = OUTPUTS.singles(10)
OPEN_TOWN, OPEN_ROADS, OPEN_WATERS, ONWARD_GOOD, RIVAL_THERE, NO_WAY_ON = OUTPUTS.singles(6)
LAST_ONES, DEED_WANTS, DEED_IN_REACH, HALL_FOLLOWER, SKIP, SPARE = OUTPUTS.singles(6)


@implements(describe_moves)
def _describe_moves(game: Position, edition: Packed, moves: Moves, terms: Terms) -> None:
    player, ready = game.seats[game.seat], 0
    if game.phase == Phase.PLAN:
        for index in range(moves.count):
            move = moves.items[index]
            ready |= int(kind_of(move) == Kind.ACTIVATE) << subject_of(move)
    elif game.phase == Phase.FILL:
        ready = _staffable(edition, player, open_places(game, player), player.market)
    for index in range(moves.count):
        begin_move(terms, index)
        move = moves.items[index]
        kind, subject = kind_of(move), subject_of(move)
        add(terms, KIND + kind)
        if kind == Kind.PASS:
            add(terms, PASS_AT + game.phase)
            add_each(terms, GIVEN_UP, ready & ~HALLS)
        elif kind in (Kind.ACTIVATE, Kind.PREPARE):
            _describe_plan(game, edition, player, move, ready, terms)
        elif kind == Kind.FILL:
            _describe_fill(game, edition, player, subject, ready, terms)
        elif Kind.RECRUIT <= kind <= Kind.USE:
            _describe_action(game, edition, player, move, terms)
        else:
            _describe_choice(game, edition, player, move, terms)


@subroutine
def _staffable(edition: Packed, player: Player, places: int, crowd: int) -> int:
    """The places in a set that the crowd could activate, each by itself."""
    found = 0
    for place in members(places & ~HALLS):
        a, b = takers(edition, player, place, 0), takers(edition, player, place, 1)
        c = takers(edition, player, place, 2)
        found |= int((a | b | c != 0) & can_staff(crowd, a, b, c)) << place
    return found


@jit
def _describe_plan(
    game: Position, edition: Packed, player: Player, move: int, ready: int, terms: Terms
) -> None:
    """Add the terms of planning a place.

    Places are planned in order, so it gives up the earlier ones and some later ones.
    """
    place, market = subject_of(move), by_trade(player.market)
    needs = edition.places[place].needs[player.sites[place].empty]
    short = lacking(needs, market)
    if kind_of(move) == Kind.PREPARE:
        add(terms, PREPARE + place)
        add(terms, EMPTY_AFTER + min(neutrals(short), 2))
        add(terms, SPARE, int(ready >> place & 1))
    else:
        add(terms, ACTIVATE + place)
        add(terms, STAND_INS, neutrals(short))
        _add_yield(game, edition, player, place, terms)
        for trade in range(TRADE_COUNT):
            add(terms, SPENT + trade, count_of(needs - short, trade))
    monks = min(neutrals(short), count_of(market, MONK)) * int(kind_of(move) == Kind.ACTIVATE)
    left = lacking(market, needs + monks * one(MONK))
    kept = _staffable(edition, player, ready & ~first(place + 1), left)
    add_each(terms, GIVEN_UP, ready & ~kept & ~HALLS & ~(1 << place))


@jit
def _add_yield(game: Position, edition: Packed, player: Player, place: int, terms: Terms) -> None:
    """What a place's action would bring as things stand."""
    printed = edition.places[place]
    if printed.recruits:
        trades = recruiting.recruitable(game, edition, player, printed.recruits)
        add(terms, FUTILE, int(trades == 0))
        if size(printed.recruits) > 1:
            add_each(terms, CAN_RECRUIT, trades)
        elif trades:
            _add_recruit(game, edition, player, lowest(trades), terms)
    elif has(VEHICLES, place):
        routes = routes_from(edition, player.town, place)
        add(terms, FUTILE, int(routes == 0))
        add(terms, POINTS, best_points(game, edition, routes))
        add(terms, OPEN_TOWN, min(open_ends(game, edition, player, player.town, printed.way), 1))
    elif has(HALLS, place):
        fewest = deed_within_reach(game, edition, player.market + crowd_at(edition, player, place))
        add(terms, DEED_LEFT + min(fewest, 3))
    elif may_use(game, edition, player, place):
        _add_produce(game, edition, player, place, terms)
    else:
        add(terms, FUTILE, int(place != names.GUILDHALL or player.active & VEHICLES == 0))


@subroutine
def _add_produce(game: Position, edition: Packed, player: Player, place: int, terms: Terms) -> None:
    add(terms, COINS, coins_from(edition, player, place))
    _add_development(game, edition, player, edition.places[place].development, terms)
    _add_good(edition, edition.places[place].good, 1, terms)


@subroutine
def _add_recruit(game: Position, edition: Packed, player: Player, trade: int, terms: Terms) -> None:
    reward = recruiting.next_reward(edition, player, trade) if trade != MONK else 0
    wins = player.tracks[trade] + 1 == edition.tracks[trade].citizen
    add(terms, RECRUIT + trade)
    add(terms, CITIZENS, int(wins and has(game.track_citizens, trade)))
    add(terms, LAST_ONES, int(count_of(game.followers, trade) < game.players))
    if trade == names.FARMER:
        _add_good(edition, reward, 1, terms)
    elif trade == names.BOATMAN:
        add(terms, COINS, reward)
    elif trade == names.SCHOLAR:
        _add_development(game, edition, player, reward, terms)


@jit
def _add_good(edition: Packed, good: int, count: int, terms: Terms) -> None:
    if good != NO_GOOD:
        add(terms, POINTS, count * edition.goods[good].points)
        add(terms, FOOD, count * int(has(edition.events[names.HARVEST].foods, good)))


@subroutine
def _add_development(
    game: Position, edition: Packed, player: Player, steps: int, terms: Terms
) -> None:
    start = player.development
    end = min(start + steps, edition.development.last_space)
    add(terms, STEPS, end - start)
    add(terms, STATUS, edition.status[end] - edition.status[start])
    add(terms, COINS, edition.coins_so_far[end] - edition.coins_so_far[start])
    add(terms, CITIZENS, size(game.development_citizens & first(end + 1)))


@jit
def _describe_fill(
    game: Position, edition: Packed, player: Player, follower: int, ready: int, terms: Terms
) -> None:
    place, trade = game.turn.place, trade_of(follower)
    if follower == NO_FOLLOWER:
        add(terms, SKIP)
        return
    add(terms, FOLLOWER + trade)
    add(terms, OWN, int(follower >= FIRST_OWN))
    add(terms, STAND_INS, int(trade != edition.places[place].trades[lowest(game.turn.spaces)]))
    add(terms, TWIN, int(count_of(by_trade(player.market), trade) > 1))
    kept = _staffable(edition, player, ready, player.market - one(follower))
    add_each(terms, GIVEN_UP, ready & ~kept)
    if has(HALLS, place):
        there = crowd_at(edition, player, place) + one(follower)
        fewest = names.MAX_FOLLOWERS
        for deed in range(edition.deed_count):
            if count_of(game.deeds[deed], trade):
                fewest = min(fewest, neutrals(lacking(game.deeds[deed], there & NEUTRAL)))
        add(terms, DONATED + trade)
        add(terms, DEED_WANTS, int(has(wanted_trades(game), trade)))
        add(terms, DEED_LEFT + min(fewest, 3))
        add(terms, HALL_FOLLOWER, count_of(by_trade(player.followers), trade))


@jit
def _describe_action(
    game: Position, edition: Packed, player: Player, move: int, terms: Terms
) -> None:
    kind, place, detail = kind_of(move), subject_of(move), detail_of(move)
    rivals = 0
    for seat in range(game.players):
        rivals += int(seat != game.seat and has(game.seats[seat].active, place))
    add(terms, ACT + place)
    add(terms, RIVALS_WAITING + int(kind == Kind.RECRUIT), rivals)
    if kind == Kind.RECRUIT:
        _add_recruit(game, edition, player, detail, terms)
    elif kind == Kind.TRAVEL:
        _add_good(edition, extra_of(move), 1, terms)
        _describe_arrival(game, edition, player, place, detail, terms)
    elif kind == Kind.STUDY:
        add(terms, COINS, -detail)
        steps = detail * edition.places[names.PHARMACY].development_per_coin
        _add_development(game, edition, player, steps, terms)
    elif kind == Kind.DONATE:
        printed, left = edition.deeds[deed_of(move)], game.deeds[deed_of(move)] - one(detail)
        others = crowd_at(edition, player, place) - one(detail)
        add(terms, DONATED + detail)
        add(terms, CITIZENS, int(left == 0))
        add(terms, DEED_LEFT + min(neutrals(lacking(left, others & NEUTRAL)), 3))
        add(terms, DEED_IN_REACH, int(lacking(left, player.followers - one(detail) & NEUTRAL) == 0))
        if reward_of(move) == FOR_COINS:
            add(terms, COINS, printed.coins)
        else:
            _add_development(game, edition, player, printed.development, terms)
    else:
        _add_produce(game, edition, player, place, terms)


@jit
def _describe_arrival(
    game: Position, edition: Packed, player: Player, vehicle: int, route: int, terms: Terms
) -> None:
    town, rivals, stranded = far_end(edition, route, player.town), 0, 0
    for seat in range(game.players):
        rivals |= int(seat != game.seat and game.seats[seat].town == town)
    for other in members(player.active & VEHICLES & ~(1 << vehicle)):
        stranded += int(routes_from(edition, town, other) == 0)
    add(terms, OPEN_TOWN, int(has(open_towns(game, player), town)))
    add(terms, OPEN_ROADS, min(open_ends(game, edition, player, town, names.ROAD), 2))
    add(terms, OPEN_WATERS, min(open_ends(game, edition, player, town, names.WATER), 2))
    add(terms, ONWARD_GOOD, best_points(game, edition, all_routes(edition, town) & ~(1 << route)))
    add(terms, RIVAL_THERE, rivals)
    add(terms, NO_WAY_ON, stranded)


@jit
def _describe_choice(
    game: Position, edition: Packed, player: Player, move: int, terms: Terms
) -> None:
    kind, subject, detail = kind_of(move), subject_of(move), detail_of(move)
    if kind == Kind.DRAW:
        add(terms, UNDRAWN + min(min(game.turn.left, headcount(player.bag)) - subject, 3))
    elif kind == Kind.RECALL:
        add(terms, RECALL + subject)
        add(terms, FOLLOWER + trade_of(player.sites[subject].holds[detail]), -1)
    elif kind in (Kind.TILE, Kind.EXCLUDE):
        add(terms, (TILE if kind == Kind.TILE else RECALL) + subject)
        _add_produce(game, edition, player, subject, terms)
    elif kind in (Kind.BATHE, Kind.TECHNOLOGY):
        empty = size(player.sites[subject].empty) - 1
        add(
            terms,
            SPACE_FOR + edition.places[subject].trades[detail],
            1 - 2 * int(kind == Kind.BATHE),
        )
        if kind == Kind.TECHNOLOGY:
            add(terms, TECHNOLOGY + subject)
        else:
            add(terms, (PREPARE if empty else ACTIVATE) + subject)
            add(terms, EMPTY_AFTER + empty)
            add(terms, FOLLOWER + trade_of(extra_of(move)))
    elif kind == Kind.KEEP:
        add(terms, FOLLOWER + trade_of(subject), -1)
    elif kind == Kind.FOOD:
        add(terms, GOOD + subject)
        _add_good(edition, subject, -1, terms)
    elif kind == Kind.FORFEIT:
        add(terms, ITEM + subject)
        add(terms, SPARE, int(detail == IN_HAND))
        _add_good(edition, detail if subject == A_GOOD else NO_GOOD, -1, terms)
