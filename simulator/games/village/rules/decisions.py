"""The flow of a turn: what each pending decision offers, and what follows it."""

from simulator.engine.bits import without
from simulator.engine.bundles import one
from simulator.engine.interface import Moves, apply, legal_moves, offer, offer_if, text_key
from simulator.engine.jit import implements, jit
from simulator.engine.luck import Luck
from simulator.engine.moves import (
    detail_of,
    kind_of,
    move_of,
    offer_details,
    offer_subjects,
    subject_of,
)
from simulator.games.village.rules import (
    actions,
    church,
    council,
    crafts,
    duties,
    life,
    market,
    rounds,
    stock,
    well,
)
from simulator.games.village.rules.habits import keep_habits
from simulator.games.village.rules.moves import Kind
from simulator.games.village.rules.names import FIRST_WINDOW, SPACE_COUNT, WELL
from simulator.games.village.rules.packed import Packed
from simulator.games.village.rules.position import Family, Phase, Position


@implements(legal_moves)
def _legal_moves(game: Position, edition: Packed, moves: Moves) -> None:
    family, phase = game.families[game.seat], game.phase
    moves.count = 0
    if family.duties:
        duties.offer_duty(game, edition, family, moves)
        if moves.count:
            return
    if phase == Phase.TURN:
        for space in range(SPACE_COUNT):
            actions.offer_cubes_at(game, space, moves)
        offer_if(well.may_use_well(edition, family), moves, move_of(Kind.WELL))
    elif phase == Phase.ACTION:
        actions.offer_action(game, edition, family, game.turn.space, moves)
        offer_if(game.turn.may_decline, moves, move_of(Kind.PASS))
    elif phase == Phase.PAYMENT:
        stock.offer_payments(game, family, moves)
    elif phase == Phase.BURIAL:
        life.offer_burials(family, moves)
    elif phase == Phase.OFFER:
        well.offer_offerings(edition, family, moves)
    elif phase == Phase.CUBES:
        stock.offer_cubes(game, moves)
    elif phase == Phase.GOOD:
        offer_subjects(moves, move_of(Kind.GOOD), stock.goods_in_supply(game))
    else:
        _offer_options(game, edition, family, moves)
        offer(moves, move_of(Kind.PASS))
    if family.has_habit:
        keep_habits(game, edition, family, moves)


@jit
def _offer_options(game: Position, edition: Packed, family: Family, moves: Moves) -> None:
    """Offer the moves of a decision that can always be passed."""
    phase, deed = game.phase, game.turn.deed
    if phase == Phase.CHOICE:
        for space in range(SPACE_COUNT):
            is_open = actions.may_act(game, edition, family, space)
            offer_if(is_open, moves, move_of(Kind.CHOOSE, space))
    elif phase == Phase.PRODUCTION:
        goods = crafts.goods_made_at(game, edition, subject_of(deed))
        offer_subjects(moves, move_of(Kind.PRODUCE), goods)
    elif phase == Phase.PRIVILEGE:
        privileges = council.privileges_after(game, edition, family, deed)
        offer_subjects(moves, move_of(Kind.PRIVILEGE), privileges)
    elif phase == Phase.SALE:
        offer_subjects(moves, move_of(Kind.SERVE), market.satisfied(game, edition, family))
    elif phase == Phase.PICK:
        generations = church.pickable(game, edition, family)
        offer_details(moves, move_of(Kind.PICK, FIRST_WINDOW), generations)
    else:
        church.offer_promotions(game, edition, family, moves)


@implements(text_key)
def _text_key(game: Position) -> int:
    return 0


@implements(apply)
def _apply(game: Position, edition: Packed, move: int, luck: Luck) -> None:
    family = game.families[game.seat]
    _decide(game, edition, family, move)
    # Whatever needs no decision follows at once.
    if game.phase == Phase.PAYMENT and stock.settle(game, family):
        actions.deliver(game, edition, family)
    if game.phase == Phase.SALE_DONE:
        if game.turn.sale_deaths and life.visible(family):
            game.phase = Phase.BURIAL
        else:
            game.turn.sale_deaths = 0
            market.call_next_seller(game, edition, luck)
    if game.phase == Phase.TURN_DONE:
        if game.turn.deaths_due and life.visible(game.families[game.seat]):
            game.phase = Phase.BURIAL
        else:
            rounds.end_turn(game, edition)
    if game.phase >= Phase.PICK:
        church.continue_mass(game, edition, luck)
        if game.phase == Phase.PROMOTIONS_DONE:
            rounds.end_round(game, edition, luck)


@jit
def _decide(game: Position, edition: Packed, family: Family, move: int) -> None:
    kind, subject, detail = kind_of(move), subject_of(move), detail_of(move)
    if kind in (Kind.TAKE, Kind.CHOOSE):
        if kind == Kind.TAKE:
            actions.take_cube(game, edition, family, subject, detail)
        actions.begin_action(game, edition, family, subject)
    elif Kind.HARVEST <= kind <= Kind.CHURCH:
        actions.act(game, edition, family, move)
    elif kind == Kind.PASS:
        _pass(game)
    elif kind == Kind.WELL:
        family.duties, game.phase = without(family.duties, WELL), Phase.OFFER
    elif kind == Kind.OFFER:
        well.make_offering(game, edition, family, subject, detail)
    elif kind == Kind.PAY:
        stock.pay_colour(game, family, subject, detail)
    elif kind == Kind.CUBE:
        stock.choose_cube(game, family, subject)
    elif kind == Kind.GOOD:
        stock.take_wares(game, family, one(subject))
        game.phase = Phase.TURN_DONE
    elif kind == Kind.BURY:
        life.bury(game, edition, family, detail, subject)
        _after_burial(game)
    elif kind == Kind.PICK:
        church.pick_member(game, edition, family, detail)
    else:
        church.promote(game, edition, family, detail, subject)


@jit
def _pass(game: Position) -> None:
    if game.phase == Phase.SALE:
        market.leave_market(game)
    elif game.phase >= Phase.PICK:
        church.pass_at_mass(game)
    else:
        game.phase = Phase.TURN_DONE


@jit
def _after_burial(game: Position) -> None:
    if game.turn.sale_deaths:
        game.turn.sale_deaths -= 1
        game.phase = Phase.SALE_DONE
    else:
        game.turn.deaths_due -= 1
        game.phase = Phase.TURN_DONE
