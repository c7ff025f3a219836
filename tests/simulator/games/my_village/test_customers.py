"""The steward's office, the trading church and serving customers."""

import pytest

from simulator.engine.bits import first
from tests.simulator.games.my_village.scene import (
    ANY_GOOD_ON_3,
    DECLINE,
    END,
    HEADMAN,
    TWO_HORSES_ON_ANY,
    WAGON_ON_3,
    Scene,
    pay,
    use,
)


def take(scene, count):
    """Take so many customers, leave, and return the (time, coins) paid."""
    changes = scene.play(*[("take", card) for card in scene.table["display"][:count]], END)
    assert len(changes["market"]) == count
    return changes.get("time", 0), -changes.get("coins", 0)


def at_the_steward(changes=(), **things):
    scene = Scene(changes, **things)
    scene.act(("steward", 4))
    return scene


def test_example_three_customers_cost_a_coin_and_two_time():
    scene = at_the_steward(coins=1)
    assert take(scene, 3) == (2, 1)
    assert (len(scene.table["display"]), len(scene.table["customer_pile"])) == (6, 27 - 3)


@pytest.mark.parametrize(("count", "price"), [(1, (1, 0)), (2, (2, 0)), (4, (3, 1))])
def test_the_steward_s_prices_need_no_merchant(count, price):
    assert take(at_the_steward(coins=1, without=["merchant"]), count) == price


@pytest.mark.parametrize(
    ("things", "most"), [({}, 2), ({"coins": 9}, 4), ({"coins": 9, "church": "trading"}, 5)]
)
def test_the_most_customers_in_one_visit(things, most):
    scene = at_the_steward(**things)
    scene.play(*[("take", card) for card in scene.table["display"][:most]])
    assert scene.moves == {END}


def test_ruling_04_the_steward_needs_a_customer_taken():
    assert END not in at_the_steward().moves


def test_an_empty_deck_refills_nothing_and_an_empty_display_closes_the_office():
    scene = Scene()
    scene.position.display, scene.position.customer_pile = first(2), 0
    scene.act(("steward", 10))
    take(scene, 2)
    assert (scene.table["display"], scene.roll_for(4).offered("steward")) == ([], set())


def test_the_trading_church_shows_a_seventh_card_and_gives_one_free():
    scene = at_the_steward(church="trading")
    assert len(scene.table["display"]) == 7
    assert (take(scene, 3), len(scene.table["display"])) == ((2, 0), 6)


def test_the_trading_church_needs_the_abbot():
    scene = at_the_steward(church="trading", without=["abbot"])
    assert (len(scene.table["display"]), take(scene, 1)) == (6, (1, 0))


def test_ruling_19_the_free_customer_may_be_the_only_one():
    assert take(at_the_steward(church="trading"), 1) == (0, 0)
    scene = at_the_steward({"rulings.trading_free_card_alone": False}, church="trading")
    scene.play(min(scene.moves))
    assert END not in scene.moves


def test_ruling_20_the_free_customer_needs_no_deck():
    scene = Scene(church="trading")
    scene.position.customer_pile = 0
    scene.act(("steward", 4))
    assert (len(scene.table["display"]), take(scene, 2)) == (6, (1, 0))


def test_ruling_26_a_question_mark_joins_a_white_turn_or_makes_one():
    serve = use("customer", TWO_HORSES_ON_ANY), pay("horse"), pay("horse")
    for value, others in (7, []), (5, [use("play")]):
        scene = Scene(horse=2, market=[TWO_HORSES_ON_ANY])
        assert scene.act(("white", value), *others, *serve)["served"] == [TWO_HORSES_ON_ANY]


@pytest.mark.parametrize("turn", [[("field", 2)], [HEADMAN, DECLINE]])
def test_ruling_26_a_question_mark_never_joins_a_black_banner(turn):
    scene = Scene(horse=2, market=[TWO_HORSES_ON_ANY])
    scene.act(*turn)
    assert scene.table["seat"] == 1


def test_serving_needs_the_merchant():
    scene = Scene(horse=2, market=[TWO_HORSES_ON_ANY]).roll_for(7)
    assert scene.offered("white") == {7}
    assert scene.give(without=["merchant"]).offered("white") == set()


@pytest.mark.parametrize("time", [0, 2])
def test_serving_costs_the_time_that_the_edition_asks(time):
    scene = Scene({"customers.use_time": time}, market=[WAGON_ON_3], wagon=1)
    changes = scene.act(("white", 3), use("customer", WAGON_ON_3), pay("wagon"))
    assert changes.get("time", 0) == time and changes["wagon"] == -1


def test_any_good_serves_a_customer_who_takes_any():
    scene = Scene(beer=1, council="guild", wild=1, fields=[True], market=[ANY_GOOD_ON_3], coins=9)
    scene.act(("white", 3), use("customer", ANY_GOOD_ON_3))
    assert scene.moves == {pay("beer"), pay("wild"), ("pay_field_plow", 0)}


def test_no_payment_is_offered_that_would_leave_the_rest_unpayable():
    changes = {"customers.cards.1.goods": {"horse": 1, "wagon": 1}}
    scene = Scene(changes, horse=1, council="guild", wild=1, market=[WAGON_ON_3])
    scene.act(("white", 3), use("customer", WAGON_ON_3))
    assert scene.moves == {pay("horse")}


def test_ruling_29_coins_replace_a_good_only_where_printed():
    scene = Scene(coins=50, market=[WAGON_ON_3])
    scene.act(("white", 3))
    assert scene.moves == {use("school")}
    assert Scene(coins=5).act(("travel", 7), pay("coins"))["coins"] == -1
    assert Scene(coins=5, travel=[0]).act(("travel", 7), pay("coins"))["coins"] == -2


def test_ruling_33_coins_and_waiting_customers_have_no_limit():
    scene = at_the_steward(coins=100_000, market=range(29))
    scene.play(("take", scene.table["display"][0]), END)
    assert scene.until_my_turn().act(("field", 2))["coins"] == 1
    assert len(scene.village()["market"]) == 30
