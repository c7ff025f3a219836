"""What is said of a ranking fits what was ranked."""

from types import SimpleNamespace

import pytest

from analysis.report.folders import Folders
from analysis.report.front import front_blocks, questions_of
from analysis.report.pages import Page
from analysis.report.ranking import sentences_on
from simulator import find_game


def open_race(players, luck):
    """Two levels that may lie far apart, with this share of the doubt from luck."""
    return SimpleNamespace(
        factor=find_game().factors[0],
        plan=SimpleNamespace(players=players),
        levels=["a", "b"],
        leaders=["a", "b"],
        is_sure=False,
        forecast=SimpleNamespace(widest_gap=lambda levels: 0.2, doubts={"a": [luck, 1 - luck, 0]}),
    )


@pytest.mark.parametrize(
    ("shares", "cause"),
    [
        ((0.9, 0.8), "more games are needed"),
        ((0.1, 0.2), "depends on which computer player"),
        ((0.9, 0.2), "these games do not put"),
        ((0.2, 0.9), "these games do not put"),
    ],
)
def test_a_cause_of_doubt_is_named_only_if_it_holds_at_each_table_size(shares, cause):
    said = sentences_on([open_race(3, shares[0]), open_race(4, shares[1])])
    assert said.startswith("For 3 and 4 players") and cause in said


@pytest.mark.slow
def test_a_choice_that_every_player_has_is_not_worded_as_a_card(cli, tmp_path, undrawn):
    cli("balance --game orleans --players 2 --games 24 --bots random --quick --out", tmp_path)
    findings = Folders.open([tmp_path]).findings(names=["reserve-tile", "reserve-first_technology"])
    tile, place = (
        Page("", [*front_blocks([question], {})]).file("page.md").decode()
        for question in questions_of(findings)
    )
    assert "is reserved" in tile and "share of ordinary games" in tile
    assert "share of players who choose it" in place
    assert "is reserved" not in place and " as place" not in place
