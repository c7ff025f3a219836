"""The plain rules on their own, in small positions."""

import tomllib
from pathlib import Path

import pytest

from tests.reference.my_village import Game, deaths, pursuit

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


def start(edition, *restrictions, tested=0):
    return Game(edition, 3, "abc", Threes(), restrictions, tested)


def churches(game):
    return {move[1] for move in game.legal_moves() if move[0] == "church"}


def test_a_pursued_card_is_compulsory_only_when_white_dice_show_it(edition):
    assert start(edition, ("force", "church", "travel")).legal_moves() == {("church", "travel", 6)}
    edition["church"]["travel"]["banner"] = [7]
    game = start(edition, ("force", "church", "travel"))
    assert churches(game) == {"travel"}
    assert ("headman",) in game.legal_moves()


def test_cards_are_closed_to_the_right_players(edition):
    others = {"sanatory", "cloister", "trading"}
    assert churches(start(edition, ("ban", "church", "travel"))) == others
    assert churches(start(edition, ("reserve", "church", "travel"), tested=1)) == others
    assert churches(start(edition, ("force", "church", "travel"), tested=1)) == {*others, "travel"}
    assert churches(start(edition, ("force", "church", "none"))) == set()


def test_the_buyer_of_a_pursued_card_is_buried_last(edition):
    table = start(edition, ("force", "church", "travel"))._table
    village = table.villages[0]
    assert village.villagers - pursuit.mortals(table, village) == {"abbot"}
    table.churches.remove("travel")
    assert "abbot" in pursuit.mortals(table, village)


def test_a_granted_card_does_not_act(edition):
    state = start(edition, ("grant", "council", "monetary"), ("grant", "story", "2")).snapshot()
    village = state["villages"][0]
    assert (village["council"], village["coins"], village["tree"]) == ("monetary", 1, 2)
    assert "monetary" not in state["councils"]


def buy(game, *action):
    game.apply(action)
    game.apply(("dice", ("white", 3), ("white", 3), 0))
    return game.snapshot()["villages"][0]


def test_a_building_arrives_after_its_last_good(edition):
    edition["church"]["travel"].update(coins=1, goods={"beer": 1}, coins_per_good=2)
    assert "travel" not in churches(start(edition, ("grant", "coins", "1")))
    assert ("headman",) in start(edition, ("force", "church", "travel")).legal_moves()

    game = start(edition, ("grant", "coins", "2"))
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
    assert start(edition, ("grant", "council", "hanse")).snapshot()["villages"][0]["wild"] == 0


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
