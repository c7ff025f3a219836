"""The text of a move. A family member is named by the number of its generation."""

from collections.abc import Sequence
from functools import cache

from simulator.engine.moves import detail_of, kind_of, subject_of
from simulator.games.village.rules import names
from simulator.games.village.rules.moves import COINS_ALONE, Kind, way_of
from simulator.text.fields import Label, numbered

PLACE_WORDS = {"crafts": "{}", "travel": "city_{}", "council": "stage_{}", "church": "window_{}"}
PLACES = [PLACE_WORDS.get(chapter, chapter).format(name) for chapter, name in names.PLACES]
SPOKEN = [place.replace("_", " ") for place in PLACES]
PRIVILEGES = ("next start", "cubes", "good", "prestige")
MOVES: dict[Kind, tuple[str, Sequence[Label]]] = {  # the text, and the names of its subjects
    Kind.WELL: ("well", [""]),
    Kind.CHOOSE: ("choose {subject}", names.SPACES),
    Kind.HARVEST: ("harvest", [""]),
    Kind.BIRTH: ("have a child", [""]),
    Kind.RECALL: ("recall {member} from {subject}", SPOKEN),
    Kind.TRAIN: ("train {member} at {subject}", SPOKEN),
    Kind.PRODUCE: ("produce {subject}", names.GOODS),
    Kind.BUY: ("buy {subject}", names.GOODS),
    Kind.MILL: ("mill", [""]),
    Kind.SERVE: ("serve customer {subject}", numbered(names.MAX_CUSTOMERS)),
    Kind.TRAVEL: ("send {member} from {way} to {subject}", SPOKEN),
    Kind.COUNCIL: ("move {member} to {subject} for {way}", SPOKEN),
    Kind.PRIVILEGE: ("privilege of {subject}", PRIVILEGES),
    Kind.CHURCH: ("put {member} in the {subject} for {way}", SPOKEN),
    Kind.CUBE: ("take {subject}", names.COLOURS),
    Kind.GOOD: ("take {subject}", names.GOODS),
    Kind.BURY: ("bury {member} from {subject}", SPOKEN),
    Kind.PICK: ("pick {member} from the bag", SPOKEN),
    Kind.PROMOTE: ("promote {member} to {subject}", SPOKEN),
    Kind.PASS: ("pass", [""]),
}
WAYS = {Kind.TRAVEL: SPOKEN, Kind.COUNCIL: ["cubes", "a scroll"], Kind.CHURCH: ["cubes", "time"]}


@cache
def move_text(move: int) -> str:
    kind, subject, detail = Kind(kind_of(move)), subject_of(move), detail_of(move)
    if kind == Kind.TAKE:
        return f"take {names.CUBES[detail]} from {names.SPACES[subject]}"
    if kind in (Kind.OFFER, Kind.PAY):
        coins = f"{detail} coin{'s' if detail > 1 else ''}"
        if subject == COINS_ALONE:
            return f"offer {coins}"
        using = f" using {coins}" if detail > 0 else ""
        return f"{kind.name.lower()} {names.COLOURS[subject]}{using}"
    (text, subjects), way = MOVES[kind], WAYS.get(kind, [""])[way_of(move)]
    return text.format(subject=subjects[subject], member=f"a {detail + 1}", way=way)
