"""A position as the map, the tracks, the deeds and the player boards."""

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
)
from simulator.engine.bits import members
from simulator.games.orleans.rules import names
from simulator.games.orleans.rules.crowds import count_of
from simulator.games.orleans.rules.development import status_of
from simulator.games.orleans.rules.drawing import draws_of
from simulator.games.orleans.rules.hourglass import amount_of
from simulator.games.orleans.rules.packed import Packed
from simulator.games.orleans.rules.position import Position
from simulator.games.orleans.words import title_of

Values = Mapping[str, Any]

TOWNS = {  # roughly as they lie in France
    **{"chartres": (40, 4), "etampes": (68, 4), "le_mans": (7, 19), "chateaudun": (35, 21)},
    **{"orleans": (62, 26), "montargis": (91, 17), "vendome": (26, 36), "blois": (46, 43)},
    **{"briare": (92, 37), "tours": (14, 51), "montrichard": (38, 58), "vierzon": (62, 55)},
    **{"sancerre": (93, 56), "bourges": (79, 67), "nevers": (95, 78), "chinon": (6, 69)},
    **{"loches": (29, 73), "chateauroux": (53, 76), "st_amand": (77, 90), "le_blanc": (24, 85)},
    **{"chatellerault": (8, 96), "argenton": (35, 98), "la_chatre": (57, 98)},
}
SPARE_COLUMNS = 8  # an edition's other towns lie in rows below those
COLOURS = dict(
    zip(names.TRADES, ("white", "blue", "brown", "black", "red", "grey", "yellow"), strict=True)
)
EVENTS = {
    "pilgrimage": "no monks can be recruited",
    "income": "coins by status: {} each",
    "harvest": "give {} food, or pay",
    "taxes": "a coin for every {} goods",
    "trading_day": "coins by stations: {} each",
    "plague": "lose a follower from the bag",
}
DOES = {  # the places whose yield is no amount
    **{"farm_house": "for a farmer", "village": "for B, C or T", "university": "for a scholar"},
    **{"castle": "for a knight", "monastery": "for a monk", "guildhall": "for a station"},
    **{"ship": "to sail", "wagon": "to drive", "horse_wagon": "to drive", "pharmacy": "to study"},
    **{"town_hall": "for deeds", "gunpowder_tower": "for deeds", "laboratory": "for technology"},
    **{"sacristy": "against an event", "bathhouse": "for more draws"},
}
TRACK_NOTES = {"trader": " (for place tiles)", "knight": " (for draws)"}
CITIZEN = Token("citizen", "citizen")


def regions(values: Values, edition: Packed, game: Position, words: Values) -> list[Region]:
    """`words` are the position's fields."""
    tiles = [_place(values, tile, "tile", None) for tile in words["tiles"]]
    tracks = [*_tracks(values, game, words), _development(values, words)]
    return [
        Region(
            "map",
            "Hour glass and map",
            _general(values, edition, game, words),
            map=_map(values, words),
        ),
        Region("tracks", "Tracks", tracks, columns=2),
        Region("deeds", "Beneficial deeds", list(_deeds(values, words)), columns=4),
        Region("tiles", "Place tiles", tiles, columns=10),
        *(_player(values, edition, game, words, seat) for seat in range(1, game.players + 1)),
    ]


def _general(values: Values, edition: Packed, game: Position, words: Values) -> list[Card]:
    title, effect = f"Round {game.round} of {edition.rounds}", ""
    if game.event != names.NONE:
        title += f", {title_of(words['event'])}"
        effect = EVENTS[words["event"]].format(amount_of(game, edition, game.event))
    to_come = ", ".join(
        f"{n} {title_of(name).lower()}" for name, n in words["events_to_come"].items()
    )
    supply = dict(zip(names.GOODS, game.goods.raw.tolist(), strict=True))
    supply |= {"technology": game.technology}
    monks = _follower("monk")._replace(number=count_of(game.followers, names.MONK), id="track-monk")
    removed = words["removed"]
    out = stock(removed["goods"] | {"technology": removed["technology"]})
    out += [_follower(trade)._replace(number=n) for trade, n in removed["followers"].items()]
    rows: list[list[Item]] = [
        ["supply", *stock(supply), monks],
        ["out of play", *out] if out else [],
    ]
    return [
        Card(
            title,
            [[effect], ["begun by", pawn(game.starter + 1)]],
            colour="yellow",
            span=2,
            is_pinned=True,
        ),
        Card("Events to come", [[to_come or "none"]], span=2),
        Card("", rows, span=2),
    ]


def _map(values: Values, words: Values) -> Map:
    spare = [town for town in values["map"]["towns"] if town not in TOWNS]
    spots = TOWNS | {
        town: (7 + 12 * (n % SPARE_COLUMNS), 112 + 12 * (n // SPARE_COLUMNS))
        for n, town in enumerate(spare)
    }
    depth = max(y for _, y in spots.values())
    towns = []
    for name in values["map"]["towns"]:
        pieces = [pawn(seat) for seat, own in _seats(words) if own["town"] == name]
        pieces += [
            Token("station", "station", str(seat), words=f"seat {seat}'s station")
            for seat, own in _seats(words)
            if name in own["stations"]
        ]
        colour = "yellow" if name == values["map"]["capital"] else "white"
        town = Card(title_of(name), [pieces], id_of("town", name), colour)
        towns.append((town, spots[name][0], 100 * spots[name][1] / depth))
    routes = []
    for name, route in values["map"]["route"].items():
        start, end = (id_of("town", town) for town in route["ends"])
        goods = [Token(good, good) for good in words["routes"].get(name, ())]
        routes.append(Route((start, end), route["kind"], goods, id_of("route", name)))
    return Map(towns, routes, 0.0072 * depth)


def _tracks(values: Values, game: Position, words: Values) -> Iterator[Card]:
    printed = values["track"]
    rewards: dict[str, Sequence[Sequence[Token | str]]] = {
        "farmer": [[Token(good, good)] for good in printed["farmer"]["goods"]],
        "boatman": [stock({"coin": coins}) for coins in printed["boatman"]["coins"]],
        "craftsman": [[Token("technology", "technology")]] * printed["craftsman"]["steps"],
        "trader": [["I" * category] for category in printed["trader"]["categories"]],
        "knight": [[str(draws)] for draws in printed["knight"]["draws"]],
        "scholar": [[counted("development", n)] for n in printed["scholar"]["development"]],
    }
    for number, (trade, steps) in enumerate(rewards.items()):
        at = [own["recruited"].get(trade, 0) for own in words["seats"]]
        citizens = (
            {printed[trade]["citizen"]: [CITIZEN]} if trade in words["track_citizens"] else {}
        )
        spaces = [
            Space([*reward, *citizens.get(step, ()), *_pawns(at, step)], f"{step}:")
            for step, reward in enumerate([["start"], *steps])
        ]
        title = names.AREAS[number].title() + TRACK_NOTES.get(trade, "")
        title += f", {count_of(game.followers, number)} left"
        yield Card(title, [spaces], f"track-{trade}")


def _development(values: Values, words: Values) -> Card:
    printed, at = values["development"], [own["development"] for own in words["seats"]]
    coins = dict(zip(printed["coin_spaces"], printed["coins"], strict=True))
    status = {space: n for n, space in enumerate(printed["status_spaces"], start=2)}
    spaces = []
    for step in range(printed["last_space"] + 1):
        items = stock({"status": status.get(step, 0), "coin": coins.get(step, 0)})
        items += [*([CITIZEN] if step in words["development_citizens"] else []), *_pawns(at, step)]
        spaces.append(Space(items, f"{step}:" if items else None))
    return Card("Development", [spaces], "track-development", span=2)


def _deeds(values: Values, words: Values) -> Iterator[Card]:
    for name, deed in values["deed"].items():
        wanted = Counter(words["deeds_want"].get(name, {}))
        sent = Counter(deed["followers"]) - wanted
        spaces = [_follower(trade)._replace(words="") for trade in sent.elements()]
        spaces += [_piece("empty", trade) for trade in wanted.elements()]
        reward: list[Item] = [counted("coin", deed["coins"])]
        reward += ["or", counted("development", deed["development"])] if deed["development"] else []
        rows = [spaces, [*reward, CITIZEN] if wanted else ["complete"]]
        yield Card(title_of(name), rows, id_of("deed", name), "green" if wanted else "grey")


def _place(values: Values, name: str, owner: str, held: Sequence[str] | None) -> Card:
    """A place tile on offer, or a player's place with what it holds."""
    printed = values["action"].get(name) or values["place"][name]
    asked = printed.get("followers") or ["any"] * printed.get("spaces", 0)
    if name == "bathhouse" and values["rulings"]["passive_bathhouse"]:
        asked = []
    spaces = [
        _piece(piece, trade)._replace(id=id_of(owner, name, number) if held is not None else "")
        for number, (trade, piece) in enumerate(
            zip(asked, held or ["empty"] * len(asked), strict=False), 1
        )
    ]
    is_active = bool(held) and "empty" not in (held or ())
    title = title_of(name) + (f" ({'I' * printed['category']})" if held is None else "")
    colour = "orange" if held is None or is_active else "white"
    return Card(
        title, [[*spaces, *_yield(name, printed)]], id_of(owner, name), colour, 2, is_bold=is_active
    )


def _yield(name: str, printed: Values) -> list[Item]:
    if name in DOES:
        return [DOES[name]]
    if "stand_in" in printed:
        return [_follower(printed["stand_in"]), "as", *map(_follower, printed["replaces"])]
    for per in ("status", "station"):
        if f"coins_per_{per}" in printed:
            return [counted("coin", printed[f"coins_per_{per}"]), f"per {per}"]
    gains = {"coin": printed.get("coins", 0), "development": printed.get("development", 0)}
    return ["for", *stock(gains | ({printed["good"]: 1} if "good" in printed else {}))]


def _player(values: Values, edition: Packed, game: Position, words: Values, seat: int) -> Region:
    own, me, player = words["seats"][seat - 1], f"seat {seat}", game.seats[seat - 1]

    def crowd(where: str, counts: Mapping[str, int]) -> list[Item]:
        followers = Counter(counts).elements()
        return [_follower(name)._replace(id=id_of(me, where, name)) for name in followers]

    goods = {"citizen": own["citizens"], "technology": own["technology"], **own["goods"]}
    stations = counted("station", own["stations_left"])._replace(id=id_of(me, "stations"))
    wealth = [counted("coin", own["coins"], me), *stock(goods, me), stations]
    notes = [f"development {player.development}", f"status {status_of(edition, player)}"]
    notes += [f"draws {draws_of(edition, player)}"]
    notes += [f"monks recruited: {own['recruited']['monk']}"] if "monk" in own["recruited"] else []
    notes += ["technology placed"] if own["has_placed_technology"] else []
    notes += [f"{own['tortures']} lost to torture"] if own["tortures"] else []
    notes += [f"{own['extra_points']} extra points"] if own["extra_points"] else []
    notes += ["has passed"] if seat in words["passed"] else []
    bag = [_follower(name)._replace(number=count) for name, count in own["bag"].items()]
    cards = [
        Card(
            "Market",
            [crowd("market", own["market"]) or ["empty"]],
            colour="green",
            span=3,
            is_pinned=True,
        ),
        Card("Bag", [bag or ["empty"]], id_of(me, "bag"), "grey", 3),
        Card("Stock", [wealth, [", ".join(notes)]], span=4, is_pinned=True),
    ]
    if seat == words["seat"] and (hand := words.get("turn", {}).get("hand")):
        cards.append(Card("Drawn", [crowd("hand", hand)], colour="yellow", span=2, is_pinned=True))
    places = [names.PLACES[place] for place in members(player.places)]
    cards += [_place(values, name, me, own["places"].get(name, ())) for name in places]
    return Region(id_of(me), "", cards, columns=10, seat=seat)


def _piece(piece: str, asked: str) -> Token:
    if piece == "empty":
        return _follower(asked)._replace(is_absent=True, words=f"({asked})")
    return Token("technology", "technology") if piece == "technology" else _follower(piece)


def _follower(name: str) -> Token:
    trade = name.removeprefix("own_")
    if trade == "any":
        return Token("follower", "", "?")
    if trade == name:
        return Token("follower", trade, trade[0].upper(), COLOURS[trade])
    return Token("own follower", f"own {trade}", trade[0].upper(), COLOURS[trade])


def _seats(words: Values) -> Iterator[tuple[int, Values]]:
    return enumerate(words["seats"], start=1)


def _pawns(at: Sequence[int], step: int) -> list[Token]:
    return [pawn(seat) for seat, own in enumerate(at, start=1) if own == step]
