"""Moves, positions and chance in words."""

from collections import Counter

from simulator.core.bits import members
from simulator.core.fields import Table
from simulator.core.notation import Chance, Notation
from simulator.games.orleans import invariants, names, state
from simulator.games.orleans.crowds import listed
from simulator.games.orleans.edition import Edition
from simulator.games.orleans.hourglass import candidates
from simulator.games.orleans.move_text import move_text
from simulator.games.orleans.position_fields import DECISIONS, position_fields
from simulator.games.orleans.state import Orleans, Player
from simulator.games.orleans.words import title_of

FROM_THE_BAG = {
    state.BAG_DRAW: "followers",
    state.BATHHOUSE_DRAW: "bathhouse",
    state.PLAGUE_DRAW: "plague seat {}",
    state.TORTURE_DRAW: "torture",
}


class OrleansNotation(Notation[Orleans]):
    decisions = DECISIONS
    edition: Edition

    def move(self, game: Orleans, move: int) -> str:
        return move_text(self.values, move)

    def chance(self, game: Orleans, purpose: int, pile: int) -> Chance:
        if purpose in FROM_THE_BAG:
            return Chance(FROM_THE_BAG[purpose].format(game.seat + 1), listed(pile))
        if purpose == state.EVENT_DRAW:
            counts = {e: candidates(game, self.edition, n) for n, e in enumerate(names.EVENTS)}
            return Chance("event", list(Counter(counts).elements()))
        goods = Counter(dict(zip(names.GOODS, game.goods.raw.tolist(), strict=True)))
        is_removed = game.lost.goods.raw.sum() < self.edition.goods_removed
        return Chance("removed goods" if is_removed else "route goods", list(goods.elements()))

    def summary(self, game: Orleans) -> list[str]:
        event = "none" if game.event == names.NONE else title_of(names.EVENTS[game.event])
        tiles = ", ".join(title_of(names.PLACES[place]) for place in members(game.tiles))
        return [
            f"Event: {event}. Seat {game.starter + 1} starts.",
            f"Place tiles on offer: {tiles or 'none'}.",
            *(f"Seat {s + 1}'s {_followers(game.seats[s])}." for s in range(game.players)),
        ]

    def fields(self) -> Table:
        return position_fields(self.values, self.edition)

    def complete(self, game: Orleans) -> None:
        invariants.complete(game, self.edition)

    def check(self, game: Orleans) -> None:
        invariants.check(game, self.edition)


def _followers(player: Player) -> str:
    parts = [f"market: {', '.join(listed(player.market)) or 'empty'}".replace("_", " ")]
    for title, places in (
        ("activated", player.active),
        ("prepared", player.staffed & ~player.active),
    ):
        titles = ", ".join(title_of(names.PLACES[place]) for place in members(places))
        parts += [f"{title}: {titles}"] * bool(places)
    return "; ".join(parts)
