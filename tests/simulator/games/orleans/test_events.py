"""Phase 6, the Sacristy, and the final score."""

import pytest

from tests.simulator.games.orleans.scene import OWN, PASS, Scene, staffed

FIVE_TOWNS = "blois tours chinon loches nevers"


@pytest.mark.parametrize(
    ("space", "status"),
    [(0, 1), (3, 1), (4, 2), (8, 2), (9, 3), (14, 3), (15, 4), (21, 4), (22, 5), (29, 5), (30, 6)],
)
def test_income_is_the_status(space, status):
    assert Scene(development=space).meet("income") == {"coins": status}


def test_a_trading_day_pays_for_each_station():
    assert Scene(stations=FIVE_TOWNS).meet("trading_day") == {"coins": 5}


def test_a_harvest_without_food_costs_five_coins():
    assert Scene(coins=7, goods="wool brocade").meet("harvest") == {"coins": -5}


def test_ruling_22_a_player_who_has_food_must_give_it():
    scene = Scene(coins=7, goods="grain cheese wine wool")
    scene.meet("harvest")
    assert scene.moves == {("food", "grain"), ("food", "cheese"), ("food", "wine")}
    in_supply = scene.table["goods"].count("wine")
    assert scene.play(("food", "wine")) == {"wine": -1}
    assert scene.table["goods"].count("wine") == in_supply + 1


@pytest.mark.parametrize(("goods", "coins"), [(2, 0), (3, 1), (5, 1), (6, 2)])
def test_ruling_23_taxes_are_rounded_down(goods, coins):
    scene = Scene(coins=5, goods="wool " + "grain " * (goods - 1))
    assert scene.meet("taxes").get("coins", 0) == -coins


def test_ruling_24_the_plague_strikes_the_bag_and_refills_the_supply():
    scene = Scene(bag="knight", knight=1)
    assert scene.meet("plague") == {"knight": -1}
    assert scene.table["followers"].count("knight") == 11
    assert scene.player()["tracks"]["knight"] == 1

    scene = Scene(market="knight", **staffed("ship"))
    before = scene.player()
    scene.meet("plague")
    assert scene.player() == before


def test_whoever_draws_an_own_follower_escapes_the_plague():
    losses = [Scene(OWN, bag="own_farmer monk", seed=seed).meet("plague") for seed in range(8)]
    assert set(map(tuple, losses)) == {(), ("monk",)}


@pytest.mark.parametrize(
    ("event", "loss"),
    [("harvest", {"coins": -5}), ("taxes", {"coins": -1}), ("plague", {"knight": -1})],
)
def test_ruling_20_the_sacristys_owner_decides(event, loss):
    for choice, result in ((("sacristy",), {"monk": 1}), (PASS, loss)):
        scene = Scene(sacristy="monk", coins=5, goods="wool wool wool", bag="knight")
        scene.meet(event)
        assert scene.play(choice) == result


def test_an_empty_sacristy_does_not_protect_and_a_full_one_is_no_action():
    assert Scene(tiles="sacristy", coins=5).meet("harvest") == {"coins": -5}
    assert Scene(sacristy="monk").acting().moves == {PASS}


def test_ruling_21_the_sacristy_leaves_a_good_event_alone():
    scene = Scene(sacristy="monk")
    assert scene.meet("income") == {"coins": 1}
    assert scene.player()["places"]["sacristy"] == ["monk"]


def test_ruling_5_the_bank_never_runs_out():
    scene = Scene(coins=900).give(1, coins=900)
    assert scene.meet("income") == {"coins": 1}


def test_klemens_scores_28_for_five_stations_and_two_citizens_at_status_4():
    scene = Scene(stations=FIVE_TOWNS, development=18)
    row = scene.give(1, stations="orleans briare bourges etampes vierzon").rows()[0]
    assert (row["citizens"], row["final_status"]) == (2, 4)
    assert row["score_stations"] + row["score_citizens"] == row["score"] == 28


def test_coins_and_goods_score():
    row = Scene(coins=7, goods="grain cheese wine wool brocade brocade").rows()[0]
    assert (row["score_coins"], row["score_goods"]) == (7, 1 + 2 + 3 + 4 + 5 + 5)


def test_the_last_citizen_goes_to_a_sole_leader_in_stations():
    scene = Scene(stations="blois tours").give(2, stations="chinon")
    assert [row["score_citizens"] for row in scene.rows()] == [1, 0, 0]
    assert [row["score_citizens"] for row in scene.give(2, stations="loches").rows()] == [0, 0, 0]


def test_a_tie_goes_to_development_and_is_otherwise_shared():
    scene = Scene(coins=5, development=1).give(1, coins=5, development=2).give(2, coins=4)
    assert [row["win"] for row in scene.rows()] == [0, 1, 0]
    assert [row["win"] for row in scene.give(development=1).rows()] == [0.5, 0.5, 0]
