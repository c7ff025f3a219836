"""Moves, positions and chance in words."""

from collections.abc import Mapping
from functools import cache
from typing import Any

from simulator.declaration.notation import Chance, Notation
from simulator.declaration.sketch import Area
from simulator.engine.bits import has, members, size
from simulator.engine.moves import detail_of, kind_of, subject_of
from simulator.games.my_village.notation import invariants
from simulator.games.my_village.notation.narration import MONK_ACTIONS, MyVillageNarrator
from simulator.games.my_village.notation.position_fields import (
    DECISIONS,
    WHITE_BANNERS,
    action_text,
    marker_spaces,
    position_fields,
)
from simulator.games.my_village.notation.sketch import sketch
from simulator.games.my_village.rules import dice, names, position
from simulator.games.my_village.rules.moves import Kind, number_of
from simulator.games.my_village.rules.packed import Packed
from simulator.games.my_village.rules.position import FIRST_CUSTOMER, Phase, Position
from simulator.text.fields import Table, numbered

STORE = (*names.GOODS, "wild good")
MOVES = {
    Kind.PAY_GOOD: ("pay {}", STORE),
    Kind.PAY_FIELD_PLOW: ("pay the plow on field {}", numbered(names.MAX_FIELDS)),
    Kind.PAY_COINS: ("pay coins", [""]),
    Kind.ENROL: ("enrol a pupil", [""]),
    Kind.ADVANCE: ("advance the pupil", [""]),
    Kind.PLACE_LEFT_PUPIL: ("left pupil becomes {}", names.PROFESSIONS),
    Kind.PLACE_RIGHT_PUPIL: ("right pupil becomes {}", names.PROFESSIONS),
    Kind.WALK: ("walk to {}", names.HEADMAN_SPACES),
    Kind.TAKE: ("attract customer {}", numbered(names.MAX_CUSTOMERS)),
    Kind.TILE: ("lay the tile at {}", WHITE_BANNERS),
    Kind.BURY: ("bury {}", names.PROFESSIONS),
    Kind.HIRE: ("hire {}", names.PROFESSIONS),
}
DICE = {
    position.WHITE_DICE: "white dice",
    position.BLACK_DICE: "black dice",
    position.RAT_DIE: "rat die",
}


class MyVillageNotation(Notation[Position]):
    decisions = DECISIONS
    edition: Packed

    def __init__(self, values: Mapping[str, Any], edition: Packed) -> None:
        super().__init__(values, edition)
        # Cached, since a Python player waits for the text of every move.
        self._fixed_text = cache(self._text_anywhere)

    def move(self, game: Position, move: int) -> str:
        if text := self._fixed_text(move):
            return text
        kind, village = kind_of(move), game.villages[game.seat]
        match kind:
            case Kind.MARK:
                return f"mark {marker_spaces(self.edition, village.council)[subject_of(move)]}"
            case Kind.ACCEPT if game.phase == Phase.MONK_ACTION:
                return "take the monk's action"
            case Kind.ACCEPT:
                return f"use the {self.edition.cards['church'][village.church]} church"
        return "leave the steward" if game.phase == Phase.STEWARD else "end the turn"

    def _text_anywhere(self, move: int) -> str:
        """A move's text, or "" if that depends on the position."""
        kind, subject, detail = Kind(kind_of(move)), subject_of(move), detail_of(move)
        if kind < Kind.DICE:
            return action_text(self.edition, move)
        match kind:
            case Kind.DICE:
                turned = f", turning {number_of(move)}" if number_of(move) else ""
                return f"take {_die(subject)} and {_die(detail)}{turned}"
            case Kind.USE:
                return f"{'serve' if subject >= FIRST_CUSTOMER else 'use'} {WHITE_BANNERS[subject]}"
            case Kind.PLOW:
                return f"move {STORE[subject]} to field {detail + 1}"
            case Kind.DECLINE:
                return "decline"
            case Kind.MARK | Kind.ACCEPT | Kind.END:
                return ""
        text, subjects = MOVES[kind]
        return text.format(subjects[subject])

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

    def summary(self, game: Position) -> list[str]:
        narrator = MyVillageNarrator(self.values, self.edition)
        lines = [f"{narrator.round(game)} Rat: {game.rat} of {self.edition.table.rat_distance}."]
        if game.phase != Phase.ACTION:
            action = action_text(self.edition, game.turn.action)
            lines.append(f"Seat {game.turn.seat + 1} chose: {action}.")
        monks = [
            f"{stack}, with {MONK_ACTIONS[self.edition.monks[number].cards[top].action]}"
            for number, stack in enumerate(names.MONK_STACKS)
            if (top := game.monk_tops[number]) != names.NONE
        ]
        lines.append(f"Monks on offer: {'; '.join(monks) or 'none'}.")
        markets = {f"seat {s + 1}'s market": game.villages[s].market for s in range(game.players)}
        for where, customers in ({"the steward's": game.display} | markets).items():
            cards = [f"{card + 1} {narrator.customer_card(card)}" for card in members(customers)]
            lines += [f"Customers at {where}: {', '.join(cards)}."] if cards else []
        return lines

    def sketch(self, words: Mapping[str, Any]) -> list[Area]:
        return sketch(self.values, words)

    def offer(self, game: Position, move: int) -> str | None:
        if kind_of(move) == Kind.HEADMAN:
            return "any"
        return str(number_of(move)) if has(dice.white_sums(game.pool), number_of(move)) else None

    def fields(self) -> Table:
        return position_fields(self.edition)

    def complete(self, game: Position) -> None:
        invariants.complete(game, self.edition)

    def check(self, game: Position) -> None:
        invariants.check(game, self.edition)


def _die(die: int) -> str:
    return f"{'black' if die >= dice.FIRST_BLACK else 'white'} {dice.pips_of(die)}"
