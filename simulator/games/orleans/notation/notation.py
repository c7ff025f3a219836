"""Moves, positions and chance in words."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from simulator.declaration.board import Region
from simulator.declaration.notation import Chance, Notation
from simulator.engine.luck import Luck
from simulator.engine.moves import detail_of, kind_of, subject_of
from simulator.games.orleans.notation import invariants
from simulator.games.orleans.notation.board import regions
from simulator.games.orleans.notation.moves import MOVES
from simulator.games.orleans.notation.narration import stock_of
from simulator.games.orleans.notation.position_fields import DECISIONS, position_fields
from simulator.games.orleans.rules import names, position
from simulator.games.orleans.rules.crowds import by_trade, count_of, listed
from simulator.games.orleans.rules.hourglass import candidates
from simulator.games.orleans.rules.moves import Kind
from simulator.games.orleans.rules.packed import Packed
from simulator.games.orleans.rules.position import Phase, Position
from simulator.text.fields import Table

FROM_THE_BAG = {
    position.BAG_DRAW: "followers",
    position.BATHHOUSE_DRAW: "bathhouse",
    position.PLAGUE_DRAW: "plague seat {}",
    position.TORTURE_DRAW: "torture",
}


class OrleansNotation(Notation[Position]):
    decisions, moves = DECISIONS, MOVES
    bookkeeping = ("first_place", "first_farmer_place", "filled", "skipped", "takers")
    edition: Packed

    def chance(self, game: Position, purpose: int, pile: int) -> Chance:
        if purpose in FROM_THE_BAG:
            return Chance(FROM_THE_BAG[purpose].format(game.seat + 1), listed(pile))
        if purpose == position.EVENT_DRAW:
            counts = {e: candidates(game, self.edition, n) for n, e in enumerate(names.EVENTS)}
            return Chance("event", list(Counter(counts).elements()))
        goods = Counter(dict(zip(names.GOODS, game.goods.raw.tolist(), strict=True)))
        is_removed = game.lost.goods.raw.sum() < self.edition.table.goods_removed
        return Chance("removed goods" if is_removed else "route goods", list(goods.elements()))

    def regions(self, game: Position, words: Mapping[str, Any]) -> list[Region]:
        return regions(self.values, self.edition, game, words)

    def means(self, game: Position, seat: int) -> dict[str, int]:
        player = game.seats[seat]
        market = by_trade(player.market)
        followers = {name: count_of(market, trade) for trade, name in enumerate(names.TRADES)}
        return stock_of(player) | followers | {"station": player.stations_left}

    def cheapest(self, game: Position, moves: Sequence[int]) -> int | None:
        if game.phase != Phase.FILL:
            return None
        return moves[-1] if subject_of(moves[-1]) == names.NO_FOLLOWER else moves[0]

    def pay(self, game: Position, move: int, luck: Luck) -> None:
        if kind_of(move) == Kind.STUDY:  # the track may give coins back
            game.seats[game.seat].coins -= detail_of(move)

    def fields(self) -> Table:
        return position_fields(self.values, self.edition)

    def complete(self, game: Position) -> None:
        invariants.complete(game, self.edition)

    def check(self, game: Position) -> None:
        invariants.check(game, self.edition)
