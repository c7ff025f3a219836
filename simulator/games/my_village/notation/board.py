"""A position as the display, the main board and the villages."""

from collections.abc import Iterator, Mapping
from typing import Any

from simulator.declaration.board import (
    Card,
    Item,
    Region,
    Space,
    Token,
    counted,
    id_of,
    pawn,
    stock,
    track,
)
from simulator.declaration.wording import amounts
from simulator.engine.bits import has, size
from simulator.games.my_village.notation.moves import MONK_ACTIONS, banner_text, marker_spaces
from simulator.games.my_village.rules import headman, names
from simulator.games.my_village.rules.packed import Packed
from simulator.games.my_village.rules.position import Position

Values = Mapping[str, Any]

NOUNS = {"coins": "coin", "story": "story point", "any": "any good", "wild": "wild good"}
ABILITIES = {
    "sanatory": "wards off {uses} rat invasions",
    "cloister": "church windows: {windows}",
    "trading": "a free customer",
    "travel": "may redraw a travel card",
    "monetary": "pays {coins_gained} coins",
    "guild": "makes wild goods",
    "area": "{prestige_per_card} prestige a card in marked areas",
    "population": "{prestige_per_villager} prestige a marked villager",
}
COLOURS = {"church": "purple", "council": "red"}
MARKER, TILE = (
    Token("marker", "marker"),
    Token("white banner", "", "tile 2/12", "yellow", words="2/12 tile"),
)


def regions(values: Values, edition: Packed, game: Position, words: Values) -> list[Region]:
    """`words` are the position's fields. The display lies round the main board, as set up."""
    councils, churches = (
        [_on_offer(values, kind, card) for n, card in enumerate(values[kind]) if has(unsold, n)]
        for kind, unsold in (("council", game.councils), ("church", game.churches))
    )
    left = [
        Region(title.lower(), title, cards, 2, 1)
        for title, cards in (("Councils", councils), ("Churches", churches))
        if cards
    ]
    customers = [_customer(values, number) for number in words["customers"]]
    meeting = _for_sale("Meeting place", "meeting place", values["meeting_place"], "red")
    field = _for_sale("Field", "field", values["field"], "green", [f"{game.fields} left"])
    return [
        *left,
        Region("main-board", "Main board", _main_board(values, game, words), 9 - 2 * len(left), 2),
        Region("customers", "Customers", customers, 3, 1),
        Region("meetings", "Meetings", [meeting], 2, 1),
        Region("monks", "Monks", list(_monks(values, words)), 8, 3),
        Region("fields", "Fields", [field], 2, 1),
        Region("travel", "Travel", list(_travel_stacks(values, game)), columns=5),
        Region("crafts", "Crafts", list(_crafts(values, edition, game)), columns=5),
        *(_village(values, edition, game, words, seat) for seat in range(1, game.players + 1)),
    ]


def _main_board(values: Values, game: Position, words: Values) -> list[Card]:
    table, steward = values["players"][str(game.players)], values["steward"]
    dice = [
        Token("die", "", die[-1], die.split()[0], id=id_of("die", die), words=die)
        for die in words["dice"]
    ]
    turns = f"{words['turns_this_round']} of {game.players * table['turns_each']} turns done"
    hand: list[list[Item]] = [
        [_banner(values["hand"], "black"), *stock({"story point": words["hand_story"]})],
        ["held by", pawn(words["hand_owner"])],
    ]
    prices = [
        Space([f"{count} for", *stock({"time": time, "coin": coins})])
        for count, (time, coins) in enumerate(
            zip(steward["time"], steward["coins"], strict=True), 1
        )
    ]
    pile = f"{size(game.customer_pile)} in the stack"
    chronicle = [
        Space([name, *_chapter(values["chronicle_story"], words["chronicle"].get(name, 0))])
        for name in names.PROFESSIONS
    ]
    distance = table["rat_distance"]
    return [
        Card("Dice", [dice], span=2, is_pinned=True),
        Card("", [[f"Seat {words['starter']} began this round; {turns}"]], span=2),
        Card("Starting hand", hand, "hand"),
        Card("Steward", [[_banner(steward, "black")], [pile]], "steward", "blue"),
        Card("Steward's prices", [prices], span=2),
        Card(
            f"Rat {game.rat} of {distance}",
            [track(Token("rat", "rat"), game.rat, distance)],
            span=2,
        ),
        Card(f"Chronicle ({game.deaths} of {table['deaths_to_end']} deaths)", [chronicle], span=2),
    ]


def _chapter(story: list[int], filled: int) -> list[Token]:
    """The story points of the next space, after a grave for each that is filled."""
    graves = [Token("grave", "grave")] * filled
    return [*graves, *(counted("story point", points) for points in story[filled : filled + 1])]


def _monks(values: Values, words: Values) -> Iterator[Card]:
    for stack, top in zip(names.MONK_STACKS, words["top_monks"], strict=True):
        if top != "none":
            monk, below = values["monk"][stack][top - 1], len(words["other_monks"].get(stack, ()))
            action = MONK_ACTIONS[names.MONK_ACTIONS.index(monk["action"])]
            title = f"{stack.title()} monk {top}, {below + 1} left"
            yield _for_sale(title, f"monk {stack}", monk, "purple", [f"brings {action}"])


def _travel_stacks(values: Values, game: Position) -> Iterator[Card]:
    for number, letter in enumerate(names.TRAVEL_STACKS):
        title = f"Stack {letter.upper()}, {size(game.travel_piles[number])} left"
        yield _for_sale(title, f"travel {letter}", values["travel"][letter], "orange")


def _crafts(values: Values, edition: Packed, game: Position) -> Iterator[Card]:
    for number, name in enumerate(names.CRAFTS):
        craft, printed = values["craft"][name], edition.crafts[number]
        banners: list[Item] = [
            _banner({"banner": printed.banners[design]}, "black")
            for design in range(printed.designs)
            for _ in range(game.crafts[number].copies[design])
        ]
        makes: list[Item] = [*_price(craft), "makes", Token(craft["good"], craft["good"])]
        rows = [banners or ["none left"], makes, _use(craft)]
        yield Card(name.title(), rows, id_of("craft", name), "yellow")


def _on_offer(values: Values, kind: str, name: str) -> Card:
    card = values[kind][name]
    gain: list[Item] = ["brings", *_goods(card["gain"])] if card.get("gain") else []
    return _for_sale(
        _title(name), f"{kind} {name}", card, COLOURS[kind], _ability(card, name), gain
    )


def _for_sale(title: str, id: str, card: Values, colour: str, *more: list[Item]) -> Card:
    """A card's dark side, with what its light side will bring."""
    rows = [[_banner(card, "black"), *_price(card)], [*_prestige(card), *_use(card)], *more]
    return Card(title, rows, id_of(id), colour)


def _customer(values: Values, number: int) -> Card:
    card = values["customers"]["cards"][number - 1]
    row: list[Item] = [_banner(card, "white"), *_goods(card["goods"]), "for", *_prestige(card)]
    return Card(
        f"Customer {number}", [row, _use(values["customers"])], f"customer-{number}", "blue"
    )


def _village(values: Values, edition: Packed, game: Position, words: Values, seat: int) -> Region:
    own, me, life = words["villages"][seat - 1], f"seat {seat}", values["life_track"]
    clock = own["time_paid"] % life
    past = {"time": own["time_paid"], "death": own["deaths"], "day laborer": own["day_laborers"]}
    so_far = amounts(past)
    living = [
        Space([_person(name in own["villagers"], "", "dead"), name], id=id_of(me, name))
        for name in names.PROFESSIONS
    ]
    pupils = [
        Space([_person(own[f"{side}_pupil"], "pupil", "empty")], side, id_of(me, side, "pupil"))
        for side in ("left", "right")
    ]
    goods = stock({NOUNS.get(good, good): count for good, count in own["goods"].items()}, me)
    story: list[Item] = ["tree", counted("story point", own["story_tree"])]
    story += ["banked", counted("story point", own["main_house"])]
    story += [f"{own['lost_to_rats']} lost to rats"] if own["lost_to_rats"] else []
    story += ["spared from this invasion"] if seat in words.get("spared", ()) else []
    play = [_banner(values["board"][own["board"]], "white"), counted("story point", 1)]
    purse = [counted("coin", own["coins"], me), *goods]
    added = [
        *_buildings(values, edition, game.villages[seat - 1].council, own, me),
        *_land(values, own, me),
    ]
    cards = [
        Card(
            f"Life track {clock} of {life}",
            [track(pawn(seat), clock, life)],
            span=4,
            is_pinned=True,
        ),
        Card("Headman", [_path(own["headman"], seat)], id_of(me, "headman"), span=4),
        Card(f"Play banner {own['board'].upper()}", [play], id_of(me, "play banner"), span=2),
        Card(
            "School", [[_banner(values["school"], "white"), *pupils]], id_of(me, "school"), span=2
        ),
        Card("Villagers", [living, [f"so far {so_far}" if so_far else ""]], span=7),
        Card("Barn", [purse, story], span=5, is_pinned=True),
        *(card._replace(span=2 * card.span) for card in added),
    ]
    tile = own["tile"] if own["tile"].startswith("customer") else f"{me} {own['tile']}"
    cards = [
        card._replace(rows=[[TILE, *card.rows[0]], *card.rows[1:]])
        if card.id == id_of(tile)
        else card
        for card in cards
    ]
    return Region(id_of(me), "", cards, columns=12, seat=seat)


def _path(headman_at: str, seat: int) -> list[Item]:
    rewards = (
        Token("house", "main house"),
        counted("coin", 1),
        counted("story point", headman.HEADMAN_STORY),
    )
    path = [
        Space(
            [reward, pawn(seat, words="(he is here)")] if space == headman_at else [reward],
            id=id_of("seat", seat, "path", space),
        )
        for space, reward in zip(names.HEADMAN_SPACES, rewards, strict=True)
    ]
    return [_banner({"banner": "any"}, "black"), counted("time", headman.HEADMAN_TIME), *path]


def _buildings(
    values: Values, edition: Packed, council: int, own: Values, me: str
) -> Iterator[Card]:
    if (name := own["church"]) != "none":
        card = values["church"][name]
        row: list[Item] = [*_prestige(card), *stock({"monk": own["monks"]})]
        row += [f"used {own['sanatory_used']}"] if own["sanatory_used"] else []
        yield Card(f"{_title(name)} church", [row, _ability(card, name)], colour="purple")
    if (name := own["council"]) != "none":
        card = values["council"][name]
        is_marked = card.get("ability", name) in ("area", "population")
        marks: list[Item] = [
            Space(
                [MARKER, space] if space in own["marks"] else [space], id=id_of(me, "mark", space)
            )
            for space in marker_spaces(edition, council)
            if is_marked
        ]
        rows = [[*_light_side(card), *_ability(card, name)], marks]
        yield Card(
            f"{_title(name)} council", rows, id_of(me, "council chamber"), "red", 1 + is_marked
        )
    if own["meeting_place"]:
        rows = [[*_light_side(values["meeting_place"]), counted("marker", own["markers"])]]
        yield Card("Meeting place", rows, id_of(me, "meeting place"), "red")
    for name, banner in own["crafts"].items():
        craft = values["craft"][name]
        flag = Token("white banner", "", banner.replace("any", "?"), words=f"on {banner}")
        row = [flag, "makes", Token(craft["good"], craft["good"]), *_use(craft)]
        yield Card(name.title(), [row], id_of(me, name), "yellow")


def _land(values: Values, own: Values, me: str) -> Iterator[Card]:
    """A village's fields, journeys and customers."""
    for field in range(1, own["fields"] + 1):
        plow = [Token("plow", "plow")] if field in own["plowed_fields"] else []
        row = [*_light_side(values["field"]), *plow]
        yield Card(f"Field {field}", [row], id_of(me, "field", field), "green")
    for letter, number in zip(names.TRAVEL_STACKS, own["travel_cards"], strict=False):
        card = values["travel"][letter]["cards"][number - 1]
        onward: list[Item] = ["onward", *_goods(card["onward"])] if card["onward"] else []
        title = f"{'Chapel' if card['chapel'] else 'Journey'} {letter.upper()}{number}"
        yield Card(title, [[*_prestige(card), *onward]], colour="orange")
    yield from (_customer(values, number) for number in own["market"])
    if served := own["served"]:
        prestige = sum(values["customers"]["cards"][number - 1]["prestige"] for number in served)
        numbers = f"no. {', '.join(map(str, served))}"
        yield Card("Served", [[counted("prestige", prestige), numbers]], colour="grey")


def _person(is_there: bool, present: str, absent: str) -> Token:
    return Token(
        "person", "villager", is_absent=not is_there, words=present if is_there else absent
    )


def _banner(card: Values, colour: str) -> Token:
    text = banner_text(card["banner"])
    return Token(f"{colour} banner", f"{colour} banner", text, words=f"on {text}")


def _light_side(card: Values) -> list[Item]:
    return [_banner(card, "white"), *_prestige(card), *_use(card)]


def _price(card: Values) -> list[Item]:
    goods, rate = _goods(card.get("goods", {})), card.get("coins_per_good", 0)
    instead: list[Item] = ["or per good", counted("coin", rate)] if goods and rate else []
    return [*stock({"time": card["time"], "coin": card.get("coins", 0)}), *goods, *instead]


def _use(card: Values) -> list[Item]:
    return ["use", counted("time", card["use_time"])] if card.get("use_time") else []


def _prestige(card: Values) -> list[Token]:
    return stock({"prestige": card.get("prestige", 0)})


def _goods(goods: Mapping[str, int]) -> list[Token]:
    return stock({NOUNS.get(good, good): count for good, count in goods.items()})


def _ability(card: Values, name: str) -> list[Item]:
    return [ABILITIES[card.get("ability", name)].format_map(card)]


def _title(name: str) -> str:
    return name.replace("_", " ").capitalize()
