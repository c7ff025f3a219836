import json
import shlex

import pandas as pd
import pytest

from simulator.runs.run_folder import Run

RANDOM = "simulate --bots random --games 60 --seed 5"
CONTRACT = "game_id seat bot status rounds win score church council board deaths monks tiebreak"


def test_pandas_reads_the_rows_with_plain_strings(cli, rows, tmp_path):
    cli(f"{RANDOM} --players 3 --out", tmp_path)
    table = rows(tmp_path)
    assert set(CONTRACT.split()) <= set(table)
    assert table["game_id"].tolist() == [game for game in range(60) for _ in range(3)]
    assert table.groupby("game_id")["win"].sum().round(5).eq(1).all()
    assert table.filter(like="score_").sum(axis=1).eq(table["score"]).all()
    assert not any(isinstance(dtype, pd.CategoricalDtype) for dtype in table.dtypes)
    assert set(table["bot"]) == {"random"}


def test_rows_do_not_depend_on_the_workers(cli, rows, tmp_path):
    for workers in (1, 3):
        cli(f"simulate --games 300 --seed 5 --workers {workers} --out", tmp_path / str(workers))
    assert rows(tmp_path / "1").equals(rows(tmp_path / "3"))


def test_a_drawn_seed_is_printed_and_the_stored_command_repeats_the_run(cli, rows, tmp_path):
    first = tmp_path / "a run"
    result = cli("simulate --games 20 --set church.cloister.prestige=5 --out", first)
    manifest = json.loads((first / "manifest.json").read_text())
    assert f"Seed: {manifest['seed']}\n" in result.stderr
    assert manifest["edition"]["church"]["cloister"]["prestige"] == 5
    assert (first / "networks" / f"{manifest['bots'][0]['network']['digest']}.network").exists()
    cli("", *shlex.split(manifest["command"])[1:-1], tmp_path / "again")
    assert rows(first).equals(rows(tmp_path / "again"))


def test_the_summary_agrees_with_the_rows(cli, rows, tmp_path):
    table = cli.table(f"{RANDOM} --out", tmp_path)
    expected = rows(tmp_path).groupby("seat")["win"].mean()
    assert table["win_rate"].tolist() == pytest.approx(expected.tolist())
    mixed = cli.table(
        "simulate --players 2 --bots random,heuristic --games 20 --out", tmp_path / "b"
    )
    assert set(mixed["bot"]) == {"random", "heuristic"}


@pytest.mark.parametrize("text", ["1e3", "1_000", "1,000", " 1000 ", "1000.0", "1E3"])
def test_counts_read_as_people_type_them(cli, text, tmp_path):
    cli("simulate --bots random --out", tmp_path, "--games", text)
    assert Run.open(tmp_path).games_played == 1000


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--bots heuristc", "Did you mean 'heuristic'"),
        ("--bots random,random", "2 players are listed for a table of 4"),
        ("--game vilage", "Unknown game"),
        ("--players 5", "2 to 4 players"),
        ("--set church.cloistr.prestige=1", "cloister"),
        ("--edition nowhere.toml", "nowhere.toml"),
        *((f"--games {n}", "from 1 to") for n in ["0", "-1", "1.5", "1,5", "nan", "1e999999", "x"]),
        ("--seed -1", "from 0 to"),
        ("--workers 0", "from 1 to 1,024"),
        *((f"--for {time}", "such as 90s") for time in ["8", "1:30", "0s", "-1h", "soon", "999d"]),
        ("--shard 1/2", "--shard needs --seed"),
        ("--shard 0/2 --seed 1", "numbered from 1"),
        ("--shard 3 --seed 1", "such as 3/16"),
        ("--shard 1/9 --seed 1 --games 2", "is empty"),
        ("--shard 1/2 --seed 1 --for 1h", "needs --games"),
        ("--resume --overwrite", "Give only one"),
        ("--repeat nowhere", "no such folder"),
        ("--scheduler tcp://", "tcp://HOST:PORT"),
    ],
)
def test_bad_input_is_named_and_leaves_no_folder(cli, options, cause, tmp_path):
    assert cause in cli.refused(f"simulate {options} --out", tmp_path / "new" / "run")
    assert not any(tmp_path.iterdir())


@pytest.mark.parametrize("option", ["", "--overwrite", "--resume"])
@pytest.mark.parametrize("name", ["notes.txt", "manifest.json", "study.json", ".git"])
def test_a_folder_that_holds_something_else_is_left_alone(cli, option, name, tmp_path):
    (tmp_path / name).write_text('{"name": "mine"}')
    assert name in cli.refused(f"{RANDOM} {option} --out", tmp_path)
    assert [path.read_text() for path in tmp_path.iterdir()] == ['{"name": "mine"}']


def test_a_file_is_not_taken_for_a_folder(cli, tmp_path):
    (file := tmp_path / "file").write_text("mine")
    for out in (file, file / "run"):
        assert f"{file} is not a folder" in cli.refused(f"{RANDOM} --overwrite --out", out)


def test_a_name_that_is_too_long_is_refused(cli, tmp_path):
    assert "Cannot" in cli.refused(f"{RANDOM} --out", tmp_path / ("x" * 300))


def test_overwrite_replaces_only_what_we_wrote(cli, rows, tmp_path):
    (tmp_path / ".DS_Store").touch()
    cli(f"{RANDOM} --out", tmp_path)
    (tmp_path / "notes.txt").write_text("mine")
    assert "--overwrite" in cli.refused(f"{RANDOM} --out", tmp_path)
    cli.refused("simulate --overwrite --players 9 --out", tmp_path)
    assert len(rows(tmp_path)) == 240

    cli("simulate --overwrite --games 3 --out", tmp_path)
    assert len(rows(tmp_path)) == 12
    assert (tmp_path / "notes.txt").read_text() == "mine"

    (tmp_path / "players" / "mine.parquet").touch()
    assert "mine.parquet" in cli.refused(f"{RANDOM} --overwrite --out", tmp_path)
    assert len(list((tmp_path / "players").iterdir())) == 2


def test_a_dry_run_estimates_and_writes_nothing(cli, monkeypatch, tmp_path):
    monkeypatch.setattr("simulator.runs.estimate.TRIAL_SECONDS", 0.3)
    output = cli("simulate --bots random --games 28812 --dry-run --out", tmp_path / "run").stdout
    assert not any(tmp_path.iterdir())
    assert "±0.5 points" in output  # 1.96 * sqrt(1/4 * 3/4 / 28812)
    cli("simulate --bots random --games 2881 --out", tmp_path)
    size = 10 * sum(chunk.stat().st_size for chunk in Run.open(tmp_path).chunks)
    assert float(output.split("Disk:")[1].split()[1]) * 1e6 == pytest.approx(size, rel=0.5)


def test_the_clock_can_set_the_length_of_a_run(cli, rows, tmp_path):
    cli("simulate --bots random --seed 5 --for 0.2s --out", tmp_path / "timed")
    run = Run.open(tmp_path / "timed")
    assert run.is_complete and run.seconds >= 0.19
    assert f"--games {run.games_played} " in run.command
    cli(f"{RANDOM} --games {run.games_played} --out", tmp_path / "counted")
    assert rows(tmp_path / "timed").equals(rows(tmp_path / "counted"))


def test_a_time_limit_leaves_a_counted_run_partial(cli, tmp_path):
    result = cli("simulate --games 1e9 --for 0.1s --out", tmp_path)
    assert f"villagesim simulate --resume --out {tmp_path}" in result.stderr
    before = Run.open(tmp_path).games_played
    cli("simulate --resume --for 0.1s --out", tmp_path)
    run = Run.open(tmp_path)
    assert 0 < before < run.games_played < run.plan.games == 10**9
