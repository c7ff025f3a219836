"""A position as shapes."""

from collections.abc import Iterable, Mapping
from typing import Any

from simulator.declaration.sketch import Area, Piece, cards, stock, track
from simulator.games.my_village.rules import names
from simulator.games.my_village.words import WORDS
from simulator.text.phrases import Form

Words = Mapping[str, Any]


def sketch(values: Words, words: Words) -> list[Area]:
    villages = words["villages"]
    table, dice = values["players"][str(len(villages))], map(str.split, words["dice"])
    tops = zip(names.MONK_STACKS, words["top_monks"], strict=True)
    monks = [(stack, values["monk"][stack][top - 1]) for stack, top in tops if top != "none"]
    free = {
        kind: [card for card in values[kind] if all(each[kind] != card for each in villages)]
        for kind in ("church", "council")
    }
    rows = {
        "dice": [Piece("die", colour=colour, value=int(pips)) for colour, pips in dice],
        "rat": track(words["rat"], table["rat_distance"], "grey"),
        "deaths": track(sum(each["deaths"] for each in villages), table["deaths_to_end"], "black"),
        "churches": cards(
            (f"{_banner(values['church'][c])}\n{c}" for c in free["church"]), "purple"
        ),
        "councils": cards(
            (f"{_banner(values['council'][c])}\n{c}" for c in free["council"]), "orange"
        ),
        "monks": cards(
            (
                f"{_banner(card)} {stack}\n{_goods(card)}\n→ {card['action']}"
                for stack, card in monks
            ),
            "purple",
        ),
        "customers": _customers(values, words["customers"]),
    }
    return [Area("Main board", rows), *(_village(values, each) for each in villages)]


def _village(values: Words, own: Words) -> Area:
    life, money = values["life_track"], {"coins": own["coins"]}
    story = {"on the tree": own["story_tree"], "banked": own["main_house"]}
    crafts = [f"{banner}\n{name}" for name, banner in own["crafts"].items()]
    buildings = cards([f"church\n{own['church']}"] if own["church"] != "none" else [], "purple")
    buildings += cards([f"council\n{own['council']}"] if own["council"] != "none" else [], "orange")
    buildings += cards(["meeting\nplace"] if own["meeting_place"] else [], "orange") + cards(
        crafts, "yellow"
    )
    held = {"monks": own["monks"], "fields": own["fields"], "journeys": len(own["travel_cards"])}
    pupils = ["pupil"] * (own["left_pupil"] + own["right_pupil"])
    return Area(
        f"play banner {_banner(values['board'][own['board']])}",
        {
            "life track": track(own["time_paid"] % life, life, "red"),
            "villagers": cards(own["villagers"], "green") + cards(pupils),
            "buildings": buildings,
            "cards": stock(held | {"customers served": len(own["served"])}, "green"),
            "barn": stock(money | own["goods"]),
            "story points": stock(story, "blue"),
            "market": _customers(values, own["market"]),
        },
    )


def _customers(values: Words, numbers: Iterable[int]) -> list[Piece]:
    found = {number: values["customers"]["cards"][number - 1] for number in numbers}
    texts = (f"no. {n}, on {_banner(c)}:\n{_goods(c)} → {c['prestige']}" for n, c in found.items())
    return cards(texts, "blue")


def _banner(card: Words) -> str:
    return "?" if card["banner"] == "any" else "/".join(map(str, card["banner"]))


def _goods(card: Words) -> str:
    return WORDS.format(Form.BUNDLE, card["goods"])
