"""Moves, positions and chance in words."""

from collections import Counter
from collections.abc import Mapping
from typing import Any

from simulator.declaration.notation import Chance, Notation
from simulator.declaration.sketch import Area
from simulator.engine.bits import members
from simulator.engine.bundles import count_of, counts_in
from simulator.engine.seats import left_of
from simulator.games.village.notation import invariants
from simulator.games.village.notation.move_text import move_text
from simulator.games.village.notation.narration import VillageNarrator
from simulator.games.village.notation.position_fields import DECISIONS, position_fields
from simulator.games.village.notation.sketch import sketch
from simulator.games.village.rules import names, position
from simulator.games.village.rules.packed import Packed
from simulator.games.village.rules.position import Position
from simulator.games.village.words import WORDS
from simulator.text.fields import Table
from simulator.text.phrases import Form


class VillageNotation(Notation[Position]):
    decisions = DECISIONS
    edition: Packed

    def move(self, game: Position, move: int) -> str:
        return move_text(move)

    def chance(self, game: Position, purpose: int, pile: int) -> Chance:
        if purpose == position.CUBE_DRAW:
            return Chance("cubes", _listed(pile))
        if purpose == position.CUSTOMER_DRAW:
            return Chance("customers", [customer + 1 for customer in members(pile)])
        pieces = ["monk"] * pile
        for steps in range(game.players):
            seat = left_of(game, game.starter, steps)
            for generation in range(names.GENERATIONS):
                count = count_of(game.families[seat].people[names.BAG], generation)
                pieces += [f"seat {seat + 1} generation {generation + 1}"] * count
        return Chance("black bag", pieces)

    def summary(self, game: Position) -> list[str]:
        spaces = [
            f"{name}: {' '.join(_listed(game.spaces[space]))}"
            for space, name in enumerate(names.SPACES)
            if game.spaces[space]
        ]
        queue = game.queue.raw[: game.waiting].tolist()
        return [
            VillageNarrator(self.values, self.edition).round(game),
            f"Cubes: {'; '.join(spaces) or 'none'}.",
            f"Customers at the stalls: {self._customers(list(members(game.stalls)))}.",
            f"Customers waiting: {self._customers(queue)}.",
        ]

    def sketch(self, words: Mapping[str, Any]) -> list[Area]:
        return sketch(self.values, words)

    def fields(self) -> Table:
        return position_fields(self.edition)

    def complete(self, game: Position) -> None:
        invariants.complete(game, self.edition)

    def check(self, game: Position) -> None:
        invariants.check(game, self.edition)

    def _customers(self, numbers: list[int]) -> str:
        cards = {number + 1: self.values["customers"]["cards"][number] for number in numbers}
        told = [
            f"{number} [{WORDS.format(Form.BUNDLE, card['goods'])} for {card['prestige']}]"
            for number, card in cards.items()
        ]
        return ", ".join(told) or "none"


def _listed(cubes: int) -> list[str]:
    return list(Counter(counts_in(cubes, names.CUBES)).elements())
