import json
import shutil
from pathlib import Path

import pytest

from simulator import Run, find_game, load_edition, parse_bots
from simulator.editions.edition import EDITION_FORMAT
from simulator.players.parameters import PLAYER_FORMAT
from simulator.runs.run_folder import RUN_FORMAT
from simulator.runs.study_folder import STUDY_FORMAT

SAMPLES = Path(__file__).parent


def test_every_format_version_has_a_sample():
    newest = {
        "run": RUN_FORMAT,
        "study": STUDY_FORMAT,
        "edition": EDITION_FORMAT,
        "player": PLAYER_FORMAT,
    }
    needed = {f"{kind}-{n}" for kind, version in newest.items() for n in range(1, version + 1)}
    assert needed <= {path.stem for path in SAMPLES.iterdir()}


def test_run_1(cli, rows, tmp_path):
    run = Run.open(SAMPLES / "run-1")
    assert run.is_complete and run.games_played == 12
    assert run.plan.edition["church.cloister.prestige"] == 11
    assert run.plan.bots[2].parameters.network
    wins = rows(run.path).groupby("seat")["win"].mean().tolist()
    assert cli.table("stats --by seat", run.path)["win_rate"].tolist() == pytest.approx(wins)
    cli("simulate --repeat", run.path, "--out", tmp_path)
    assert set(rows(tmp_path)["bot"]) == {"random", "heuristic:player-1.toml", "mcts:2"}


def test_run_2(cli, tmp_path):
    run = shutil.copytree(SAMPLES / "run-2", tmp_path / "run")
    assert Run.open(run).games_played == 4
    cli("simulate --resume --games 6 --out", run)
    assert Run.open(run).games_played == 6


def test_study_1(cli, tmp_path):
    study = shutil.copytree(SAMPLES / "study-1", tmp_path / "study")
    facts = json.loads(cli("info --format json", study).stdout)
    assert (facts["kind"], facts["state"], facts["games_played"]) == ("compare", "complete", 32)
    cli("report", study, "--out", tmp_path / "report")
    assert "area" in (tmp_path / "report" / "report.md").read_text("utf-8")
    assert cli.table("compare --repeat", study)["arm"].str.contains("council=area").tolist() == [
        True
    ]


def test_edition_1():
    edition = load_edition(find_game("my-village"), SAMPLES / "edition-1.toml")
    assert (edition["start_coins"], edition["church.cloister.prestige"]) == ([2, 2, 3, 3], 11)
    assert edition.evidence("church.cloister.prestige") == "user"


def test_player_1():
    (bot,) = parse_bots(find_game("my-village"), [f"heuristic:{SAMPLES / 'player-1.toml'}"])
    assert bot.parameters.name == "monastic" and bot.parameters.fitted.rules_version == 1
