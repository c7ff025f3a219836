import numpy as np
import pytest

from simulator.declaration.board_game import Restriction
from simulator.engine.kernels import JIT_IS_OFF
from simulator.games.village import GAME
from simulator.play.plan import Plan
from simulator.play.worker import Worker
from simulator.players.bots import parse_bots
from tests.simulator.games.village.editions import BUILT_IN
from tests.simulator.games.village.scene import HOME, OX, PASS, Scene


def bound(verb, area, **things):
    return Scene(restrictions=[Restriction(verb, "area", area)], **things)


def test_a_ban_leaves_the_cubes_and_binds_only_the_tested_player():
    scene = bound("ban", "harvest").board(harvest="pink pink")
    assert scene.play(("take", "harvest", "pink")) == {"pink": 1}
    assert scene.play(("take", "harvest", "pink"), ("harvest",)) == {"pink": 1, "grain": 2}


def test_a_ban_holds_at_the_well():
    scene = bound("ban", "church", pink=3)
    scene.play(("well",), ("offer", "pink", 0))
    assert scene.offered("action") == {"harvest", "family", "crafts", "market"}


def test_a_player_banned_from_the_market_still_opens_it_for_the_others():
    scene = bound("ban", "market", ox=1).give(1, ox=1, green=1).market(OX).at("market")
    assert (scene.seat, scene.moves) == (1, {("serve", OX), PASS})


def test_a_forced_area_is_used_at_the_first_chance_once_a_round():
    scene = bound("force", "harvest", players=2).board(harvest="pink brown", travel="green green")
    assert scene.moves == {("take", "harvest", "pink"), ("take", "harvest", "brown")}
    scene.play(("take", "harvest", "pink"))
    assert scene.moves == {("harvest",)}
    scene.play(("harvest",), ("take", "travel", "green"))
    assert ("take", "travel", "green") in scene.moves
    assert {move[1] for move in scene.mass().moves} == {"harvest"}


@pytest.mark.parametrize(
    ("area", "things"),
    [
        ("travel", {}),
        ("travel", {"cities": "af", "wagon": 1, "brown": 2}),
        ("council", {"members": [(1, ("council", 2)), (1, HOME)]}),
        ("market", {}),
        ("well", {}),
    ],
)
def test_nothing_is_forced_that_leads_nowhere(area, things):
    assert bound("force", area, **things).moves == Scene(**things).moves


def test_the_well_can_be_forced_and_banned():
    assert bound("force", "well", pink=3).moves == {("well",)}
    assert ("well",) not in bound("ban", "well", pink=3).moves


def test_gifts_come_from_outside_the_supply():
    gifts = [Restriction("grant", "coins", "20"), Restriction("grant", "prestige", "5")]
    scene = Scene(restrictions=gifts, tested=1)
    assert [row["score"] for row in scene.rows()] == [0, 25, 0]
    assert scene.table["supply"]["coins"] == 15


@pytest.mark.parametrize("bots", ["random", "heuristic"])
@pytest.mark.parametrize(
    ("area", "column"),
    [
        ("family", "births"),
        ("market", "customers_served"),
        ("travel", "cities"),
        ("council", "council_stage"),
        ("church", "church_window"),
        ("well", "well_uses"),
    ],
)
@pytest.mark.skipif(JIT_IS_OFF, reason="takes more games than plain Python has time for")
def test_whole_games_keep_to_the_terms(bots, area, column):
    def own(*verbs):
        terms = tuple(Restriction(verb, "area", area) for verb in verbs)
        plan = Plan.for_table(BUILT_IN, 3, parse_bots(GAME, bots), 1, 1, restrictions=terms)
        rows = Worker(plan).play(0, 600)
        assert not rows["status"].any()
        return np.mean(rows[column][rows["tested"]])

    assert own("ban") == 0 < own("force") != own()


def test_a_banned_market_cannot_be_chosen_at_the_well():
    scene = bound("ban", "market", pink=3)
    scene.play(("well",), ("offer", "pink", 0))
    assert scene.offered("action") == {"harvest", "family", "crafts", "church"}


def test_a_forced_market_is_used_at_anothers_market_day():
    forced = [Restriction("force", "area", "market")]
    scene = Scene(restrictions=forced, tested=1).give(1, ox=1, green=1).market(OX).at("market")
    assert (scene.seat, scene.moves) == (1, {("serve", OX)})


def test_a_privilege_without_a_step_ends_the_duty_to_use_the_council():
    scene = bound("force", "council", members=[(1, ("council", 1))]).at("council")
    assert scene.moves == {("privilege", 1), PASS}
    scene.play(("privilege", 1))
    assert scene.to_dict()["families"][0]["duties"] == []
