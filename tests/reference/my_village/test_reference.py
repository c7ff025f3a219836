"""The plain rules on their own, in small positions."""

import tomllib
from pathlib import Path

import pytest

from tests.reference.my_village import Game, deaths

COMPONENTS = Path(__file__).parents[3] / "simulator/games/my_village/data/components.toml"


class Threes:
    def dice(self, round, colour, count):
        return [3] * count

    def rat(self, nth_death):
        return 99

    def draw(self, pile, candidates):
        return candidates[0]


@pytest.fixture
def edition():
    return tomllib.loads(COMPONENTS.read_text(encoding="utf-8"))


def start(edition):
    return Game(edition, 3, "abc", Threes())


def bound(edition, verb, subject, value, *, at_leisure=False, tested=0):
    return Game(edition, 3, "abc", Threes(), [(verb, subject, value, at_leisure)], tested)


def churches(game):
    return {move[1] for move in game.legal_moves() if move[0] == "church"}


def buy(game, *action):
    game.apply(action)
    game.apply(("dice", ("white", 3), ("white", 3), 0))
    return game.snapshot()["villages"][0]


def test_a_building_arrives_after_its_last_good(edition):
    edition["church"]["travel"].update(coins=1, goods={"beer": 1}, coins_per_good=2)
    edition["start_coins"][0] = 2
    assert "travel" not in churches(start(edition))

    edition["start_coins"][0] = 3
    game = start(edition)
    village = buy(game, "church", "travel", 6)
    assert (village["church"], village["coins"], village["time"]) == (None, 2, 3)
    game.apply(("pay", "coins"))
    village = game.snapshot()["villages"][0]
    assert (village["church"], village["coins"]) == ("travel", 0)


def test_a_new_council_gains_before_it_acts_with_its_own_numbers(edition):
    gain = {"any": 1, "beer": 5, "story": 2, "coins": 3}
    edition["council"]["hanse"] = {"ability": "guild", "banner": [6], "spaces": 1, "gain": gain}
    village = buy(start(edition), "council", "hanse", 6)
    assert (village["wild"], village["goods"]["beer"]) == (1, 5)
    assert (village["tree"], village["coins"]) == (2, 4)


def test_sanatories_answer_clockwise_before_anyone_loses(edition):
    edition["church"]["hospice"] = {"ability": "sanatory", "banner": [6], "uses": 1}
    table = start(edition)._table
    table.villages[0].church, table.villages[2].church = "sanatory", "hospice"
    for village in table.villages:
        village.tree = 8
    table.seat = 1

    invasion = deaths._move_rat(table)
    next(invasion)
    assert table.seat == 2
    invasion.send(("accept",))
    assert (table.seat, table.villages[2].sanatory_used, table.villages[1].tree) == (0, 1, 8)
    with pytest.raises(StopIteration):
        invasion.send(("accept",))
    assert (table.seat, [village.tree for village in table.villages]) == (1, [8, 4, 8])


@pytest.fixture
def free_churches(edition):
    edition["church"] = {
        name: {"ability": "travel", "banner": [value], "gain": {"coins": 5}}
        for name, value in [("shown", 6), ("other", 6), ("dear", 7)]
    }
    edition["start_coins"][0] = 1  # turns the dice from 6 to 7
    return edition


@pytest.mark.parametrize(
    ("rule", "terms", "offered", "compulsory"),
    [
        (("force", "church", "shown"), {}, {"shown"}, True),
        (("force", "church", "dear"), {}, {"dear"}, False),
        (("force", "church", "shown"), {"tested": 1}, {"shown", "other", "dear"}, False),
        (("reserve", "church", "shown"), {}, {"shown"}, True),
        (("reserve", "church", "shown"), {"at_leisure": True}, {"shown"}, False),
        (("reserve", "church", "shown"), {"tested": 1}, {"other", "dear"}, False),
        (("reserve", "church", "none"), {}, set(), False),
        (("ban", "church", "shown"), {}, {"other", "dear"}, False),
        (("force", "area", "church"), {}, {"shown", "other"}, True),
        (("force", "opening", "church"), {}, {"shown", "other", "dear"}, True),
        (("force", "church_round", "1"), {}, {"shown", "other"}, True),
        (("force", "church_round", "2"), {}, set(), False),
    ],
)
def test_restrictions_on_churches(free_churches, rule, terms, offered, compulsory):
    game = bound(free_churches, *rule, **terms)
    assert churches(game) == offered
    assert (("headman",) not in game.legal_moves()) == compulsory


def test_a_granted_church_brings_no_gain(free_churches):
    state = bound(free_churches, "grant", "church", "dear").snapshot()
    assert (state["villages"][0]["church"], state["villages"][0]["coins"]) == ("dear", 1)
    assert state["churches"] == ["other", "shown"]


@pytest.mark.parametrize(
    ("habit", "buried"),
    [
        (("church_round", "5"), {"councilman", "traveller", "craftsman", "merchant"}),
        (("first_death", "abbot"), {"abbot"}),
    ],
)
def test_a_habit_limits_who_is_buried(edition, habit, buried):
    edition["life_track"] = 1
    game = bound(edition, "force", *habit)
    buy(game, "headman")
    game.apply(("decline",))
    assert game.legal_moves() == {("bury", villager) for villager in buried}


def cards_with_time(edition):
    cards = [edition["field"], edition["meeting_place"]]
    for kind in ("church", "council", "craft", "travel"):
        cards += edition[kind].values()
    return cards


@pytest.mark.parametrize(
    ("ending", "deaths_to_end", "plague_dice"),
    [("early", 3, {1, 2}), ("late", 3, {0}), ("late", 4, {0, 1, 2})],
)
def test_an_ending_counts_the_dice_with_the_action(edition, ending, deaths_to_end, plague_dice):
    edition.update(life_track=2, plague_die_time=1)
    edition["players"]["3"].update(deaths_to_end=deaths_to_end, black_dice=2)
    for card in cards_with_time(edition):
        card["time"] = 0  # so that no action is fatal by itself
    edition["steward"].update(time=[0], coins=[0])
    game = bound(edition, "force", "ending", ending)
    game.apply(("headman",))
    assert {[a[0], b[0]].count("black") for _, a, b, _ in game.legal_moves()} == plague_dice


@pytest.mark.parametrize(("gift", "time"), [("2", 2), ("9", 4)])
def test_lost_time_stops_before_the_bridge(edition, gift, time):
    edition["life_track"] = 5
    assert bound(edition, "grant", "lost_time", gift).snapshot()["villages"][0]["time"] == time


def test_either_of_two_villagers_may_be_buried_first(edition):
    edition["life_track"] = 1
    game = bound(edition, "force", "bury_either", "abbot_merchant")
    buy(game, "headman")
    game.apply(("decline",))
    assert game.legal_moves() == {("bury", "abbot"), ("bury", "merchant")}
