from tests.simulator.games.village.scene import (
    GRAIN_SCROLL,
    HOME,
    HORSE,
    HORSE_PLOW,
    OX,
    PASS,
    SCROLL_PLOW,
    THREE_GRAIN,
    WAGON,
    Scene,
)


def test_example_a_market_day():
    scene = Scene(horse=1, plow=1, scroll=1, grain=1, green=1)
    scene.give(1, grain=3, green=1).give(2, scroll=1, green=1)
    scene.market(HORSE_PLOW, THREE_GRAIN, GRAIN_SCROLL, SCROLL_PLOW).at("market")
    queue = scene.table["queue"]
    assert scene.play(("serve", HORSE_PLOW)) == {"horse": -1, "plow": -1}
    assert scene.rows()[0]["score_customers"] == 6
    assert scene.play(("serve", THREE_GRAIN)) == {"grain": -3, "green": -1, "time": 1}
    assert scene.seat == 0
    assert scene.play(("serve", GRAIN_SCROLL)) == {
        "grain": -1,
        "scroll": -1,
        "green": -1,
        "time": 1,
    }
    after = scene.table
    assert after["stalls"] == sorted([SCROLL_PLOW, *queue[:3]])
    assert after["queue"][:2] == queue[3:] and len(after["queue"]) == 5 and after["seat"] == 1


def test_the_queue_cannot_be_served_and_stays_if_nobody_sells():
    scene = Scene(plow=1).market(OX, WAGON, HORSE, THREE_GRAIN)
    before = scene.table
    after = scene.at("market").table
    assert (after["seat"], after["stalls"], after["queue"]) == (
        1,
        before["stalls"],
        before["queue"],
    )


def test_the_stalls_stay_empty_once_all_are_served():
    scene = Scene({"customers.cards": [{"goods": {"ox": 1}, "prestige": 3}]}, ox=1).at("market")
    scene.play(("serve", 0))
    assert scene.table["stalls"] == scene.table["queue"] == []


def test_faq_the_market_is_held_for_the_others():
    scene = Scene().give(2, ox=1, green=1).market(OX, WAGON).at("market")
    assert scene.play(("serve", OX)) == {"ox": -1, "green": -1, "time": 1}


def test_ruling_13_an_opener_who_passes_is_out():
    scene = Scene(wagon=1, green=1).give(1, ox=1, green=1).market(OX, WAGON).at("market")
    scene.play(PASS, ("serve", OX))
    assert scene.position.turns == 1 and WAGON in scene.table["stalls"]


def test_ruling_14_a_coin_pays_for_the_green_cube():
    scene = Scene().give(1, ox=1, coins=1).market(OX).at("market")
    assert scene.play(("serve", OX)) == {"ox": -1, "coins": -1, "time": 1}


def test_ruling_15_the_well_opens_an_ordinary_market_day():
    scene = Scene(pink=3, ox=1).market(OX)
    changes = scene.play(("well",), ("offer", "pink", 0), ("action", "market"), ("serve", OX))
    assert changes == {"pink": -3, "ox": -1}


def test_a_sale_that_passes_the_bridge_kills_at_once():
    scene = Scene().give(1, ox=1, green=1, time=9).give(2, wagon=1, green=1).market(OX, WAGON)
    scene.at("market").play(("serve", OX))
    assert (scene.seat, scene.moves) == (1, {("bury", HOME)})
    scene.play(("bury", HOME))
    assert (scene.seat, scene.moves) == (2, {("serve", WAGON), PASS})


def test_ruling_16_a_plague_cube_at_the_market_kills_at_the_end_of_the_turn():
    scene = Scene(time=9).give(1, ox=1, green=1).market(OX).board(market="plague", church="pink")
    scene.play(("take", "market", "plague"), ("serve", OX))
    assert (scene.seat, scene.moves) == (0, {("bury", HOME)})
