"""Trips over the map."""

from .payment import can_pay, choose_cubes, pay
from .terms import FARMYARD


def moves(table, family):
    at_home = [(generation, "village") for generation in family.generations_at(FARMYARD)]
    return {
        ("travel", generation, origin, city)
        for generation, origin in at_home + family.working_in("travel")
        for city, price in _trips_from(table, origin).items()
        if can_pay(family, price)
    }


def go(table, family, generation, origin, city):
    place = FARMYARD if origin == "village" else ("travel", origin)
    family.move(generation, place, ("travel", city))
    yield from pay(table, family, _trips_from(table, origin)[city])
    if city in family.cities:
        return
    family.cities.add(city)
    reward = table.edition["travel"]["city"][city]
    family.track["city_rewards"] += reward.get("prestige", 0)
    table.give(family, "coins", reward.get("coins", 0))
    yield from choose_cubes(table, family, reward.get("cubes", 0))


def _trips_from(table, origin):
    """The price of the trip to each adjacent city. No trip leads back to the village."""
    travel = table.edition["travel"]
    trips = {}
    for path, cubes in travel["path"].items():
        ends = set(path.split("_"))
        if origin in ends:
            for city in ends - {origin, "village"}:
                trips[city] = cubes | {"time": travel["time"], "wagon": travel["wagons"]}
    return trips
