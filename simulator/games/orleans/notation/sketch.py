"""A position as shapes."""

from collections.abc import Mapping
from typing import Any

from simulator.declaration.sketch import Area, cards, stock, track
from simulator.games.orleans.rules import names
from simulator.games.orleans.words import title_of

Words = Mapping[str, Any]


def sketch(values: Words, words: Words) -> list[Area]:
    rounds = sum(event["count"] for event in values["event"].values())
    wanted = {title_of(deed): sum(each.values()) for deed, each in words["deeds_want"].items()}
    rows = {
        "round": track(words["round"], rounds, "grey"),
        "event": cards([title_of(words["event"])], "red"),
        "place tiles": cards(map(title_of, words["tiles"]), "orange"),
        "deeds want": stock(wanted, "grey"),
    }
    return [Area("Board", rows), *(_player(values, words, each) for each in words["seats"])]


def _player(values: Words, words: Words, own: Words) -> Area:
    places = [
        f"{title_of(place)}\n{', '.join(spaces)}".strip() for place, spaces in own["places"].items()
    ]
    goods = [
        f"{title_of(town)}\n{good}"
        for route, lying in words["routes"].items()
        if own["town"] in (ends := values["map"]["route"][route]["ends"])
        for town in set(ends) - {own["town"]}
        for good in lying
    ]
    recruited = {trade: own["recruited"].get(trade, 0) for trade in names.TRADES}
    return Area(
        f"in {title_of(own['town'])}",
        {
            "market": stock(own["market"], "green"),
            "bag": stock(own["bag"], "grey"),
            "places": cards(places, "orange"),
            "tracks": stock(recruited | {"development": own["development"]}, "blue"),
            "supply": stock(
                {n: own[n] for n in ("coins", "citizens", "technology")} | own["goods"]
            ),
            "stations": cards(map(title_of, own["stations"]), "purple"),
            "on the way to": cards(goods, "yellow"),
        },
    )
