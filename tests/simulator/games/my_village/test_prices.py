"""Buildings that cost goods or coins, and what churches and council chambers bring."""

import pytest

from simulator.declaration.board_game import Restriction
from simulator.engine.interface import Moves, legal_moves, rate_moves
from simulator.engine.records import blank
from simulator.engine.weights import guesses
from simulator.games.my_village.bots.weights import Weights
from tests.simulator.games.my_village.scene import ACCEPT, DECLINE, HEADMAN, Scene, dice, pay, use

BUILDINGS = {
    "church.travel": ("church", "travel", 6),
    "council.guild": ("council", "guild", 11),
    "craft.brewery": ("craft", "brewery", (5,), 5),
    "field": ("field", 12),
    "meeting_place": ("meeting_place", 12),
}
PRICE = {"goods": {"horse": 1}, "coins_per_good": 2, "coins": 1}
WEIGHTS = blank(Weights)
for name, guess in guesses(Weights).items():
    setattr(WEIGHTS, name, guess.early)
STABLES = {"crafts": {"stables": 6}, "horse": 1}


@pytest.mark.parametrize(("card", "action"), BUILDINGS.items())
def test_ruling_38_a_building_is_offered_only_if_its_whole_price_can_be_paid(card, action):
    def is_offered(price, **things):
        return action in Scene({card: price}, **things).roll_for(action[-1]).moves

    assert is_offered(PRICE, coins=3) and not is_offered(PRICE, coins=2)
    assert is_offered(PRICE, coins=1, **STABLES) and not is_offered(PRICE, **STABLES)
    assert not is_offered(PRICE | {"coins_per_good": 0}, coins=9)


def test_ruling_38_coins_that_the_price_needs_cannot_change_the_dice():
    assert ("field", 12) not in Scene({"field.coins": 2}, coins=2).roll([5, 6]).moves
    scene = Scene({"field.coins": 2}, coins=3).roll([4, 5, 6])
    scene.make(("field", 12))
    assert scene.moves == {dice(5, 6)}


def test_ruling_38_the_building_comes_after_its_last_good():
    scene = Scene({"council.monetary": PRICE}, coins=3, **STABLES)
    assert scene.act(("council", "monetary", 3)) == {"time": 4, "coins": -1}
    assert scene.moves == {pay("horse"), pay("coins")}
    assert "monetary" in scene.table["councils"]
    assert scene.play(pay("horse")) == {"horse": -1, "council": "monetary", "coins": 2}


def test_monks_and_journeys_take_flat_coins():
    scene = Scene({"travel.a.coins": 3}, coins=3).roll_for(7)
    assert ("travel", 7) not in scene.moves
    assert scene.give(coins=4).act(("travel", 7), pay("coins"))["coins"] == -4
    scene = Scene({"monk.quill.*.coins": 3}, church="travel", coins=4).roll_for(4)
    assert ("monk", "quill", 4) not in scene.moves
    assert scene.give(coins=5).act(("monk", "quill", 4))["coins"] == -3


@pytest.mark.parametrize(("coins", "is_free"), [(1, True), (2, False)])
def test_a_pursued_card_is_compulsory_only_when_payable(coins, is_free):
    rules = [Restriction("force", "church", "travel")]
    scene = Scene({"church.travel.coins": 2}, restrictions=rules, coins=coins).roll_for(6)
    assert (HEADMAN in scene.moves) == is_free


def test_ruling_39_a_gain_comes_before_the_action_and_needs_no_space():
    changes = {"council.guild": {"spaces": 1, "gain": "1 wild good + 5 beers + 2 story + 3 coins"}}
    gained = Scene(changes).act(("council", "guild", 11))
    assert gained == {"time": 4, "council": "guild", "wild": 1, "beer": 5, "tree": 2, "coins": 3}
    granted = Scene(changes, restrictions=[Restriction("grant", "council", "guild")]).village()
    assert (granted["council"], granted["beer"], granted["tree"]) == ("guild", 0, 0)


def test_ruling_40_a_new_card_plays_its_ability_with_its_own_numbers():
    mint = {"ability": "monetary", "banner": [7], "time": 1, "coins_gained": 5}
    scene = Scene({"council.mint": mint})
    assert scene.act(("council", "mint", 7)) == {"time": 1, "council": "mint", "coins": 5}
    assert scene.until_my_turn().act(("white", 7), use("council"))["coins"] == 5
    assert "monetary" in scene.table["councils"]


def test_ruling_41_sanatories_decide_clockwise_before_anyone_loses():
    changes = {"church.hospice.ability": "sanatory", "players.3.rat_distance": 1, "life_track": 1}
    scene = Scene(changes, church="sanatory", tree=8).give(1, tree=8)
    scene.give(2, church="hospice", tree=8).idle()
    scene.act(HEADMAN, DECLINE, ("bury", "merchant"))
    assert scene.seat == 2 and "use the hospice church" in map(str, scene.legal_moves())
    scene.make(ACCEPT)
    assert (scene.seat, scene.to_dict()["spared"]) == (0, [3])
    scene.make(DECLINE)
    assert [scene.village(seat)["tree"] for seat in range(3)] == [4, 5, 8]


@pytest.mark.parametrize(
    ("change", "sign"),
    [
        *(({"coins": 2}, -1), ({"goods": {"beer": 1}, "coins_per_good": 1}, -1)),
        *(({"gain": {what: 1}}, 1) for what in ("coins", "story", "beer", "any")),
    ],
)
@pytest.mark.parametrize("card", ["church.travel", "council.guild"])
def test_the_heuristic_counts_prices_and_gains(card, change, sign):
    def rating(changes):
        scene, moves = Scene(changes, coins=5).roll_for(BUILDINGS[card][-1]), blank(Moves)
        legal_moves(scene.position, scene.packed, moves)
        rate_moves(scene.position, scene.packed, WEIGHTS, moves)
        return moves.ratings[list(map(scene.in_words, scene.legal_moves())).index(BUILDINGS[card])]

    assert (rating({card: change}) - rating({})) * sign > 0
