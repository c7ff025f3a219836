"""What experiments impose on the tested player, and the extras of house rules."""

import random

import pytest

from simulator.declaration.board_game import Restriction
from simulator.games.my_village import GAME
from simulator.games.my_village.rules.names import CHURCHES, PROFESSIONS
from tests.simulator.games.my_village.editions import BUILT_IN
from tests.simulator.games.my_village.scene import DECLINE, HEADMAN, Scene
from tests.simulator.games.my_village.translation import position_in_words
from tests.simulator.games.my_village.whims import new_player
from tests.simulator.games.playthrough import Playthrough


def terms(*texts):
    return [Restriction(*text.split()) for text in texts]


def churches_for_two_seats(*texts):
    """On offer to the tested player and to the next, when a plague die is needed for a 6."""
    scene = Scene(restrictions=terms(*texts))
    tested = scene.roll([3], [3]).offered("church")
    other = scene.idle().give(1, coins=0).roll([3], [3]).offered("church")
    return [{name for name, _ in offers} for offers in (tested, other)]


@pytest.mark.parametrize(
    ("texts", "tested", "barred_to_others"),
    [
        (["ban church travel"], {"sanatory", "cloister", "trading"}, set()),
        (["ban church travel", "ban church trading"], {"sanatory", "cloister"}, set()),
        (["force church travel"], {"travel"}, set()),
        (["reserve church travel"], {"travel"}, {"travel"}),
        (["force church none"], set(), set()),
        (["reserve church none"], set(), set()),
        (["grant church travel"], set(), {"travel"}),
        (["reserve council guild"], set(CHURCHES), set()),
    ],
)
def test_who_may_buy_which_church(texts, tested, barred_to_others):
    assert churches_for_two_seats(*texts) == [tested, set(CHURCHES) - barred_to_others]


@pytest.mark.parametrize("verb", ["force", "reserve"])
def test_a_pursued_card_must_be_bought_once_two_white_dice_show_its_value(verb):
    scene = Scene(restrictions=terms(f"{verb} council area"), coins=9)
    assert scene.roll([1, 2, 6]).moves == {("council", "area", 3)}
    for white, black in ([1, 6], [2]), ([1, 1], []):
        assert {HEADMAN, ("council", "area", 3)} <= scene.roll(white, black).moves
    scene.act(("council", "area", 3), ("mark", "travel"))
    assert HEADMAN in scene.until_my_turn().roll_for(3).moves


def test_a_card_that_is_reserved_at_leisure_may_wait_and_is_still_kept_from_the_others():
    scene = Scene(restrictions=[Restriction("reserve", "council", "area", True)], coins=9)
    assert HEADMAN in scene.roll([1, 2, 6]).moves
    assert {name for name, _ in scene.offered("council")} == {"area"}
    others = scene.idle().give(1, coins=9).roll([1, 2, 6]).offered("council")
    assert {name for name, _ in others} == {"monetary", "guild", "population"}


def test_a_forced_card_that_another_player_takes_is_no_longer_pursued():
    scene = Scene(restrictions=terms("force church travel"), time=9).give(1, church="travel")
    assert scene.roll_for(6).offered("church") == set()
    scene.act(HEADMAN, DECLINE)
    assert scene.offered("bury") == set(PROFESSIONS)


@pytest.mark.parametrize(
    ("villagers", "may_die"),
    [(["abbot", "councilman", "merchant"], {"merchant"}), (["abbot"], {"abbot"})],
)
def test_a_pursuer_buries_the_villagers_that_it_needs_last(villagers, may_die):
    pursuits = terms("force church travel", "reserve council guild")
    scene = Scene(restrictions=pursuits, villagers=villagers, time=9)
    scene.act(HEADMAN, DECLINE)
    assert scene.offered("bury") == may_die


def villages(edition=BUILT_IN, players=3, **more):
    play = Playthrough(edition, players, seed=2, **more)
    return position_in_words(play)["villages"]


@pytest.mark.parametrize(
    ("texts", "gained"),
    [
        (["grant coins 5", "grant coins 1"], {"coins": 2 + 6}),
        (["grant story 3", "grant prestige 4"], {"tree": 3, "house": 4}),
        (["grant church cloister"], {"church": "cloister"}),
        (["grant council monetary"], {"council": "monetary"}),
        (["grant council guild"], {"council": "guild"}),
    ],
)
def test_a_grant_gives_the_tested_seat_that_and_nothing_else(texts, gained):
    first, second, third = villages()
    assert villages(restrictions=terms(*texts), tested=1) == [first, second | gained, third]


@pytest.mark.parametrize("verb", ["reserve", "force", "ban", "grant"])
@pytest.mark.parametrize("kind", GAME.cards)
def test_restrictions_hold_through_whole_games(verb, kind):
    for seed, card in enumerate(GAME.cards[kind]):
        rng, restrictions = random.Random(seed), [Restriction(verb, kind, card)]
        play = Playthrough(BUILT_IN, 2, seed, restrictions=restrictions, tested=seed % 2)
        choose = new_player(rng)
        while not play.position.over:
            play.apply(play.pick(choose))
        play.check()
        owned = [GAME.named_columns[kind][row[kind]] for row in play.rows()]
        tested, other = owned[seed % 2], owned[1 - seed % 2]
        allowed = {"ban": {*GAME.cards[kind], "none"} - {card}, "grant": {card}}
        assert tested in allowed.get(verb, {card, "none"})
        assert other != card or verb in ("force", "ban")


def test_house_rules_give_extras_by_seat_and_by_board():
    by_seat = {"extra_coins": [0, 1, 2], "extra_story": [3, 0, 0], "extra_prestige": [0, -4, 0]}
    by_board = {"extra_coins": 10, "extra_story": 20, "extra_prestige": 30}
    edition = BUILT_IN.changed({"players.3": by_seat, f"board.{villages()[2]['board']}": by_board})
    purses = [(v["coins"], v["tree"], v["house"]) for v in villages(edition)]
    assert purses == [(1, 3, 0), (3, 0, -4), (15, 20, 30)]
    assert villages(edition, players=2) == villages(players=2)
