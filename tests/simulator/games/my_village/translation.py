"""Says the engine's moves and positions in the words of the reference rules."""

from simulator.engine.bits import has, members
from simulator.engine.bundles import count_of
from simulator.engine.moves import detail_of, kind_of, subject_of
from simulator.games.my_village.rules import names
from simulator.games.my_village.rules.moves import Kind, number_of

DICE = [(colour, pips) for colour in ("white", "black") for pips in range(1, 7)]
WHITE_BANNERS = [
    *("play", "school", "council", "meeting_place"),
    *(("craft", name) for name in names.CRAFTS),
    *(("field", field) for field in range(names.MOST_FIELDS)),
    *(("customer", customer) for customer in range(names.MOST_CUSTOMERS)),
]


def move_in_words(position, packed, move):
    kind, subject, detail = Kind(kind_of(move)), subject_of(move), detail_of(move)
    word, number = kind.name.lower(), number_of(move)
    match kind:
        case Kind.HEADMAN | Kind.ACCEPT | Kind.DECLINE | Kind.END:
            return (word,)
        case Kind.WHITE_BANNERS:
            return "white", number
        case Kind.CHURCH:
            return word, names.CHURCHES[subject], number
        case Kind.COUNCIL:
            return word, names.COUNCILS[subject], number
        case Kind.CRAFT:
            banner = packed.crafts[subject].banners[detail]
            return word, names.CRAFTS[subject], tuple(members(banner)), number
        case Kind.MONK:
            return word, names.MONK_STACKS[subject], number
        case Kind.DICE:
            return word, *sorted([DICE[subject], DICE[detail]]), number
        case Kind.PAY_GOOD:
            return "pay", (*names.GOODS, "wild")[subject]
        case Kind.PAY_COINS:
            return "pay", "coins"
        case Kind.PAY_FIELD_PLOW | Kind.TAKE:
            return word, subject
        case Kind.USE | Kind.TILE:
            return word, WHITE_BANNERS[subject]
        case Kind.PLOW:
            return word, {names.PLOW: "smithy", names.WILD: "guild"}[subject], detail
        case Kind.ENROL | Kind.ADVANCE:
            return "school", word
        case Kind.PLACE_LEFT_PUPIL | Kind.PLACE_RIGHT_PUPIL:
            return "school", word.split("_")[1], names.PROFESSIONS[subject]
        case Kind.WALK:
            return word, names.HEADMAN_SPACES[subject]
        case Kind.MARK:
            return word, marker_spaces(position.villages[position.seat])[subject]
        case Kind.BURY | Kind.HIRE:
            return word, names.PROFESSIONS[subject]
    return word, number


def position_in_words(position, packed):
    plain = ("over", "round", "starter", "hand_owner", "hand_story", "hand_taken", "rat", "deaths")
    pool, tops = position.pool, position.monk_tops.raw.tolist()
    return {
        **{name: getattr(position, name) for name in plain},
        "seat": None if position.over else position.seat,
        "dice": sorted(die for at, die in enumerate(DICE) for _ in range(pool >> 4 * at & 15)),
        "chronicle": _by_name(names.PROFESSIONS, position.chronicle.raw.tolist()),
        "display": list(members(position.display)),
        "customer_pile": list(members(position.customer_pile)),
        "churches": _named(names.CHURCHES, position.churches),
        "councils": _named(names.COUNCILS, position.councils),
        "fields": position.fields,
        "crafts": _craft_columns(position, packed),
        "monk_tops": _by_name(names.MONK_STACKS, map(_card, tops)),
        "monk_piles": _piles(names.MONK_STACKS, position.monk_piles),
        "travel_piles": _piles(names.TRAVEL_STACKS, position.travel_piles),
        "drawn": _card(position.turn.drawn),
        "villages": [village_in_words(position.villages[s]) for s in range(position.players)],
    }


def village_in_words(village):
    plain = ("coins", "tree", "house", "sanatory_used", "monks", "markers", "deaths", "laborers")
    store, banners = village.store, village.craft_banners.raw.tolist()
    return {
        **{name: getattr(village, name) for name in plain},
        "board": names.BOARDS[village.board],
        "time": village.time_paid,
        "villagers": _named(names.PROFESSIONS, village.villagers),
        "headman": names.HEADMAN_SPACES[village.headman],
        "school": (village.left_pupil, village.right_pupil),
        "church": _name(names.CHURCHES, village.church),
        "council": _name(names.COUNCILS, village.council),
        "marks": _named(marker_spaces(village), village.marks),
        "wild": count_of(store, names.WILD),
        "meeting_place": village.has_meeting_place,
        "tile": _name(WHITE_BANNERS, village.tile),
        "fields": [has(village.plowed_fields, field) for field in range(village.fields)],
        "crafts": {names.CRAFTS[c]: tuple(members(banners[c])) for c in members(village.crafts)},
        "goods": {name: count_of(store, good) for good, name in enumerate(names.GOODS)},
        "travel": village.travel_cards.raw[: village.journeys].tolist(),
        "market": list(members(village.market)),
        "served": list(members(village.served)),
    }


def marker_spaces(village):
    return names.AREAS if village.council == names.AREA else names.PROFESSIONS


def _craft_columns(position, packed):
    banners, copies = packed.crafts.raw["banners"].tolist(), position.crafts.raw["copies"].tolist()
    columns = (
        sorted(tuple(members(b)) for b, left in zip(*column, strict=True) for _ in range(left))
        for column in zip(banners, copies, strict=True)
    )
    return _by_name(names.CRAFTS, columns)


def _piles(stacks, piles):
    return _by_name(stacks, (list(members(pile)) for pile in piles.raw.tolist()))


def _by_name(words, items):
    return dict(zip(words, items, strict=True))


def _named(words, group):
    return sorted(words[member] for member in members(group))


def _name(words, number):
    return None if number == names.NONE else words[number]


def _card(number):
    return None if number == names.NONE else number
