"""Moves, positions and chance in words."""

from collections.abc import Mapping, Sequence
from typing import Any

from simulator.declaration.board import Region
from simulator.declaration.notation import Chance, Notation
from simulator.engine.bits import has, members, size
from simulator.engine.bundles import counts_in
from simulator.engine.luck import Luck
from simulator.engine.moves import kind_of
from simulator.games.my_village.notation import invariants
from simulator.games.my_village.notation.board import regions
from simulator.games.my_village.notation.moves import MOVES, STOCK
from simulator.games.my_village.notation.position_fields import DECISIONS, position_fields
from simulator.games.my_village.rules import actions, dice, names, position
from simulator.games.my_village.rules.goods import pay_good, stock_of
from simulator.games.my_village.rules.moves import Kind, number_of
from simulator.games.my_village.rules.packed import Packed
from simulator.games.my_village.rules.position import Phase, Position
from simulator.text.fields import Table, numbered

DICE = {
    position.WHITE_DICE: "white dice",
    position.BLACK_DICE: "black dice",
    position.RAT_DIE: "rat die",
}


class MyVillageNotation(Notation[Position]):
    decisions, moves = DECISIONS, MOVES
    edition: Packed

    def chance(self, game: Position, purpose: int, pile: int) -> Chance:
        cards = [card + 1 for card in members(pile)]
        if purpose in DICE:
            return Chance(DICE[purpose], numbered(names.FACES))
        if purpose == position.BOARD_DEAL:
            is_dealt = names.BOARD_COUNT - size(pile) < game.players
            return Chance("boards", [names.BOARDS[board] for board in members(pile) if is_dealt])
        if purpose == position.CUSTOMER_DRAW:
            return Chance("customers", cards)
        if purpose < position.FIRST_TRAVEL_DRAW:
            return Chance(f"{names.MONK_STACKS[purpose - position.FIRST_MONK_DRAW]} monk", cards)
        return Chance("travel card", cards)

    def regions(self, game: Position, words: Mapping[str, Any]) -> list[Region]:
        return regions(self.values, self.edition, game, words)

    def means(self, game: Position, seat: int) -> dict[str, int]:
        village = game.villages[seat]
        return {
            "time": -village.time_paid,
            "coin": village.coins,
            **counts_in(stock_of(village), STOCK),
            "marker": village.markers,
            "plague die": sum(die >= dice.FIRST_BLACK for die in dice.list_dice(game.pool)),
            "death": -village.deaths - (game.turn.deaths_due if seat == game.turn.seat else 0),
        }

    def cheapest(self, game: Position, moves: Sequence[int]) -> int | None:
        if game.phase == Phase.DICE:
            action = game.turn.action
            return min(
                moves, key=lambda m: (dice.plague_dice(m), dice.dice_coins(action, m), number_of(m))
            )
        if game.phase == Phase.STEWARD:  # he is paid on leaving, which is offered last
            return moves[-1]
        return moves[0] if game.phase == Phase.PAYMENT else None  # goods come before coins

    def pay(self, game: Position, move: int, luck: Luck) -> None:
        village = game.villages[game.seat]
        if game.phase == Phase.DICE:
            dice.take_dice(game, self.edition, village, move)
            actions.begin_action(game, self.edition, village, luck)
        elif game.phase == Phase.PAYMENT:
            pay_good(game, village, move)

    def offer(self, game: Position, move: int) -> str | None:
        if kind_of(move) == Kind.HEADMAN:
            return "any"
        return str(number_of(move)) if has(dice.white_sums(game.pool), number_of(move)) else None

    def fields(self) -> Table:
        return position_fields(self.values, self.edition)

    def complete(self, game: Position) -> None:
        invariants.complete(game, self.edition)

    def check(self, game: Position) -> None:
        invariants.check(game, self.edition)
