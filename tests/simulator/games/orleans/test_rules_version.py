"""Runs are pooled and replayed by rules version, so it must change whenever play does."""

import re
from pathlib import Path

from simulator.games.orleans import GAME
from tests.simulator.games.orleans.editions import ORIGINAL
from tests.simulator.games.playthrough import signature_of

SIGNATURES = {1: 3090449992}  # never change one: raise `rules_version`, and add its signature


def test_the_same_version_offers_the_same_moves_in_the_same_order():
    assert signature_of(ORIGINAL) == SIGNATURES[GAME.rules_version]


def test_every_ruling_in_the_manual_has_a_test(checkout):
    tests = "".join(file.read_text("utf-8") for file in Path(__file__).parent.glob("test_*.py"))
    manual = (checkout / "docs" / "orleans.md").read_text("utf-8")
    listed = re.findall(r"^\| (\d+) \| [A-Z]", manual, re.MULTILINE)
    tested = re.findall(r"^def test_ruling_(\d+)_", tests, re.MULTILINE)
    assert set(map(int, listed)) == set(map(int, tested)) == set(range(1, 47))
