"""The product's moves and positions in the words of the reference rules."""

from simulator.engine.bits import members
from simulator.engine.bundles import counts_in
from simulator.games.village.rules import names
from tests.simulator.games.phrasebook import from_zero, phrasebook, pile

PLACES = [(area, int(name) if name.isdigit() else name or 0) for area, name in names.PLACES]
PRIVILEGES = ("next start", "cubes", "good", "prestige")
STOCK = (*names.COLOURS, *names.WARES)

place = phrasebook(
    {
        r"(farmyard|bag)": lambda name: (name, 0),
        r"city.(\w)": lambda city: ("travel", city),
        r"stage.(\d)": lambda stage: ("council", stage),
        r"window.(\d)": lambda window: ("church", window),
        r"(\w+)": lambda building: ("crafts", building),
    }
)
move_in_words = phrasebook(
    {
        r"(well|harvest|mill|pass)": lambda word: (word,),
        r"take (\w+) from (\w+)": lambda cube, space: ("take", space, cube),
        r"take (\w+)": lambda thing: ("cube" if thing in names.COLOURS else "good", thing),
        r"offer (\d+) coins?": lambda coins: ("offer", None, coins),
        r"(offer|pay) (\w+)(?: using (\d+) coins?)?": lambda word, cube, n: (word, cube, n or 0),
        r"choose (\w+)": lambda space: ("action", space),
        r"have a child": ("birth",),
        r"recall a (\d) from (.+)": lambda member, where: ("recall", member, place(where)),
        r"train a (\d) at (\w+)": lambda member, building: ("train", member, building),
        r"(produce|buy) (\w+)": lambda word, good: (word, good),
        r"serve customer (\d+)": lambda customer: ("serve", customer - 1),
        r"send a (\d) from (?:farmyard|city (\w)) to city (\w)": lambda member, origin, city: (
            ("travel", member, origin or "village", city)
        ),
        r"move a (\d) to stage (\d) for (?:a )?(\w+)": lambda *said: ("council", *said),
        r"privilege of (.+)": lambda name: ("privilege", 1 + PRIVILEGES.index(name)),
        r"put a (\d) in the bag for (\w+)": lambda *said: ("church", *said),
        r"bury a \d from (.+)": lambda where: ("bury", place(where)),
        r"pick a (\d) from the bag": lambda member: ("pick", member),
        r"promote a (\d) to window (\d)": lambda *said: ("promote", *said),
    }
)


def position_in_words(state):
    table, game, edition = state.to_dict(), state.position, state.packed
    over, free = table["decision"] == "game over", table["free_chronicle"]
    spaces = counts_in(edition.table.chronicle, names.CHAPTERS)
    supply = counts_in(game.supply.cubes, names.CUBES) | counts_in(game.supply.wares, names.WARES)
    return {
        **{name: from_zero(table[name]) for name in ("starter", "next_starter", "stalls", "queue")},
        "over": over,
        "seat": None if over else from_zero(table["seat"]),
        "round": table["round"],
        "ender": from_zero(table["ended_by"]),
        "green_bag": pile(table["green_bag"]),
        "spaces": {space: table["spaces"].get(space, []) for space in names.SPACES},
        "chronicle": {chapter: count - free.get(chapter, 0) for chapter, count in spaces.items()},
        "families": [_family(f, game.families[seat]) for seat, f in enumerate(table["families"])],
        # The notation works these out, and so does not write them.
        "supply": supply | {"coins": game.supply.coins},
        "graves": edition.table.graves - game.free_graves,
        "pile": list(members(game.pile)),
    }


def _family(family, record):
    people = family["members"].items()
    return {
        "members": sorted((member, place(where)) for where, there in people for member in there),
        "unborn": family["unborn"],
        "dead": {"chronicle": family["in_chronicle"], "all": family["deaths"]},
        "stock": dict.fromkeys(STOCK, 0)
        | family["cubes"]
        | family["goods"]
        | {"coins": family["coins"]},
        "time": family["time_paid"],
        "cities": family["cities"],
        "served": from_zero(family["served"]),
        "track": {
            "city_rewards": record.travel_prestige,
            "privileges": family["council_prestige"],
            "masses": family["mass_prestige"],
            "extra": family["extra_prestige"],
        },
    }
