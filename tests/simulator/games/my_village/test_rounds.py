"""Set-up, the order of turns, the starting player hand and the end of the game."""

import pytest

from tests.simulator.games.my_village.editions import BUILT_IN
from tests.simulator.games.my_village.scene import DECLINE, END, HEADMAN, Scene, use
from tests.simulator.games.my_village.translation import position_in_words
from tests.simulator.games.playthrough import Playthrough


@pytest.mark.parametrize(("players", "white", "black"), [(2, 8, 3), (3, 6, 2), (4, 8, 3)])
def test_set_up(players, white, black):
    play = Playthrough(BUILT_IN, players, seed=1)
    table = position_in_words(play)
    assert [colour for colour, _ in table["dice"]] == ["black"] * black + ["white"] * white
    assert [village["coins"] for village in table["villages"]] == [1, 2, 3, 4][:players]
    assert all(len(village["villagers"]) == 5 for village in table["villages"])
    assert (len(table["display"]), len(table["customer_pile"]), table["fields"]) == (6, 27, 8)
    assert [1 + len(pile) for pile in table["monk_piles"].values()] == [3, 4, 5]
    assert [len(pile) for pile in table["travel_piles"].values()] == [4, 4, 4, 4, 3]
    assert [len(column) for column in table["crafts"].values()] == [4] * 5


def test_example_a_round_starts_with_a_story_point_and_eight_dice_for_three():
    scene = Scene(players=3)
    assert (scene.table["hand_story"], len(scene.table["dice"])) == (1, 8)
    table = scene.idle(3).table
    assert (table["round"], table["hand_story"], len(table["dice"])) == (2, 2, 8)


@pytest.mark.parametrize("order", [[0, 1, 0, 1], [0, 1, 2], [0, 1, 2, 3]])
def test_the_turns_of_a_round(order):
    scene = Scene(players=max(order) + 1)
    for seat in order:
        assert (scene.table["round"], scene.table["seat"]) == (1, seat)
        scene.idle()
    assert scene.table["round"] == 2


def test_ruling_31_the_hand_changes_the_order_from_the_next_round():
    scene = Scene().idle(4)
    assert scene.act(("hand", 10)) == {"tree": 2}
    assert (scene.table["seat"], scene.table["hand_story"]) == (2, 0)
    assert scene.idle().table["seat"] == 1


def test_ruling_31_the_hand_scores_even_if_taken_in_the_last_round():
    scene = Scene()
    scene.position.deaths = 14
    scene.idle(2).act(("hand", 4))
    assert scene.table["over"]
    assert [row["score_hand"] for row in scene.rows()] == [0, 0, 1]


def test_the_starting_player_may_take_the_hand_only_on_a_second_turn():
    scene = Scene(players=2)
    assert scene.roll_for(4).offered("hand") == set()
    assert scene.idle(2).roll_for(4).offered("hand") == {4}


def test_the_hand_is_taken_at_most_once_a_round():
    scene = Scene().idle()
    scene.act(("hand", 4))
    assert scene.roll_for(4).offered("hand") == set()


def test_ruling_04_there_is_no_pass_but_the_headman_is_always_there():
    assert Scene(without=["traveller"]).roll([3, 4]).moves == {HEADMAN}


def test_ruling_04_a_forfeited_action_still_costs_its_banner():
    assert Scene().act(HEADMAN, DECLINE) == {"time": 1}
    scene = Scene().idle()
    assert scene.act(("forfeit_hand", 4)) == {}
    assert (scene.table["hand_owner"], scene.table["hand_story"]) == (0, 1)


def test_ruling_04_a_card_paid_for_is_taken():
    scene = Scene()
    assert scene.act(("church", "travel", 6)) == {"time": 3, "church": "travel"}
    assert scene.table["seat"] == 1


@pytest.mark.parametrize(("players", "deaths"), [(2, 9), (3, 14), (4, 18)])
def test_the_game_ends_with_the_round_that_fills_the_coffins(players, deaths):
    scene, turns = Scene(players=players), 4 if players == 2 else players
    scene.position.deaths = deaths - 1
    assert not scene.idle(turns).table["over"]
    scene.give(time=9).act(HEADMAN, DECLINE, ("bury", "abbot"))
    assert not scene.idle(turns - 2).table["over"]
    assert scene.idle().table["over"]


def test_ruling_35_players_who_spend_no_time_never_end_the_game():
    scene = Scene()
    for _ in range(30):
        assert scene.act(("white", 3), use("school"), DECLINE, END) == {}
    assert (scene.table["round"], scene.table["over"]) == (11, False)
