"""The command line and Python carry out one request in one way."""

import json
import shutil
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import analysis
from analysis.requests import flag
from simulator.runs.output import OutputFolder

SMALL = {"players": 2, "bots": "random", "games": 8, "seed": 1}
JOBS = {
    "simulate": SMALL | {"changes": "life_track=9"},
    "compare": SMALL | {"ban": "council=area", "variant": "life_track=9", "margin": 2},
    "tournament": SMALL | {"bots": "random,heuristic"},
    "sensitivity": SMALL | {"games": 1, "editions": 3, "against": "none", "game": "village"},
    "balance": SMALL | {"game": "village", "games": 2},
}


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch, undrawn):
    monkeypatch.chdir(tmp_path)


def words(options):
    return [word for name, value in options.items() for word in (flag(name), value)]


def taken(folder):
    """All that it holds, but for the times and where the chunks end. The folder is removed."""
    found = {}
    for path in Path(folder).rglob("[!.]*"):
        if path.name == "players":
            found[path] = pd.read_parquet(path).to_csv()
        elif path.name == "manifest.json":
            found[path] = json.loads(path.read_text()) | {"started": None}
        elif path.is_file() and path.name != "progress.json" and path.suffix != ".parquet":
            found[path] = path.read_bytes()
    shutil.rmtree(folder)
    return found


@pytest.mark.parametrize("command", JOBS)
def test_both_write_the_same_folder_and_resume_the_others(cli, command):
    function, options = getattr(analysis, command), JOBS[command]
    cli(command, *words(options), "--out", "out")
    shutil.copytree("out", "typed")
    typed = taken("out")
    function(out="out", **options)
    assert analysis.info("out") == json.loads(cli("info out --format json").stdout)
    shutil.copytree("out", "called")
    assert taken("out") == typed

    def without_a_chunk(folder):
        next(Path(folder).rename("out").rglob("*.parquet")).unlink()
        assert analysis.info("out")["state"] == "damaged"

    without_a_chunk("called")
    cli(command, "--resume", "--out", "out")
    assert taken("out") == typed
    without_a_chunk("typed")
    function(out="out", resume=True)
    assert taken("out") == typed


def test_both_train_the_same_player(cli):
    cli("train --players 2 --games 1 --seed 1 --from monastic --no-network --out typed.toml")
    file = analysis.train("my.toml", players=2, games=1, seed=1, start="monastic", no_network=True)
    assert file.read_text() == Path("typed.toml").read_text()


def test_both_merge_the_same_shards_which_python_finishes(cli):
    options = JOBS["compare"]
    assert analysis.compare(out="a", shard="1/2", **options).empty
    cli("compare --shard 2/2 --out b", *words(options))
    cli("merge a b --out out")
    typed = taken("out")
    assert taken(analysis.merge(["a", "b"], "out")) == typed
    table = analysis.compare(out=analysis.merge(["a", "b"], "out"), resume=True)
    assert table.equals(analysis.compare(**options))
    assert table.equals(analysis.compare(repeat="out"))


def test_python_names_what_differs_even_if_it_is_the_default():
    analysis.compare(out="out", **JOBS["compare"])
    with pytest.raises(analysis.InputError, match="--players: 2, not 4"):
        analysis.compare(out="out", resume=True, players=4)


def test_a_repeat_keeps_the_variant_that_it_played():
    (file := Path("rule.toml")).write_text("life_track = 5")
    first = analysis.compare(out="first", variant=file, **SMALL)
    file.write_text("life_track = 15")
    second = analysis.compare(out="second", repeat="first", variant=file)
    assert analysis.compare(out="second", resume=True).equals(second)
    assert not first.equals(second)


def test_numbers_may_come_from_numpy():
    run = analysis.simulate("run", games=np.float64(2), players=np.int64(2), seed=np.int32(3))
    assert analysis.info(run)["command"].endswith("--games 2 --seed 3 --out run")


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"games": 1.5}, "--games cannot be 1.5"),
        ({"games": 0}, "--games cannot be 0"),
        ({"seed": -1}, "--seed cannot be -1"),
        ({"players": []}, "--players cannot be"),
        ({"shard": "3"}, "such as 3/16"),
        ({"resume": True}, "nothing to resume"),
    ],
)
def test_bad_keywords_are_named(options, cause):
    with pytest.raises(analysis.InputError, match=cause):
        analysis.balance("out", **options)
    assert not any(Path().iterdir())


@pytest.mark.parametrize("damage", [{"request": {"games": "x"}}, {"request": 3}, {"notes": 3}])
def test_a_damaged_request_gets_a_remedy(cli, damage):
    analysis.compare(out="out", **JOBS["compare"])
    file = Path("out/study.json")
    file.write_text(json.dumps(json.loads(file.read_text()) | damage))
    assert "Restore it" in cli.refused("compare --resume --out out")


@pytest.mark.parametrize(
    ("command", "more", "mine"),
    [
        ("compare", "--reserve church=*", "reserve-church-pairs.csv"),
        ("compare", "--sweep field.time=1,2", "runs/baseline-field.time=2-confirm/a"),
        ("compare", "--refit --bots heuristic --force church=travel", "force-church.csv"),
        (
            "compare",
            "--bots heuristic --force church=travel",
            "runs/force-church=travel-as-rusher/a",
        ),
        ("sensitivity", "--players 3", "runs/3-players-edition-0001/mine.txt"),
        ("balance", "--players 3", "charts/3-players-seat.png"),
        ("tournament", "", "styles.csv/mine.txt"),
    ],
)
def test_overwrite_erases_nothing_if_a_users_file_is_in_the_way(cli, command, more, mine):
    cli(command, *words(JOBS[command]), "--out", "out")
    if (file := Path("out", mine)).parent.is_file():
        file.parent.unlink()
    file.parent.mkdir(exist_ok=True)
    file.write_text("mine")
    before = {path: path.stat().st_mtime_ns for path in Path("out").rglob("[!.]*")}
    message = cli.refused(command, *words(JOBS[command]), *more.split(), "--overwrite", "--out=out")
    assert str(file) in message or str(file.parent) in message
    assert {path: path.stat().st_mtime_ns for path in Path("out").rglob("[!.]*")} == before


@pytest.mark.parametrize(
    "line",
    [
        "compare --reserve church=* --grant council=area --variant life_track=9 --bots heuristic",
        "compare --reserve church=* --sweep church.travel.prestige=1,2",
        "compare --sweep life_track=8,9 --focus seat",
        "sensitivity --editions 3 --games 1 --against heuristic --game village",
        "tournament --bots random,heuristic",
        "balance --game village --games 2",
        *(
            pytest.param(f"balance --games 2 {more}", marks=pytest.mark.slow)
            for more in ("--game orleans", "--thorough --editions 3 --against heuristic")
        ),
    ],
)
def test_a_study_makes_room_beforehand_for_all_that_it_writes(cli, monkeypatch, line):
    checked, check_room = set(), OutputFolder.check_room

    def noting(folder, runs=(), files=()):
        if not folder.has_begun:
            checked.update(runs, files)
        check_room(folder, runs, files)

    command, *more = line.split()
    Path("out").mkdir()
    earlier = {"format": 2, "package_version": "", "kind": command}
    Path("out/study.json").write_text(json.dumps(earlier))
    monkeypatch.setattr(OutputFolder, "check_room", noting)
    cli(command, *words(SMALL), *more, "--out", "out", "--overwrite")
    facts = analysis.info("out")
    assert facts["outputs"] and not {*facts["outputs"], *facts["runs"]} - checked
