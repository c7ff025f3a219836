"""Each kind of move in words. See `declaration.wording`.

Towns, routes and deeds have the names that the edition gives them. In a replay, a player's own
four followers are told like the others of their trade.
"""

from collections.abc import Sequence
from typing import Any

from simulator.declaration.wording import (
    Move,
    MoveTable,
    Part,
    Wording,
    amount,
    by_detail,
    by_extra,
    by_subject,
)
from simulator.engine.bits import members
from simulator.games.orleans.rules import names
from simulator.games.orleans.rules.crowds import by_trade, count_of, one
from simulator.games.orleans.rules.moves import IN_HAND, ITEMS, Kind, deed_of, reward_of
from simulator.games.orleans.rules.position import Phase
from simulator.games.orleans.words import title_of

PLACES = [title_of(place) for place in names.PLACES]
FOLLOWERS = [*(follower.replace("_", " ") for follower in names.FOLLOWERS), "nobody"]
FOLLOWER_KEYS = (*names.FOLLOWERS, "none")
ON_A_SPACE = "{own} {place} {nth_detail}"


def _at_place(
    text: str, told: str, targets: str = "{own} {place}", group: str = "", **columns: str
) -> Wording:
    return Wording(text, told, targets, group, place="{place}", **columns)


ROWS: dict[int | tuple[int, int], Wording] = {
    Kind.PASS: Wording("pass", "{passes}", what="{phase}"),
    Kind.DRAW: Wording("draw {subject}", "draws {drawn}", "{own} bag", number="{subject}"),
    Kind.RECALL: _at_place(
        "recall from {title} space {nth_detail}",
        "recalls {recalled} from the {title}",
        ON_A_SPACE,
        what="{held}",
        number="{nth_detail}",
    ),
    Kind.ACTIVATE: _at_place(
        "activate {title}", "activates the {title} with {placed}", group="activate"
    ),
    Kind.PREPARE: _at_place(
        "prepare {title}", "prepares the {title} with {placed}", group="prepare"
    ),
    Kind.FILL: Wording(
        "place {follower}", "", "{on_market}", place="{being_filled}", what="{follower_key}"
    ),
    Kind.RECRUIT: _at_place(
        "recruit {trade}",
        "recruits a {trade}{takes}",
        "{own} {place}, track {trade}",
        "recruit",
        what="{trade}",
    ),
    Kind.TRAVEL: _at_place(
        "{title} along {ends}{taking}",
        "{goes} to {town}",
        "route {route}, {own} {place}",
        "{title}",
        what="{cargo}",
        where="{route}",
    ),
    Kind.STUDY: _at_place("study at {title} for {detail}", "{uses}", number="{detail}"),
    Kind.DONATE: _at_place(
        "send {trade} from {title} to {deed_title} for {reward}",
        "sends a {trade} to the deed {deed_title}{completes}",
        "deed {deed}, {own} {place}",
        "{deed_title}",
        what="{trade}",
        where="{deed}",
        number="{nth_reward}",
    ),
    Kind.USE: _at_place("use {title}", "{uses}"),
    Kind.TILE: _at_place("take {title}", "", "tile {place}"),
    Kind.BATHE: _at_place(
        "put {bather} on {title} space {nth_detail}",
        "puts {told_bather} on the {title}",
        ON_A_SPACE,
        "{bather}",
        what="{bather_key}",
        number="{nth_detail}",
    ),
    Kind.TECHNOLOGY: _at_place(
        "technology on {title} space {nth_detail}",
        "replaces the {title}'s {asked} with technology",
        ON_A_SPACE,
        "{title}",
        number="{nth_detail}",
    ),
    Kind.SACRISTY: Wording("use Sacristy", "is spared by the Sacristy", "{own} sacristy"),
    Kind.FOOD: Wording(
        "give {good}", "gives food for the harvest (−1 {good})", "{own} {good}", what="{good}"
    ),
    Kind.FORFEIT: Wording(
        "forfeit {item}",
        "under torture, gives up {told_item}",
        "{at_item}",
        place="{item_place}",
        what="{item_kind}",
    ),
    Kind.EXCLUDE: _at_place("exclude {title}", "excludes the {title}", "tile {place}"),
    Kind.KEEP: Wording(
        "keep {follower}",
        "draws {hand} at the Bathhouse, and keeps {kept}",
        "{own} hand {follower}",
        what="{follower_key}",
    ),
}
PASSES = {
    Phase.EXCLUDE: "excludes nothing",
    Phase.ACT: "passes",
    Phase.TECHNOLOGY: "keeps technology for later",
    Phase.SACRISTY: "does not use the Sacristy",
    Phase.TORTURE: "has nothing left to give",
}
FORFEITS = {  # by the item, and whether it is still in hand
    ("station", False): Wording(
        "station in {station_title}", "the station in {station_title}", "town {station}"
    ),
    ("station", True): Wording("spare station", "an unbuilt station", "{own} stations"),
    ("follower", False): Wording("follower", "{lost}", "{own} bag"),
    ("development", False): Wording("development", "a step (−1 development)", "track development"),
    ("good", False): Wording(
        "{its_good}", "a good (−1 {its_good})", "{own} {its_good}", what="{its_good}"
    ),
    ("tile", False): Wording(
        "{its_title}", "the {its_title}", "{own} {its_place}", place="{its_place}"
    ),
    ("technology", False): Wording(
        "technology on {its_title}",
        "the technology on the {its_title}",
        "{own} {its_place}",
        place="{its_place}",
    ),
    ("technology", True): Wording("spare technology", "an unplaced technology", "{own} technology"),
}


def crowd_text(crowd: int) -> str:
    counts = [count_of(by_trade(crowd), trade) for trade in range(names.TRADE_COUNT)]
    nouns = zip(counts, names.TRADES, strict=True)
    return listed([f"a {noun}" if n == 1 else amount(n, noun) for n, noun in nouns if n])


def places_text(places: int) -> str:
    return listed([f"the {PLACES[place]}" for place in members(places)])


def listed(parts: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(parts[:-1]), *parts[-1:]]))


def _old(move: Move) -> Any:
    return move.before.seats[move.before.seat]


def _new(move: Move) -> Any:
    return move.after.seats[move.before.seat]


def _held(move: Move) -> int:
    return int(_old(move).sites[move.subject].holds[move.detail])


def _forfeit(move: Move) -> Wording:
    return FORFEITS[ITEMS[move.subject], move.detail == IN_HAND]


def _uses(move: Move) -> str:
    if move.subject == names.GUILDHALL:
        return move.format("builds a trading station in {town}")
    if move.subject == names.BATHHOUSE:
        hand = crowd_text(move.after.turn.hand)
        return f"uses the Bathhouse, {f'and draws {hand}' if hand else 'but can place nobody'}"
    return move.format("uses the {title}")


def _takes(move: Move) -> str:
    tile = places_text(_new(move).places - _old(move).places)
    return f", and takes {tile}" if tile else ""


PARTS: dict[str, Part] = {
    "place": by_subject(names.PLACES),
    "title": by_subject(PLACES),
    "being_filled": lambda m: names.PLACES[m.before.turn.place],
    "follower": by_subject(FOLLOWERS),
    "follower_key": by_subject(FOLLOWER_KEYS),
    "on_market": lambda m: (
        "" if m.subject == names.NO_FOLLOWER else m.format("{own} market {follower}")
    ),
    "bather": by_extra(FOLLOWERS),
    "bather_key": by_extra(FOLLOWER_KEYS),
    "told_bather": lambda m: crowd_text(one(m.extra)),
    "held": lambda m: FOLLOWER_KEYS[_held(m)],
    "recalled": lambda m: crowd_text(one(_held(m))),
    "drawn": lambda m: crowd_text(_old(m).bag - _new(m).bag - m.after.turn.hand) or "nobody",
    "placed": lambda m: crowd_text(_old(m).market - _new(m).market),
    "lost": lambda m: crowd_text(_old(m).followers - _new(m).followers),
    "hand": lambda m: crowd_text(m.before.turn.hand),
    "kept": lambda m: crowd_text(one(m.subject)),
    "trade": by_detail(names.TRADES),
    "asked": lambda m: (*names.TRADES, "follower")[m.edition.places[m.subject].trades[m.detail]],
    "takes": _takes,
    "uses": _uses,
    "good": by_subject(names.GOODS),
    "route": lambda m: list(m.values["map"]["route"])[m.detail],
    "ends": lambda m: str(m["route"]).replace("_", "-"),
    "cargo": by_extra((*names.GOODS, "none")),
    "taking": by_extra([*(f", taking {good}" for good in names.GOODS), ""]),
    "goes": lambda m: "sails" if m.subject == names.SHIP else m.format("takes the {title}"),
    "town": lambda m: title_of(m.values["map"]["towns"][_new(m).town]),
    "deed": lambda m: list(m.values["deed"])[deed_of(m.code)],
    "deed_title": lambda m: title_of(str(m["deed"])),
    "reward": lambda m: ("coins", "development")[reward_of(m.code)],
    "nth_reward": lambda m: reward_of(m.code),
    "completes": lambda m: "" if m.after.deeds[deed_of(m.code)] else ", and completes it",
    "item": lambda m: m.format(_forfeit(m).text),
    "told_item": lambda m: m.format(_forfeit(m).told),
    "at_item": lambda m: m.format(_forfeit(m).targets),
    "item_place": lambda m: m.format(_forfeit(m).columns.get("place", "none")),
    "item_kind": lambda m: m.format(_forfeit(m).columns.get("what", ITEMS[m.subject])),
    "station": lambda m: m.values["map"]["towns"][m.detail],
    "station_title": lambda m: title_of(str(m["station"])),
    "its_good": by_detail(names.GOODS),
    "its_place": by_detail(names.PLACES),
    "its_title": by_detail(PLACES),
    "phase": lambda m: Phase(m.before.phase).name.lower(),
    "passes": lambda m: PASSES.get(m.before.phase, ""),
}
MOVES = MoveTable(ROWS, PARTS)
