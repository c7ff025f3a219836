"""Moves, positions and chance in words."""

from collections import Counter

from simulator.core.bits import members
from simulator.core.bundles import count_of, counts_in
from simulator.core.fields import Table
from simulator.core.notation import Chance, Notation
from simulator.core.phrases import Form
from simulator.core.seats import left_of
from simulator.games.village import invariants, names, state
from simulator.games.village.edition import Edition
from simulator.games.village.move_text import move_text
from simulator.games.village.narration import FamilyNarrator
from simulator.games.village.position_fields import DECISIONS, position_fields
from simulator.games.village.state import Village
from simulator.games.village.words import WORDS


class VillageNotation(Notation[Village]):
    decisions = DECISIONS
    edition: Edition

    def move(self, game: Village, move: int) -> str:
        return move_text(move)

    def chance(self, game: Village, purpose: int, pile: int) -> Chance:
        if purpose == state.CUBE_DRAW:
            return Chance("cubes", _listed(pile))
        if purpose == state.CUSTOMER_DRAW:
            return Chance("customers", [customer + 1 for customer in members(pile)])
        pieces = ["monk"] * pile
        for steps in range(game.players):
            seat = left_of(game, game.starter, steps)
            for generation in range(names.GENERATIONS):
                count = count_of(game.families[seat].people[names.BAG], generation)
                pieces += [f"seat {seat + 1} generation {generation + 1}"] * count
        return Chance("black bag", pieces)

    def summary(self, game: Village) -> list[str]:
        spaces = [
            f"{name}: {' '.join(_listed(game.spaces[space]))}"
            for space, name in enumerate(names.SPACES)
            if game.spaces[space]
        ]
        queue = game.queue.raw[: game.waiting].tolist()
        return [
            FamilyNarrator(self.values, self.edition).round(game),
            f"Cubes: {'; '.join(spaces) or 'none'}.",
            f"Customers at the stalls: {self._customers(list(members(game.stalls)))}.",
            f"Customers waiting: {self._customers(queue)}.",
        ]

    def fields(self) -> Table:
        return position_fields(self.edition)

    def complete(self, game: Village) -> None:
        invariants.complete(game, self.edition)

    def check(self, game: Village) -> None:
        invariants.check(game, self.edition)

    def _customers(self, numbers: list[int]) -> str:
        cards = {number + 1: self.values["customers"]["cards"][number] for number in numbers}
        told = [
            f"{number} [{WORDS.say(Form.BUNDLE, card['goods'])} for {card['prestige']}]"
            for number, card in cards.items()
        ]
        return ", ".join(told) or "none"


def _listed(cubes: int) -> list[str]:
    return list(Counter(counts_in(cubes, names.CUBES)).elements())
