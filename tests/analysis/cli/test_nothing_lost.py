"""Output folders under links, mix-ups, damage, full disks, closed pipes and signals."""

import json
import logging
import os
import resource
import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pyarrow.parquet as pq
import pytest

import analysis
from simulator import Plan, Run, find_game, load_edition, parse_bots, play_run
from simulator.runs.chunks import encode, write_chunk

SMALL = "--players 2 --bots random --games 16 --seed 1"
COMPARE = f"compare --reserve church=cloister,sanatory {SMALL}"
ARM, OTHER_ARM = (Path(f"out/runs/reserve-church={card}") for card in ("cloister", "sanatory"))


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def snapshot(folder="."):
    return {path: path.read_bytes() for path in Path(folder).rglob("*") if path.is_file()}


def to_format_1(*folders):
    for folder in map(Path, folders):
        for chunk in Run.open(folder).sound:
            table = pq.read_table(chunk.path, partitioning=None)
            chunk.path.unlink()
            write_chunk(folder, chunk.ids, encode(table, ""))
        manifest = json.loads((folder / "manifest.json").read_text()) | {"format": 1}
        del manifest["stamp"]
        (folder / "manifest.json").write_text(json.dumps(manifest))


def swap_chunks(one, other):
    one, other = Path(one, "players"), Path(other, "players")
    aside = one.rename("aside")
    other.rename(one)
    aside.rename(other)


@contextmanager
def files_of_at_most(size):
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


@pytest.mark.parametrize("inner", ["runs", "runs/baseline", "runs/baseline/players"])
@pytest.mark.parametrize("how", ["--overwrite", "--resume --games 32"])
def test_nothing_is_changed_through_a_link(cli, inner, how):
    cli(f"{COMPARE} --out out")
    shutil.copytree("out", "theirs")
    shutil.rmtree(link := Path("out", inner))
    link.symlink_to(Path("theirs", inner).absolute())
    before = snapshot()
    assert f"{link} is a link" in cli.refused(f"{COMPARE} --out out {how}")
    assert snapshot() == before


def test_a_run_is_not_erased_through_a_link_but_may_be_named_by_one(cli):
    cli(f"simulate {SMALL} --out run")
    Path("alias").symlink_to("run")
    cli(f"simulate {SMALL} --out alias --overwrite")
    Path("run/players").rename("theirs")
    Path("run/players").symlink_to("../theirs")
    with pytest.raises(analysis.InputError, match="is a link"):
        analysis.simulate("run", games=2, overwrite=True)
    assert Run.open("run").games_played == 16


@pytest.mark.parametrize("more", ["", "--refit --bots heuristic"])
def test_overwrite_keeps_the_old_study_if_the_engine_refuses_an_arm(cli, more):
    cli(f"{COMPARE} --out out")
    Path("castle.toml").write_text('action.castle.followers = ["knight", "boatman", "trader"]')
    before = snapshot()
    arm = f"compare --game orleans --grant first_technology=castle {SMALL} {more}"
    assert "cannot go on" in cli.refused(f"{arm} --edition castle.toml --out out --overwrite")
    assert "missing.toml" in cli.refused(f"{arm} --variant missing.toml --out out --overwrite")
    assert snapshot() == before


def test_overwrite_keeps_the_old_study_if_a_new_run_has_no_room(cli):
    cli(f"{COMPARE} --out out")
    (mine := Path("out/runs/ban-council=area")).mkdir()
    (mine / "notes.txt").write_text("mine")
    before = snapshot()
    assert "notes.txt" in cli.refused(f"compare --ban council=area {SMALL} --out out --overwrite")
    assert snapshot() == before


@pytest.mark.parametrize("old", [(), (ARM,), (ARM, OTHER_ARM)])
def test_swapped_arms_are_refused_by_name(cli, old):
    cli(f"{COMPARE} --games 64 --out out")
    to_format_1(*old)
    swap_chunks(ARM, OTHER_ARM)
    before = snapshot()
    for command in ("compare --resume --out out", "stats out", "info out", "replay out"):
        assert f".parquet is not a chunk of the run {ARM}" in cli.refused(command)
    assert snapshot() == before


@pytest.mark.parametrize("is_old", [False, True])
@pytest.mark.parametrize("other", ["--game village", "--players 3", "--bots heuristic"])
def test_chunks_of_another_table_are_refused(cli, other, is_old):
    cli(f"simulate {SMALL} --out run")
    cli(f"simulate {SMALL} {other} --out other")
    to_format_1(*(["run", "other"] if is_old else []))
    swap_chunks("run", "other")
    with pytest.raises(analysis.InputError, match="is not a chunk of the run"):
        analysis.load("run")


@pytest.mark.parametrize("other", ["--seed 2", "--set life_track=8"])
def test_format_1_is_neither_resumed_nor_merged_with_other_games(cli, other):
    cli(f"simulate {SMALL} --out run")
    cli(f"simulate {SMALL} {other} --out other")
    to_format_1("run", "other")
    swap_chunks("run", "other")
    for command in ("simulate --resume --games 20 --out run", "merge run --out whole"):
        assert "end otherwise" in cli.refused(command)


@pytest.mark.parametrize("old", [["a"], ["b"], ["a", "b"]])
def test_format_1_is_merged_and_resumed(cli, rows, old):
    cli(f"simulate {SMALL} --shard 1/2 --out a")
    cli(f"simulate {SMALL} --shard 2/2 --out b")
    to_format_1(*old)
    cli("merge a b --out whole")
    cli("simulate --resume --games 20 --out whole")
    edition = load_edition(find_game())
    plan = Plan.for_table(edition, 2, parse_bots(edition.game, "random"), 20, seed=1)
    assert rows(Run.open("whole").path).equals(rows(play_run(plan, "new").path))


@pytest.mark.parametrize("is_old", [False, True])
@pytest.mark.parametrize("text", ["", '{"format": 1, "package_version": ""}', None])
def test_a_study_replaces_an_arms_lost_manifest(cli, text, is_old):
    printed = cli(f"{COMPARE} --out out").stdout
    to_format_1(*([ARM] if is_old else []))
    chunks, manifest = snapshot(ARM / "players"), ARM / "manifest.json"
    manifest.unlink() if text is None else manifest.write_text(text)
    assert "villagesim compare --resume --out out" in cli.refused("stats out")
    assert cli("compare --resume --out out").stdout == printed
    assert snapshot(ARM / "players") == chunks and Run.open(ARM).is_complete


@pytest.mark.parametrize(
    "text", ['{"seconds":1,"reached":1e999}', '{"seconds":NaN,"reached":-4}', "[" * 10**4]
)
def test_a_run_opens_whatever_its_progress_says(cli, text):
    cli(f"simulate {SMALL} --out run")
    Path("run/progress.json").write_text(text)
    facts = json.loads(cli("info run --format json").stdout)
    assert (facts["state"], facts["seconds"]) == ("complete", 0)


@pytest.mark.parametrize("damage", [{"shard": [1e999, 1]}, {"games": 16.5}, {"seed": 1.5}])
def test_a_damaged_manifest_gets_a_remedy(cli, damage):
    cli(f"simulate {SMALL} --out run")
    file = Path("run/manifest.json")
    file.write_text(json.dumps(json.loads(file.read_text()) | damage))
    for command in ("stats run", "simulate --resume --out run"):
        assert "Restore it" in cli.refused(command)


def test_a_variants_name_need_not_be_utf_8(cli):
    Path(name := os.fsdecode(b"caf\xe9.toml")).write_text("life_track = 9")
    assert list(cli.table(f"compare --variant {name} {SMALL} --out out")["arm"]) == ["caf?.toml"]


@pytest.mark.parametrize("option", ["--variant ~nobody-here/a.toml", "--repeat ~nobody-here/a"])
def test_a_path_may_start_with_no_users_name(cli, option):
    assert "~nobody-here/a" in cli.refused(f"compare {option}")
    with pytest.raises(analysis.InputError, match="no such folder"):
        analysis.replay("~nobody-here/run")


def test_a_folders_name_need_not_be_utf_8(cli, monkeypatch):
    monkeypatch.setattr(logging.root, "handlers", [])  # xdist cannot send on a log of that name
    name = os.fsdecode(b"caf\xe9")
    cli(f"{COMPARE} --out {name}")
    assert r"caf\udce9" in cli(f"info {name}").stdout
    for command in ("stats", "compare --resume --out", "extract --sample 1", "replay"):
        assert cli(command, name).stdout


@pytest.mark.parametrize("command", ["simulate", "balance", "compare", "tournament", "train"])
def test_resuming_nothing_is_refused(cli, command):
    assert "to resume" in cli.refused(f"{command} --resume --workers 1 --out out")
    assert not any(Path().iterdir())


@pytest.mark.parametrize("command", [f"simulate {SMALL}", COMPARE])
@pytest.mark.parametrize("how", ["--out new", "--out old --overwrite"])
def test_resume_is_not_advised_before_the_options_are_kept(cli, command, how):
    cli(f"{command} --out old")
    with files_of_at_most(100):
        remarks = cli(f"{command} {how}", code=1).stderr
    assert "--resume" not in remarks and "same command again" in remarks


@pytest.mark.parametrize(
    ("command", "file"),
    [
        ("chart run seat --out", "seat.png"),
        ("cards export", "cards.csv"),
        ("extract run --out", "events.parquet"),
    ],
)
def test_a_full_disk_leaves_the_earlier_file_and_is_named(cli, command, file):
    cli(f"simulate {SMALL} --out run")
    cli(command, file)
    before = snapshot()
    with files_of_at_most(2000):
        assert f"Cannot write {file}" in cli(command, file, "--overwrite", code=1).stderr
    assert snapshot() == before


def test_a_full_disk_leaves_the_earlier_report(cli):
    cli(f"{COMPARE} --out out")
    cli("report out --out report")
    before = snapshot()
    with files_of_at_most(2000):
        assert "Cannot write report" in cli("report out --out report --overwrite", code=1).stderr
    assert snapshot() == before | {(file := Path("report/study.json")): file.read_bytes()}


def test_a_closed_pipe_does_not_stop_the_work(spawn, tmp_path):
    reader, writer = os.pipe()
    os.close(reader)
    process = spawn(COMPARE, "--out", tmp_path / "out", stdout=writer, stderr=writer)
    os.close(writer)
    assert process.wait(600) == 0
    assert Path("out/effects.csv").exists()


@pytest.mark.parametrize(("name", "code"), [("SIGINT", 130), ("SIGTERM", 143)])
def test_a_signal_during_an_import_has_its_exit_code(checkout, name, code):
    program = f"""
import signal, sys
from analysis.cli.main import main

class Slow:
    def find_spec(self, name, *_):
        if name == "rich":
            try:
                signal.raise_signal(signal.{name})
            except KeyboardInterrupt:
                raise ImportError from None  # as compiled modules do

signal.signal(signal.SIGINT, signal.default_int_handler)
sys.meta_path.insert(0, Slow())
main()
"""
    done = subprocess.run(
        [sys.executable, "-c", program, "info"], cwd=checkout, capture_output=True
    )
    assert (done.returncode, done.stderr) == (code, b"")
