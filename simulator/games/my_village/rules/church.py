"""Churches and monks."""

from simulator.engine.bits import has, without
from simulator.engine.interface import Moves, offer, offer_if
from simulator.engine.jit import jit
from simulator.engine.luck import Luck, draw
from simulator.engine.moves import move_of
from simulator.games.my_village.rules import names
from simulator.games.my_village.rules.customers import steward_coins, visit_steward
from simulator.games.my_village.rules.goods import charge
from simulator.games.my_village.rules.headman import call_headman
from simulator.games.my_village.rules.moves import Kind
from simulator.games.my_village.rules.names import ABBOT, CALL_HEADMAN, CLOISTER, NONE
from simulator.games.my_village.rules.packed import Monk, Packed
from simulator.games.my_village.rules.position import FIRST_MONK_DRAW, Phase, Position, Village
from simulator.games.my_village.rules.school import open_school

MONK_CUSTOMERS = 2  # the most that a monk's steward lets a player pay for


@jit
def churches_on_offer(game: Position, village: Village) -> int:
    if village.church != NONE or not has(village.villagers, ABBOT):
        return 0
    return game.churches & ~village.banned.churches


@jit
def take_church(game: Position, edition: Packed, village: Village, church: int) -> None:
    game.churches = without(game.churches, church)
    village.church, village.church_ability = church, edition.churches[church].ability
    game.phase = Phase.BANNER_DONE


@jit
def windows(edition: Packed, village: Village) -> int:
    own = edition.churches[village.church].windows if village.church_ability == CLOISTER else 0
    return village.monks + own


@jit
def may_add_monk(edition: Packed, village: Village) -> bool:
    has_room = village.church != NONE and windows(edition, village) < edition.most_windows
    return has_room and has(village.villagers, ABBOT)


@jit
def top_monk(game: Position, edition: Packed, stack: int) -> Monk:
    return edition.monks[stack].cards[game.monk_tops[stack]]


@jit
def take_monk(game: Position, edition: Packed, village: Village, stack: int, luck: Luck) -> None:
    """Buy a monk.

    The card leaves its stack first, so the buyer sees the next one when choosing how to pay.
    """
    monk = top_monk(game, edition, stack)
    village.monks += 1
    game.turn.monk_action = monk.action
    reveal_monk(game, stack, luck)
    charge(game, edition, village, monk.price)


@jit
def reveal_monk(game: Position, stack: int, luck: Luck) -> None:
    pile = game.monk_piles[stack]
    if pile:
        game.monk_tops[stack] = draw(luck, FIRST_MONK_DRAW + stack, pile)
        game.monk_piles[stack] = without(pile, game.monk_tops[stack])
    else:
        game.monk_tops[stack] = NONE


@jit
def monk_story(action: int) -> int:
    return 2 * int(action == names.STORY_2) + 3 * int(action == names.STORY_3)


@jit
def begin_monk_action(game: Position, village: Village) -> None:
    action = game.turn.monk_action
    if monk_story(action):
        village.tree += monk_story(action)
        game.phase = Phase.BANNER_DONE
    elif action in (names.SCHOOL_ONCE, names.SCHOOL_TWICE):
        open_school(game, 2 if action == names.SCHOOL_TWICE else 1)
    else:
        game.phase = Phase.MONK_ACTION


@jit
def monk_customers(edition: Packed) -> int:
    return min(MONK_CUSTOMERS, edition.steward.most)


@jit
def offer_monk_action(game: Position, edition: Packed, village: Village, moves: Moves) -> None:
    can_attract = steward_coins(game, edition, village, monk_customers(edition)) <= village.coins
    offer_if(game.turn.monk_action == CALL_HEADMAN or can_attract, moves, move_of(Kind.ACCEPT))
    offer(moves, move_of(Kind.DECLINE))


@jit
def answer_monk(
    game: Position, edition: Packed, village: Village, accept: bool, luck: Luck
) -> None:
    if not accept:
        game.phase = Phase.BANNER_DONE
    elif game.turn.monk_action == CALL_HEADMAN:
        call_headman(game, edition, village)
    else:
        visit_steward(game, village, monk_customers(edition), luck)
