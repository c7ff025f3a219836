"""The engine's moves and positions in the words of the reference rules."""

from simulator.engine.bits import members
from simulator.engine.bundles import count_of, counts_in
from simulator.engine.interface import NOBODY
from simulator.engine.moves import detail_of, kind_of, subject_of
from simulator.games.village.rules import names
from simulator.games.village.rules.moves import Kind, way_of

PLACES = [(area, int(name) if name.isdigit() else name or 0) for area, name in names.PLACES]
NAMED_SUBJECTS = {
    Kind.CHOOSE: ("action", names.SPACES),
    Kind.PRODUCE: ("produce", names.GOODS),
    Kind.BUY: ("buy", names.GOODS),
    Kind.GOOD: ("good", names.GOODS),
    Kind.CUBE: ("cube", names.COLOURS),
    Kind.PRIVILEGE: ("privilege", (1, 2, 3, 4)),
    Kind.SERVE: ("serve", range(names.MOST_CUSTOMERS)),
    Kind.BURY: ("bury", PLACES),
}


def move_in_words(move):
    kind, subject, detail, way = (
        Kind(kind_of(move)),
        subject_of(move),
        detail_of(move),
        way_of(move),
    )
    word, generation = kind.name.lower(), detail + 1
    if kind in NAMED_SUBJECTS:
        word, subjects = NAMED_SUBJECTS[kind]
        return word, subjects[subject]
    match kind:
        case Kind.TAKE:
            return word, names.SPACES[subject], names.CUBES[detail]
        case Kind.OFFER | Kind.PAY:
            return word, (*names.COLOURS, None)[subject], detail
        case Kind.RECALL:
            return word, generation, PLACES[subject]
        case Kind.TRAIN | Kind.PROMOTE:
            return word, generation, PLACES[subject][1]
        case Kind.TRAVEL:
            return word, generation, PLACES[way][1] or "village", PLACES[subject][1]
        case Kind.COUNCIL:
            return word, generation, PLACES[subject][1], ("cubes", "scroll")[way]
        case Kind.CHURCH:
            return word, generation, ("cubes", "time")[way]
        case Kind.PICK:
            return word, generation
    return (word,)


def position_in_words(game, edition):
    supply = counts_in(game.supply.cubes, names.CUBES) | counts_in(game.supply.wares, names.WARES)
    return {
        "over": game.over,
        "seat": None if game.over else game.seat,
        "round": game.round,
        "starter": game.starter,
        "next_starter": None if game.next_starter == NOBODY else game.next_starter,
        "ender": None if game.ender == NOBODY else game.ender,
        "supply": supply | {"coins": game.supply.coins},
        "green_bag": listed(game.green_bag, names.CUBES),
        "spaces": {
            name: listed(cubes, names.CUBES)
            for name, cubes in zip(names.SPACES, game.spaces.raw.tolist(), strict=True)
        },
        "chronicle": counts_in(edition.table.chronicle - game.free_chronicle, names.CHAPTERS),
        "graves": edition.table.graves - game.free_graves,
        "pile": list(members(game.pile)),
        "stalls": list(members(game.stalls)),
        "queue": game.queue.raw[: game.waiting].tolist(),
        "families": [family_in_words(game.families[seat]) for seat in range(game.players)],
    }


def family_in_words(family):
    stock = counts_in(family.cubes, names.COLOURS) | counts_in(family.wares, names.WARES)
    return {
        "members": sorted(
            (generation, place)
            for place, people in zip(PLACES, family.people.raw.tolist(), strict=True)
            if people
            for generation in listed(people, (1, 2, 3, 4))
        ),
        "unborn": listed(family.unborn, (1, 2, 3, 4)),
        "dead": {"chronicle": family.chronicled, "all": family.deaths},
        "stock": stock | {"coins": family.coins},
        "time": family.time_paid,
        "cities": [PLACES[city][1] for city in members(family.cities)],
        "served": list(members(family.served)),
        "track": {
            "city_rewards": family.travel_prestige,
            "privileges": family.council_prestige,
            "masses": family.mass_prestige,
            "extra": family.extra_prestige,
        },
    }


def listed(bundle, kinds):
    return [name for kind, name in enumerate(kinds) for _ in range(count_of(bundle, kind))]
