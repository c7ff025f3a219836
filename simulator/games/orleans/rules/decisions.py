"""What each pending decision offers, and what follows it.

A decision may offer a single move. The filling of a space is only asked where there is a choice.
"""

from simulator.engine.bits import without
from simulator.engine.interface import Moves, apply, legal_moves, offer, text_key
from simulator.engine.jit import implements, jit
from simulator.engine.luck import Luck
from simulator.engine.moves import detail_of, kind_of, move_of, offer_subjects, subject_of
from simulator.games.orleans.rules import (
    actions,
    bathhouse,
    deeds,
    drawing,
    duties,
    hourglass,
    planning,
    recruiting,
    rounds,
    technology,
    torture,
)
from simulator.games.orleans.rules.crowds import kinds_in
from simulator.games.orleans.rules.habits import keep_habits
from simulator.games.orleans.rules.moves import Kind
from simulator.games.orleans.rules.names import SACRISTY
from simulator.games.orleans.rules.packed import Packed
from simulator.games.orleans.rules.places import vacate
from simulator.games.orleans.rules.position import Phase, Player, Position


@implements(legal_moves)
def _legal_moves(game: Position, edition: Packed, moves: Moves) -> None:
    player, phase = game.seats[game.seat], game.phase
    moves.count = 0
    if duties.forced_areas(game, player):
        _offer_duties(game, edition, player, moves)
        if moves.count:
            return
    if phase == Phase.DRAW:
        drawing.offer_draws(game, player, moves)
    elif phase == Phase.FILL:
        offer_subjects(moves, move_of(Kind.FILL), planning.fills(game, edition, player))
    elif phase == Phase.TILE:
        offer_subjects(moves, move_of(Kind.TILE), recruiting.tiles_on_offer(game, edition, player))
    elif phase == Phase.BATHE:
        bathhouse.offer_bathers(game, edition, player, moves)
    elif phase == Phase.KEEP:
        offer_subjects(moves, move_of(Kind.KEEP), kinds_in(game.turn.hand))
    elif phase == Phase.FOOD:
        offer_subjects(moves, move_of(Kind.FOOD), hourglass.foods_held(edition, player))
    elif phase == Phase.TORTURE:
        torture.offer_forfeits(edition, player, moves)
    else:
        _offer_options(game, edition, player, moves)
        offer(moves, move_of(Kind.PASS))
        if player.has_habit:
            keep_habits(game, edition, moves)


@jit
def _offer_duties(game: Position, edition: Packed, player: Player, moves: Moves) -> None:
    if game.phase == Phase.PLAN and game.turn.floor == 0:
        places = duties.forced_places(game, edition, player)
        planning.offer_places(edition, player, places, False, moves)
    elif game.phase == Phase.ACT:
        actions.offer_actions(game, edition, player, duties.forced_areas(game, player), moves)


@jit
def _offer_options(game: Position, edition: Packed, player: Player, moves: Moves) -> None:
    """Offer the moves of a decision that can always be passed."""
    phase, last = game.phase, game.turn.last
    if phase == Phase.PLAN:
        planning.offer_places(edition, player, planning.open_places(game, player), True, moves)
    elif phase == Phase.ACT:
        actions.offer_actions(game, edition, player, ~player.orders.banned, moves)
    elif phase == Phase.RECALL:
        drawing.offer_recalls(game, edition, player, moves)
    elif phase == Phase.DONATE:
        deeds.offer_donations(game, edition, player, subject_of(last), last, moves)
    elif phase == Phase.TECHNOLOGY:
        technology.offer_technology(game, edition, player, moves)
    elif phase == Phase.SACRISTY:
        offer(moves, move_of(Kind.SACRISTY))
    else:  # an experiment's tile stays in the game
        kept = edition.terms.reserved_tiles | player.orders.pursued_tiles
        offer_subjects(moves, move_of(Kind.EXCLUDE), game.tiles & ~kept)


@implements(text_key)
def _text_key(game: Position) -> int:
    return 0


@implements(apply)
def _apply(game: Position, edition: Packed, move: int, luck: Luck) -> None:
    player, kind, subject = game.seats[game.seat], kind_of(move), subject_of(move)
    if kind == Kind.PASS:
        _pass(game, edition, player, luck)
    elif kind == Kind.DRAW:
        drawing.draw_followers(game, player, subject, luck)
    elif kind == Kind.RECALL:
        drawing.recall(game, edition, player, move)
    elif kind <= Kind.FILL:
        _plan(game, edition, player, kind, subject)
    elif kind <= Kind.USE:
        actions.act(game, edition, player, move, luck)
    else:
        _follow_up(game, edition, player, move, luck)
    if edition.rulings.passive_bathhouse and game.phase == Phase.DRAW_DONE and kind != Kind.KEEP:
        bathhouse.draw_more(game, edition, player, luck)
    if game.phase >= Phase.ROUND_DUE:
        rounds.move_on(game, edition, luck)


@jit
def _plan(game: Position, edition: Packed, player: Player, kind: int, subject: int) -> None:
    if kind == Kind.FILL:
        planning.fill(game, edition, player, subject)
    else:
        # A forced place is planned out of order, and so closes no earlier one.
        forced = duties.forced_areas(game, player) and duties.forced_places(game, edition, player)
        if game.turn.floor or kind == Kind.PREPARE or not forced & 1 << subject:
            game.turn.floor = subject + 1
        planning.visit(game, edition, player, subject, kind == Kind.PREPARE)
    planning.fill_without_asking(game, edition, player)


@jit
def _follow_up(game: Position, edition: Packed, player: Player, move: int, luck: Luck) -> None:
    kind, subject, detail = kind_of(move), subject_of(move), detail_of(move)
    if kind == Kind.TILE:
        recruiting.take_tile(game, edition, player, subject)
        game.phase = Phase.ACTION_DONE
    elif kind == Kind.BATHE:
        bathhouse.bathe(game, edition, player, move)
    elif kind == Kind.TECHNOLOGY:
        technology.place_technology(game, player, subject, detail)
    elif kind == Kind.SACRISTY:
        player.bag += vacate(edition, player, SACRISTY)
        game.phase = Phase.EVENT_DONE
    elif kind == Kind.FOOD:
        hourglass.pay_food(game, edition, player, subject)
    elif kind == Kind.KEEP:
        bathhouse.keep(game, player, subject)
    elif kind == Kind.FORFEIT:
        torture.forfeit(game, edition, player, subject, detail, luck)
    else:
        game.tiles = without(game.tiles, subject)
        rounds.end_exclusion(game)


@jit
def _pass(game: Position, edition: Packed, player: Player, luck: Luck) -> None:
    phase = game.phase
    if phase == Phase.PLAN:
        game.phase = Phase.PLAN_DONE
    elif phase == Phase.ACT:
        technology.pass_for_the_round(game, player)
    elif phase == Phase.RECALL:
        game.phase = Phase.DRAW_DONE
    elif phase == Phase.SACRISTY:
        hourglass.meet_event(game, edition, player, luck)
    elif phase == Phase.TORTURE:
        game.turn.debt, game.phase = 0, game.turn.after_torture
    elif phase == Phase.EXCLUDE:
        rounds.end_exclusion(game)
    else:
        game.phase = Phase.ACTION_DONE
