"""Each earlier release plays every kind of study, and this one must open what it stored."""

import pandas as pd
import pytest

import analysis
from simulator.games import PACKAGES

pytestmark = pytest.mark.long
COMMITS = {"0.1.0": "af65424", "0.2.0": "aef0d3a"}
SMALL = "--players 2 --seed 1 --games"
STUDIES = {
    "simulate": f"{SMALL} 40",
    "balance": f"{SMALL} 40",
    "compare": f"{SMALL} 40 --variant start_coins=3 --focus seat",
    "tournament": f"{SMALL} 40 --bots heuristic,random",
    "sensitivity": f"{SMALL} 8 --editions 3 --against random",
}


@pytest.fixture(scope="module", params=COMMITS)
def release(request, checkout, install):
    """Runs a command of that release, with its own libraries, in a folder."""
    installed = install(f"git+{checkout.as_uri()}@{COMMITS[request.param]}")

    def run(words, folder):
        installed.folder = folder
        installed.run(words)

    run.version = request.param
    return run


def rows_in(folder):
    return {path: pd.read_parquet(path) for path in sorted(folder.rglob("players"))}


@pytest.mark.parametrize("game", PACKAGES)
@pytest.mark.parametrize("command", STUDIES)
def test_a_folder_is_reported_and_resumed_with_its_own_games(release, cli, tmp_path, game, command):
    release(f"{command} --game {game} {STUDIES[command]} --out old", tmp_path)
    before, facts = rows_in(old := tmp_path / "old"), analysis.info(old)
    assert before and facts["state"] == "complete" and not facts["faults"]
    cli("report", old, "--out", tmp_path / "report")
    assert "win" in (tmp_path / "report" / "report.md").read_text("utf-8")
    cli(f"{command} --resume --out", old)
    for path, rows in before.items():
        pd.testing.assert_frame_equal(pd.read_parquet(path)[: len(rows)], rows)


def test_a_house_rule_is_reported_and_played(release, cli, tmp_path):
    if release.version == "0.1.0":
        pytest.skip("It had no rebalance.")
    release(f"rebalance --game village --focus seat {SMALL} 200 --out old", tmp_path)
    cli("report", tmp_path / "old", "--out", tmp_path / "report")
    fix = "--variant", tmp_path / "old" / "fix-1.toml"
    assert len(cli.table(f"compare --game village --focus seat {SMALL} 20", *fix)) == 1


@pytest.mark.parametrize("game", PACKAGES)
@pytest.mark.parametrize("file", ["mine.toml", "mine.csv", "mine.xlsx"])
def test_an_export_keeps_what_was_entered(release, tmp_path, game, file):
    release(f"cards export {file} --game {game} --set players.2.extra_coins=0,3", tmp_path)
    values = analysis.card_values(tmp_path / file, game=game).set_index("key")
    assert values.loc["players.2.extra_coins", ["value", "evidence"]].tolist() == ["0, 3", "user"]


@pytest.mark.parametrize("game", PACKAGES)
def test_a_player_file_plays(release, cli, tmp_path, game):
    release(f"train --game {game} {SMALL} 200 --out mine.toml", tmp_path)
    for kind in ["heuristic"] if release.version == "0.1.0" else ["heuristic", "learned"]:
        bots = "--bots", f"{kind}:{tmp_path / 'mine.toml'}"
        cli(f"simulate --game {game} {SMALL} 4", *bots, "--out", tmp_path / kind)
        assert analysis.info(tmp_path / kind)["games_played"] == 4
