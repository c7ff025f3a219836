"""The shapes of a board's tokens, as SVG paths in a square of 16. No two differ only in colour."""

from typing import NamedTuple

INK, SOFT = "#1d2430", "#566070"
COLOURS = {
    **{"white": "#ffffff", "black": INK, "grey": "#d5d9df", "red": "#f2a48c", "blue": "#a9d3f0"},
    **{"green": "#a5d9b8", "yellow": "#f8e27a", "orange": "#f9c06b", "purple": "#d3bfe8"},
    **{"pink": "#f8c9df", "brown": "#c9a582"},
}
TINTS = {  # of cards, pale enough to read small type on
    **{"white": "#ffffff", "grey": "#e9ebee", "red": "#fbe3da", "blue": "#e0effa"},
    **{"green": "#e0f2e5", "yellow": "#fdf5cf", "orange": "#fde6c4", "purple": "#eee6f6"},
    **{"brown": "#f0e6da"},
}
PIPS = {"1": "e", "2": "cg", "3": "ceg", "4": "acgi", "5": "acegi", "6": "acdfgi"}  # a 3×3 grid


class Icon(NamedTuple):
    path: str
    colour: str = "white"
    label: str = ""


def _ring(radius: float, x: float = 8, y: float = 8) -> str:
    arc = f"a{radius} {radius} 0 1 0"
    return f"M{x - radius} {y}{arc} {2 * radius} 0{arc} {-2 * radius} 0z"


PERSON = _ring(2.7, 8, 3.7) + "M2.5 15c0-11 11-11 11 0z"
HOUSE = "M1 7l7-6.5 7 6.5v8h-14z"
ICONS = {
    "seat 1": Icon(_ring(7.3), "#005f99"),
    "seat 2": Icon("M1.5 1.5h13v13h-13z", "#b54a00"),
    "seat 3": Icon("M8-.5l8.5 8.5-8.5 8.5-8.5-8.5z", "#00704f"),
    "seat 4": Icon("M.5 1h15l-2 8-5.5 7-5.5-7z", "#8b3f78"),
    "die": Icon("M2.5 0h11q2.5 0 2.5 2.5v11q0 2.5-2.5 2.5h-11q-2.5 0-2.5-2.5v-11q0-2.5 2.5-2.5z"),
    "cube": Icon("M8 .3l7 3.7v8l-7 3.7-7-3.7v-8z", label="?"),
    "follower": Icon(_ring(7.5)),
    "own follower": Icon(_ring(7.9) + _ring(6.1)),
    "time": Icon("M3.5 1.5h9l-3.7 6.5 3.7 6.5h-9l3.7-6.5zM2.5 1.5h11M2.5 14.5h11", "grey"),
    "coin": Icon(_ring(6.3) + _ring(3.6), "yellow"),
    "prestige": Icon("M8 1l2 4.8 5.2.4-4 3.4 1.3 5-4.5-2.7-4.5 2.7 1.3-5-4-3.4 5.2-.4z", "red"),
    "story point": Icon("M3 1.5h7l3 3v10h-10zM5 6h5M5 9h6M5 12h6"),
    "marker": Icon("M6 3h4l3 3v4l-3 3h-4l-3-3v-4z", "black"),
    "person": Icon(PERSON, "black"),
    "citizen": Icon(PERSON + "M4 2.5h8", "purple"),
    "monk": Icon("M8 1c4 2 3.5 6 5 14h-10c1.5-8 1-12 5-14zM8 7v6M6 9h4", "brown"),
    "grave": Icon("M3.5 15v-9a4.5 4.5 0 0 1 9 0v9zM8 5v6M6 7h4", "grey"),
    "rat": Icon("M15.5 12l-4-4c-3-4-9-2-8 4zM3.5 11c-4 0-3-6 0-7" + _ring(1.5, 11, 6.5), "grey"),
    "house": Icon(HOUSE + "M6.5 15v-5h3v5"),
    "station": Icon(HOUSE),
    "horse": Icon("M3 15c0-4 3-5 4-8l-4 2-1.5-2 5-4 .5-2 2 2c5 1 5 8 5 12z", "brown"),
    "ox": Icon(
        "M4.5 6c-3-1-3.5-3-2.5-5 .5 2 2 3 4 3h4c2 0 3.5-1 4-3 1 2 .5 4-2.5 5l-1 8.5h-5zM6 "
        "8h1M9 8h1",
        "orange",
    ),
    "beer": Icon("M3 3h8v11.5h-8zM11 5.5h3v6h-3v-1.5h1.5v-3h-1.5zM3 6h8", "yellow"),
    "plow": Icon("M1 2l7 7M4 1l5 7M7 8h4l4.5 6h-10z", "grey"),
    "scroll": Icon("M4 4h10v8h-10zM2 2h3v12h-3zM12.5 2h2.5v12h-2.5zM7 7h3.5M7 9.5h3.5"),
    "wagon": Icon("M1 3h14l-1.5 6h-11z" + _ring(2.5, 4.5, 12) + _ring(2.5, 11.5, 12), "brown"),
    "any good": Icon("M2 2h12v12h-12z", label="?"),
    "wild good": Icon("M2 2h12v12h-12z", "green", "W"),
    "grain": Icon("M8 15.5v-3c-5-1-4-8 0-12 4 4 5 11 0 12zM8 12v-8M5 7l3 2.5 3-2.5", "yellow"),
    "cheese": Icon(
        "M1 8l10-5 4 5v5.5h-14zM1 8h14" + _ring(1, 6, 11) + _ring(0.8, 11, 10.5), "orange"
    ),
    "wine": Icon("M4 1h8c1 11-9 11-8 0zM8 9v5.5M4.5 14.5h7", "purple"),
    "wool": Icon(
        "M4 12.5a3 3 0 0 1-1-5.5 3 3 0 0 1 5-2.5 3 3 0 0 1 5 2.5 3 3 0 0 1-1 5.5zM5.5 "
        "12.5v2.5M10.5 12.5v2.5"
    ),
    "brocade": Icon("M1.5 3h13v10h-13zM8 4.5l4 3.5-4 3.5-4-3.5z", "red"),
    "technology": Icon(
        "M6.5 1h3l.5 2.5 2.7-1 1.8 2.7-2 2v1.6l2 2-1.8 2.7-2.7-1-.5 2.5h-3l-.5-2.5-2.7 "
        "1-1.8-2.7 2-2v-1.6l-2-2 1.8-2.7 2.7 1z" + _ring(2),
        "grey",
    ),
    "development": Icon("M8 1.5l6 6.5h-3.5v6.5h-5v-6.5h-3.5z", "blue"),
    "status": Icon("M2 13.5l-1-10 4 4 3-5.5 3 5.5 4-4-1 10z", "yellow"),
}
