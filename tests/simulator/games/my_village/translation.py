"""The product's moves and positions in the words of the reference rules."""

from functools import cache

from simulator.engine.bits import members
from simulator.games.my_village.rules import names
from tests.simulator.games.phrasebook import from_zero, phrasebook

DIE = r"(white|black) (\d)"
ACTIONS = {"take the hand": "hand", "leave the hand": "forfeit_hand", "white banners": "white"}

banner_in_words = phrasebook(
    {
        "none": None,
        "play banner": "play",
        "school": "school",
        "council chamber": "council",
        "meeting place": "meeting_place",
        r"(field|customer) (\d+)": lambda kind, number: (kind, number - 1),
        r"(\w+)": lambda craft: ("craft", craft),
    }
)
move_in_words = phrasebook(
    {
        r"(headman|decline)": lambda word: (word,),
        r"(\w+) (church|council|monk) with (\d+)": lambda name, kind, value: (kind, name, value),
        r"(\w+) \((.+)\) with (\d+)": lambda name, sums, value: ("craft", name, _sums(sums), value),
        r"(.+) with (\d+)": lambda name, value: (ACTIONS.get(name, name.replace(" ", "_")), value),
        rf"take {DIE} and {DIE}(?:, turning (\d))?": lambda *said: (
            ("dice", *sorted([said[:2], said[2:4]]), said[4] or 0)
        ),
        r"pay (\w+|wild good)": lambda good: ("pay", good.removesuffix(" good")),
        r"pay the plow on field (\d+)": lambda field: ("pay_field_plow", field - 1),
        r"take the monk's action|use the \w+ church": ("accept",),
        r"leave the steward|end the turn": ("end",),
        r"(?:use|serve) (.+)": lambda banner: ("use", banner_in_words(banner)),
        r"lay the tile at (.+)": lambda banner: ("tile", banner_in_words(banner)),
        r"move plow to field (\d+)": lambda field: ("plow", "smithy", field - 1),
        r"move wild good to field (\d+)": lambda field: ("plow", "guild", field - 1),
        r"(enrol|advance) (?:a|the) pupil": lambda word: ("school", word),
        r"(left|right) pupil becomes (\w+)": lambda side, profession: ("school", side, profession),
        r"attract customer (\d+)": lambda customer: ("take", customer - 1),
        r"(walk|mark|bury|hire) (?:to )?(\w+)": lambda word, subject: (word, subject),
    }
)


def position_in_words(state):
    table = state.to_dict()
    over = table["decision"] == "game over"
    return {
        **{name: table[name] for name in ("round", "hand_story", "rat")},
        **{name: from_zero(table[name]) for name in ("starter", "hand_owner")},
        "over": over,
        "seat": None if over else from_zero(table["seat"]),
        "dice": sorted((die[:-2], int(die[-1])) for die in table["dice"]),
        "chronicle": dict.fromkeys(names.PROFESSIONS, 0) | table["chronicle"],
        "display": from_zero(table["customers"]),
        "monk_tops": _by_name(names.MONK_STACKS, map(from_zero, table["top_monks"])),
        "monk_piles": {s: from_zero(table["other_monks"].get(s, [])) for s in names.MONK_STACKS},
        "drawn": from_zero(table.get("turn", {}).get("drawn", "none")),
        "villages": list(map(_village, table["villages"])),
        **_unwritten(state.position, state.packed),
    }


def _village(village):
    same = ("board", "coins", "headman", "sanatory_used", "monks", "meeting_place", "markers")
    goods = dict.fromkeys((*names.GOODS, "wild"), 0) | village["goods"]
    return {
        **{name: village[name] for name in (*same, "deaths")},
        **{name: sorted(village[name]) for name in ("villagers", "marks")},
        **{name: from_zero(village[name]) for name in ("market", "served")},
        **{k: None if village[k] == "none" else village[k] for k in ("church", "council")},
        "tree": village["story_tree"],
        "house": village["main_house"],
        "laborers": village["day_laborers"],
        "time": village["time_paid"],
        "school": (village["left_pupil"], village["right_pupil"]),
        "tile": banner_in_words(village["tile"]),
        "fields": [field + 1 in village["plowed_fields"] for field in range(village["fields"])],
        "crafts": {craft: _sums(banner) for craft, banner in village["crafts"].items()},
        "wild": goods.pop("wild"),
        "goods": goods,
        "travel": from_zero(village["travel_cards"]),
    }


def _unwritten(position, packed):
    """The supplies and totals, which the notation works out and so does not write."""
    banners, copies = packed.crafts.raw["banners"].tolist(), position.crafts.raw["copies"].tolist()
    columns = (
        sorted(tuple(members(b)) for b, left in zip(*column, strict=True) for _ in range(left))
        for column in zip(banners, copies, strict=True)
    )
    travel_piles = (list(members(pile)) for pile in position.travel_piles.raw.tolist())
    return {
        **{name: getattr(position, name) for name in ("hand_taken", "deaths", "fields")},
        "customer_pile": list(members(position.customer_pile)),
        "churches": sorted(packed.cards["church"][card] for card in members(position.churches)),
        "councils": sorted(packed.cards["council"][card] for card in members(position.councils)),
        "crafts": _by_name(names.CRAFTS, columns),
        "travel_piles": _by_name(names.TRAVEL_STACKS, travel_piles),
    }


@cache
def _sums(banner):
    return tuple(range(2, 13) if banner == "any" else map(int, str(banner).split("/")))


def _by_name(words, items):
    return dict(zip(words, items, strict=True))
