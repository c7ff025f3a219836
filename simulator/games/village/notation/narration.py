"""Turns in words. What a move cost and brought is read from the positions around it."""

from collections.abc import Iterator, Sequence

from simulator.declaration.narrator import Narrator, Step, with_details_merged
from simulator.declaration.wording import amounts
from simulator.engine.bits import size
from simulator.engine.bundles import count_of, counts_in, one, total
from simulator.engine.interface import NOBODY
from simulator.engine.moves import detail_of, kind_of
from simulator.games.village.notation.moves import MOVES, TOLD
from simulator.games.village.rules import names
from simulator.games.village.rules.moves import Kind
from simulator.games.village.rules.packed import Packed
from simulator.games.village.rules.position import Family, Phase, Position

DETAILS = (Kind.OFFER, Kind.PAY, Kind.CUBE, Kind.GOOD)


class VillageNarrator(Narrator[Position]):
    moves = MOVES
    edition: Packed

    def holdings(self, game: Position, seat: int) -> str:
        family = game.families[seat]
        things = [
            f"{TOLD[place]} ({_numbers(family.people[place])})"
            for place in range(names.PLACE_COUNT)
            if family.people[place]
        ]
        counts = {
            "in the chronicle": family.chronicled,
            "served": size(family.served),
            "visited": size(family.cities),
        }
        text = "members in " + ", ".join(things) if things else "no living member"
        nouns = {"served": "customers", "visited": "cities", "in the chronicle": "members"}
        totals = [f"{nouns[name]} {name}: {count}" for name, count in counts.items() if count]
        return "; ".join([text, *filter(None, [amounts(stock_of(family))]), *totals])

    def round(self, game: Position) -> str:
        chronicle, graves = total(game.free_chronicle), game.free_graves
        return (
            f"Seat {game.starter + 1} starts. Free chronicle spaces: {chronicle}, graves: {graves}."
        )

    def turn(self, steps: Sequence[Step[Position]]) -> list[str]:
        sentences, seat = [], steps[0].before.seat
        for step in with_details_merged(steps, lambda each: kind_of(each.move) in DETAILS):
            if text := self.told(step):
                text = text if step.before.seat == seat else f"seat {step.before.seat + 1} {text}"
                gains = self.gains(step)
                if kind_of(step.move) == Kind.TAKE:  # the cube has been named
                    gains = {noun: gains[noun] for noun in ("time", "prestige")}
                sentences.append(text + self.effects(gains))
            sentences += _aftermath(step)
        return [f"{sentence[0].upper()}{sentence[1:]}." for sentence in sentences]

    def wealth(self, game: Position, seat: int) -> dict[str, int]:
        family = game.families[seat]
        prestige = family.travel_prestige + family.council_prestige
        return stock_of(family) | {"time": -family.time_paid, "prestige": prestige}


def _aftermath(step: Step[Position]) -> Iterator[str]:
    """What came of a move without anyone deciding it."""
    before, after = step.before, step.after
    if before.ender == NOBODY != after.ender:
        yield "that brings on the end of the game"
    is_said = after.over or after.round > before.round
    if before.phase < Phase.PICK and (is_said or after.phase >= Phase.PICK):
        yield "a mass is said"
    for seat in range(before.players):
        old, new = before.families[seat], after.families[seat]
        drawn = old.people[names.BAG] - new.people[names.BAG]
        if seat == before.seat and kind_of(step.move) in (Kind.CHURCH, Kind.PICK):
            drawn += (1 if kind_of(step.move) == Kind.CHURCH else -1) * one(detail_of(step.move))
        if drawn:
            yield f"drawn from the black bag for seat {seat + 1}: {_numbers(drawn)}"
    for seat in range(before.players):
        if gain := after.families[seat].mass_prestige - before.families[seat].mass_prestige:
            yield f"seat {seat + 1} has the majority in the church (+{gain} prestige)"


def stock_of(family: Family) -> dict[str, int]:
    cubes = counts_in(family.cubes, [f"{colour} cube" for colour in names.COLOURS])
    return cubes | counts_in(family.wares, names.WARES) | {"coin": family.coins}


def _numbers(people: int) -> str:
    """The generation of each member in a bundle."""
    ages = range(names.GENERATIONS)
    return " ".join(str(age + 1) for age in ages for _ in range(count_of(people, age)))
