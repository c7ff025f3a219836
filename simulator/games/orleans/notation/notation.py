"""Moves, positions and chance in words."""

from collections import Counter
from collections.abc import Mapping
from functools import cache, partial
from typing import Any

from simulator.declaration.notation import Chance, Notation
from simulator.declaration.sketch import Area
from simulator.engine.bits import members
from simulator.games.orleans.notation import invariants
from simulator.games.orleans.notation.move_text import move_text
from simulator.games.orleans.notation.position_fields import DECISIONS, position_fields
from simulator.games.orleans.notation.sketch import sketch
from simulator.games.orleans.rules import names, position
from simulator.games.orleans.rules.crowds import listed
from simulator.games.orleans.rules.hourglass import candidates
from simulator.games.orleans.rules.packed import Packed
from simulator.games.orleans.rules.position import Player, Position
from simulator.games.orleans.words import title_of
from simulator.text.fields import Table

FROM_THE_BAG = {
    position.BAG_DRAW: "followers",
    position.BATHHOUSE_DRAW: "bathhouse",
    position.PLAGUE_DRAW: "plague seat {}",
    position.TORTURE_DRAW: "torture",
}


class OrleansNotation(Notation[Position]):
    decisions = DECISIONS
    edition: Packed

    def __init__(self, values: Mapping[str, Any], edition: Any) -> None:
        super().__init__(values, edition)
        # Cached, since a Python player waits for the text of every move.
        self._text = cache(partial(move_text, values))

    def move(self, game: Position, move: int) -> str:
        return self._text(move)

    def chance(self, game: Position, purpose: int, pile: int) -> Chance:
        if purpose in FROM_THE_BAG:
            return Chance(FROM_THE_BAG[purpose].format(game.seat + 1), listed(pile))
        if purpose == position.EVENT_DRAW:
            counts = {e: candidates(game, self.edition, n) for n, e in enumerate(names.EVENTS)}
            return Chance("event", list(Counter(counts).elements()))
        goods = Counter(dict(zip(names.GOODS, game.goods.raw.tolist(), strict=True)))
        is_removed = game.lost.goods.raw.sum() < self.edition.table.goods_removed
        return Chance("removed goods" if is_removed else "route goods", list(goods.elements()))

    def summary(self, game: Position) -> list[str]:
        event = "none" if game.event == names.NONE else title_of(names.EVENTS[game.event])
        tiles = ", ".join(title_of(names.PLACES[place]) for place in members(game.tiles))
        return [
            f"Event: {event}. Seat {game.starter + 1} starts.",
            f"Place tiles on offer: {tiles or 'none'}.",
            *(f"Seat {s + 1}'s {_followers(game.seats[s])}." for s in range(game.players)),
        ]

    def sketch(self, words: Mapping[str, Any]) -> list[Area]:
        return sketch(self.values, words)

    def fields(self) -> Table:
        return position_fields(self.values, self.edition)

    def complete(self, game: Position) -> None:
        invariants.complete(game, self.edition)

    def check(self, game: Position) -> None:
        invariants.check(game, self.edition)


def _followers(player: Player) -> str:
    parts = [f"market: {', '.join(listed(player.market)) or 'empty'}".replace("_", " ")]
    for title, places in (
        ("activated", player.active),
        ("prepared", player.staffed & ~player.active),
    ):
        titles = ", ".join(title_of(names.PLACES[place]) for place in members(places))
        parts += [f"{title}: {titles}"] if places else []
    return "; ".join(parts)
