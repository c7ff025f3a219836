"""What must hold after every move."""

from collections import Counter

from simulator.games.orleans.rules import names
from simulator.games.orleans.rules.position import Phase
from tests.simulator.games.orleans.translation import Translator, chosen, crowd


def check(play):
    game, values = play.position, play.edition.values
    table = Translator(values).position(game)
    assert game.phase <= Phase.TORTURE
    _check_pieces(table, values)
    _check_citizens(table, values)
    _check_stations(table, values, game)
    tiles = [*table["tiles"], *(place for each in table["players"] for place in each["places"])]
    assert all(tiles.count(tile) <= 1 for tile in names.TILES)
    assert len(table["events"]) + table["round"] == play.packed.rounds
    for seat, player in enumerate(table["players"]):
        _check_player(player, game.seats[seat], values)


def _check_pieces(table, values):
    """Followers, goods and technology."""
    players, removed = table["players"], table["removed"]
    pieces = Counter(table["followers"] + table["goods"] + removed["followers"] + removed["goods"])
    pieces["technology"] = table["technology"] + removed["technology"]
    pieces.update(good for goods in table["routes"].values() for good in goods)
    for deed, wanted in table["deeds"].items():
        pieces.update(Counter(values["deed"][deed]["followers"]) - Counter(wanted))
    for player in players:
        pieces.update(_followers_of(player) + player["goods"])
        pieces["technology"] += player["technology"] + _held(player).count("technology")
    assert table["technology"] >= 0
    assert pieces == Counter(
        {
            **values["players"][str(len(players))]["followers"],
            **{f"own_{trade}": len(players) for trade in values["start_followers"]},
            **{name: good["count"] for name, good in values["good"].items()},
            "technology": values["technology"],
        }
    )


def _check_citizens(table, values):
    on_tracks = sum(track.get("citizen", 0) > 0 for track in values["track"].values())
    laid_out = on_tracks + len(values["development"]["citizen_spaces"]) + len(values["deed"])
    assert len(table["citizens"]) + sum(each["citizens"] for each in table["players"]) == laid_out


def _check_stations(table, values, game):
    chart = values["map"]
    towns = [town for each in table["players"] for town in each["stations"] - {chart["capital"]}]
    assert sorted(towns) == sorted(chosen(game.built, chart["towns"]))
    tortures = sum(game.seats[seat].tortures for seat in range(game.players))
    assert 0 <= table["removed"]["stations"] <= tortures


def _check_player(player, record, values):
    """The sets and the crowd that the engine keeps for speed must agree with the places."""
    assert min(player["coins"], player["technology"], player["stations_left"]) >= 0
    assert 0 <= player["development"] <= values["development"]["last_space"]
    assert sorted(_followers_of(player)) == sorted(crowd(record.followers))
    active, staffed, mechanised = [], [], []
    empty = record.sites.raw["empty"].tolist()
    for place, held in player["places"].items():
        number = names.PLACES.index(place)
        is_active = any(held) if names.HALLS >> number & 1 else bool(held) and all(held)
        active += [place] * is_active
        staffed += [place] * any(piece in names.FOLLOWERS for piece in held)
        mechanised += [place] * held.count("technology")
        assert chosen(empty[number], held) == [None] * held.count(None)
    kept = (record.active, record.staffed, record.mechanised)
    assert [chosen(places, names.PLACES) for places in kept] == [active, staffed, mechanised]


def _held(player):
    return [piece for held in player["places"].values() for piece in held]


def _followers_of(player):
    placed = [piece for piece in _held(player) if piece in names.FOLLOWERS]
    return player["bag"] + player["market"] + player["hand"] + placed
