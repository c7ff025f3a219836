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
