"""A position as text. The supplies and running totals are left out: see `invariants.complete`."""

from collections.abc import Iterator, Sequence
from itertools import product

from simulator.declaration.wording import Move
from simulator.engine.bits import members
from simulator.engine.interface import NOBODY
from simulator.engine.moves import move_of
from simulator.games.village.notation.moves import MOVES, PLACES
from simulator.games.village.rules import names
from simulator.games.village.rules.moves import Kind
from simulator.games.village.rules.packed import Packed
from simulator.games.village.rules.position import Phase
from simulator.text.fields import (
    ByName,
    Counts,
    FieldSpec,
    Flag,
    ListOf,
    Number,
    OneOf,
    SetOf,
    Table,
    decision,
    numbered,
    or_none,
    turn_in,
)

DECISIONS = [phase.name.lower() for phase in Phase if phase < Phase.PICKS_DONE]
AT_MARKET = ("seat", "deaths_due", "sellers", "sale_deaths")
TURNS: dict[int, Sequence[str]] = {
    Phase.OFFER: ("deaths_due",),
    Phase.CHOICE: ("deaths_due",),
    Phase.ACTION: ("deaths_due", "space", "may_decline"),
    Phase.PRODUCTION: ("deaths_due", "space", "after"),
    Phase.PRIVILEGE: ("deaths_due", "space", "after"),
    Phase.PAYMENT: (*AT_MARKET, "after", "owed", "space"),
    Phase.CUBES: ("deaths_due", "cubes_due", "first_option"),
    Phase.GOOD: ("deaths_due",),
    Phase.SALE: ("seat", "deaths_due", "sellers", "space", "free_sale"),
    Phase.BURIAL: (*AT_MARKET, "space"),
    Phase.PICK: ("seat", "pieces", "first_option"),
    Phase.PROMOTION: ("seat", "first_option"),
}
PAID_FOR = {  # the subjects and the ways of each move that a later decision may look back at
    Kind.TRAIN: (members(names.IN_CRAFTS), [0]),
    Kind.TRAVEL: (members(names.ON_THE_MAP), [names.FARMYARD, *members(names.ON_THE_MAP)]),
    Kind.COUNCIL: (members(names.IN_COUNCIL), [0, 1]),
    Kind.CHURCH: ([names.BAG], [0, 1]),
}
DEEDS = [
    move_of(kind, subject, generation, way)
    for kind, (subjects, ways) in PAID_FOR.items()
    for subject, generation, way in product(subjects, range(names.GENERATIONS), ways)
]


def position_fields(edition: Packed) -> Table:
    seats, customers = numbered(edition.players), numbered(edition.customers.count)
    return Table(
        round=Number(1, 10_000),
        turns=Number(),
        turns_before_this_round=("round_began", Number()),
        seat=OneOf(seats),
        decision=decision(DECISIONS, when_over=Phase.TURN),
        starter=OneOf(seats),
        next_starter=or_none(seats),
        ended_by=("ender", or_none(seats)),
        last_turns=lambda game: None if game["ender"] == NOBODY else Number(0, edition.players),
        spaces=ByName(names.SPACES, Counts(names.CUBES, listed=True)),
        green_bag=Counts(names.CUBES),
        free_chronicle=Counts(names.CHAPTERS),
        stalls=SetOf(customers),
        queue=ListOf([OneOf(customers)] * edition.market.queue, "waiting"),
        turn=_turn(edition),
        families=ListOf([_family(edition)] * edition.players),
    )


def _turn(edition: Packed) -> FieldSpec:
    return turn_in(
        TURNS,
        seat=OneOf(numbered(edition.players)),
        deaths_due=Number(),
        space=OneOf(names.SPACES),
        may_decline=Flag(),
        after=("deed", OneOf({deed: Move(MOVES, deed, {}).text for deed in _deeds(edition)})),
        owed=Counts(names.COLOURS),
        cubes_due=Number(1),
        first_option=("floor", OneOf(numbered(names.GENERATIONS * (names.RANK_COUNT - 1)))),
        sellers=SetOf(numbered(edition.players)),
        sale_deaths=Number(),
        free_sale=Flag(),
        pieces=Number(0, edition.mass.pieces),
    )


def _family(edition: Packed) -> Table:
    generations, signed = Counts(numbered(names.GENERATIONS), listed=True), Number(-(10**9))
    return Table(
        members=("people", ByName(PLACES, generations)),
        unborn=generations,
        deaths=Number(),
        in_chronicle=("chronicled", Number()),
        time_paid=Number(),
        coins=Number(),
        cubes=Counts(names.COLOURS),
        goods=("wares", Counts(names.WARES)),
        cities=SetOf(dict(enumerate(names.CITIES, start=names.FIRST_CITY))),
        served=SetOf(numbered(edition.customers.count)),
        council_prestige=signed,
        mass_prestige=signed,
        extra_prestige=signed,
        duties=lambda family: SetOf(names.AREAS) if family["forced"] else None,
    )


def _deeds(edition: Packed) -> Iterator[int]:
    yield from DEEDS
    yield from (move_of(Kind.BUY, good) for good in range(names.GOOD_TYPES))
    yield from (move_of(Kind.SERVE, customer) for customer in range(edition.customers.count))
