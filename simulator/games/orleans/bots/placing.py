"""Rates the moves that put followers on places: in planning, and from the Bathhouse."""

from simulator.engine.bits import first, has, lowest, members, size, without
from simulator.engine.interface import Moves
from simulator.engine.jit import jit, subroutine
from simulator.engine.moves import detail_of, extra_of, kind_of, subject_of
from simulator.games.orleans.bots import bag, deeds, plans
from simulator.games.orleans.bots.outlook import Outlook
from simulator.games.orleans.bots.yields import action_worth
from simulator.games.orleans.rules import names
from simulator.games.orleans.rules.crowds import (
    count_of,
    kinds_in,
    lacking,
    mask_of_trades,
    neutrals,
    one,
    trade_of,
)
from simulator.games.orleans.rules.moves import Kind
from simulator.games.orleans.rules.packed import Packed
from simulator.games.orleans.rules.places import takers
from simulator.games.orleans.rules.planning import open_places
from simulator.games.orleans.rules.position import Player, Position

# How far below the best move the others are put, where no estimate is made. A search tries a move
# less often the lower it is.
DOUBTFUL, POOR = 2.0, 6.0
NO_MONKS = mask_of_trades(first(names.MONK))


@subroutine
def rate_places(outlook: Outlook, moves: Moves) -> None:
    """Rate each place as the best plan that it begins."""
    plan = plans.best_plan(outlook, moves)
    before = (plan.items & -plan.items) - 1  # the places that the plan leaves time for
    prepared = _places_to_prepare(outlook, plan, before, moves) & before
    for index in range(moves.count):
        kind, place = kind_of(moves.items[index]), subject_of(moves.items[index])
        rating = plan.idle
        if kind == Kind.ACTIVATE:
            rating = max(moves.ratings[plans.BEST_FROM + place], min(plan.idle, plan.worth - POOR))
            rating -= DOUBTFUL * int(moves.ratings[plans.BEST_FROM + place] == plans.NO_PLAN)
        elif kind == Kind.PREPARE:
            is_next = prepared != 0 and place == lowest(prepared)
            is_free = has(before, place) and _fitting(outlook, place, plan.spare) != 0
            rating = plan.worth + (1.0 if is_next else -DOUBTFUL if is_free else -POOR)
        moves.ratings[index] = rating


@jit
def _places_to_prepare(outlook: Outlook, plan: plans.Plan, before: int, moves: Moves) -> int:
    """The places to fill in part.

    Followers wait on the market, where they can go anywhere, until they would cost draws.
    """
    excess, spare, chosen = _excess(outlook, plan.spare), plan.spare, 0
    places = _preparable(outlook, plan) if excess > 0 else 0
    if not places & before:
        return 0
    weights, notes = outlook.weights, moves.ratings
    for place in members(places):
        use = weights.prepare_use * bag.uses_expected(weights, place)
        notes[plans.WORTH + place] = action_worth(outlook, place, 0) + use
    while excess > 0:
        best, top = names.NONE, 0.0
        for place in members(places & ~chosen):
            count = neutrals(_fitting(outlook, place, spare))
            unfilled = max(size(outlook.player.sites[place].empty) - count, 1)
            worth = notes[plans.WORTH + place] / (1 + abs(weights.prepare_missing) * unfilled)
            if count and worth > top:
                best, top = place, worth
        if best == names.NONE:
            break
        sent = _fitting(outlook, best, spare)
        spare, excess, chosen = spare - sent, excess - neutrals(sent), chosen | 1 << best
    return chosen


@jit
def _excess(outlook: Outlook, spare: int) -> float:
    """How many spare followers should leave the market.

    The Bathhouse may complete the places that they begin.
    """
    weights, has_bathhouse = outlook.weights, has(outlook.player.places, names.BATHHOUSE)
    has_bathhouse &= not outlook.edition.rulings.passive_bathhouse
    if not outlook.worth.left:
        return float(neutrals(spare) * int(has_bathhouse))
    margin = weights.market_margin + weights.bathhouse_margin * int(has_bathhouse)
    return neutrals(spare) - plans.room_to_stay(outlook) + margin - 0.5


@jit
def _preparable(outlook: Outlook, plan: plans.Plan) -> int:
    game, player, places = outlook.game, outlook.player, 0
    for place in members(open_places(game, player) & ~names.HALLS & ~plan.items):
        has_room = size(player.sites[place].empty) > 1
        places |= int(has_room & (_fitting(outlook, place, plan.spare) != 0)) << place
    return places & ~bag.spent_places(game, outlook.edition, player) if places else 0


@jit
def _fitting(outlook: Outlook, place: int, spare: int) -> int:
    """The spare followers whose own trade an empty space asks for. Monks are kept free."""
    need = outlook.edition.places[place].needs[outlook.player.sites[place].empty]
    return need - lacking(need, spare & NO_MONKS)


@jit
def is_routine(game: Position, edition: Packed) -> bool:
    """Whether the next space has to be filled, and asks for a trade."""
    trade = edition.places[game.turn.place].trades[lowest(game.turn.spaces)]
    return trade != names.ANY and not game.turn.is_preparing


@jit
def rate_routine_fills(game: Position, edition: Packed, moves: Moves) -> None:
    """Prefer the least versatile follower, which leaves the most open.

    A player's own followers come first, since they cannot go to the deeds.
    """
    asked = edition.places[game.turn.place].trades[lowest(game.turn.spaces)]
    for index in range(moves.count):
        follower = subject_of(moves.items[index])
        versatility = int(follower < names.FIRST_OWN) + 2 * int(trade_of(follower) != asked)
        versatility += int(follower == names.SCHOLAR) + 2 * int(follower == names.MONK)
        moves.ratings[index] = -DOUBTFUL * versatility


@subroutine
def rate_fills(outlook: Outlook, moves: Moves) -> None:
    """Prefer the followers whom the plan for the later places can spare."""
    turn, player = outlook.game.turn, outlook.player
    plan = plans.best_plan(outlook, moves)
    asked = outlook.edition.places[turn.place].trades[lowest(turn.spaces)]
    for index in range(moves.count):
        follower, rating = subject_of(moves.items[index]), 0.0
        if follower != names.NO_FOLLOWER:
            trade = trade_of(follower)
            is_spare = count_of(plan.spare, trade) > 0 or has(plan.items, plans.FIRST_GIFT + trade)
            if has(names.HALLS, turn.place):
                rating = _gift_rating(outlook, trade) - POOR * int(not is_spare)
            elif asked == names.ANY:
                rating = POOR * int(is_spare) - bag.missing(outlook, trade) / 2
                rating -= DOUBTFUL * int(follower == names.MONK)
            else:
                rating = DOUBTFUL if is_spare and trade == asked else -DOUBTFUL
            rating += int(follower >= names.FIRST_OWN) / 2
        moves.ratings[index] = rating
    if has(names.HALLS, turn.place) and size(turn.spaces) > 1:
        _add_second_gifts(player, moves)


@jit
def _gift_rating(outlook: Outlook, trade: int) -> float:
    has_second = size(outlook.game.turn.spaces) > 1
    at_hand = deeds.in_halls(outlook) + (outlook.player.market if has_second else one(trade))
    kept = (outlook.weights.hold - outlook.weights.crowding) * bag.holding_worth(outlook)
    return deeds.donation_worth(outlook, trade, at_hand) - kept


@jit
def _add_second_gifts(player: Player, moves: Moves) -> None:
    """Add the worth of a hall's second gift.

    A hall is filled in the order of the trades, so the first limits the second.
    """
    later = 0.0
    for index in range(moves.count - 1, -1, -1):
        follower, rating = subject_of(moves.items[index]), moves.ratings[index]
        if follower != names.NO_FOLLOWER:
            has_twin = count_of(player.market, follower) > 1
            moves.ratings[index] += max(later, rating / 2 * int(has_twin))
            later = max(later, rating)


@subroutine
def rate_bathers(outlook: Outlook, moves: Moves) -> None:
    """Rate the Bathhouse's moves.

    They are listed from the last place, so the best that could follow each is known.
    """
    best, best_follower, other, place, worth = 0.0, names.NONE, 0.0, names.NONE, 0.0
    hand, is_first = outlook.game.turn.hand, outlook.game.turn.left > 1
    for index in range(moves.count):
        move = moves.items[index]
        if subject_of(move) != place and not has(names.HALLS, subject_of(move)):
            place = subject_of(move)
            worth = action_worth(outlook, place, 0)
        alone, follower = _bather_worth(outlook, move, worth), extra_of(move)
        is_free = follower != best_follower or has(kinds_in(hand - one(follower)), follower)
        rating = alone + (best if is_free else other) * int(is_first)
        if is_first and _completes_with_another(outlook, move):
            rating = max(rating, worth)
        moves.ratings[index] = rating
        if alone > best:
            other = other if follower == best_follower else best
            best, best_follower = alone, follower


@jit
def _bather_worth(outlook: Outlook, move: int, worth: float) -> float:
    place, follower = subject_of(move), extra_of(move)
    if has(names.HALLS, place):
        return deeds.donation_worth(outlook, follower, deeds.in_halls(outlook) + one(follower))
    empty = size(outlook.player.sites[place].empty)
    later = outlook.weights.bathe_partly * min(outlook.worth.left, 1)
    return worth * (1.0 if empty == 1 else later / empty)


@jit
def _completes_with_another(outlook: Outlook, move: int) -> bool:
    player, place, space = outlook.player, subject_of(move), detail_of(move)
    rest = without(player.sites[place].empty, space)
    if size(rest) != 1 or rest & first(space) or has(names.HALLS, place):
        return False
    others = outlook.game.turn.hand - one(extra_of(move))
    return others & takers(outlook.edition, player, place, lowest(rest)) != 0
