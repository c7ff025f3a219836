"""The flow of a turn: what each pending decision offers, and what follows it."""

from simulator.engine.interface import Moves, apply, legal_moves, offer, text_key
from simulator.engine.jit import implements, jit
from simulator.engine.luck import Luck
from simulator.engine.moves import detail_of, kind_of, move_of, subject_of
from simulator.games.my_village.rules import (
    actions,
    church,
    council,
    customers,
    dice,
    goods,
    headman,
    life,
    rat,
    school,
    travel,
    white_banners,
)
from simulator.games.my_village.rules.crafts import move_plow
from simulator.games.my_village.rules.habits import keep_habits
from simulator.games.my_village.rules.moves import Kind, number_of, offer_each
from simulator.games.my_village.rules.names import ABBOT, COUNCILMAN
from simulator.games.my_village.rules.packed import Packed
from simulator.games.my_village.rules.position import Phase, Position, Village
from simulator.games.my_village.rules.rounds import end_turn


@implements(legal_moves)
def _legal_moves(game: Position, edition: Packed, moves: Moves) -> None:
    village, phase = game.villages[game.seat], game.phase
    moves.count = 0
    if phase == Phase.ACTION:
        actions.offer_actions(game, edition, village, moves)
    elif phase == Phase.DICE:
        dice.offer_dice(game, village, moves)
    elif phase == Phase.WHITE_BANNERS:
        value = number_of(game.turn.action)
        white_banners.offer_white_banners(game, edition, village, value, moves)
    elif phase == Phase.PAYMENT:
        goods.offer_payments(game, village, moves)
    elif phase == Phase.SCHOOL:
        school.offer_school(village, moves)
    elif phase == Phase.HEADMAN:
        headman.offer_walks(village, moves)
    elif phase == Phase.STEWARD:
        customers.offer_customers(game, edition, village, moves)
    elif phase == Phase.MONK_ACTION:
        church.offer_monk_action(game, edition, village, moves)
    elif phase == Phase.MARKER:
        offer_each(moves, Kind.MARK, council.unmarked(village))
    elif phase == Phase.TILE:
        white_banners.offer_tile(game, village, moves)
    elif phase == Phase.BURIAL:
        offer_each(moves, Kind.BURY, _may_die(game, village))
    elif phase == Phase.DAY_LABORER:
        offer_each(moves, Kind.HIRE, school.vacancies(village))
    else:  # the travel church or the sanatory
        offer(moves, move_of(Kind.ACCEPT))
        offer(moves, move_of(Kind.DECLINE))
    if village.has_habit:
        keep_habits(game, edition, village, moves)


@implements(text_key)
def _text_key(game: Position) -> int:
    """A move is worded by its phase, and in three phases by the player's card too."""
    village, phase, card = game.villages[game.seat], game.phase, 0
    if phase == Phase.MARKER:
        card = village.council + 1
    elif phase in (Phase.REDRAW, Phase.SANATORY):
        card = village.church + 1
    return card << 8 | phase


@implements(apply)
def _apply(game: Position, edition: Packed, move: int, luck: Luck) -> None:
    village = game.villages[game.seat]
    _decide(game, edition, village, move, luck)
    # Whatever needs no decision follows at once.
    if game.phase == Phase.PAYMENT and goods.is_paid(game):
        actions.deliver(game, edition, village, luck)
    if game.phase == Phase.BANNER_DONE:
        more_to_use = kind_of(game.turn.action) == Kind.WHITE_BANNERS
        game.phase = Phase.WHITE_BANNERS if more_to_use else Phase.TURN_DONE
    if game.phase == Phase.TURN_DONE:
        if game.turn.deaths_due:
            game.phase = Phase.BURIAL
        else:
            end_turn(game, edition, luck)


@jit
def _decide(game: Position, edition: Packed, village: Village, move: int, luck: Luck) -> None:
    phase, kind = game.phase, kind_of(move)
    if phase == Phase.ACTION:
        actions.choose_action(game, edition, village, move)
    elif phase == Phase.DICE:
        dice.take_dice(game, edition, village, move)
        actions.begin_action(game, edition, village, luck)
    elif phase == Phase.WHITE_BANNERS:
        _decide_white_banner(game, edition, village, move)
    elif phase == Phase.PAYMENT:
        goods.pay_good(game, village, move)
    elif phase == Phase.SCHOOL:
        school.attend_school(game, edition, village, move)
    elif phase == Phase.HEADMAN:
        headman.walk(game, village, move)
    elif phase == Phase.STEWARD and kind == Kind.TAKE:
        customers.take_customer(game, village, subject_of(move))
    elif phase == Phase.STEWARD:
        customers.leave_steward(game, edition, village, luck)
    elif phase == Phase.MONK_ACTION:
        church.answer_monk(game, edition, village, kind == Kind.ACCEPT, luck)
    elif phase == Phase.REDRAW:
        travel.answer_redraw(game, edition, village, kind == Kind.ACCEPT, luck)
    elif phase == Phase.MARKER:
        council.place_marker(game, village, subject_of(move))
    elif phase == Phase.TILE:
        white_banners.lay_tile(game, village, move)
    elif phase == Phase.SANATORY:
        rat.answer_invasion(game, edition, village, kind == Kind.ACCEPT)
    else:
        _decide_death(game, edition, village, move, luck)


@jit
def _decide_white_banner(game: Position, edition: Packed, village: Village, move: int) -> None:
    if kind_of(move) == Kind.USE:
        white_banners.use_banner(game, edition, village, subject_of(move))
    elif kind_of(move) == Kind.PLOW:
        move_plow(village, subject_of(move), detail_of(move))
    else:
        game.phase = Phase.TURN_DONE


@jit
def _decide_death(game: Position, edition: Packed, village: Village, move: int, luck: Luck) -> None:
    if kind_of(move) == Kind.BURY:
        life.bury(game, edition, village, subject_of(move))
    else:
        life.hire_day_laborer(village, subject_of(move))
    if village.villagers:
        rat.move_rat(game, edition, luck)
    else:
        game.phase = Phase.DAY_LABORER


@jit
def _may_die(game: Position, village: Village) -> int:
    """The villagers who may die. A player pursuing an experiment's card keeps the one it needs."""
    needed = int(church.churches_on_offer(game, village) & village.pursued.churches != 0) << ABBOT
    if council.councils_on_offer(game, village) & village.pursued.councils:
        needed |= 1 << COUNCILMAN
    return village.villagers & ~needed or village.villagers
