"""The engine's moves and positions in the words of the reference rules."""

from functools import lru_cache

from simulator.engine.moves import detail_of, extra_of, kind_of, subject_of
from simulator.games.orleans.rules import names
from simulator.games.orleans.rules.moves import IN_HAND, ITEMS, Kind
from simulator.games.orleans.rules.names import GOODS, PLACES, TRADES

PIECES = (*names.FOLLOWERS, None, "technology")  # what a space holds
REWARDS = ("coins", "development")


class Translator:
    """Towns, routes and deeds have the names that the edition gives them."""

    def __init__(self, values):
        self.values, self.towns = values, values["map"]["towns"]
        self.routes, self.deeds = list(values["map"]["route"]), list(values["deed"])
        printed = map((values["action"] | values["place"]).get, PLACES)
        self.spaces = [each.get("spaces", len(each.get("followers", ()))) for each in printed]

    def move(self, move):
        kind, subject, detail, extra = parts_of(move)
        word = kind.name.lower()
        match kind:
            case Kind.PASS | Kind.SACRISTY:
                return (word,)
            case Kind.DRAW:
                return word, subject
            case Kind.FILL:
                return word, PIECES[subject]
            case Kind.FOOD:
                return word, GOODS[subject]
            case Kind.STUDY:
                return word, detail
            case Kind.FORFEIT:
                return word, ITEMS[subject], self._forfeited(ITEMS[subject], detail)
            case Kind.RECALL | Kind.TECHNOLOGY:
                return word, PLACES[subject], detail
            case Kind.RECRUIT:
                return word, PLACES[subject], TRADES[detail]
            case Kind.TRAVEL:
                return word, PLACES[subject], self.routes[detail], (*GOODS, None)[extra]
            case Kind.DONATE:
                deed, reward = divmod(extra, 2)
                return word, PLACES[subject], TRADES[detail], self.deeds[deed], REWARDS[reward]
            case Kind.BATHE:
                return word, PLACES[subject], detail, PIECES[extra]
        return word, PLACES[subject]

    def position(self, game):
        players = [self.player(game, seat) for seat in range(game.players)]
        stations = sum(len(each["stations"]) + each["stations_left"] for each in players)
        deeds = dict(zip(self.deeds, map(crowd, game.deeds.raw.tolist()), strict=False))
        return {
            "over": game.over,
            "seat": None if game.over else game.seat,
            "round": game.round,
            "starter": game.starter,
            "event": (*names.EVENTS, None)[game.event],
            "events": pile(game.events, names.EVENTS),
            "followers": crowd(game.followers),
            "goods": pile(game.goods, GOODS),
            "technology": game.technology,
            "tiles": chosen(game.tiles, PLACES),
            "routes": self._routes(game),
            "deeds": deeds,
            "citizens": {
                *(("track", trade) for trade in chosen(game.track_citizens, TRADES)),
                *(("development", at) for at in numbers_in(game.development_citizens)),
                *(("deed", deed) for deed, wanted in deeds.items() if wanted),
            },
            "removed": {
                "followers": crowd(game.lost.followers),
                "goods": pile(game.lost.goods, GOODS),
                "technology": game.lost.technology,
                "stations": len(players) * self.values["stations"] - stations,
            },
            "players": players,
        }

    def player(self, game, seat):
        player = game.seats[seat]
        holds = player.sites.raw["holds"].tolist()
        return {
            "coins": player.coins,
            "development": player.development,
            "citizens": player.citizens,
            "bag": crowd(player.bag),
            "market": crowd(player.market),
            "hand": crowd(game.turn.hand) if seat == game.seat else [],
            "goods": pile(player.goods, GOODS),
            "places": {
                PLACES[place]: [PIECES[piece] for piece in holds[place][: self.spaces[place]]]
                for place in numbers_in(player.places)
            },
            "tracks": dict(zip(TRADES[: names.MONK], player.tracks.raw.tolist(), strict=False)),
            "town": self.towns[player.town],
            "stations": set(chosen(player.stations, self.towns)),
            "stations_left": player.stations_left,
            "technology": player.technology,
            "has_placed_technology": player.has_placed_technology,
            "passed": seat in numbers_in(game.passed),
        }

    def _routes(self, game):
        routes = {route: [] for route in self.routes}
        for good, name in enumerate(GOODS):
            for route in numbers_in(game.laden[good]) + numbers_in(game.twice_laden[good]):
                routes[self.routes[route]].append(name)
        return routes

    def _forfeited(self, item, which):
        among = {"station": self.towns, "good": GOODS, "tile": PLACES, "technology": PLACES}
        return among[item][which] if item in among and which != IN_HAND else None


@lru_cache(maxsize=4096)
def parts_of(move):
    return Kind(kind_of(move)), subject_of(move), detail_of(move), extra_of(move)


@lru_cache(maxsize=4096)
def numbers_in(bits):
    return tuple(number for number in range(bits.bit_length()) if bits >> number & 1)


def chosen(bits, things):
    return [things[number] for number in numbers_in(bits)]


def pile(counts, things):
    counted = zip(things, counts.raw.tolist(), strict=True)
    return [thing for thing, count in counted for _ in range(count)]


def crowd(followers):
    return list(_crowd(followers))


@lru_cache(maxsize=4096)
def _crowd(followers):
    """Read without the engine's own arithmetic. A count below zero shows as hundreds, or fails."""
    *neutral, own = followers.to_bytes(8, "little")
    listed = [trade for trade, count in zip(TRADES, neutral, strict=True) for _ in range(count)]
    return listed + chosen(own, names.FOLLOWERS[names.FIRST_OWN :])
