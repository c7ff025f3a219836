"""A position as shapes."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any

from simulator.declaration.sketch import Area, Piece, cards, stock, track
from simulator.games.village.words import WORDS
from simulator.text.phrases import Form

Words = Mapping[str, Any]


def sketch(values: Words, words: Words) -> list[Area]:
    rows = {space: _cubes(colours) for space, colours in words["spaces"].items()}
    rows |= {name: _customers(values, words[name]) for name in ("stalls", "queue")}
    rows["free in chronicle"] = stock(words["free_chronicle"], "grey")
    return [Area("Board", rows), *(_family(values, each) for each in words["families"])]


def _family(values: Words, own: Words) -> Area:
    life = values["life_track"]
    members = [f"{place}:\n{', '.join(map(str, each))}" for place, each in own["members"].items()]
    deeds = {"in the chronicle": own["in_chronicle"], "cities": len(own["cities"])}
    return Area(
        "",
        {
            "life track": track(own["time_paid"] % life, life, "red"),
            "members": cards(members, "green"),
            "cubes": _cubes(Counter(own["cubes"]).elements()),
            "farmyard": stock({"coins": own["coins"]} | own["goods"]),
            "so far": stock(deeds | {"customers served": len(own["served"])}, "blue"),
        },
    )


def _cubes(colours: Iterable[str]) -> list[Piece]:
    """Cubes as pieces. Each bears its initial, for readers who cannot tell the colours apart."""
    return [
        Piece("cube", "×", "black") if each == "plague" else Piece("cube", each[0], each)
        for each in colours
    ]


def _customers(values: Words, numbers: Iterable[int]) -> list[Piece]:
    found = {number: values["customers"]["cards"][number - 1] for number in numbers}
    return cards(
        (
            f"no. {n}:\n{WORDS.format(Form.BUNDLE, c['goods'])} → {c['prestige']}"
            for n, c in found.items()
        ),
        "blue",
    )
