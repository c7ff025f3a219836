import pytest
from hypothesis import given
from hypothesis import strategies as st

from simulator.files.short_names import short_names, short_specs

LONG = "a-player-that-was-fitted-to-the-{}-edition-of-the-game.toml"


@pytest.mark.parametrize(
    "expected",
    [
        {
            "/home/ann/bots/p.toml": "p.toml",
            "../q.toml": "q.toml",
            r"C:\Users\ann\r.toml": "r.toml",
        },
        {
            "/x/old/bots/p.toml": "old/p.toml",
            "/x/new/bots/p.toml": "new/p.toml",
            "p.toml": "p.toml",
        },
        {"/home/ann/p.toml": "p.toml", "/home/bob/p.toml": "p (2).toml"},
        {"~ann/p.toml": "p (3).toml", "/cy-data/p.toml": "p.toml", "p (2).toml": "p (2).toml"},
        {LONG.format("red"): "a-player…red…ame.toml", LONG.format("tan"): "a-player…tan…ame.toml"},
        {"/home/cy": "folder", "/x/caf\udce9": "caf?"},
    ],
)
def test_paths_get_short_names_without_a_users(expected, monkeypatch):
    monkeypatch.setenv("USER", "cy")
    assert short_names(expected) == expected


def test_only_the_file_of_a_player_is_renamed():
    expected = {
        "mcts:20:/x/p.toml": "mcts:20:p.toml",
        "heuristic:/x/p.toml (refitted)": "heuristic:p.toml (refitted)",
        "heuristic:/x/merchant": "heuristic:./merchant",
    } | {spec: spec for spec in ("random", "mcts:20", "heuristic:rusher")}
    assert short_specs(expected) == expected


PARTS = st.sampled_from(["a", "b", "home", "..", "", "a (2)", LONG.format(1), LONG.format(2)])


@given(st.lists(st.lists(PARTS, max_size=3).map("/".join), unique=True, max_size=8))
def test_names_stay_distinct_in_any_order(paths):
    names = short_names(paths)
    assert len(set(names.values())) == len(paths)
    assert short_names(paths[::-1]) == names
