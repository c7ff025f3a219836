"""Making a banner value, and the fairness of dice and draws."""

import random
from collections import Counter
from itertools import combinations_with_replacement, product
from math import factorial, prod

import pytest
from scipy.stats import chisquare

from simulator.games.my_village.rules.dice import roll_pool
from simulator.games.my_village.rules.position import Phase
from tests.simulator.games.my_village.editions import BUILT_IN
from tests.simulator.games.my_village.scene import DECLINE, HEADMAN, Scene, black, dice
from tests.simulator.games.my_village.translation import position_in_words
from tests.simulator.games.playthrough import Playthrough

FAIR = 0.001  # the least p-value; the seeds are fixed, so a test cannot fail by chance


def test_example_two_coins_make_a_3_without_the_plague_die():
    def choose(pair):
        scene = Scene(coins=2).roll(white=[1, 4], black=[2])
        return scene.play(("white", 3), pair)

    assert choose(dice(1, 4)) == {"coins": -2}
    assert choose(dice(1, black(2))) == {"time": 2}


def test_the_two_dice_leave_the_pool():
    scene = Scene().roll(white=[1, 1, 2], black=[1])
    scene.play(("white", 3), dice(1, 2))
    assert scene.table["dice"] == [("black", 1), ("white", 1)]


def test_a_value_is_the_sum_of_two_different_dice():
    assert Scene().roll([3, 6]).offered("church") == set()


def test_ruling_05_plague_dice_cost_time_when_changed_and_for_the_headman():
    scene = Scene(coins=1).roll(black=[2, 2])
    assert scene.play(("white", 3), dice(black(2), black(2))) == {"coins": -1, "time": 4}
    scene = Scene().roll(white=[1], black=[6])
    assert scene.play(HEADMAN, dice(1, black(6)), DECLINE) == {"time": 3}


def test_ruling_06_dice_do_not_wrap():
    assert Scene({"school.banner": "any"}, coins=1).roll([6, 6]).offered("white") == {11, 12}


def test_ruling_06_coins_and_markers_combine():
    scene = Scene(coins=1, tile="play", markers=1).roll([3, 6])
    assert scene.play(("white", 3)) == {}
    assert scene.moves == {dice(3, 6, markers=1)}
    assert scene.play(dice(3, 6, markers=1)) == {"coins": -1, "markers": -1}


def test_ruling_06_dice_are_changed_only_before_the_action():
    assert Scene().roll([1, 2]).offered("field") == set()  # whose coin would pay for the change


def test_coins_for_the_price_cannot_also_change_the_dice():
    assert Scene(coins=1).roll([3, 3]).offered("travel") == set()
    assert Scene(coins=2).roll([3, 3]).offered("travel") == {7}


@pytest.mark.parametrize("markers", [0, 1, 2])
def test_the_values_in_reach_are_those_found_by_trying_every_face(markers):
    scene = Scene({"school.banner": "any"}, tile="play", markers=markers)
    for a, b in combinations_with_replacement(range(1, 7), 2):
        for coins in (0, 1, 2, 5, 10):
            reachable = {
                x + y
                for x, y in product(range(1, 7), repeat=2)
                if sum(sorted([abs(x - a), abs(y - b)])[: 2 - markers]) <= coins
            }
            assert scene.give(coins=coins).roll([a], [b]).offered("white") == reachable


def test_every_roll_is_as_likely_as_with_real_dice():
    scene, whites, blacks, both = Scene({"players.3.white_dice": 12}), [], [], []
    for scene.position.round in range(1, 7001):
        roll_pool(scene.position, scene.packed, scene.luck)
        counts = [scene.position.pool >> 4 * die & 15 for die in range(12)]
        whites.append(counts[:6])
        blacks.append(tuple(counts[6:]))
        both.append((counts[0] > 1, counts[6] > 0))
    assert chisquare([sum(face) for face in zip(*whites, strict=True)]).pvalue > FAIR
    pairs = Counter(blacks)
    odds = [2 / prod(map(factorial, pair)) / 36 for pair in pairs]
    assert chisquare(list(pairs.values()), [7000 * p for p in odds]).pvalue > FAIR
    twins, plague = 1 - (5 / 6) ** 12 - 2 * (5 / 6) ** 11, 1 - (5 / 6) ** 2
    cells = list(product((False, True), repeat=2))
    expected = [7000 * abs(1 - w - twins) * abs(1 - b - plague) for w, b in cells]
    assert chisquare([both.count(cell) for cell in cells], expected).pvalue > FAIR


def test_boards_customers_and_monks_are_dealt_evenly():
    boards, customers, monks = Counter(), Counter(), Counter()
    for seed in range(480):
        play = Playthrough(BUILT_IN, 4, seed)
        table = position_in_words(play)
        boards["".join(village["board"] for village in table["villages"])] += 1
        customers.update(table["display"])
        monks[table["monk_tops"]["quill"], table["monk_tops"]["rosary"]] += 1
    assert (len(boards), len(customers), len(monks)) == (24, 33, 15)
    assert all(chisquare(list(c.values())).pvalue > FAIR for c in (boards, customers, monks))


def test_choices_and_card_values_leave_the_dice_and_the_rat_alone():
    def luck_seen(edition, choices):
        play, rng = Playthrough(edition, 4, seed=7), random.Random(choices)
        game, rolls, rat = play.position, {}, {}
        while not game.over:
            rolls.setdefault(game.round, game.pool)
            if game.phase == Phase.ACTION:
                rat[game.deaths] = game.rat
            play.apply(rng.choice(play.legal_moves()))
        return rolls, rat

    first = luck_seen(BUILT_IN, choices=1)
    for other in luck_seen(BUILT_IN, 2), luck_seen(BUILT_IN.changed({"field.time": 0}), 3):
        for mine, theirs in zip(first, other, strict=True):
            common = mine.keys() & theirs.keys()
            assert len(common) > 10 and len({mine[key] for key in common}) > 5
            assert all(mine[key] == theirs[key] for key in common)
