from collections import Counter
from itertools import islice
from statistics import median

import pytest

from simulator.editions.edition import ASSUMED, built_in_edition, first_released, released_edition
from simulator.editions.plausible import plausible_editions, plausible_set
from simulator.editions.ranges import Sampler
from simulator.games import find_game

BUILT_IN = built_in_edition(find_game("my-village"))


@pytest.fixture(scope="module")
def drawn():
    sampler = Sampler(BUILT_IN)
    shipped = plausible_set(BUILT_IN.game)
    members = map(BUILT_IN.changed, [*shipped.values(), *shipped.values(held_out=True)])
    return [*map(sampler.draw, range(60)), *members, BUILT_IN]


def test_only_assumed_values_change_and_every_unknown_does(drawn):
    changed = {key for edition in drawn for key in edition.differences(BUILT_IN)}
    assert {BUILT_IN.evidence(key) for key in changed} == {ASSUMED}
    assert changed == {key for keys in Sampler(BUILT_IN).unknowns.values() for key in keys}


def test_a_seed_always_draws_the_same_edition(drawn):
    assert Sampler(BUILT_IN).draw(3).values == drawn[3].values != drawn[4].values


def test_the_table_and_the_crafts_keep_their_facts(drawn):
    for edition in drawn:
        distances = [edition[f"players.{count}.rat_distance"] for count in (2, 3, 4)]
        assert distances == sorted(distances)
        assert len({tuple(board["banner"]) for board in edition["board"].values()}) == 4
        assert edition["craft.brewery.banners"] == [[5], [5], [8], [8]]
        assert (
            len({(c["time"], c["use_time"], c["spaces"]) for c in edition["craft"].values()}) == 1
        )


def test_monks_and_journeys_keep_their_facts(drawn):
    for edition in drawn:
        monks = [monk for stack in edition["monk"].values() for monk in stack]
        assert len({monk["action"] for monk in monks}) == 6
        assert any(m["goods"] == {"horse": 2} and m["coins_per_good"] == 1 for m in monks)
        cards = {name: stack["cards"] for name, stack in edition["travel"].items()}
        assert 3 in [card["prestige"] for card in cards["a"]]
        assert 5 in [card["prestige"] for card in cards["b"]]
        assert {"beer": 1} in [card["onward"] for card in cards["b"]]
        assert [card["prestige"] for card in cards["d"] if card["chapel"]] == [8]
        gray = [card["onward"] for stack in cards.values() for card in stack]
        assert {"coins": 1} in gray and {"time": 3} in gray


def test_customers_keep_their_facts(drawn):
    stand_ins = first_released(BUILT_IN.game)["customers.cards"]
    for edition in drawn:
        cards = edition["customers.cards"]
        faces = [(card["banner"], card["goods"]) for card in cards]
        assert ("any", {"scroll": 2}) in faces and ([3, 11], {"wagon": 1}) in faces
        assert {"any": 1} in [card["goods"] for card in cards]
        assert Counter(card["prestige"] for card in cards) >= Counter([2, 2, 3, 3, 4])
        for card, stand_in in zip(cards, stand_ins, strict=True):
            assert sum(stand_in["goods"].values()) - sum(card["goods"].values()) in (0, 1)
            assert abs(card["prestige"] - stand_in["prestige"]) <= 1


def test_values_that_the_user_confirmed_stay_and_bind_the_others():
    own = {"church.travel.time": 3, "players.4.rat_distance": 8, "board.a.banner": [6, 9]}
    sampler = Sampler(BUILT_IN.changed(own | {"rulings.death_per_crossing": True}))
    assert not own.keys() & sampler.unknowns.keys()
    assert sampler.rulings == ["rulings.trading_free_card_alone"]
    for edition in map(sampler.draw, range(20)):
        assert {key: edition[key] for key in own} == own
        assert edition["players.2.rat_distance"] <= edition["players.3.rat_distance"] <= 8
        assert edition["board.c.banner"] != [6, 9]


def test_the_users_values_win_over_a_fact_that_they_rule_out():
    edition = Sampler(BUILT_IN.changed({"players.4.rat_distance": 3})).draw(1)
    assert edition["players.4.rat_distance"] == 3


def test_the_set_has_100_varied_editions_and_40_others_and_the_built_in_one_is_of_it():
    shipped = plausible_set(BUILT_IN.game)
    assert (len(shipped.editions), len(shipped.held_out)) == (100, 40)
    assert len(set(map(repr, shipped.editions + shipped.held_out))) == 140
    released = released_edition(BUILT_IN.game, "0.2.0")
    assert released.changed(shipped.values()[0]).values == released.values
    varied = [len(set(map(repr, values))) > 1 for values in zip(*shipped.editions, strict=True)]
    assert sum(varied) > 0.95 * len(varied)


@pytest.mark.parametrize("players", [2, 3, 4])
def test_the_built_in_rat_track_is_the_median_of_the_set(players):
    key = f"players.{players}.rat_distance"
    assert BUILT_IN[key] == median(each[key] for each in plausible_set(BUILT_IN.game).values())


@pytest.mark.parametrize("kind", ["church", "council", "board"])
def test_sibling_cards_keep_their_equal_stand_ins(kind):
    assert BUILT_IN[kind] == first_released(BUILT_IN.game)[kind]


def test_studies_take_each_of_the_set_once_and_none_that_is_held_out():
    members = {repr(BUILT_IN.changed(each).flat) for each in plausible_set(BUILT_IN.game).values()}
    assert {repr(each.flat) for each in islice(plausible_editions(BUILT_IN, 1), 100)} == members


def test_the_users_values_override_the_set_and_only_the_rest_is_drawn():
    own = {"monk.quill.1.time": 9, "board.a.banner": [6, 8], "church.travel.prestige": 40}
    editions = list(islice(plausible_editions(BUILT_IN.changed(own), 1), 12))
    assert all({key: each[key] for key in own} == own for each in editions)
    assert all(each["board.b.banner"] != [6, 8] for each in editions)
    assert len({each["church.trading.prestige"] for each in editions}) > 1
