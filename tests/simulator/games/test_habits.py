"""Ways to play that an experiment forces on the tested player."""

from functools import cache

import pandas as pd
import pytest

from simulator import Plan, find_game, load_edition, parse_bots
from simulator.declaration.board_game import Restriction
from simulator.engine.kernels import JIT_IS_OFF
from simulator.runs.local import play_rows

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
