import errno
import json
import os
import shlex
import signal
import subprocess

import pytest

from simulator.games import find_game
from simulator.players.bots import MAX_ITERATIONS
from simulator.players.parameters import weight_names
from simulator.runs.run_folder import Run

pytestmark = pytest.mark.slow

START = "simulate --bots random --seed 7 --workers 1"
posix_only = pytest.mark.skipif(os.name != "posix", reason="Windows cannot send these signals")


@pytest.fixture
def run(cli, tmp_path):
    """Ninety games in three chunks."""
    for games in (30, 60, 90):
        cli(f"{START} --resume --games {games} --out", tmp_path / "run")
    return Run.open(tmp_path / "run")


@pytest.fixture
def unbroken(make_run, rows):
    return lambda games: rows(make_run(games=games, seed=7).path)


def edit_manifest(path, **changes):
    file = path / "manifest.json"
    file.write_text(json.dumps(json.loads(file.read_text()) | changes))


def test_resume_starts_extends_and_then_does_nothing(cli, run, rows, unbroken):
    assert rows(run.path).equals(unbroken(90))
    assert "--games 90 " in run.command
    before = {path: path.stat().st_mtime_ns for path in run.path.rglob("[!.]*")}
    assert "nothing left to play" in cli("simulate --resume --out", run.path).stderr
    assert {path: path.stat().st_mtime_ns for path in run.path.rglob("[!.]*")} == before


@pytest.mark.parametrize(
    ("options", "difference"),
    [
        ("--seed 8", "seed: 7, not 8"),
        ("--players 3", "players: 4, not 3"),
        ("--bots heuristic", "bots: random, not heuristic"),
        ("--set church.cloister.prestige=41", "church.cloister.prestige"),
        ("--games 80", "games: 90, not 80"),
        ("--shard 1/2", "shard: 1/1, not 1/2"),
    ],
)
def test_resume_names_what_differs(cli, run, options, difference):
    assert difference in cli.refused(f"simulate --resume {options} --out", run.path)
    assert Run.open(run.path) == run


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"rules_version": 0}, "rules version: 0, not"),
        ({"columns": ["game_id"]}, "columns of villagesim"),
        ({"format": 99}, "Upgrade"),
        ({"lineups": [[0, 0, 0, 5]]}, "manifest.json cannot be used"),
        ({"bots": None}, "manifest.json cannot be used"),
    ],
)
def test_resume_refuses_a_run_that_this_version_cannot_continue(cli, run, changes, cause):
    edit_manifest(run.path, **changes)
    assert cause in cli.refused("simulate --resume --games 99 --out", run.path)


def test_a_run_resumes_and_repeats_after_its_files_have_changed(cli, rows, tmp_path):
    player, edition = tmp_path / "player.toml", tmp_path / "cards.toml"
    player.write_text("\n".join(f"weights.{name} = -3" for name in weight_names(find_game())))
    edition.write_text("church.cloister.prestige = 11")
    words = f"simulate --seed 1 --bots heuristic:{player} --edition {edition} --games"
    cli(f"{words} 8 --out", tmp_path / "whole")
    cli(f"{words} 4 --out", tmp_path / "run")

    player.write_text(player.read_text().replace("-3", "4"))
    assert "other weights" in cli.refused(f"{words} 8 --resume --out", tmp_path / "run")
    player.unlink()
    edition.unlink()
    cli("simulate --resume --games 8 --out", tmp_path / "run")
    facts = json.loads(cli("info --format json", tmp_path / "run").stdout)
    cli("", *shlex.split(facts["repeat"])[1:-1], tmp_path / "again")
    assert facts["changed"] == {"church.cloister.prestige": 11}
    assert rows(tmp_path / "run").equals(rows(tmp_path / "whole"))
    assert rows(tmp_path / "again").equals(rows(tmp_path / "whole"))


def flip_a_bit(path):
    content = bytearray(path.read_bytes())
    content[len(content) // 3] ^= 1
    path.write_bytes(content)


@pytest.mark.parametrize("index", [0, 1, -1])
@pytest.mark.parametrize("harm", [os.remove, lambda path: os.truncate(path, 100), flip_a_bit])
def test_a_harmed_chunk_is_named_and_played_again(cli, run, rows, unbroken, index, harm):
    chunks = list(run.chunks)
    harm(victim := chunks.pop(index))
    assert victim.name[:12] in cli("info", run.path, code=2).stderr
    with pytest.raises(ValueError, match=f"(?s){victim.name[:12]}.*--resume"):
        Run.open(run.path)
    kept = [chunk.stat().st_mtime_ns for chunk in chunks]
    cli("simulate --resume --out", run.path)
    assert rows(run.path).equals(unbroken(90))
    assert [chunk.stat().st_mtime_ns for chunk in chunks] == kept


def test_a_copied_chunk_is_not_counted_twice(cli, run):
    copy = run.chunks[0].with_name(f"{run.chunks[0].stem} (1).parquet")
    copy.write_bytes(run.chunks[0].read_bytes())
    assert copy.name in cli.refused("info", run.path)


def test_a_full_disk_leaves_only_whole_chunks(cli, run, rows, unbroken, monkeypatch):
    def sync(descriptor):
        if any((run.path / "players").glob(".*")):
            raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", sync)
        message = cli("simulate --resume --games 200 --out", run.path, code=1).stderr
    assert "No space left" in message and "after 90 of 200 games" in message
    assert sorted((run.path / "players").iterdir()) == list(run.chunks)
    cli("simulate --resume --out", run.path)
    assert rows(run.path).equals(unbroken(200))


@posix_only
@pytest.mark.parametrize(("name", "code"), [("SIGINT", 130), ("SIGTERM", 143), ("SIGKILL", -9)])
def test_a_stopped_run_is_a_prefix_and_goes_on(
    cli, spawn, wait_until, rows, unbroken, name, code, tmp_path
):
    process = spawn(f"{START} --games 1e9 --out", tmp_path)
    wait_until(lambda: any(tmp_path.glob("players/[0-9]*")) or process.poll() is not None)
    assert "Another villagesim is writing" in cli.refused("simulate --resume --out", tmp_path)
    assert "partial" in cli("info", tmp_path).stdout
    process.send_signal(getattr(signal, name))
    results, remarks = process.communicate(timeout=60)
    assert process.returncode == code
    played = Run.open(tmp_path).games_played
    if code > 0:
        assert "win_rate" in results and "partial" in results
        assert f"after {played:,} of" in remarks and f"--resume --out {tmp_path}" in remarks

    edit_manifest(tmp_path, games=played + 50)
    cli("simulate --resume --out", tmp_path)
    assert rows(tmp_path).equals(unbroken(played + 50))
    assert not any(tmp_path.glob("players/.*"))


@posix_only
def test_ctrl_c_is_heard_inside_a_long_search(spawn, wait_until, make_run, tmp_path):
    make_run()  # so that the engine is compiled
    process = spawn(f"simulate --bots uct:{MAX_ITERATIONS} --workers 1 --out", tmp_path)
    wait_until(lambda: (tmp_path / "players").exists() or process.poll() is not None)
    with pytest.raises(subprocess.TimeoutExpired):
        process.wait(timeout=3)
    process.send_signal(signal.SIGINT)
    assert "after 0 of" in process.communicate(timeout=60)[1]
    assert process.returncode == 130
