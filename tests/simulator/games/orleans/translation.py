"""The product's moves and positions in the words of the reference rules."""

from simulator.games.orleans.rules import names
from simulator.games.orleans.words import SPELLINGS
from tests.simulator.games.phrasebook import from_zero, phrasebook, pile

RECRUITED_AT = {
    "farmer": "farm_house",
    "scholar": "university",
    "knight": "castle",
    "monk": "monastery",
}
NAMES = {title: name for name, title in SPELLINGS.items()}

move_in_words = phrasebook(
    {
        "pass": ("pass",),
        "use Sacristy": ("sacristy",),
        r"draw (\d+)": lambda count: ("draw", count),
        r"(recall|technology) (?:from|on) (.+) space (\d)": lambda word, place, space: (
            (word, _name(place), space - 1)
        ),
        r"(activate|prepare|use|exclude|keep) (.+)": lambda word, place: (word, _name(place)),
        r"take (.+)": lambda tile: ("tile", _name(tile)),
        r"place nobody": ("fill", None),
        r"place (.+)": lambda follower: ("fill", _name(follower)),
        r"recruit (\w+)": lambda trade: ("recruit", RECRUITED_AT.get(trade, "village"), trade),
        r"(.+) along ([\w-]+)(?:, taking (\w+))?": lambda place, route, good: (
            ("travel", _name(place), route.replace("-", "_"), good)
        ),
        r"study at Pharmacy for (\d+)": lambda coins: ("study", coins),
        r"send (\w+) from (.+?) to (.+) for (\w+)": lambda trade, hall, deed, reward: (
            ("donate", _name(hall), trade, _name(deed), reward)
        ),
        r"put (.+) on (.+) space (\d)": lambda follower, place, space: (
            ("bathe", _name(place), space - 1, _name(follower))
        ),
        r"give (\w+)": lambda good: ("food", good),
        r"forfeit (?:spare )?(follower|development|station|technology)": lambda item: (
            ("forfeit", item, None)
        ),
        r"forfeit (station|technology) [io]n (.+)": lambda item, at: ("forfeit", item, _name(at)),
        r"forfeit ([a-z]+)": lambda good: ("forfeit", "good", good),
        r"forfeit (.+)": lambda tile: ("forfeit", "tile", _name(tile)),
    }
)


def position_in_words(state):
    table, game, values = state.to_dict(), state.position, state.edition.values
    over, removed = table["decision"] == "game over", table["removed"]
    players = [_player(values, table, seat) for seat in range(state.players)]
    stations = sum(len(each["stations"]) + each["stations_left"] for each in players)
    return {
        "over": over,
        "seat": None if over else from_zero(table["seat"]),
        "round": table["round"],
        "event": None if table["event"] == "none" else table["event"],
        "events": pile(table["events_to_come"]),
        "tiles": table["tiles"],
        "routes": {route: table["routes"].get(route, []) for route in values["map"]["route"]},
        "deeds": {deed: pile(table["deeds_want"].get(deed, {})) for deed in values["deed"]},
        "citizens": {
            *(("track", trade) for trade in table["track_citizens"]),
            *(("development", space) for space in table["development_citizens"]),
            *(("deed", deed) for deed in table["deeds_want"]),
        },
        "removed": {
            "followers": pile(removed["followers"]),
            "goods": pile(removed["goods"]),
            "technology": removed["technology"],
            "stations": len(players) * values["stations"] - stations,
        },
        "players": players,
        # The notation works these out, and so does not write them.
        "starter": game.starter,
        "followers": pile(
            dict(zip(names.TRADES, game.followers.to_bytes(7, "little"), strict=True))
        ),
        "goods": pile(dict(zip(names.GOODS, game.goods.raw.tolist(), strict=True))),
        "technology": game.technology,
    }


def _player(values, table, seat):
    player, actions = table["seats"][seat], values["action"]
    same = ("coins", "development", "citizens", "town", "stations_left", "technology")
    hand = table.get("turn", {}).get("hand", {}) if seat == from_zero(table["seat"]) else {}
    empty = {
        place: [None] * (actions[place].get("spaces") or len(actions[place].get("followers", ())))
        for place in names.BOARD
    }
    held = {
        place: [None if piece == "empty" else piece for piece in pieces]
        for place, pieces in player["places"].items()
    }
    return {
        **{name: player[name] for name in (*same, "has_placed_technology")},
        **{name: pile(player[name]) for name in ("bag", "market", "goods")},
        "hand": pile(hand),
        "places": empty | held,
        "tracks": {t: player["recruited"].get(t, 0) for t in names.TRADES[: names.MONK]},
        "stations": set(player["stations"]),
        "passed": seat + 1 in table["passed"],
    }


def _name(title):
    return NAMES.get(title, title.lower().replace(" ", "_"))
