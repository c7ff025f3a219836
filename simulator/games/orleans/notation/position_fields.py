"""A position as text. The supplies and running totals are left out: see `invariants.complete`."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from itertools import product
from typing import Any

from simulator.declaration.notation import require
from simulator.declaration.wording import Move
from simulator.engine.bits import members, size
from simulator.engine.moves import move_of
from simulator.games.orleans.notation.moves import MOVES
from simulator.games.orleans.rules import names
from simulator.games.orleans.rules.crowds import OWN_SHIFT, from_on
from simulator.games.orleans.rules.moves import Kind, donation
from simulator.games.orleans.rules.packed import Packed
from simulator.games.orleans.rules.position import Phase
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
    named_items,
    numbered,
    or_none,
    turn_in,
)

DECISIONS = [phase.name.lower() for phase in Phase if phase < Phase.ROUND_DUE]
FOLLOWER_BITS = [
    *(range(8 * trade, 8 * trade + 7) for trade in range(names.TRADE_COUNT)),
    *(range(OWN_SHIFT + own, OWN_SHIFT + own + 1) for own in range(4)),
]
CROWD = Counts(names.FOLLOWERS, bits=FOLLOWER_BITS)
NEUTRAL_CROWD = Counts(names.TRADES)
GOODS = ByName(names.GOODS, Number())
PIECES = OneOf((*names.FOLLOWERS, "empty", "technology"))
TURNS: dict[int, Sequence[str]] = {
    Phase.EXCLUDE: ("left",),
    Phase.DRAW: ("left",),
    Phase.RECALL: ("left", "after"),
    Phase.KEEP: ("hand",),
    Phase.PLAN: ("first_place",),
    Phase.FILL: ("first_place", "place", "is_preparing", "spaces", "filled", "skipped", "takers"),
    Phase.DONATE: ("after",),
    Phase.BATHE: ("left", "after", "hand"),
    Phase.TECHNOLOGY: ("first_place", "first_farmer_place"),
    Phase.FOOD: ("left",),
    Phase.TORTURE: ("debt", "cause"),
}


def position_fields(values: Mapping[str, Any], edition: Packed) -> Table:
    seats, routes = numbered(edition.players), list(values["map"]["route"])
    return Table(
        round=Number(0, edition.rounds),
        seat=OneOf(seats),
        decision=decision(DECISIONS, when_over=Phase.DRAW),
        passed=SetOf(seats),
        event=or_none(names.EVENTS),
        events_to_come=("events", ByName(names.EVENTS, Number())),
        tiles=SetOf({place: names.PLACES[place] for place in members(edition.tiles)}),
        track_citizens=SetOf(names.TRADES),
        development_citizens=SetOf(
            {space: space for space in members(edition.development.citizen_spaces)}
        ),
        deeds_want=("deeds", ByName(list(values["deed"]), NEUTRAL_CROWD)),
        routes=Custom(partial(_write_routes, routes), partial(_read_routes, routes)),
        removed=("lost", Table(followers=NEUTRAL_CROWD, goods=GOODS, technology=Number())),
        tortured_this_round=("torture_draws", ListOf([Number()] * edition.players)),
        turn=_turn(values, edition),
        seats=ListOf([_player(values, edition)] * edition.players),
    )


def _turn(values: Mapping[str, Any], edition: Packed) -> FieldSpec:
    places = OneOf((*names.PLACES, "none"))
    earlier = {move: Move(MOVES, move, values).text for move in _moves_to_follow(edition)}
    return turn_in(
        TURNS,
        left=Number(),
        after=("last", OneOf({0: "nothing", **earlier})),
        first_place=("floor", places),
        first_farmer_place=("farmer_floor", places),
        place=OneOf(names.PLACES),
        is_preparing=Flag(),
        spaces=SetOf(numbered(names.MAX_SPACES)),
        filled=Number(0, names.MAX_SPACES),
        skipped=Number(0, names.MAX_SPACES),
        takers=ListOf([_Mask(names.FOLLOWERS)] * names.MAX_SPACES),
        hand=CROWD,
        debt=Number(1),
        cause=("after_torture", OneOf({Phase.CENSUS_DONE: "census", Phase.EVENT_DONE: "event"})),
    )


def _player(values: Mapping[str, Any], edition: Packed) -> Table:
    towns, steps = values["map"]["towns"], edition.tracks.raw["steps"].tolist()
    return Table(
        coins=Number(),
        goods=GOODS,
        bag=CROWD,
        market=CROWD,
        places=Custom(partial(_write_places, edition), partial(_read_places, edition)),
        recruited=("tracks", ByName(names.TRADES, [Number(0, most) for most in steps])),
        development=Number(0, edition.development.last_space),
        citizens=Number(),
        town=OneOf(towns),
        stations=SetOf(towns),
        stations_left=Number(0, edition.stations),
        technology=Number(),
        has_placed_technology=Flag(),
        tortures=Number(),
        extra_points=Number(-(2**14)),
    )


class _Mask(SetOf):
    """The followers that a mask stands for."""

    def write(self, holder: Any, at: Any) -> Any:
        return list(CROWD.write(holder, at))

    def read(self, holder: Any, at: Any, words: Any) -> None:
        super().read(holder, at, words)
        holder[at] = sum(from_on(n) & ~from_on(n + 1) for n in members(int(holder[at])))


def _write_places(edition: Packed, player: Any) -> dict[str, list[Any]]:
    """A player's places in words. A place of the player's board is left out while it is empty."""
    holds, spaces = player["sites"]["holds"].tolist(), edition.places.raw["spaces"].tolist()
    held = {
        place: [PIECES.labels[piece] for piece in holds[place][: size(spaces[place])]]
        for place in members(int(player["places"]))
    }
    return {
        names.PLACES[place]: pieces
        for place, pieces in held.items()
        if place >= names.FIRST_TILE or set(pieces) - {"empty"}
    }


def _read_places(edition: Packed, player: Any, words: Any) -> None:
    given = dict.fromkeys(range(names.FIRST_TILE)) | named_items(words, names.PLACES)
    player["sites"], player["places"] = 0, sum(1 << place for place in given)
    for place, pieces in given.items():
        count = size(edition.places[place].spaces)
        pieces = ["empty"] * count if pieces is None else expect(pieces, list, "a list in [ ]")
        require(len(pieces) == count, f"{names.PLACES[place]} has {count} spaces.")
        for space, piece in enumerate(pieces):
            PIECES.read(player["sites"][place]["holds"], space, piece)


def _write_routes(routes: list[str], game: Any) -> dict[str, list[str]]:
    goods: list[list[str]] = [[] for _ in routes]
    for good, name in enumerate(names.GOODS):
        for layer in ("laden", "twice_laden"):
            for route in members(int(game[layer][good])):
                goods[route].append(name)
    return {route: each for route, each in zip(routes, goods, strict=True) if each}


def _read_routes(routes: list[str], game: Any, words: Any) -> None:
    game["laden"] = game["twice_laden"] = 0
    for route, goods in named_items(words, routes).items():
        most = names.MAX_GOODS_ON_ROUTE
        require(len(expect(goods, list, "a list in [ ]")) <= most, f"A route holds {most} goods.")
        for good in map(OneOf(names.GOODS).number_of, goods):
            game["twice_laden"][good] |= game["laden"][good] & 1 << route
            game["laden"][good] |= 1 << route


def _moves_to_follow(edition: Packed) -> Iterator[int]:
    followers = range(len(names.FOLLOWERS))
    for place, space in product(range(names.PLACE_COUNT), range(names.MAX_SPACES)):
        yield move_of(Kind.RECALL, place, space)
        yield from (move_of(Kind.BATHE, place, space, follower) for follower in followers)
    trades, deeds = range(names.TRADE_COUNT), range(edition.deed_count)
    yield from (donation(*parts) for parts in product(members(names.HALLS), trades, deeds, (0, 1)))
