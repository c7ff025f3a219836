"""The plain rules on their own, in small positions."""

import tomllib
from pathlib import Path

import pytest

from tests.reference.my_village import Game, pursuit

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
