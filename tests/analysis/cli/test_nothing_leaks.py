"""What is made to be published holds no path."""

import shutil
from pathlib import Path

import pytest

import analysis
from simulator import find_game

SMALL = "--players 2 --games 16 --seed 1"


@pytest.fixture
def home(tmp_path, monkeypatch, undrawn):
    """With two players and two variants whose paths differ only in the middle."""
    monkeypatch.chdir(tmp_path)
    home = tmp_path / "home" / "zelda"
    for age, name, track in (("old", "monastic", 9), ("new", "rusher", 11)):
        (folder := home / age / "files").mkdir(parents=True)
        shutil.copy(find_game().folder / "players" / f"{name}.toml", folder / "p.toml")
        (folder / "v.toml").write_text(f"life_track = {track}")
    return home


def published(*folders):
    files = [path for folder in folders for path in Path(folder).rglob("*")]
    files = [path for path in files if path.suffix in (".html", ".md", ".csv", ".txt")]
    text = "\n".join(f"{path.name}\n{path.read_text('utf-8')}" for path in files)
    assert "zelda" not in text and "pytest" not in text
    return text


@pytest.mark.parametrize(
    ("command", "names"),
    [
        ("tournament --bots {0},{1}", "heuristic:{}/p.toml"),
        ("compare --ban council=area --tested {0} --bots {1} --edition {2}", "heuristic:{}/p.toml"),
        ("compare --variant {2} --variant {3} --bots random", "{}/v.toml"),
        ("sensitivity --editions 3 --bots {0} --against {0},{1}", "heuristic:{}/p.toml"),
    ],
)
def test_a_study_and_its_report_show_short_names(cli, home, command, names):
    players = [f"heuristic:{home}/{age}/files/p.toml" for age in ("old", "new")]
    variants = [f"{home}/{age}/files/v.toml" for age in ("old", "new")]
    printed = cli(command.format(*players, *variants), *SMALL.split(), "--out", home / "out").stdout
    printed += cli("stats", home / "out").stdout
    assert "zelda" not in printed
    cli("report", home / "out", "--out", home / "report")
    text = published(home / "out", home / "report")
    assert names.format("old") in text and names.format("new") in text
    assert "villagesim report out --out report" in text


def test_runs_shown_together_keep_their_players_and_folders_apart(cli, home):
    runs = [home / age / "run" for age in ("old", "new")]
    for run in runs:
        bots = f"random,heuristic:{run.parent}/files/p.toml"
        analysis.simulate(run, games=16, players=2, bots=bots, seed=1)
    names = {"random", "heuristic:old/p.toml", "heuristic:new/p.toml"}
    assert set(analysis.win_rates(runs, "bot")["bot"]) == names
    typed = bots.partition(",")[2]
    assert set(analysis.load(run)["bot"]) == {"random", typed}
    for name in (typed, "heuristic:p.toml"):
        assert len(analysis.load(run, where=f"bot == '{name}'")) == 16
    cli("chart", *runs, "bot", "--out", home / "bots.svg")
    cli("chart", run, "seat", "--where", f"bot == '{typed}'", "--out", home / "seat.svg")
    assert "zelda" not in cli("replay", run, "--chart", home / "game.svg").stdout
    analysis.write_report(runs, home / "report")
    assert "villagesim report old/run new/run --out report" in published(home)


def test_a_report_finds_its_games_after_both_have_moved(cli, home):
    cli(f"compare --ban council=area --bots random {SMALL} --out", home / "out")
    cli("report", home / "out", "--out", home / "report")
    assert "zelda" not in (home / "report" / "study.json").read_text()
    moved = home.rename("moved")
    assert cli("stats", moved / "report").stdout == cli("stats", moved / "out").stdout
    assert (
        cli("replay", moved / "report").stdout == cli("replay", moved / "out/runs/baseline").stdout
    )
