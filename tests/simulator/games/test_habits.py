"""Ways to play that an experiment forces on the tested player."""

import random
from functools import cache

import pandas as pd
import pytest

from simulator import Plan, find_game, load_edition, parse_bots
from simulator.declaration.board_game import Restriction
from simulator.engine.kernels import JIT_IS_OFF
from simulator.runs.local import play_rows
from tests.simulator.games.playthrough import Playthrough

pytestmark = pytest.mark.skipif(JIT_IS_OFF, reason="plays too many games for plain Python")


@cache
def played(name, rule):
    """The rows of the tested player and of the other."""
    game, rules = find_game(name), (Restriction(*rule.replace("=", " ").split()),)
    edition, bots = load_edition(game), parse_bots(game, "random")
    plan = Plan.for_table(edition, 2, bots, 400, 1, rotated=True, restrictions=rules)
    rows = pd.DataFrame(play_rows(plan))
    for column, names in edition.named_columns.items():
        rows[column] = rows[column].map(dict(enumerate(names)))
    return rows[rows["tested"]], rows[~rows["tested"]]


@pytest.mark.parametrize(
    ("game", "rule", "column", "value", "least"),
    [
        ("my-village", "opening=field", "opening", "field", 0.6),
        ("my-village", "first_death=merchant", "first_death", "merchant", 1),
        ("village", "opening=harvest", "first_action", "harvest", 0.4),
        ("orleans", "opening=knight", "first_recruit", "knight", 0.9),
    ],
)
def test_a_habit_binds_the_tested_player_alone(game, rule, column, value, least):
    own, other = (
        rows.loc[rows[column] != "none", column] for rows in played(game, f"force {rule}")
    )
    assert (own == value).mean() >= least > 1.5 * (other == value).mean()


@pytest.mark.parametrize("card", ["church", "council"])
def test_a_purchase_waits_for_its_round_and_is_then_made(card):
    own, other = (rows[f"{card}_round"] for rows in played("my-village", f"force {card}_round=3"))
    assert own[own > 0].min() == 3 > other[other > 0].min()
    assert (own == 3).mean() > 2 * (other == 3).mean()


@pytest.mark.parametrize("area", ["travel", "church", "council", "customers", "fields"])
def test_a_banned_area_scores_nothing(area):
    own, other = (rows[f"score_{area}"] for rows in played("my-village", f"ban area={area}"))
    assert own.max() == 0 < other.max()


@pytest.mark.parametrize("game", ["my-village", "village"])
def test_hurrying_the_end_makes_games_shorter_than_putting_it_off(game):
    early, late = (played(game, f"force ending={way}")[0] for way in ("early", "late"))
    assert early["rounds"].mean() < late["rounds"].mean() - 0.1


def test_the_first_burial_is_one_of_the_pair():
    own, other = played("my-village", "force bury_either=councilman_merchant")
    assert {*own["first_death"]} - {"none"} == {"councilman", "merchant"} < {*other["first_death"]}


@pytest.mark.parametrize(
    ("rule", "column"),
    [("farmers_from=17", "farmers"), ("boatmen_from=17", "boatmen"), ("travel_from=17", "trips")],
)
def test_what_is_put_off_until_the_last_two_rounds_is_seldom_done(rule, column):
    own, other = (rows[column] for rows in played("orleans", f"force {rule}"))
    assert 0 < own.mean() < other.mean() / 2


@pytest.mark.parametrize(
    ("name", "gift", "seats", "field", "moment"),
    [
        ("my-village", "late_story", "villages", "tree", ("deaths", 3)),
        ("my-village", "late_lost_time", "villages", "time_paid", ("deaths", 3)),
        ("village", "late_coins", "families", "coins", ("deaths", 3)),
        ("orleans", "late_development", "seats", "development", ("round", 13)),
    ],
)
def test_a_late_gift_comes_at_its_moment(name, gift, seats, field, moment):
    edition, rng = load_edition(find_game(name)), random.Random(1)
    plays = [
        Playthrough(edition, 2, 1, restrictions=[Restriction("grant", gift, amount)], tested=1)
        for amount in "02"
    ]
    while plays[0].position.raw.tobytes() == plays[1].position.raw.tobytes():
        assert not plays[0].is_over
        move = rng.choice(plays[0].legal_moves())
        for play in plays:
            play.apply(move)
    old, new = (play.position.raw[seats] for play in plays)
    assert list(new[field][:2] - old[field][:2]) == [0, 2]
    counter, count = moment
    assert (plays[1].position.round if counter == "round" else new[counter][1]) == count
