"""Random editions that validate."""

from simulator.editions.edition import built_in_edition
from simulator.games.orleans import GAME
from simulator.games.orleans.rules import names
from tests.simulator.games.alterations import RandomEditions

ORIGINAL = built_in_edition(GAME).with_printing("original")  # most tests follow the rulebook
SWITCHES = [name for name, value in ORIGINAL["rulings"].items() if isinstance(value, bool)]
SPACE_LISTS = ("status_spaces", "citizen_spaces", "coin_spaces")


class Editions(RandomEditions):
    def generous(self, rng):
        changes = {f"rulings.{name}": rng.random() < 0.4 for name in SWITCHES}
        changes["rulings.excluded_places"] = rng.sample(names.TILES, rng.choice([0, 0, 10]))
        changes["track.knight.start_draws"] = rng.choice([4, 8])
        changes["track.trader.categories"] = [2] * rng.choice([5, 9])
        if rng.random() < 0.8:  # so that the tiles come early, and with monks to use them
            changes["players.*.followers"] = dict.fromkeys(names.TRADES, 17)
            changes |= {f"action.{place}.followers": ["any"] for place in ("village", "monastery")}
        if rng.random() < 0.5:
            tiles = [name for name, tile in ORIGINAL["place"].items() if "followers" in tile]
            changes |= {f"place.{tile}.followers": ["any"] * rng.randint(1, 2) for tile in tiles}
        if rng.random() < 0.3:
            changes["players.*.extra_coins.*"] = 60
        if rng.random() < 0.4:
            changes |= {"technology": rng.randint(2, 5), "stations": rng.randint(1, 3)}
            changes |= {"good.*.count": 12, "event.harvest.coins": 12}
        if changes["rulings.recruit_without_bonus"]:
            changes |= {"technology": 2, "good.grain.count": 1, "good.wine.count": 60}
        if rng.random() < 0.5:
            changes["deed.*.followers"] = {"farmer": 1, rng.choice(names.TRADES): 1}
        return ORIGINAL.changed(changes)

    def enrich(self, values):
        for table in values["players"].values():
            table["extra_coins"] = [60]

    def redraw(self, values, rng, share):
        chart, towns = values["map"], values["map"]["towns"]
        if rng.random() < share:
            chart["towns"] = towns = [f"town_{n}" for n in range(rng.choice([2, 6, 60]))]
        if chart["capital"] not in towns or rng.random() < share:
            chart["capital"] = rng.choice(towns)
        for route in chart["route"].values():
            if not set(route["ends"]) <= set(towns) or rng.random() < share:
                route["ends"] = rng.sample(towns, 2)
        values["rulings"]["excluded_places"] = rng.sample(names.TILES, rng.choice([0, 3, 20]))

    def mend(self, values):
        harvest, tracks = values["event"]["harvest"], values["track"]
        harvest["foods"] = _distinct(harvest["foods"])
        values["start_followers"] = _distinct(values["start_followers"])[: values["market_spaces"]]
        for tile in (values["place"]["herb_garden"], values["place"]["school"]):
            tile["replaces"] = _distinct(tile["replaces"])
        for track, steps in ((tracks["boatman"], "coins"), (tracks["knight"], "draws")):
            track["citizen"] = min(track["citizen"], len(track[steps]))
        for holder in (*values["players"].values(), *values["deed"].values()):
            _thin(holder["followers"])
        for deed in values["deed"].values():
            if not any(deed["followers"].values()):
                deed["followers"] = {"farmer": 1}
        _mend_development(values["development"])
        _mend_map(values["map"])
        _mend_goods(values)


def _distinct(items):
    return list(dict.fromkeys(items))


def _thin(crowd):
    while sum(crowd.values()) > names.MAX_FOLLOWERS:
        crowd[max(crowd, key=crowd.get)] -= 1


def _mend_development(track):
    for name in SPACE_LISTS:
        track[name] = sorted({min(space, track["last_space"]) for space in track[name]})
    track["coins"] = ((track["coins"] or [1]) * 9)[: len(track["coin_spaces"])]


def _mend_map(chart):
    for name, route in chart["route"].items():
        if len(set(route["ends"])) < 2:
            route["ends"] = ORIGINAL[f"map.route.{name}.ends"]
    ends = [town for route in chart["route"].values() for town in route["ends"]]
    chart["towns"] = _distinct([*chart["towns"], chart["capital"], *ends])


def _mend_goods(values):
    goods = sum(good["count"] for good in values["good"].values())
    for index, table in enumerate(values["players"].values()):
        left = goods
        for route in values["map"]["route"].values():
            route["goods"][index] = min(route["goods"][index], left)
            left -= route["goods"][index]
        table["goods_removed"] = min(table["goods_removed"], left)


EDITIONS = Editions(ORIGINAL)
random_edition, at_the_limit = EDITIONS.any, EDITIONS.at_the_limit
