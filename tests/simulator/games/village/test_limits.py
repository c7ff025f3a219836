"""No edition that validates can overflow the engine, and the others are refused with the cause."""

import random

import pytest

from simulator.editions.loading import load_edition
from simulator.errors import InputError
from simulator.games.village import GAME
from tests.simulator.games.playthrough import Playthrough
from tests.simulator.games.village.editions import at_the_limit
from tests.simulator.games.village.whims import new_player

LARGEST, SMALLEST = at_the_limit(max), at_the_limit(min)
FREE = {"life_track": 1, "plague_time": 99, "craft.*.price": {}, "rulings.limited_supply": False}


@pytest.mark.parametrize("edition", [LARGEST, SMALLEST, LARGEST.changed(FREE)])
@pytest.mark.parametrize("players", GAME.player_counts)
def test_no_field_wraps_at_the_limits(edition, players):
    """Plain Python refuses a number that a field cannot hold."""
    play, choose = Playthrough(edition, players, 1, compiled=False), new_player(random.Random(1))
    for _ in range(400):
        if not play.position.over:
            play.apply(play.pick(choose))
            play.check()
    assert sum(row["win"] for row in play.rows()) == pytest.approx(1)


def test_growing_numbers_fit_until_the_move_cap():
    most = LARGEST.flat
    turn_time = most["plague_time"] + most["craft.smithy.train_time"] * 2
    per_move = max(
        most["mill.coins_gained"] * most["coin_prestige"],
        most["council.privilege.prestige"] + most["mass.majority_prestige"],
        turn_time,
    )
    assert GAME.move_cap * per_move < 2**30  # prestige, coins and time
    assert max(GAME.move_cap + 1, turn_time) < 2**15  # rounds, turns and deaths due
    assert sum(most[f"supply.{cube}"] for cube in LARGEST["players.4.bag"]) + 50 <= 255
    assert sum(LARGEST["players.4.spaces"].values()) < 256  # draws of a round


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        (["supply.plague=0"], "supply.plague = 0: should be greater than or equal to 1"),
        (["supply.green=51"], "supply.green = 51: should be less than or equal to 50"),
        (["players.2.spaces.*=0"], "players.2.spaces: at least one of these must be more than 0"),
        (["players.3.chronicle.*=0"], "players.3.chronicle: at least one"),
        (["players.4.graves=0"], "players.4.graves = 0"),
        (["life_track=0"], "life_track = 0"),
        (["generations=[4,3,2]"], "generations = .* at least 4 items"),
        (["generations=[1,1,1,1]", "players.2.graves=9"], "2 families are too few"),
        (["players.3.extra_coins=[1,2]"], "one number for each of the 3 seats"),
        (["craft.office.price=1 horse"], "craft.office.price.horse"),
        (["customers.cards.1.goods=2 beer"], "'2 beer' is not an amount"),
        (["travel.path.a_c.pink=1"], "Unknown key 'travel.path.a_c"),
        (["mill.time=yes"], "mill.time = yes: should be a whole number"),
    ],
)
def test_bad_editions_are_refused_with_the_cause(settings, cause):
    with pytest.raises(InputError, match=cause):
        load_edition(GAME, settings=settings)
