"""A position as the board's action spaces, the travel map and the farmyards."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from simulator.declaration.board import (
    Card,
    Item,
    Map,
    Region,
    Route,
    Space,
    Token,
    counted,
    id_of,
    pawn,
    stock,
    track,
)
from simulator.declaration.wording import amount
from simulator.engine.bits import size
from simulator.engine.bundles import counts_in
from simulator.games.village.rules import names
from simulator.games.village.rules.position import Position

Values = Mapping[str, Any]

CITIES = {
    "village": (9, 50),
    "a": (15, 12),
    "b": (51, 9),
    "c": (88, 14),
    "d": (52, 50),
    "e": (88, 86),
    "f": (30, 90),
}


def regions(values: Values, game: Position, words: Values) -> list[Region]:
    """`words` are the position's fields."""
    crafts = [_space(words, "crafts"), *_workshops(values, words)]
    return [
        Region("travel", "Travel", _trips(values, words), 7, 3, map=_map(values, words)),
        Region("market", "Market", _market(values, game, words), 5, 2),
        Region("council", "Council chamber", list(_council(values, words)), 6, 4),
        Region("church", "Church", list(_church(values, words)), 6, 4),
        Region("crafts", "Crafts", crafts),
        Region("farm", "Harvest, family and well", _farm(values, words), 6, 3),
        Region("chronicle", "Chronicle and supply", _chronicle(values, game, words), 6, 2),
        *(_farmyard(values, words, seat) for seat in range(1, game.players + 1)),
    ]


def _space(words: Values, space: str, span: int = 1) -> Card:
    cubes = [
        _cube(colour)._replace(id=id_of(space, colour)) for colour in words["spaces"].get(space, ())
    ]
    return Card(
        f"{space.title()} space",
        [cubes or ["no cubes"]],
        f"space-{space}",
        "yellow",
        span,
        is_bold=True,
    )


def _trips(values: Values, words: Values) -> list[Card]:
    travel = values["travel"]
    price = stock({"time": travel["time"], "wagon": travel["wagons"]})
    table = f"Cities score {', '.join(map(str, travel['prestige']))}"
    return [
        _space(words, "travel"),
        Card("A trip", [[*price, "and the path's cubes"], [table]], span=2),
    ]


def _map(values: Values, words: Values) -> Map:
    towns = {"village": Card("Village", id="village", colour="green")}
    for name, city in values["travel"]["city"].items():
        reward = stock({"prestige": city["prestige"], "coin": city["coins"], "cube": city["cubes"]})
        visitors = [str(seat) for seat, own in _families(words) if name in own["cities"]]
        seen = [f"seen by seat {', '.join(visitors)}"] if visitors else []
        rows: list[Sequence[Item]] = [[*reward, *_members(words, f"city_{name}")], seen]
        towns[name] = Card(f"City {name.upper()}", rows, f"city-{name}", "orange")
    routes = []
    for name, path in values["travel"]["path"].items():
        start, end = (towns[each].id for each in name.split("_"))
        routes.append(Route((start, end), "road", list(map(_cube, Counter(path).elements()))))
    return Map([(town, *CITIES[name]) for name, town in towns.items()], routes, 0.66)


def _market(values: Values, game: Position, words: Values) -> list[Card]:
    def customer(number: int, where: str, colour: str) -> Card:
        card = values["customers"]["cards"][number - 1]
        row: list[Item] = [*stock(card["goods"]), "for", counted("prestige", card["prestige"])]
        return Card(f"Customer {number}{where}", [row], f"customer-{number}", colour)

    market = values["market"]
    queue = enumerate(words["queue"], start=1)
    return [
        _space(words, "market"),
        Card("A further sale", [_price({"green": market["green"], "time": market["time"]})]),
        *(customer(number, "", "blue") for number in words["stalls"]),
        *(customer(number, f" (queue {place})", "grey") for place, number in queue),
        Card(f"{size(game.pile)} in the pile", colour="grey"),
    ]


def _council(values: Values, words: Values) -> Iterator[Card]:
    council, privilege = values["council"], values["council"]["privilege"]
    step = [*_price({"green": council["green"]}), "or", counted("scroll", council["scrolls"])]
    starter = [] if words["next_starter"] == "none" else [f"(seat {words['next_starter']})"]
    privileges: list[list[Item]] = [
        ["next start", *starter],
        ["take", counted("cube", privilege["cubes"])],
        ["take a good"],
        [counted("coin", privilege["coins"]), "for", counted("prestige", privilege["prestige"])],
    ]
    yield from (_space(words, "council", 2), Card("A step", [step], span=2))
    for (rank, stage), gives in zip(council["stage"].items(), privileges, strict=True):
        printed = stock({"time": stage["time"], "prestige": stage["prestige"]})
        yield Card(
            f"Stage {rank}",
            [printed, gives, _members(words, f"stage_{rank}")],
            f"stage-{rank}",
            "red",
        )


def _church(values: Values, words: Values) -> Iterator[Card]:
    church = values["church"]
    price = [*_price({"brown": church["brown"]}), "or", counted("time", church["time"])]
    inside: list[Item] = [*stock({"monk": values["mass"]["monks"]}), *_members(words, "bag")]
    yield from (_space(words, "church", 2), Card("Black bag", [price, inside], "bag", "grey", 2))
    for rank, window in reversed(church["window"].items()):
        printed = stock({"grain": window.get("grain", 0), "prestige": window["prestige"]})
        yield Card(
            f"Window {rank}",
            [printed, _members(words, f"window_{rank}")],
            f"window-{rank}",
            "purple",
        )


def _workshops(values: Values, words: Values) -> Iterator[Card]:
    for name, craft in values["craft"].items():
        goods = [
            good for good, at in zip(names.GOODS, names.WORKSHOP_OF, strict=True) if at == name
        ]
        made = [Space([Token(good, good)], id=f"good-{good}") for good in goods]
        rows: list[list[Item]] = [
            [*made, "in", counted("time", craft["produce_time"])],
            ["or for", *_price(craft["price"])],
            ["train", counted("time", craft["train_time"]), *_members(words, name)],
        ]
        yield Card(name.title(), rows, name, "brown")
    mill = values["mill"]
    price = stock({"time": mill["time"], "grain": mill["grain"]})
    yield Card("Mill", [price, ["for", counted("coin", mill["coins_gained"])]], "mill", "brown")


def _farm(values: Values, words: Values) -> list[Card]:
    harvest, plow = values["harvest"], Token("plow", "plow")
    crops: list[list[Item]] = [[counted("grain", harvest["grain"])]]
    for animal in ("horse", "ox"):
        crops.append(
            [counted("grain", harvest[f"with_{animal}"]), "with", Token(animal, animal), plow]
        )
    order = f"Turn {words['turns'] + 1}; seat {words['starter']} began this round"
    if words["ended_by"] != "none":
        order += f"; seat {words['ended_by']} brought on the end; last turns: {words['last_turns']}"
    notes: list[list[Item]] = [[order], ["A member's number is the generation"]]
    notes.append(["A plague cube costs", counted("time", values["plague_time"])])
    return [
        _space(words, "harvest"),
        _space(words, "family"),
        Card(
            "Well",
            [[counted("cube", values["well_cubes"]), "alike, for any action"]],
            "well",
            "blue",
        ),
        Card("A harvest", crops),
        Card("", notes, span=2),
    ]


def _chronicle(values: Values, game: Position, words: Values) -> list[Card]:
    free = [Space([f"{name} {words['free_chronicle'].get(name, 0)}"]) for name in names.CHAPTERS]
    graves = Space([counted("grave", game.free_graves)])
    supply = counts_in(game.supply.cubes, names.CUBES) | counts_in(game.supply.wares, names.WARES)
    return [
        Card("Free spaces", [[*free, graves]], span=2),
        Card("Green bag", [_price(words["green_bag"]) or ["empty"]], colour="green"),
        Card("Supply", [_price(supply | {"coin": game.supply.coins}, "supply")]),
    ]


def _farmyard(values: Values, words: Values, seat: int) -> Region:
    own, me, life = words["families"][seat - 1], f"seat {seat}", values["life_track"]
    clock = own["time_paid"] % life
    past = f"so far {own['time_paid']} time, {amount(own['deaths'], 'death')}, "
    past += f"{own['in_chronicle']} in the chronicle"
    at_home = [_member(seat, "farmyard", age) for age in own["members"].get("farmyard", ())]
    unborn = " ".join(map(str, own["unborn"])) or "none"
    goods = [counted("coin", own["coins"], me), *_price(own["cubes"] | own["goods"], me)]
    earned: list[Item] = []
    for source in ("council", "mass", "extra"):
        points = own[f"{source}_prestige"]
        earned += [source, counted("prestige", points)] if points else []
    earned += [f"served customer {', '.join(map(str, own['served']))}"] if own["served"] else []
    cards = [
        Card(
            f"Life track {clock} of {life}",
            [track(pawn(seat, ""), clock, life), [past]],
            span=2,
            is_pinned=True,
        ),
        Card("Farmyard", [at_home], id_of(me, "farmyard"), "green"),
        Card("Unborn", [[unborn]], id_of(me, "unborn")),
        Card("Stock", [goods, earned], span=2, is_pinned=True),
    ]
    return Region(id_of(me), "", cards, 6, 2, seat)


def _families(words: Values) -> Iterator[tuple[int, Values]]:
    return enumerate(words["families"], start=1)


def _members(words: Values, place: str) -> list[Item]:
    families = _families(words)
    return [
        _member(seat, place, age) for seat, own in families for age in own["members"].get(place, ())
    ]


def _member(seat: int, place: str, generation: int) -> Token:
    return pawn(
        seat, generation, id_of("seat", seat, place, generation), f'seat {seat}\'s "{generation}"'
    )


def _cube(colour: str) -> Token:
    if colour == "plague":
        return Token("cube", "plague cube", "×", "black")
    return Token("cube", f"{colour} cube", colour[0].upper(), colour)


def _price(counts: Mapping[str, int], owner: str = "") -> list[Item]:
    """Like `stock`, for counts that may include cubes by their colour."""
    return [
        _cube(each.name)._replace(number=each.number, id=each.id)
        if each.name in names.CUBES
        else each
        for each in stock(counts, owner)
    ]
