"""What the commands do alike for the games besides the default one."""

import subprocess
import sys

import pandas as pd
import pytest

from simulator import find_game, load_edition
from simulator.editions.worksheets.layout import lines
from simulator.games import DEFAULT_GAME, PACKAGES

CHANGES = {
    "village": ("craft.office.price", "{orange=2}", {"orange": 2}),
    "orleans": ("place.office.followers", '["monk","any"]', ["monk", "any"]),
}
other_games = pytest.mark.parametrize("game", sorted(PACKAGES.keys() - {DEFAULT_GAME}))


@other_games
def test_a_resumed_run_and_merged_shards_equal_one_played_at_once(cli, rows, tmp_path, game):
    words = f"simulate --game {game} --seed 1 --workers 1 --players 3"
    cli(f"{words} --games 120 --out", tmp_path / "whole")
    cli(f"{words} --games 50 --out", tmp_path / "resumed")
    cli("simulate --games 120 --resume --out", tmp_path / "resumed")
    for shard in "12":
        cli(f"{words} --games 120 --shard {shard}/2 --out", tmp_path / shard)
    cli("merge", tmp_path / "1", tmp_path / "2", "--out", tmp_path / "merged")
    for name in ("resumed", "merged"):
        pd.testing.assert_frame_equal(rows(tmp_path / name), rows(tmp_path / "whole"))
    assert find_game(game).title in cli("info", tmp_path / "merged").stdout


@other_games
def test_tournament_ranks_the_players(cli, game):
    words = f"tournament --game {game} --seed 1 --players 2 --bots heuristic,random --games 200"
    assert cli.table(words).set_index("bot")["win_rate"]["heuristic"] > 0.95


@other_games
def test_train_writes_a_player_for_this_game_only(cli, tmp_path, game):
    path, words = tmp_path / "own.toml", f"--game {game} --seed 1 --players 2"
    cli(f"train {words} --from general --games 3000 --no-network --out", path)
    cli(f"simulate {words} --games 2 --bots heuristic:{path},mcts:2 --out", tmp_path / "run")
    refusal = cli.refused(f"simulate --bots heuristic:{path} --out", tmp_path / "other")
    assert f"is for {game}, not my-village" in refusal


@other_games
@pytest.mark.parametrize("suffix", ["xlsx", "csv", "toml"])
def test_a_worksheet_reads_back(cli, tmp_path, game, suffix):
    path, (key, typed, value) = tmp_path / f"cards.{suffix}", CHANGES[game]
    cli(f"cards export --game {game} --set {key}={typed}", path)
    edition = load_edition(find_game(game), path)
    assert edition.differences(load_edition(edition.game)) == [key]
    assert edition[key] == value


@other_games
def test_the_worksheet_describes_every_value(game):
    assert [line.key for line in lines(load_edition(find_game(game))) if not line.description] == []


@pytest.mark.parametrize("game", PACKAGES)
def test_one_game_does_not_even_import_another(checkout, game):
    code = (
        "import sys, analysis.api.runs, simulator;"
        f"simulator.parse_bots(simulator.find_game('{game}'), 'mcts:8');"
        "print(*{name.split('.')[2] for name in sys.modules if 'simulator.games.' in name})"
    )
    imported = subprocess.check_output([sys.executable, "-c", code], cwd=checkout, text=True)
    assert imported.split() == [game.replace("-", "_")]
