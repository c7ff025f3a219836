"""Moves, positions and chance in words."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from simulator.declaration.board import Region
from simulator.declaration.notation import Chance, Notation
from simulator.engine.bits import members
from simulator.engine.bundles import count_of, counts_in
from simulator.engine.luck import Luck
from simulator.engine.moves import detail_of, kind_of, subject_of
from simulator.engine.seats import left_of
from simulator.games.village.notation import invariants
from simulator.games.village.notation.board import regions
from simulator.games.village.notation.moves import MOVES
from simulator.games.village.notation.narration import stock_of
from simulator.games.village.notation.position_fields import DECISIONS, position_fields
from simulator.games.village.rules import actions, names, position, stock
from simulator.games.village.rules.moves import Kind
from simulator.games.village.rules.packed import Packed
from simulator.games.village.rules.position import Phase, Position
from simulator.text.fields import Table


class VillageNotation(Notation[Position]):
    decisions, moves = DECISIONS, MOVES
    bookkeeping = ("first_option",)
    edition: Packed

    def chance(self, game: Position, purpose: int, pile: int) -> Chance:
        if purpose == position.CUBE_DRAW:
            return Chance("cubes", list(Counter(counts_in(pile, names.CUBES)).elements()))
        if purpose == position.CUSTOMER_DRAW:
            return Chance("customers", [customer + 1 for customer in members(pile)])
        pieces = ["monk"] * pile
        for steps in range(game.players):
            seat = left_of(game, game.starter, steps)
            for generation in range(names.GENERATIONS):
                count = count_of(game.families[seat].people[names.BAG], generation)
                pieces += [f"seat {seat + 1} generation {generation + 1}"] * count
        return Chance("black bag", pieces)

    def regions(self, game: Position, words: Mapping[str, Any]) -> list[Region]:
        return regions(self.values, game, words)

    def means(self, game: Position, seat: int) -> dict[str, int]:
        family, turn = game.families[seat], game.turn
        due = (turn.deaths_due if seat == turn.seat else 0) + (
            turn.sale_deaths if seat == game.seat else 0
        )
        plague = sum(count_of(cubes, names.PLAGUE) for cubes in game.spaces.raw.tolist())
        return {
            "time": -family.time_paid,
            **stock_of(family),
            "plague cube": plague,
            "death": -family.deaths - due,
        }

    def cheapest(self, game: Position, moves: Sequence[int]) -> int | None:
        return min(moves, key=detail_of) if game.phase in (Phase.OFFER, Phase.PAYMENT) else None

    def pay(self, game: Position, move: int, luck: Luck) -> None:
        family, kind = game.families[game.seat], kind_of(move)
        if kind == Kind.TAKE:
            actions.take_cube(game, self.edition, family, subject_of(move), detail_of(move))
        elif kind == Kind.PAY:
            stock.pay_colour(game, family, subject_of(move), detail_of(move))
        elif Kind.HARVEST <= kind <= Kind.CHURCH:
            actions.act(game, self.edition, family, move)
        if game.phase == Phase.PAYMENT:
            stock.settle(game, family)

    def fields(self) -> Table:
        return position_fields(self.edition)

    def complete(self, game: Position) -> None:
        invariants.complete(game, self.edition)

    def check(self, game: Position) -> None:
        invariants.check(game, self.edition)
