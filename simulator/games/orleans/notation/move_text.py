"""The text of a move. Towns, routes and deeds have the names that the edition gives them."""

from collections.abc import Mapping
from typing import Any

from simulator.engine.moves import detail_of, extra_of, kind_of, subject_of
from simulator.games.orleans.rules import moves, names
from simulator.games.orleans.rules.moves import IN_HAND, Kind
from simulator.games.orleans.words import title_of

PLACES = [title_of(place) for place in names.PLACES]
FOLLOWERS = [*(follower.replace("_", " ") for follower in names.FOLLOWERS), "nobody"]
REWARDS = ("coins", "development")
AT_A_PLACE = {
    Kind.RECALL: "recall from {place} space {number}",
    Kind.ACTIVATE: "activate {place}",
    Kind.PREPARE: "prepare {place}",
    Kind.STUDY: "study at {place} for {detail}",
    Kind.USE: "use {place}",
    Kind.TILE: "take {place}",
    Kind.TECHNOLOGY: "technology on {place} space {number}",
    Kind.EXCLUDE: "exclude {place}",
    Kind.SACRISTY: "use Sacristy",
    Kind.PASS: "pass",
}


def move_text(values: Mapping[str, Any], move: int) -> str:
    kind, subject, detail = Kind(kind_of(move)), subject_of(move), detail_of(move)
    match kind:
        case Kind.DRAW:
            return f"draw {subject}"
        case Kind.FILL:
            return f"place {FOLLOWERS[subject]}"
        case Kind.KEEP:
            return f"keep {FOLLOWERS[subject]}"
        case Kind.FOOD:
            return f"give {names.GOODS[subject]}"
        case Kind.RECRUIT:
            return f"recruit {names.TRADES[detail]}"
        case Kind.TRAVEL:
            ends = list(values["map"]["route"])[detail].replace("_", "-")
            good = f", taking {names.GOODS[n]}" if (n := extra_of(move)) != names.NO_GOOD else ""
            return f"{PLACES[subject]} along {ends}{good}"
        case Kind.DONATE:
            deed = title_of(list(values["deed"])[moves.deed_of(move)])
            reward = REWARDS[moves.reward_of(move)]
            return f"send {names.TRADES[detail]} from {PLACES[subject]} to {deed} for {reward}"
        case Kind.BATHE:
            return f"put {FOLLOWERS[extra_of(move)]} on {PLACES[subject]} space {detail + 1}"
        case Kind.FORFEIT:
            return f"forfeit {_item(values, subject, detail)}"
    return AT_A_PLACE[kind].format(place=PLACES[subject], number=detail + 1, detail=detail)


def _item(values: Mapping[str, Any], item: int, which: int) -> str:
    if item in (moves.A_FOLLOWER, moves.A_STEP):
        return moves.ITEMS[item]
    if which == IN_HAND:
        return f"spare {moves.ITEMS[item]}"
    if item == moves.A_STATION:
        return f"station in {title_of(values['map']['towns'][which])}"
    if item == moves.A_GOOD:
        return names.GOODS[which]
    return PLACES[which] if item == moves.A_TILE else f"technology on {PLACES[which]}"
