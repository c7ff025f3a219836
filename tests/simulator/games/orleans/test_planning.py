"""Phase 4."""

import random
from collections import Counter
from itertools import product

import pytest

from simulator.games.orleans import names
from simulator.games.orleans.state import Phase
from tests.reference.orleans.player import Player
from tests.simulator.games.orleans.scene import OWN, PASS, Scene

BOARD = {
    "farm_house": "boatman craftsman",
    "village": "farmer boatman craftsman",
    "university": "farmer craftsman trader",
    "castle": "farmer boatman trader",
    "monastery": "scholar trader",
    "ship": "farmer boatman knight",
    "wagon": "farmer trader knight",
    "guildhall": "farmer craftsman knight",
    "scriptorium": "knight scholar",
}


@pytest.mark.parametrize(("place", "followers"), BOARD.items())
def test_what_the_player_board_asks_for(place, followers):
    scene = Scene(market=followers).planning()
    scene.play(("activate", place))
    assert scene.player()["places"][place] == followers.split()


def test_a_place_can_be_filled_over_several_rounds():
    scene = Scene(market="boatman", bag="craftsman").planning()
    scene.play(("prepare", "farm_house"))
    assert scene.acting().moves == {PASS}
    scene.drawing().play(("draw", 1))
    scene.planning().play(("activate", "farm_house"))
    assert ("recruit", "farm_house", "farmer") in scene.acting().moves


def test_monks_stand_in_for_anyone_but_nobody_for_them():
    assert Scene(market="monk " * 3).planning().offered("activate") == set(names.BOARD)
    scene = Scene(market="farmer scholar boatman", tiles="brewery school herb_garden").planning()
    assert "brewery" not in scene.offered("activate")


def test_the_player_chooses_between_an_own_follower_a_neutral_one_and_a_monk():
    scene = Scene(OWN, market="boatman monk").planning()
    scene.play(("activate", "farm_house"))
    assert scene.offered("fill") == {"boatman", "monk", "own_boatman"}


def test_own_followers_stay_out_of_the_halls():
    scene = Scene(OWN, tiles="gunpowder_tower").planning()
    assert not scene.offered("activate") & {"town_hall", "gunpowder_tower"}


def test_ruling_15_stand_ins_do_not_chain():
    changes = {"place.school.replaces": ["boatman"]}
    scene = Scene(changes, market="scholar", tiles="school herb_garden hayrick shipping_line")
    assert scene.planning().offered("activate") == {"town_hall", "shipping_line"}


def test_ruling_41_a_place_may_be_filled_though_it_cannot_act():
    scene = Scene(market="boatman craftsman", farmer=8).planning()
    scene.play(("activate", "farm_house"))
    assert scene.acting().moves == {PASS}


def plans_reached(scene):
    """The plan at the end of every path through the engine's decisions."""
    game = scene.position
    if game.seat or game.phase not in (Phase.PLAN, Phase.FILL):
        yield scene.words.player(game, 0)["places"]
        return
    saved = game.raw.copy()
    for move in scene.legal_moves():
        scene.apply(move)
        yield from plans_reached(scene)
        game.raw.setfield(saved, saved.dtype)


def plans_allowed(rules, market):
    """Every way to send each follower to a space of their own, or to leave them on the market."""
    empty = [(p, n) for p, held in rules.places.items() for n, x in enumerate(held) if x is None]
    choices = [[None, *(at for at in empty if rules.fits(who, *at))] for who in market]
    for spaces in product(*choices):
        taken = {at: who for at, who in zip(spaces, market, strict=True) if at}
        if len(taken) == len(market) - spaces.count(None):
            yield {
                place: [taken.get((place, n), piece) for n, piece in enumerate(held)]
                for place, held in rules.places.items()
            }


def small_position(rng):
    """The board is nearly full, so that few plans are left. Spaces are often twins."""
    kinds = ["farmer", "boatman", "scholar", "monk", "any"]
    asked = {tile: rng.choices(kinds[rng.randrange(4) :], k=3) for tile in ("winery", "office")}
    changes = {f"place.{tile}.followers": trades for tile, trades in asked.items()}
    tiles = rng.sample(["herb_garden", "school", "gunpowder_tower", "windmill"], 2)
    full = {place: BOARD[place] for place in list(BOARD)[1:]}
    market = rng.choices(["farmer", "boatman", "scholar", "monk"], k=2)
    office = rng.choice(["- - -", "monk - -", "- monk -"])
    changes |= {"start_followers": [rng.choice(["farmer", "boatman"])]}
    things = {"market": " ".join(market), "tiles": " ".join(["winery", *tiles]), "office": office}
    return Scene(changes, **things, **full).planning()


@pytest.mark.parametrize("seed", range(8))
def test_planning_reaches_every_plan_exactly_once(seed):
    scene = small_position(random.Random(seed))
    rules = Player(scene.edition.values, 0)
    rules.places = scene.player()["places"]

    def outcome(plan):
        """It makes no difference which of two twins a follower is on."""
        spaces = [(p, *pair) for p in plan for pair in zip(rules.needs(p), plan[p], strict=True)]
        return frozenset(Counter(spaces).items())

    allowed = set(map(outcome, plans_allowed(rules, scene.player()["market"])))
    assert Counter(map(outcome, plans_reached(scene))) == dict.fromkeys(allowed, 1)
    assert len(allowed) > 20
