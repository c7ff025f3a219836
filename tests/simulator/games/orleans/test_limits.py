"""No edition that validates can overflow the engine, and the others are refused with the cause."""

import random

import pytest

from simulator.editions.loading import load_edition
from simulator.engine.interface import MAX_MOVES
from simulator.errors import InputError
from simulator.games.orleans import GAME
from simulator.games.orleans.packing import ENDLESS_TRACK
from simulator.games.orleans.rules import names
from tests.simulator.games.orleans.editions import at_the_limit
from tests.simulator.games.orleans.whims import new_player
from tests.simulator.games.playthrough import Playthrough

LARGEST, SMALLEST = at_the_limit(max), at_the_limit(min)
BUSY = {
    **{f"action.{place}.followers": ["any"] for place in names.BOARD[: names.TOWN_HALL]},
    "start_followers": list(names.TRADES[: names.KNIGHT]),
}


@pytest.mark.parametrize("edition", [LARGEST, SMALLEST, LARGEST.changed(BUSY)])
@pytest.mark.parametrize("players", [2, 4])
def test_no_field_wraps_at_the_limits(edition, players):
    """Plain Python refuses a number that a field cannot hold."""
    play, choose = Playthrough(edition, players, 1, compiled=False), new_player(random.Random(1))
    for _ in range(400):
        if not play.position.over:
            play.apply(play.pick(choose))
    play.check()
    assert sum(row["win"] for row in play.rows()) == pytest.approx(1)


def test_growing_numbers_fit_until_the_end():
    most = LARGEST.flat
    rounds = sum(event["count"] for event in LARGEST["event"].values())
    status = 1 + len(most["development.status_spaces"])
    payment = max(
        most["place.office.coins_per_station"] * most["stations"],
        most["place.hospital.coins_per_status"] * status,
        most["deed.cathedral.coins"] + sum(most["development.coins"]),
    )
    assert GAME.move_cap * payment * most["coin_points"] < 2**31 - 2**20  # the score
    assert 2 * rounds < ENDLESS_TRACK < 2**7  # the Bathhouse can fill the Monastery again
    assert sum(good["count"] for good in LARGEST["good"].values()) < 2**15  # taxes
    assert GAME.move_cap < 2**15  # items lost to torture


def test_the_longest_lists_of_moves_fit():
    trips = 3 * len(LARGEST["map.route"]) * (names.MAX_GOODS_ON_ROUTE + 1)
    donations = 2 * names.MAX_SPACES * names.MAX_DEEDS * 2
    assert trips + donations + LARGEST["place.pharmacy.most_coins"] + 2 * 30 < MAX_MOVES
    assert names.PLACE_COUNT * names.MAX_SPACES * LARGEST["place.bathhouse.drawn"] < MAX_MOVES


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        (["map.route.blois_tours.ends=blois, paris"], "blois_tours leads to paris, which is not"),
        (["map.route.blois_tours.ends=blois, blois"], "blois_tours.ends = .* lists blois twice"),
        (["map.route.blois_tours.kind=rail"], "kind = rail: should be 'road' or 'water'"),
        (["map.route.blois_tours.goods=1, 2, 3"], "goods.3 = 3: should be less than or equal to 2"),
        (["map.route.blois_paris.kind=road"], "Unknown key 'map.route.blois_paris"),
        (["map.capital=paris"], "the capital, paris, is not among map.towns"),
        (["good.*.count=10"], "50 goods are too few for 2 players, who remove 12 and put 43"),
        (["event.pilgrimage.count=0"], "pilgrimage.count = 0: should be greater than or equal"),
        (["event.taxes.goods_per_coin=0"], "goods_per_coin = 0"),
        (["market_spaces=3"], "no room for all the start_followers"),
        (["start_followers=farmer, farmer"], "lists farmer twice"),
        (["players.4.followers.monk=50"], "at most 120 followers in all"),
        (["place.winery.followers=none"], "place.winery.followers = .* at least 1 item"),
        (["place.winery.followers=monk, monk, monk, monk"], "at most 3 items"),
        (["place.winery.followers=vintner"], "followers.1 = vintner: should be 'farmer'"),
        (["place.winery.category=3"], "place.winery.category = 3"),
        (["place.bathhouse.placed=3"], "place.bathhouse.placed = 3"),
        (["place.school.replaces=monk"], "place.school.replaces.1 = monk"),
        (["track.knight.draws=[5, 6]"], "the knight's citizen is on step 4 of only 2"),
        (["development.last_space=20"], "space 30 lies beyond the last space, 20"),
        (["development.status_spaces=9, 4"], "should rise"),
        (["development.coins=3"], "an amount for each of the 3 spaces"),
        (["deed.astronomy.followers=none"], "deed.astronomy: a deed needs at least one follower"),
        (["rulings.excluded_places=village"], "should be a place tile"),
    ],
)
def test_bad_editions_are_refused_with_the_cause(settings, cause):
    with pytest.raises(InputError, match=cause):
        load_edition(GAME, settings=settings)
