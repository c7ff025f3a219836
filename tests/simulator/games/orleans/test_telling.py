"""The text of `replay` and the columns of `extract`."""

import random
import re
from collections import Counter
from itertools import groupby

import numpy as np
import pytest

from simulator import State, load_edition
from simulator.declaration.narrator import Step
from simulator.engine.records import copy_of, zeros
from simulator.games.orleans import GAME
from simulator.games.orleans.rules import names
from tests.simulator.games.orleans.editions import EDITIONS
from tests.simulator.games.orleans.scene import OWN, PASS, Scene, staffed
from tests.simulator.games.orleans.whims import new_player
from tests.simulator.games.playthrough import Playthrough

COUNTED = ("coin", "development", "citizen", *names.GOODS)
AMOUNT = re.compile(
    rf"(?:[Ss]eat (\d) (?:has the most stations \()?)?([+−]\d+) ({'|'.join(COUNTED)})"
)


def step_of(play, move):
    before, code = copy_of(play.position), play.code_of(move)
    play.apply(move)
    return Step(before, code, copy_of(play.position))


def steps_of(scene, *moves):
    def text(words):
        return {scene.in_words(move): move for move in scene.legal_moves()}[words]

    return [step_of(scene, text(words)) for words in moves]


def narrator_of(play):
    return GAME.narrator(play.edition.values, play.packed)


def told(scene, *moves):
    return " ".join(narrator_of(scene).turn(steps_of(scene, *moves)))


def last_to_pass(scene, event):
    scene.acting(event).position.passed = 0b110
    return scene


@pytest.mark.parametrize("seed", range(4))
def test_what_is_told_adds_up_to_the_last_position(seed):
    rng = random.Random(seed)
    play, steps = Playthrough(EDITIONS.families[seed % 3](rng), 3, seed), []
    choose, narrator, sums = new_player(rng), narrator_of(play), Counter()
    while not play.position.over:
        steps.append(step_of(play, play.pick(choose)))
    texts = [(0, narrator.round(next(in_it).before)) for _, in_it in groupby(steps, round_of)]
    for _, group in groupby(steps, lambda step: narrator.turn_of(step.before)):
        turn = list(group)
        texts.append((turn[0].before.seat, " ".join(narrator.turn(turn))))
    for mover, text in texts:
        for seat, amount, noun in AMOUNT.findall(text):
            sums[int(seat or mover + 1) - 1, noun] += int(amount.replace("−", "-"))
    for seat, row in enumerate(play.rows()):
        start, end = steps[0].before.seats[seat], play.position.seats[seat]
        held = [end.coins - start.coins, end.development, row["citizens"], *end.goods.raw.tolist()]
        assert [sums[seat, noun] for noun in COUNTED] == held


def round_of(step):
    return step.before.round


def test_drawing_and_planning():
    scene = Scene(OWN, bag="own_farmer farmer monk", ship="- - knight").drawing()
    assert told(scene, ("draw", 3), ("recall", "ship", 2)) == (
        "Draws 2 farmers and a monk. Recalls a knight from the Ship."
    )
    scene = Scene(market="boatman craftsman knight").planning()
    assert told(scene, ("activate", "farm_house"), ("prepare", "ship")) == (
        "Activates the Farm House with a boatman and a craftsman. Prepares the Ship with a knight."
    )


@pytest.mark.parametrize(
    ("things", "moves", "text"),
    [
        (
            staffed("village"),
            [("recruit", "village", "trader"), ("tile", "tailor_shop")],
            "Recruits a trader, and takes the Tailor Shop.",
        ),
        (staffed("castle"), [("recruit", "castle", "knight")], "Recruits a knight (now 5 draws)."),
        (
            {"pharmacy": "monk", "coins": 2, "development": 2},
            [("study", 2)],
            "Uses the Pharmacy (−2 coins, +2 development, +1 citizen, now status 2).",
        ),
        (
            staffed("wagon"),
            [("travel", "wagon", "orleans_chateaudun", None)],
            "Takes the Wagon to Châteaudun.",
        ),
        (staffed("guildhall"), [("use", "guildhall")], "Builds a trading station in Orléans."),
        (
            {"town_hall": "monk"},
            [("donate", "town_hall", "monk", "cathedral", "coins")],
            "Sends a monk to the deed Cathedral (+2 coins).",
        ),
        (
            {"bathhouse": "monk", "bag": "knight"},
            [("use", "bathhouse"), ("bathe", "ship", 2, "knight")],
            "Uses the Bathhouse, and draws a knight. Puts a knight on the Ship.",
        ),
        (
            {"technology": 1},
            [PASS, ("technology", "ship", 0)],
            "Passes. Replaces the Ship's farmer with technology.",
        ),
    ],
)
def test_actions(things, moves, text):
    assert told(Scene(**things).acting(), *moves) == text


def test_an_event_is_told_apart_from_the_census_that_follows_it():
    scene = last_to_pass(Scene(farmer=2, stations="tours blois").give(1, farmer=1), "trading_day")
    scene.give(2, coins=1)
    assert told(scene, PASS) == "Passes. Trading day: seat 1 +2 coins."
    heading = narrator_of(scene).round(scene.position)
    assert heading.endswith(". Seat 2 starts. Census: seat 1 +1 coin, seat 3 −1 coin.")


def test_the_plague_and_torture():
    scene = last_to_pass(Scene().give(2, bag="monk"), "plague")
    assert told(scene, PASS) == "Passes. The plague takes a monk from seat 3."
    assert told(last_to_pass(Scene(), "plague"), PASS) == "Passes. The plague takes nobody."
    scene = Scene(coins=3, bag="monk", stations="tours").give(1, goods="grain")
    scene.meet("harvest")
    assert told(scene, ("forfeit", "follower", None), ("forfeit", "station", "tours")) == (
        "Under torture, gives up a monk. Under torture, gives up the station in Tours."
    )


def columns_of(scene, *moves):
    steps = steps_of(scene, *moves)
    games = zeros(GAME.position, len(steps))
    for index, step in enumerate(steps):
        games[index] = step.before
    columns = GAME.event_columns(
        GAME.cards, games.raw, np.array([step.move for step in steps], np.int32)
    )
    return {name: column.tolist() for name, column in columns.items()}


def decisions(scene, *moves):
    columns = columns_of(scene, *moves)
    named = (columns[name] for name in ("event", "place", "what", "where", "number"))
    return list(zip(*named, strict=True))


def test_the_columns_name_each_decision():
    scene = Scene(bag="monk", ship="- - knight").drawing()
    assert decisions(scene, ("draw", 1), ("recall", "ship", 2)) == [
        ("draw", "none", "none", "none", 1),
        ("recall", "ship", "knight", "none", 3),
    ]
    scene = Scene(**staffed("ship")).give(1, town_hall="farmer").route("orleans_blois", "wool")
    trip = ("travel", "ship", "orleans_blois", "wool")
    deed = ("donate", "town_hall", "farmer", "canalization", "development")
    assert decisions(scene.acting(), trip, deed, PASS) == [
        ("travel", "ship", "wool", "orleans_blois", 0),
        ("donate", "town_hall", "farmer", "canalization", 1),
        ("pass", "none", "act", "none", 0),
    ]
    scene = Scene(tiles="school", goods="wool")
    scene.meet("harvest")
    assert decisions(scene, ("forfeit", "tile", "school"), ("forfeit", "good", "wool")) == [
        ("forfeit", "school", "tile", "none", 0),
        ("forfeit", "none", "wool", "none", 0),
    ]


def test_the_columns_hold_what_the_decider_had():
    scene = Scene().give(1, coins=4, bag="monk monk", market="knight", tiles="school", knight=2)
    columns = columns_of(scene.acting("taxes", seat=1), PASS)
    counts = {name: value for name, (value,) in columns.items() if value and value != "none"}
    assert counts == {
        **{"event": "pass", "what": "act", "hour_glass": "taxes", "coins": 4, "knights": 2},
        **{"followers": 3, "in_bag": 2, "on_market": 1, "tiles": 1, "has_school": True},
    }


def test_a_picture_shows_where_an_editions_route_leads():
    moved = 'map.route.orleans_chartres.ends=["orleans", "tours"]'
    state = State.new("orleans", 2, seed=1, edition=load_edition(GAME, settings=[moved]))
    routes = state.notation.regions(state.position, state.to_dict())[0].map.routes
    ends = {route.id: route.ends for route in routes}
    assert ends["route-orleans-chartres"] == ("town-orleans", "town-tours")
