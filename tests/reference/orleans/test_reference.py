"""The plain rules on their own: nothing is lost or made up, and the rulebook's example adds up."""

import random
import tomllib
from collections import Counter
from pathlib import Path

import pytest

from tests.reference.orleans import Game, drawing, events, planning, recruiting, scoring, technology
from tests.reference.orleans.table import Table
from tests.reference.restrictions import Restrictions
from tests.reference.stepping import SteppedGame

COMPONENTS = Path(__file__).parents[3] / "simulator/games/orleans/data/components.toml"
SWITCHES = ("three_event_stacks", "players_exclude_places", "weaker_bathhouse")


class Chance(random.Random):
    def draw(self, key, candidates):
        return self.choice(candidates)


@pytest.fixture
def edition():
    values = tomllib.loads(COMPONENTS.read_text(encoding="utf-8"))
    original = tomllib.loads((COMPONENTS.parent / "printings/original.toml").read_text("utf-8"))
    values["rulings"] |= original["rulings"]
    return values


def choose(chance, moves):
    """Leans to getting things done, since even choices hardly ever fill a place."""
    moves = sorted(moves, key=repr)
    weights = [1 if move[0] in ("pass", "prepare", "recall") else 20 for move in moves]
    if moves[0][0] == "draw":
        weights = [5**count for _, count in moves]
    return chance.choices(moves, weights)[0]


def check_pieces(edition, state):
    players, removed = state["players"], state["removed"]
    pieces = Counter(state["followers"] + state["goods"] + removed["followers"] + removed["goods"])
    pieces["technology"] = state["technology"] + removed["technology"]
    for goods in state["routes"].values():
        pieces.update(goods)
    for deed, wanted in state["deeds"].items():
        pieces.update(Counter(edition["deed"][deed]["followers"]) - Counter(wanted))
    for player in players:
        pieces.update(player["bag"] + player["market"] + player["hand"] + player["goods"])
        pieces.update(held for spaces in player["places"].values() for held in spaces if held)
        pieces["technology"] += player["technology"]
        assert min(player["coins"], player["technology"], player["stations_left"]) >= 0

    assert pieces == {
        **edition["players"][str(len(players))]["followers"],
        **{f"own_{kind}": len(players) for kind in edition["start_followers"]},
        **{name: good["count"] for name, good in edition["good"].items()},
        "technology": 16,
    }
    assert state["technology"] >= 0
    assert len(state["citizens"]) + sum(player["citizens"] for player in players) == 13
    stations = sum(len(player["stations"]) + player["stations_left"] for player in players)
    assert stations + removed["stations"] == 10 * len(players)


@pytest.mark.parametrize("players", [2, 3, 4])
@pytest.mark.parametrize("switches", [True, False])
@pytest.mark.parametrize("seed", range(2))
def test_random_games_end_and_conserve_every_piece(edition, players, switches, seed):
    edition["rulings"].update(dict.fromkeys(SWITCHES, switches))
    chance = Chance(seed)
    game = Game(edition, players, chance)
    while not game.over:
        assert len(game.legal_moves()) > 1
        game.apply(choose(chance, game.legal_moves()))
        check_pieces(edition, game.snapshot())
    assert game.snapshot()["round"] == 18
    assert sum(game.win_shares()) == pytest.approx(1)


def test_five_stations_and_two_citizens_at_status_four_score_28(edition):
    table = Table(edition, 2, Chance(0))
    klemens, rival = table.players
    towns = edition["map"]["towns"]
    klemens.stations, rival.stations = set(towns[:5]), set(towns[5:10])  # no leader in stations
    klemens.citizens = 2
    klemens.development = 15

    pad = scoring.score_pad(table, 0)
    assert klemens.status == 4
    assert pad["stations"] + pad["citizens"] == 28


@pytest.fixture
def revised(edition):
    rulings = ("passive_bathhouse", "amounts_by_stack", "recruit_without_bonus")
    edition["rulings"].update(dict.fromkeys(rulings, True))
    edition["place"]["bathhouse"]["extra_drawn"] = 2
    edition["event"]["income"]["coins_by_stack"] = [3, 2]
    edition["event"]["trading_day"]["coins_by_stack"] = [3, 2, 1]
    edition["event"]["taxes"]["goods_by_stack"] = [1, 2, 3]
    edition["event"]["harvest"]["food_by_stack"] = [1, 2, 3]
    return edition


def test_the_later_printing_conserves_every_piece(revised):
    chance = Chance(0)
    game = Game(revised, 2, chance)
    game._table.tiles.remove("bathhouse")
    game._table.players[1].add_place("bathhouse")
    made = set()
    while not game.over:
        game.apply(move := choose(chance, game.legal_moves()))
        made.add(move[0])
        check_pieces(revised, game.snapshot())
    assert "keep" in made
    assert game.snapshot()["players"][1]["tracks"]["farmer"] > 0


@pytest.mark.parametrize(("on_market", "kept"), [(7, 1), (8, 0)])
def test_the_passive_bathhouse_keeps_one_if_there_is_room(revised, on_market, kept):
    table = Table(revised, 2, Chance(0))
    player = table.players[0]
    player.add_place("bathhouse")
    player.market, player.bag = Counter(farmer=on_market), Counter(monk=3)
    game = SteppedGame(table, drawing.draw_followers(table, player))
    if kept:
        game.apply(("draw", 0))
        assert (game.legal_moves(), player.hand["monk"]) == ({("keep", "monk")}, 2)
        game.apply(("keep", "monk"))
    assert game.legal_moves() == set()
    assert (player.market["monk"], player.bag["monk"]) == (kept, 3 - kept)
    assert player.places["bathhouse"] == []


@pytest.mark.parametrize(
    ("event", "changes"),
    [
        ("income", [3, 2, 2]),
        ("trading_day", [6, 4, 2]),
        ("taxes", [-6, -3, -2]),
        ("harvest", [0, -5, -10]),
    ],
)
def test_amounts_follow_the_tiles_turned_up(revised, event, changes):
    table = Table(revised, 2, Chance(0))
    table.event, player = event, table.players[0]
    player.stations = set(revised["map"]["towns"][:2])
    for change in changes:
        table.events[event] -= 1
        player.coins, player.goods = 20, Counter(grain=1, wool=5)
        assert list(events.meet(table, player)) == []
        assert player.coins == 20 + change


@pytest.mark.parametrize(("place", "kind"), [("farm_house", "farmer"), ("village", "craftsman")])
def test_a_recruit_can_do_without_its_bonus(revised, place, kind):
    table = Table(revised, 2, Chance(0))
    table.goods, table.technology, table.tiles = Counter(), 0, set()
    player = table.players[0]
    offered = {move[2] for move in recruiting.offers(table, player, place)}
    assert offered - {"boatman"} == {kind}
    assert list(recruiting.recruit(table, player, kind)) == []
    assert (player.tracks[kind], player.goods.total(), player.technology) == (1, 0, 0)


def bound(edition, verb, subject, value):
    table = Table(edition, 2, Chance(0), Restrictions([(verb, subject, value, False)]))
    return table, table.players[0]


def test_forced_travel_fills_the_ship_and_the_wagon_before_the_rest(edition):
    table, player = bound(edition, "force", "area", "travel")
    player.market = Counter(monk=7)
    game = SteppedGame(table, planning.plan(table, player))
    assert game.legal_moves() == {("activate", "ship"), ("activate", "wagon")}
    game.apply(("activate", "wagon"))
    assert player.is_active("ship")
    assert {("prepare", "farm_house"), ("pass",)} <= game.legal_moves()


def test_an_opening_closes_the_places_before_its_own(edition):
    table, player = bound(edition, "force", "opening", "knight")
    table.round, player.market = 1, Counter(monk=4)
    game = SteppedGame(table, planning.plan(table, player))
    assert player.is_active("castle")
    assert ("prepare", "monastery") in game.legal_moves()
    assert ("prepare", "university") not in game.legal_moves()


@pytest.mark.parametrize(
    ("verb", "tile", "can_recruit"),
    [
        ("reserve", "hayrick", [True, False]),
        ("force", "hayrick", [True, True]),
        ("ban", "hayrick", [False, True]),
        ("reserve", "none", [False, True]),
    ],
)
def test_a_trader_needs_a_tile_that_the_player_may_take(edition, verb, tile, can_recruit):
    table, _ = bound(edition, verb, "tile", tile)
    table.tiles = {"hayrick"}
    offers = [recruiting.offers(table, player, "village") for player in table.players]
    assert [("recruit", "village", "trader") in moves for moves in offers] == can_recruit


def test_the_second_technology_may_go_where_the_first_could_not(edition):
    table, player = bound(edition, "force", "first_technology", "castle")
    player.technology = 2
    game = SteppedGame(table, technology.place_technology(table, player))
    first = ("technology", "castle", player.needs("castle").index("farmer"))
    assert game.legal_moves() == {first, ("pass",)}
    game.apply(first)
    assert ("technology", "village", player.needs("village").index("farmer")) in game.legal_moves()


@pytest.mark.parametrize("supply", [0, 1])
def test_a_granted_technology_comes_from_the_supply(edition, supply):
    edition["technology"] = supply
    state = Game(edition, 2, Chance(0), [("grant", "first_technology", "ship", False)]).snapshot()
    player = state["players"][0]
    assert (state["technology"], player["places"]["ship"].count("technology")) == (0, supply)
    assert player["has_placed_technology"] == bool(supply)


@pytest.mark.parametrize(
    ("rule", "place", "open_in"),
    [
        ("knights_until", "castle", [4, 5]),
        ("farmers_from", "farm_house", [5, 6]),
        ("travel_from", "ship", [5, 6]),
    ],
)
def test_a_rule_of_thumb_leaves_its_place_open_in_round_n(edition, rule, place, open_in):
    table, player = bound(edition, "force", rule, "5")
    player.market = Counter(monk=3)
    for table.round in (4, 5, 6):
        moves = SteppedGame(table, planning.plan(table, player)).legal_moves()
        assert (("activate", place) in moves) == (table.round in open_in)
