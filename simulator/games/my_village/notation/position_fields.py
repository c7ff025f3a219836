"""A position as text. The supplies and running totals are left out: see `invariants.complete`."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from simulator.declaration.wording import Move
from simulator.engine.moves import kind_of, move_of
from simulator.games.my_village.notation.moves import (
    MOVES,
    WHITE_BANNERS,
    banner_text,
    marker_spaces,
)
from simulator.games.my_village.rules import dice, names
from simulator.games.my_village.rules.moves import Kind
from simulator.games.my_village.rules.packed import Packed
from simulator.games.my_village.rules.position import Phase
from simulator.text.fields import (
    ByName,
    Counts,
    Custom,
    FieldSpec,
    Flag,
    ListOf,
    Number,
    OneOf,
    SetOf,
    Table,
    decision,
    expect,
    numbered,
    or_none,
    turn_in,
)

DECISIONS = [phase.name.lower().replace("_", " ") for phase in Phase if phase < Phase.BANNER_DONE]
UNDER_WAY = ("action", "used", "deaths_due")
TURNS: dict[int, Sequence[str]] = {
    **dict.fromkeys(range(Phase.DICE, Phase.BANNER_DONE), UNDER_WAY),
    Phase.DICE: ("action",),
    Phase.PAYMENT: (*UNDER_WAY, "goods_due", "goods_or_coins_due", "coins_per_good", "paying_for"),
    Phase.SCHOOL: (*UNDER_WAY, "school_visits"),
    Phase.STEWARD: (*UNDER_WAY, "most_customers", "paid_customers", "free_due", "free_taken"),
    Phase.MONK_ACTION: (*UNDER_WAY, "monk_action"),
    Phase.REDRAW: (*UNDER_WAY, "drawn"),
}


def position_fields(values: Mapping[str, Any], edition: Packed) -> Table:
    seats = OneOf(numbered(edition.players))
    monks = [numbered(edition.monks[stack].count) for stack in range(names.MONK_STACK_COUNT)]
    pool = [range(dice.COUNT_BITS * die, dice.COUNT_BITS * (die + 1)) for die in range(12)]
    faces = [f"{colour} {pips}" for colour in ("white", "black") for pips in numbered(names.FACES)]
    return Table(
        round=Number(1, 10_000),
        turns_this_round=Number(0, edition.turns_per_round),
        seat=seats,
        decision=decision(DECISIONS, when_over=Phase.ACTION),
        dice=("pool", Counts(faces, listed=True, bits=pool)),
        starter=seats,
        hand_owner=seats,
        hand_story=Number(),
        rat=Number(0, edition.table.rat_distance),
        spared=_spared(edition),
        chronicle=ByName(names.PROFESSIONS, Number(0, edition.chronicle_spaces)),
        customers=("display", SetOf(numbered(edition.customers.count))),
        top_monks=("monk_tops", ListOf([or_none(cards) for cards in monks])),
        other_monks=("monk_piles", ByName(names.MONK_STACKS, [SetOf(cards) for cards in monks])),
        turn=_turn(values, edition),
        villages=ListOf([_village(edition)] * edition.players),
    )


def _turn(values: Mapping[str, Any], edition: Packed) -> FieldSpec:
    actions = {code: Move(MOVES, code, values, edition).text for code in _actions(edition)}
    price, monk_action = Counts((*names.GOODS, "any")), ("monk_action", OneOf(names.MONK_ACTIONS))
    paying_for = {Kind.MONK: monk_action, Kind.WHITE_BANNERS: ("banner", OneOf(WHITE_BANNERS))}
    return turn_in(
        TURNS,
        action=OneOf(actions),
        used=SetOf(WHITE_BANNERS),
        deaths_due=Number(),
        goods_due=("firm_goods", price),
        goods_or_coins_due=("goods_or_coins", price),
        coins_per_good=Number(),
        paying_for=lambda turn: paying_for.get(Kind(kind_of(int(turn["action"])))),
        school_visits=Number(1, 2),
        most_customers=Number(0, edition.steward.most),
        paid_customers=Number(0, edition.steward.most),
        free_due=("free_customer_due", Flag()),
        free_taken=("free_customer_taken", Flag()),
        monk_action=monk_action,
        drawn=OneOf(numbered(names.MAX_IN_STACK)),
    )


def _village(edition: Packed) -> Table:
    customers, signed = SetOf(numbered(edition.customers.count)), Number(-(10**9))
    journeys = [OneOf(numbered(edition.travel[n].count)) for n in range(names.JOURNEYS)]
    crafts = ByName(names.CRAFTS, [_designs(edition, n) for n in range(names.CRAFT_TYPES)])
    return Table(
        board=OneOf(names.BOARDS),
        villagers=SetOf(names.PROFESSIONS),
        time_paid=Number(),
        deaths=Number(),
        day_laborers=("laborers", Number()),
        coins=Number(),
        story_tree=("tree", Number()),
        main_house=("house", signed),
        lost_to_rats=Number(),
        headman=OneOf(names.HEADMAN_SPACES),
        left_pupil=Flag(),
        right_pupil=Flag(),
        church=or_none(edition.cards["church"]),
        sanatory_used=Number(),
        monks=Number(),
        council=or_none(edition.cards["council"]),
        marks=lambda village: SetOf(marker_spaces(edition, village["council"])),
        meeting_place=("has_meeting_place", Flag()),
        markers=Number(),
        tile=or_none(WHITE_BANNERS),
        crafts=("craft_banners", crafts),
        goods=("store", Counts((*names.GOODS, "wild"))),
        fields=Number(0, edition.field.copies),
        plowed_fields=SetOf(numbered(edition.field.copies)),
        travel_cards=ListOf(journeys, "journeys"),
        market=customers,
        served=customers,
    )


def _designs(edition: Packed, craft: int) -> OneOf:
    banners = edition.crafts[craft].banners.raw[: edition.crafts[craft].designs].tolist()
    return OneOf({banner: banner_text(banner, "any") for banner in banners})


def _spared(edition: Packed) -> FieldSpec:
    """The seats that have used a sanatory while another decides, where there can be several."""
    seats = OneOf(numbered(edition.players))
    abilities = edition.churches.raw["ability"][: edition.church_count].tolist()

    def write(game: Any) -> list[int]:
        return [
            seat for seat, is_spared in enumerate(game["villages"]["is_spared"], 1) if is_spared
        ]

    def read(game: Any, words: Any) -> None:
        for seat in expect(words, list, "a list in [ ]"):
            game["villages"]["is_spared"][seats.number_of(seat)] = True

    field = Custom(write, read) if abilities.count(names.SANATORY) > 1 else None
    return lambda game: field if game["phase"] == Phase.SANATORY else None


def _actions(edition: Packed) -> Iterator[int]:
    cards = {Kind.CHURCH: edition.church_count, Kind.COUNCIL: edition.council_count}
    cards |= {Kind.CRAFT: names.CRAFT_TYPES, Kind.MONK: names.MONK_STACK_COUNT}
    yield move_of(Kind.HEADMAN)
    for kind in map(Kind, range(Kind.HAND, Kind.DICE)):
        for subject in range(cards.get(kind, 1)):
            for design in range(edition.crafts[subject].designs if kind == Kind.CRAFT else 1):
                yield from (move_of(kind, subject, design, value) for value in names.VALUES)
