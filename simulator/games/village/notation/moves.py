"""Each kind of move in words. See `declaration.wording`.

A family member is named by the number of its generation.
"""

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
from simulator.engine.bundles import first_kind
from simulator.games.village.rules import names
from simulator.games.village.rules.moves import COINS_ALONE, Kind
from simulator.games.village.rules.position import Phase

PLACE_WORDS = {"crafts": "{}", "travel": "city_{}", "council": "stage_{}", "church": "window_{}"}
PLACES = [PLACE_WORDS.get(chapter, chapter).format(name) for chapter, name in names.PLACES]
SPOKEN = [place.replace("_", " ") for place in PLACES]
TOLD_WORDS = {"farmyard": "the farmyard", "crafts": "the {}", "travel": "city {}"}
TOLD_WORDS |= {"council": "council stage {}", "church": "church window {}", "bag": "the black bag"}
TOLD = [
    TOLD_WORDS[chapter].format(name.upper() if chapter == "travel" else name)
    for chapter, name in names.PLACES
]


def _with_member(text: str, told: str, targets: str = "{place}") -> Wording:
    return Wording(text, told, targets, what="{chapter}", generation="{nth_detail}")


ROWS: dict[int | tuple[int, int], Wording] = {
    Kind.TAKE: Wording(
        "take {cube} from {space}",
        "takes {cube} from the {space} space",
        "{space} {cube}, space {space}",
        "{space}",
        what="{space}",
        cube="{cube}",
    ),
    Kind.WELL: Wording("well", "goes to the well", "well", "well"),
    Kind.OFFER: Wording(
        "offer {payment}", "", "{own} {paid}", what="{colour}", coins_spent="{detail}"
    ),
    Kind.CHOOSE: Wording(
        "choose {space}", "chooses the {space} space", "space {space}", what="{space}"
    ),
    Kind.HARVEST: Wording("harvest", "harvests", "space harvest"),
    Kind.BIRTH: Wording("have a child", 'has a child, a "{unborn}"', "{own} unborn"),
    Kind.RECALL: _with_member(
        "recall a {nth_detail} from {place}",
        "calls {member} home from {told_place}",
        "{own} {place} {nth_detail}",
    ),
    Kind.TRAIN: _with_member(
        "train a {nth_detail} at {place}",
        "trains {member} at {told_place}",
        "{place}, {own} farmyard {nth_detail}",
    ),
    Kind.PRODUCE: Wording(
        "produce {good}", "produces a good", "good {good}", "produce", what="{good}"
    ),
    Kind.BUY: Wording("buy {good}", "buys a good", "good {good}", "buy", what="{good}"),
    Kind.MILL: Wording("mill", "uses the mill", "mill"),
    Kind.SERVE: Wording(
        "serve customer {nth_subject}",
        "serves a customer worth {prestige}",
        "customer {nth_subject}",
        what="{nth_subject}",
    ),
    Kind.TRAVEL: _with_member(
        "send a {nth_detail} from {origin} to {place}",
        "sends {member} from {told_origin} to {told_place}",
        "{place}, {own} {origin} {nth_detail}",
    ),
    Kind.COUNCIL: _with_member(
        "move a {nth_detail} to {place} for {cubes_or_scroll}", "moves {member} up to {told_place}"
    ),
    Kind.PRIVILEGE: Wording(
        "privilege of {privilege}",
        "uses the privilege of {told_privilege}",
        "stage {nth_subject}",
        "privileges",
        what="{privilege_kind}",
    ),
    Kind.CHURCH: _with_member(
        "put a {nth_detail} in the bag for {cubes_or_time}",
        "puts {member} into {told_place}",
        "bag, {own} farmyard {nth_detail}",
    ),
    Kind.PAY: Wording("pay {payment}", "", "{own} {paid}", what="{colour}", coins_spent="{detail}"),
    Kind.CUBE: Wording("take {colour}", "", "supply {colour}", what="{colour}"),
    Kind.GOOD: Wording("take {good}", "", "supply {good}", what="{good}"),
    Kind.BURY: _with_member(
        "bury a {nth_detail} from {place}",
        "loses {member} from {told_place}, {fate}",
        "{own} {place} {nth_detail}",
    ),
    Kind.PICK: _with_member(
        "pick a {nth_detail} from the bag",
        "picks {member} from the black bag",
        "{own} bag {nth_detail}",
    ),
    Kind.PROMOTE: _with_member(
        "promote a {nth_detail} to {place}", "promotes {member} to {told_place}"
    ),
    Kind.PASS: Wording("pass", "{declines}", what="{phase}"),
}


def _payment(move: Move) -> str:
    coins = amount(move.detail, "coin")
    if move.subject == COINS_ALONE:
        return coins
    return names.COLOURS[move.subject] + (f" using {coins}" if move.detail else "")


def _fate(move: Move) -> str:
    if move.after.free_chronicle != move.before.free_chronicle:
        return "who enters the chronicle"
    return "who gets an anonymous grave" if move.before.free_graves else "who finds no grave"


PARTS: dict[str, Part] = {
    "space": by_subject(names.SPACES),
    "cube": by_detail(names.CUBES),
    "colour": by_subject((*names.COLOURS, "coins")),
    "payment": _payment,
    "paid": lambda m: "coin" if m.detail else names.COLOURS[m.subject],
    "good": by_subject(names.GOODS),
    "member": lambda m: f'a "{m.detail + 1}"',
    "unborn": lambda m: first_kind(m.before.families[m.before.seat].unborn) + 1,
    "place": by_subject(SPOKEN),
    "told_place": by_subject(TOLD),
    "chapter": by_subject(["_".join(filter(None, place)) for place in names.PLACES]),
    "origin": by_extra(SPOKEN),
    "told_origin": by_extra(TOLD),
    "cubes_or_scroll": by_extra(("cubes", "a scroll")),
    "cubes_or_time": by_extra(("cubes", "time")),
    "privilege": by_subject(("next start", "cubes", "good", "prestige")),
    "told_privilege": by_subject(("the next start", "cubes", "a good", "prestige")),
    "privilege_kind": by_subject(("next_starter", "cubes", "good", "prestige")),
    "prestige": lambda m: m.values["customers"]["cards"][m.subject]["prestige"],
    "fate": _fate,
    "phase": lambda m: Phase(m.before.phase).name.lower(),
    "declines": lambda m: "declines the action" if m["phase"] in ("action", "choice") else "",
}
MOVES = MoveTable(ROWS, PARTS)
