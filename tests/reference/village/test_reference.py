"""The plain rules on their own: nothing is lost or made up, and the rulebook's example adds up."""

import random
import tomllib
from collections import Counter
from pathlib import Path

import pytest

from tests.reference.restrictions import Restrictions
from tests.reference.stepping import SteppedGame
from tests.reference.village import Game, deaths, scoring, turn
from tests.reference.village.table import Table

COMPONENTS = Path(__file__).parents[3] / "simulator/games/village/data/components.toml"


class Chance(random.Random):
    def draw(self, key, candidates):
        return self.choice(candidates)


@pytest.fixture
def edition():
    return tomllib.loads(COMPONENTS.read_text(encoding="utf-8"))


def check_pieces(edition, state):
    families = state["families"]
    pieces = Counter(state["green_bag"])
    for held in (state["supply"], *state["spaces"].values()):
        pieces.update(held)
    for family in families:
        pieces.update(family["stock"])
        assert min(family["stock"].values()) >= 0
        assert family["stock"]["grain"] <= 5
        assert len(family["members"]) + len(family["unborn"]) + sum(family["dead"].values()) == 11
    assert pieces == Counter(edition["supply"])
    if edition["rulings"]["limited_supply"]:
        assert min(state["supply"].values()) >= 0

    served = [tile for family in families for tile in family["served"]]
    assert sorted(state["pile"] + state["stalls"] + state["queue"] + served) == list(range(24))
    assert sum(state["chronicle"].values()) == sum(each["dead"]["chronicle"] for each in families)
    assert state["graves"] == sum(each["dead"]["graves"] for each in families)


@pytest.mark.parametrize("players", [2, 3, 4])
@pytest.mark.parametrize("rulings", [True, False])
@pytest.mark.parametrize("seed", range(3))
def test_random_games_end_and_conserve_every_piece(edition, players, rulings, seed):
    edition["rulings"] = dict.fromkeys(edition["rulings"], rulings)
    chance = Chance(seed)
    game = Game(edition, players, chance)
    while not game.over:
        game.apply(chance.choice(sorted(game.legal_moves(), key=repr)))
        state = game.snapshot()
        check_pieces(edition, state)
        assert state["round"] < 50
    assert sum(game.win_shares()) == pytest.approx(1)


def test_the_scoring_example_totals_39(edition):
    """The rulebook prints the six sums; these pieces are one way to reach them."""
    table = Table(edition, 3, Chance(0))
    family = table.families[0]
    family.cities = {"a", "b", "c"}
    family.members = [(2, ("council", 2)), (3, ("church", 1)), (3, ("church", 3)), (4, ("bag", 0))]
    family.dead["chronicle"] = 4
    family.served = {11, 22, 23}
    family.stock["coins"] = 2

    pad = {source: points for source, points in scoring.score_pad(table, 0).items() if points}
    assert list(pad) == ["travel", "council", "church", "chronicle", "customers", "coins"]
    assert list(pad.values()) == [6, 2, 6, 7, 16, 2]
    assert sum(pad.values()) == 39


def bound(edition, verb, subject, value):
    """A table with a green cube on each of three spaces, and a plague cube at the harvest."""
    table = Table(edition, 2, Chance(0), Restrictions([(verb, subject, value, False)]))
    for space in ("family", "crafts", "market"):
        table.spaces[space]["green"] = 2
    table.spaces["harvest"]["plague"] = 1
    return table, table.families[0]


def turn_of(table, family):
    return SteppedGame(table, turn.take_turn(table, family))


def spaces(game):
    return {move[1] for move in game.legal_moves() if move[0] == "take"}


def test_a_forced_area_is_due_once_a_round(edition):
    table, family = bound(edition, "force", "area", "family")
    family.members.append((1, ("council", 1)))  # who could be recalled
    game = turn_of(table, family)
    assert game.legal_moves() == {("take", "family", "green")}
    game.apply(("take", "family", "green"))
    assert game.legal_moves() == {("birth",)}
    game.apply(("birth",))
    assert len(spaces(turn_of(table, family))) == 4
    table.prepare_round()
    assert spaces(turn_of(table, family)) == {"family"}


def test_a_ban_can_leave_only_a_pass_at_the_well(edition):
    table, family = bound(edition, "ban", "area", "market")
    family.members, family.unborn, family.stock = [], [], Counter(brown=3)
    game = turn_of(table, family)
    game.apply(("well",))
    game.apply(("offer", "brown", 0))
    assert game.legal_moves() == {("pass",)}


@pytest.mark.parametrize(
    ("ending", "graves", "offered"),
    [
        ("early", 3, {"harvest"}),
        ("late", 3, {"family", "crafts", "market"}),
        ("late", 4, {"harvest", "family", "crafts", "market"}),
    ],
)
def test_an_ending_seeks_or_avoids_a_fatal_plague_cube(edition, ending, graves, offered):
    edition["players"]["2"]["graves"] = graves
    table, family = bound(edition, "force", "ending", ending)
    family.time = edition["life_track"] - edition["plague_time"]
    assert spaces(turn_of(table, family)) == offered


def test_only_the_first_death_is_forced(edition):
    table, family = bound(edition, "force", "first_death", "council")
    family.members += [(1, ("council", 1))] * 2
    family.deaths_due = 2
    game = SteppedGame(table, deaths.resolve(table, family))
    assert game.legal_moves() == {("bury", ("council", 1))}
    game.apply(("bury", ("council", 1)))
    assert game.legal_moves() == {("bury", ("council", 1)), ("bury", ("farmyard", 0))}


def test_a_late_gift_comes_at_the_third_death_and_skips_what_the_supply_lacks(edition):
    table, family = bound(edition, "grant", "late_cubes", "5")
    table.supply["pink"], family.stock, family.deaths_due = 0, Counter(), 4
    game = SteppedGame(table, deaths.resolve(table, family))
    gift = Counter(brown=2, orange=1, green=1)
    for stock in (Counter(), Counter(), gift, gift):
        game.apply(("bury", ("farmyard", 0)))
        assert family.stock == stock
