"""What is stored or published holds no path."""

import shutil
from pathlib import Path

import pandas as pd
import pytest

import analysis
from simulator import Plan, find_game, load_edition, parse_bots, play_run
from simulator.runs.output import OutputFolder
from simulator.runs.runner import Runner
from simulator.runs.settings import Settings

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
    texts = [path for path in files if path.suffix in (".html", ".md", ".csv", ".txt", ".json")]
    chunks = [path for path in files if path.suffix == ".parquet"]
    text = "\n".join(
        [
            *(path.name for path in files),
            *(path.read_text("utf-8") for path in texts),
            *(spec for path in chunks for spec in set(pd.read_parquet(path)["bot"])),
        ]
    )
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
    names = {"random", "heuristic:p.toml", "heuristic:p.toml (2)"}
    assert set(analysis.win_rates(runs, "bot")["bot"]) == names
    typed = bots.partition(",")[2]
    assert set(analysis.load(run)["bot"]) == {"random", "heuristic:p.toml"}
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


@pytest.mark.parametrize(
    "command",
    [
        "simulate --bots heuristic:{0}/old/files/p.toml,{0}/bot.py:choose",
        "tournament --bots heuristic:{0}/old/files/p.toml,{0}/bot.py:choose",
        "compare --bots random --variant {0}/old/files/v.toml --variant {0}/new/files/v.toml",
        "compare --ban council=area --tested heuristic:{0}/old/files/p.toml "
        "--bots heuristic:{0}/new/files/p.toml",
    ],
)
def test_files_may_move_before_a_resume_but_not_change(cli, home, command):
    (home / "bot.py").write_text("def choose(state):\n    return state.legal_moves()[0]\n")
    (home / "cards.toml").write_text("start_coins.2 = 3")
    command += " --edition {0}/cards.toml"
    cli(command.format(home), *SMALL.split(), "--out", home / "out")
    moved = home.rename(home.with_name("moved")).absolute()
    resume = f"{command.format(moved)} --resume --out {moved / 'out'} --games"
    assert "Played" in cli(resume, 24).stderr
    assert "moved" not in published(moved / "out")
    for name in ("p.toml", "v.toml"):
        shutil.copy(moved / "new/files" / name, moved / "old/files" / name)
    refusal = cli.refused(resume, 32)
    assert "other weights" in refusal or "life_track = 9, not 11" in refusal


def test_a_repeat_and_a_merge_store_no_path(cli, home):
    for n in (1, 2):
        cli(f"simulate --bots random {SMALL} --shard {n}/2 --out", home / f"part{n}")
    cli("merge", home / "part1", home / "part2", "--out", home / "whole")
    cli("simulate --repeat", home / "whole", "--out", home / "again")
    assert "--repeat whole --out again" in published(home)


def test_a_run_that_stored_paths_goes_on_under_them(cli, rows, home):
    game, spec = find_game(), f"heuristic:{home}/old/files/p.toml"
    plan = Plan.for_table(load_edition(game), 2, parse_bots(game, spec), games=8, seed=1)
    with Runner(OutputFolder(home / "old-run", Settings())) as runner:
        runner.play_one(plan)  # as version 0.2.0 did
    cli(f"simulate --resume --games 12 --bots {spec} --out", home / "old-run")
    cli("simulate --resume --games 16 --out", home / "old-run")
    assert list(rows(home / "old-run")["bot"]) == [spec] * 32
    assert set(rows(play_run(plan, home / "new-run").path)["bot"]) == {"heuristic:p.toml"}
