"""No edition that validates can overflow the engine, and the others are refused with the cause."""

import os
import random
from itertools import combinations

import numpy as np
import pytest

from simulator.editions.loading import load_edition
from simulator.engine.bundles import count_of, one, total
from simulator.engine.interface import MAX_MOVES
from simulator.engine.kernels import JIT_IS_OFF
from simulator.engine.moves import move_of
from simulator.engine.records import dtype_of
from simulator.errors import InputError
from simulator.games.my_village import GAME
from simulator.games.my_village.rules import names
from simulator.games.my_village.rules.goods import goods_missing
from simulator.games.my_village.rules.moves import Kind
from simulator.games.my_village.rules.position import FIRST_CUSTOMER, Phase, Position
from tests.simulator.games.my_village.editions import BUILT_IN, at_the_limit
from tests.simulator.games.my_village.scene import Scene, use
from tests.simulator.games.my_village.whims import new_player
from tests.simulator.games.playthrough import Playthrough

LARGEST, SMALLEST = at_the_limit(max), at_the_limit(min)
CAP = GAME.move_cap
GAINED = 2 * names.MAX_GAINED  # of a good, by a church and a council chamber


def largest(*patterns):
    """The largest number that the schema allows under any key with one of these parts."""
    found = [value for key, value in LARGEST.flat.items() if set(patterns) & set(key.split("."))]
    numbers = [list(value.values()) if isinstance(value, dict) else value for value in found]
    return max(int(np.max(each)) for each in numbers)


def set_of_up_to(members):
    return 2**members - 1


def bounds():
    """For each field of a position, a size that it cannot pass before the move cap, and why."""
    points = largest("prestige", "extra_prestige", "chronicle_story", "extra_story")
    coins = largest("coins_gained", "start_coins", "extra_coins")
    time = largest("time", "use_time", "plague_die_time")
    spaces, goods = largest("spaces", "uses"), largest("goods", "onward")
    banners = FIRST_CUSTOMER + names.MAX_CUSTOMERS
    per_move = CAP + 4  # one gain a move, and a seat's, a board's and an experiment's at the start
    return {
        # Each of these grows by at most one a move.
        ("round", "turns", "hand_story", "deaths", "laborers"): CAP + 1,
        ("coins", "spare_coins"): per_move * coins,
        ("tree", "house", "lost_to_rats"): per_move * (points + 1),  # 1: a round's, on the hand
        ("time_paid",): CAP * 3 * time,  # a move pays for at most two plague dice and a banner
        # A life track of 1, and a turn with both plague dice and every white banner.
        ("deaths_due",): (2 + banners) * time,
        ("customer_prestige",): names.MAX_CUSTOMERS * points,
        ("travel_prestige",): names.JOURNEYS * points,
        ("clock",): LARGEST["life_track"],
        ("rat",): largest("rat_distance"),
        ("coins_per_good",): largest("coins_per_good"),
        ("markers", "sanatory_used"): spaces,
        ("monks",): len(LARGEST["window_prestige"]),
        ("chronicle",): len(LARGEST["chronicle_story"]),
        ("most_customers", "paid_customers"): len(LARGEST["steward.time"]),
        ("turns_this_round",): 4 * largest("turns_each"),
        ("fields",): LARGEST["field.copies"],
        ("copies",): len(LARGEST["craft.smithy.banners"]),
        ("monk_tops", "travel_cards", "drawn"): names.MAX_IN_STACK,
        ("tile", "banner"): banners,
        ("action",): move_of(Kind.END, 255, 255, 12),
        ("players", "seat", "starter", "hand_owner", "board"): 4,
        ("church", "council", "church_ability", "council_ability"): names.MAX_IN_DECK,
        ("headman", "journeys", "school_visits", "monk_action", "phase"): max(Phase),
        # Bundles and sets.
        ("store", "firm_goods", "goods_or_coins"): (max(spaces + GAINED, 2 * goods) + 1)
        * one(names.WILD),
        ("pool",): (largest("white_dice", "black_dice") + 1) << 44,
        ("market", "served", "display", "customer_pile"): set_of_up_to(names.MAX_CUSTOMERS),
        ("used",): set_of_up_to(banners),
        ("plowed_fields",): set_of_up_to(LARGEST["field.copies"]),
        ("monk_piles",): set_of_up_to(len(LARGEST["monk.quill"])),
        ("travel_piles",): set_of_up_to(len(LARGEST["travel.a.cards"])),
        ("craft_banners",): set_of_up_to(13),
        ("crafts", "villagers", "marks"): set_of_up_to(5),
        ("churches", "councils"): set_of_up_to(names.MAX_IN_DECK),
    }


def integer_fields(dtype):
    for name in dtype.names:
        field = dtype[name].base
        if field.names:
            yield from integer_fields(field)
        elif field.kind == "i":
            yield name, field


def test_every_field_of_a_position_holds_its_bound():
    bound = {name: most for fields, most in bounds().items() for name in fields}
    fields = list(integer_fields(dtype_of(Position)))
    assert {name for name, _ in fields} == set(bound)
    assert [name for name, field in fields if bound[name] > np.iinfo(field).max] == []


def test_a_score_fits_its_column_and_the_comparison_of_standings():
    bound = {name: most for fields, most in bounds().items() for name in fields}
    cards = 200 * largest("prestige", "prestige_per_card")  # fewer than 100, each scored twice
    assert bound["house"] + CAP * LARGEST["day_laborer_prestige"] + cards < 2**30
    assert bound["coins"] + bound["tree"] + 255 < 2**30


def test_bundles_of_goods_add_up_at_their_limits():
    each = sum(one(good) for good in range(6))
    stock = (largest("spaces") + GAINED) * each + LARGEST["field.copies"] * one(names.PLOW)
    price = 2 * largest("goods", "onward") * each  # a journey's own and a gray banner's
    for bundle in stock, price:
        assert total(bundle) == sum(count_of(bundle, good) for good in range(6))
    assert (goods_missing(price, 0), goods_missing(0, stock)) == (total(price), 0)
    assert goods_missing(price, stock) == 0
    assert largest("white_dice", "black_dice") < 16  # the pool has four bits for each face


@pytest.mark.parametrize("players", GAME.player_counts)
@pytest.mark.parametrize(
    "edition",
    [SMALLEST, LARGEST, LARGEST.changed({"life_track": 1, "craft.*.banners": ["any"]})],
    ids=["smallest", "largest", "deadliest"],
)
def test_editions_at_the_limits_play_in_plain_python_which_refuses_to_wrap(edition, players):
    play, choose = Playthrough(edition, players, 3, compiled=False), new_player(random.Random(3))
    for _ in range(250):
        if not play.position.over:
            play.apply(play.pick(choose))
    play.check()
    assert play.position.deaths > 0


@pytest.mark.skipif(JIT_IS_OFF, reason="slow, and plain Python cannot wrap unnoticed")
def test_the_counters_are_right_at_the_move_cap():
    changes = {"players.2.turns_each": 1, "board.*.banner": "any", "plague_die_time": 0}
    play = Playthrough(BUILT_IN.changed(changes), 2, 1)
    for move in range(CAP):  # a white value, any dice, the play banner, the end
        moves = play.legal_moves()
        play.apply([moves[min(1, len(moves) - 1)], moves[0], moves[0], moves[-1]][move % 4])
    play.check()
    game = play.position
    assert (game.over, game.turns, game.hand_story) == (False, CAP // 4, CAP // 8 + 1)
    assert game.villages[0].tree == CAP // 8


@pytest.mark.skipif(
    not JIT_IS_OFF and os.environ.get("NUMBA_BOUNDSCHECK") != "1", reason="needs bounds checks"
)
def test_an_overrun_planted_in_the_engine_raises():
    scene = Scene()
    scene.position.seat = len(scene.position.villages)
    with pytest.raises(IndexError):
        scene.legal_moves()


def test_no_list_of_moves_can_fill_its_buffer():
    """Count every move that could be written down in each of the three widest decisions."""
    cards = 2 * names.MAX_IN_DECK + names.MONK_STACK_COUNT
    cards += names.CRAFT_TYPES * names.MAX_CRAFT_CARDS
    actions = (Kind.WHITE_BANNERS + 1 + cards) * 11
    pairs_of_dice = 12 * 13 // 2 * 3
    white_banners = FIRST_CUSTOMER + names.MAX_CUSTOMERS + 2 * names.MAX_FIELDS + 1
    assert max(actions, pairs_of_dice, white_banners) < MAX_MOVES  # `offer_if` needs one spare


def test_the_widest_decisions_are_listed_whole():
    changes = {key: "any" for key in LARGEST.flat if key.endswith(".banner")}
    changes["craft.*.banners"] = [list(sums) for sums in combinations(range(2, 13), 10)][:8]
    changes |= {key: {} for key in LARGEST.flat if key.endswith(".goods")}
    scene = Scene(LARGEST.changed(changes).values, players=2, coins=10**6).idle()
    scene.give(1, coins=10**6).roll(range(1, 7), range(1, 7))
    assert len(scene.legal_moves()) == 1 + 11 * (7 + 4 + 4) + 5 * 8 * 10
    scene.give(1, market=range(names.MAX_CUSTOMERS), fields=[False] * names.MAX_FIELDS, plow=1)
    scene.act(("white", 7))
    assert len(scene.legal_moves()) == 2 + names.MAX_CUSTOMERS + 2 * names.MAX_FIELDS
    assert scene.play(use("customer", 39))["served"] == [39]


@pytest.mark.parametrize(
    ("setting", "cause"),
    [
        ("players.4.white_dice=4", "players.4: a round needs 8 dice"),
        ("players.2.turns_each=3", "players.2: a round needs 12 dice"),
        ("players.3.turns_each=0", "turns_each = 0: .* 1"),
        ("players.3.deaths_to_end=0", "deaths_to_end = 0: .* 1"),
        ("players.3.rat_distance=0", "rat_distance = 0: .* 1"),
        ("players.2.extra_coins=[1]", "extra_coins needs one number for each of the 2 seats"),
        ("life_track=0", "life_track = 0: .* 1"),
        ("field.time=-1", "field.time = -1: .* 0"),
        ("field.time=1.5", "field.time = 1.5: .*(whole|integer)"),
        ("field.time=true", "field.time = .*whole number"),
        ("field.copies=15", "field.copies = 15: .* 14"),
        ("church.cloister.prestige=1000", "prestige = 1000: .* 999"),
        ("church.cloister.windows=7", "church.cloister.windows is more than window_prestige"),
        ("council.area.prestige_per_card=-1", "prestige_per_card = -1: .* 0"),
        ("start_coins=[1, 2]", "start_coins.* 4"),
        ("school.banner=[13]", "school.banner .* from 2 to 12"),
        ("school.banner=[]", "school.banner .* from 2 to 12"),
        ("steward.time=[1]", "steward: time and coins must be lists of the same length"),
        ("craft.smithy.good=beer", "craft.smithy: good must be plow"),
        ("travel.a.goods.horse=10", "travel.a.goods.horse = 10: .* 9"),
        ("monk.quill.1.action=pray", "monk.quill.1.action = pray"),
    ],
)
def test_values_that_cannot_be_played_are_refused_with_the_cause(setting, cause):
    with pytest.raises(InputError, match=cause):
        load_edition(GAME, settings=[setting])
