"""Turns in words. What a deed cost and brought is read from the positions around it."""

from collections.abc import Iterator, Mapping, Sequence

from simulator.declaration.narrator import Narrator, Step, deeds_in
from simulator.engine.bits import size
from simulator.engine.bundles import count_of, counts_in, first_kind, one, total
from simulator.engine.interface import NOBODY
from simulator.engine.moves import detail_of, kind_of, subject_of
from simulator.games.village.rules import names
from simulator.games.village.rules.moves import Kind, way_of
from simulator.games.village.rules.packed import Packed
from simulator.games.village.rules.position import Family, Phase, Position
from simulator.games.village.words import WORDS
from simulator.text.phrases import Form

Deed = Step[Position]  # a decision, up to the end of the small ones that it leads to

DETAILS = (Kind.OFFER, Kind.PAY, Kind.CUBE, Kind.GOOD)
PLACES = {
    "farmyard": "the farmyard",
    "crafts": "the {}",
    "travel": "city {}",
    "council": "council stage {}",
    "church": "church window {}",
    "bag": "the black bag",
}
PRIVILEGES = ("the next start", "cubes", "a good", "prestige")
DEEDS = {
    Kind.WELL: "goes to the well",
    Kind.HARVEST: "harvests",
    Kind.MILL: "uses the mill",
    Kind.PRODUCE: "produces a good",
    Kind.BUY: "buys a good",
    Kind.RECALL: "calls {member} home from {place}",
    Kind.TRAIN: "trains {member} at {place}",
    Kind.TRAVEL: "sends {member} from {origin} to {place}",
    Kind.COUNCIL: "moves {member} up to {place}",
    Kind.CHURCH: "puts {member} into {place}",
    Kind.PICK: "picks {member} from the black bag",
    Kind.PROMOTE: "promotes {member} to {place}",
}


class VillageNarrator(Narrator[Position]):
    edition: Packed

    def holdings(self, game: Position, seat: int) -> str:
        family = game.families[seat]
        things = [
            f"{_place(place)} ({_numbers(family.people[place])})"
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
        deeds = [f"{nouns[name]} {name}: {count}" for name, count in counts.items() if count]
        return "; ".join([text, *filter(None, [_amounts(_stock(family), "")]), *deeds])

    def round(self, game: Position) -> str:
        chronicle, graves = total(game.free_chronicle), game.free_graves
        return (
            f"Seat {game.starter + 1} starts. Free chronicle spaces: {chronicle}, graves: {graves}."
        )

    def turn(self, steps: Sequence[Deed]) -> list[str]:
        sentences, seat = [], steps[0].before.seat
        for deed in deeds_in(steps, lambda step: kind_of(step.move) in DETAILS):
            if text := self._deed(deed):
                text = text if deed.before.seat == seat else f"seat {deed.before.seat + 1} {text}"
                sentences.append(text + _effects(deed))
            sentences += _aftermath(deed)
        return [f"{sentence[0].upper()}{sentence[1:]}." for sentence in sentences]

    def _deed(self, deed: Deed) -> str:
        """A deed in words, or "" if it needs no telling."""
        game, move = deed.before, deed.move
        kind, subject = Kind(kind_of(move)), subject_of(move)
        if kind == Kind.TAKE:
            return f"takes {names.CUBES[detail_of(move)]} from {_space(subject)}"
        if kind == Kind.CHOOSE:
            return f"chooses {_space(subject)}"
        if kind == Kind.BIRTH:
            return f"has a child, {_member(first_kind(game.families[game.seat].unborn))}"
        if kind == Kind.SERVE:
            card = self.values["customers"]["cards"][subject]
            return f"serves a customer worth {card['prestige']}"
        if kind == Kind.PRIVILEGE:
            return f"uses the privilege of {PRIVILEGES[subject]}"
        if kind == Kind.BURY:
            return f"loses {_member(detail_of(move))} from {_place(subject)}, {_fate(deed)}"
        if kind == Kind.PASS:
            return "declines the action" if game.phase in (Phase.ACTION, Phase.CHOICE) else ""
        places = {"place": _place(subject), "origin": _place(way_of(move))}
        return DEEDS[kind].format(member=_member(detail_of(move)), **places)


def _aftermath(deed: Deed) -> Iterator[str]:
    """What came of a deed without anyone deciding it."""
    before, after = deed.before, deed.after
    if before.ender == NOBODY != after.ender:
        yield "that brings on the end of the game"
    is_said = after.over or after.round > before.round
    if before.phase < Phase.PICK and (is_said or after.phase >= Phase.PICK):
        yield "a mass is said"
    for seat in range(before.players):
        old, new = before.families[seat], after.families[seat]
        drawn = old.people[names.BAG] - new.people[names.BAG]
        if seat == before.seat and kind_of(deed.move) in (Kind.CHURCH, Kind.PICK):
            drawn += (1 if kind_of(deed.move) == Kind.CHURCH else -1) * one(detail_of(deed.move))
        if drawn:
            yield f"drawn from the black bag for seat {seat + 1}: {_numbers(drawn)}"
    for seat in range(before.players):
        if gain := after.families[seat].mass_prestige - before.families[seat].mass_prestige:
            yield f"seat {seat + 1} has the majority in the church (+{gain} prestige)"


def _effects(deed: Deed) -> str:
    old, new = (game.families[deed.before.seat] for game in (deed.before, deed.after))
    changes = {name: count - _stock(old)[name] for name, count in _stock(new).items()}
    if kind_of(deed.move) == Kind.TAKE:
        changes = {}  # the cube has been named
    changes["time"] = old.time_paid - new.time_paid
    gains = _amounts({name: count for name, count in changes.items() if count > 0}, "+")
    costs = _amounts({name: -count for name, count in changes.items() if count < 0}, "−")
    won = new.travel_prestige + new.council_prestige - old.travel_prestige - old.council_prestige
    parts = list(filter(None, [costs, gains, f"+{won} prestige" if won else ""]))
    return f" ({', '.join(parts)})" if parts else ""


def _fate(deed: Deed) -> str:
    if deed.after.free_chronicle != deed.before.free_chronicle:
        return "who enters the chronicle"
    return "who gets an anonymous grave" if deed.before.free_graves else "who finds no grave"


def _stock(family: Family) -> dict[str, int]:
    cubes, wares = counts_in(family.cubes, names.COLOURS), counts_in(family.wares, names.WARES)
    return cubes | wares | {"coins": family.coins}


def _amounts(counts: Mapping[str, int], sign: str) -> str:
    return ", ".join(sign + WORDS.format(Form.BUNDLE, {name: n}) for name, n in counts.items() if n)


def _numbers(people: int) -> str:
    """The generation of each member in a bundle."""
    ages = range(names.GENERATIONS)
    return " ".join(str(age + 1) for age in ages for _ in range(count_of(people, age)))


def _member(generation: int) -> str:
    return f'a "{generation + 1}"'


def _place(place: int) -> str:
    chapter, name = names.PLACES[place]
    return PLACES[chapter].format(name.upper() if chapter == "travel" else name)


def _space(space: int) -> str:
    return f"the {names.SPACES[space]} space"
