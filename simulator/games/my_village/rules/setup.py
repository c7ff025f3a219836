"""Laying out a new game."""

from simulator.engine.bits import first, lowest, without
from simulator.engine.interface import set_up
from simulator.engine.jit import implements, jit
from simulator.engine.luck import Luck, branch_luck, draw
from simulator.games.my_village.rules import names
from simulator.games.my_village.rules.church import reveal_monk, take_church
from simulator.games.my_village.rules.council import take_council
from simulator.games.my_village.rules.customers import fill_display
from simulator.games.my_village.rules.gifts import give
from simulator.games.my_village.rules.names import BOARD_COUNT, NONE
from simulator.games.my_village.rules.packed import Packed
from simulator.games.my_village.rules.position import BOARD_DEAL, Position, Village
from simulator.games.my_village.rules.rounds import begin_round


@implements(set_up)
def _set_up(game: Position, edition: Packed, rotation: int, tested: int, luck: Luck) -> None:
    game.players, game.turn.drawn = edition.players, NONE
    _deal_boards(game, rotation, luck)
    branch_luck(luck, rotation)
    _lay_out_cards(game, edition, luck)
    for seat in range(game.players):
        village = game.villages[seat]
        village.villagers = first(names.PROFESSION_COUNT)
        village.church = village.council = village.tile = NONE
        village.church_ability = village.council_ability = NONE
        table, board = edition.table, edition.boards[village.board]
        village.coins = edition.start_coins[seat] + table.extra_coins[seat] + board.extra_coins
        village.tree = table.extra_story[seat] + board.extra_story
        village.house = table.extra_prestige[seat] + board.extra_prestige
        if seat == tested:
            _impose(game, edition, village)
        else:
            village.banned.churches = edition.terms.reserved.churches
            village.banned.councils = edition.terms.reserved.councils
    begin_round(game, edition, luck)


@jit
def _lay_out_cards(game: Position, edition: Packed, luck: Luck) -> None:
    game.churches, game.councils = first(edition.church_count), first(edition.council_count)
    game.fields = edition.field.copies
    for craft in range(names.CRAFT_TYPES):
        for design in range(edition.crafts[craft].designs):
            game.crafts[craft].copies[design] = edition.crafts[craft].copies[design]
    for stack in range(names.MONK_STACK_COUNT):
        game.monk_piles[stack] = first(edition.monks[stack].count)
        reveal_monk(game, stack, luck)
    for stack in range(names.JOURNEYS):
        game.travel_piles[stack] = first(edition.travel[stack].count)
    game.customer_pile = first(edition.customers.count)
    fill_display(game, edition.steward.display, luck)


@jit
def _deal_boards(game: Position, rotation: int, luck: Luck) -> None:
    """Deal the boards.

    Those of empty seats stay in the box, so that rotating gives each seat all four.
    """
    boards = first(BOARD_COUNT)
    for position in range(BOARD_COUNT):
        board = draw(luck, BOARD_DEAL, boards)
        boards = without(boards, board)
        seat = (position + rotation) % BOARD_COUNT
        if seat < game.players:
            game.villages[seat].board = board


@jit
def _impose(game: Position, edition: Packed, village: Village) -> None:
    """Apply an experiment's terms.

    A granted card is simply there, and brings none of what buying it would.
    """
    terms = edition.terms
    village.banned.churches, village.banned.councils = terms.banned.churches, terms.banned.councils
    village.pursued.churches = terms.pursued.churches
    village.pursued.councils = terms.pursued.councils
    village.has_habit = terms.has_habit
    give(edition, village, terms.gift)
    if terms.granted.churches:
        take_church(game, edition, village, lowest(terms.granted.churches))
    if terms.granted.councils:
        take_council(game, edition, village, lowest(terms.granted.councils))
