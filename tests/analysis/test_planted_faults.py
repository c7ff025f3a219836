"""`rebalance` on real games, with faults whose size is known."""

import pytest

import analysis
from simulator import find_game, load_edition

pytestmark = pytest.mark.long
TWINS = [f"church.{name}.ability=cloister" for name in ("east", "north", "west")]
ALIKE = "church.cloister,church.east,church.north,church.west"


def fixes(folder, focus, changes):
    table = analysis.rebalance(folder, focus=focus, changes=changes, games=8000, seed=1)
    print(table.drop(columns=["corrected_low", "corrected_high"]).to_string())
    return table


@pytest.mark.parametrize(
    ("focus", "changes", "key", "fault"),
    [
        ("board", [], "board.c.extra_prestige", 6),
        (ALIKE, TWINS, "church.north.prestige", 8),
    ],
)
def test_a_fault_is_taken_back_with_nothing_else_changed(tmp_path, focus, changes, key, fault):
    sound = load_edition(game := find_game(), settings=changes)
    table = fixes(tmp_path, focus, [*changes, f"{key}={sound[key] + fault}"])
    assert set(table.query("recommended")["fix"]) == {"fix-1"}
    fixed = load_edition(game, [tmp_path / "fix-1.toml"])
    assert fixed.differences(sound) in ([], [key])
    assert abs(fixed[key] - sound[key]) <= 1


def test_a_fair_edition_is_left_alone(tmp_path):
    assert set(fixes(tmp_path, "board", ["board.*.banner=[6,8]"])["fix"]) == {"change nothing"}
