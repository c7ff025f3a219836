"""What `StudyJob` gives every study, shown on a small one in two stages."""

import json
import shlex
import shutil
import signal

import pytest

from analysis import requests
from analysis.cli.long_runs import LONG_RUN, requesting
from analysis.cli.main import villagesim
from analysis.cli.monitor import monitored
from analysis.cli.output import echo
from analysis.cli.progress import Meter
from analysis.jobs.job import StudyJob
from analysis.studies.record import SavedStudy
from simulator.play.plan import Plan

START = "trial --bots random --seed 2 --games 40"


class TrialRequest(requests.StudyRequest):
    kind = "trial"

    players: requests.PlayerCounts = requests.option((2, 3), "Players.")
    games: int = requests.option(24, "Games.")
    bots: requests.Specs = requests.BOTS


@requesting(TrialRequest, *LONG_RUN)
def trial(**given):
    job = StudyJob(TrialRequest, given, Meter())
    request, runner = job.request, job.runner

    def plan(count, seed):
        bots = job.bots(request.bots)
        return Plan.for_table(job.edition, count, bots, request.games, seed, rotated=True)

    with monitored(job):
        check = plan(2, job.seed + 1)
        runs = runner.play({f"{n}-players": plan(n, job.seed) for n in request.players}, [check])
        if not runner.stopped:
            runs |= runner.play({"check": check})
        echo(" ".join(f"{name}={run.games_played}" for name, run in runs.items()))
        if not runner.stopped:
            job.folder.publish({f"charts/{request.games}.txt": runner.command.encode()})


@pytest.fixture(autouse=True)
def with_trial(monkeypatch):
    monkeypatch.setitem(requests.STUDIES, "trial", TrialRequest)
    usual = villagesim.get_command
    monkeypatch.setattr(
        villagesim, "get_command", lambda ctx, name: trial if name == "trial" else usual(ctx, name)
    )


@pytest.fixture
def same_rows(rows):
    def compare(one, other):
        runs = SavedStudy.open(one).runs
        assert list(runs) == list(SavedStudy.open(other).runs) != []
        return all(rows(run.path).equals(rows(other / "runs" / name)) for name, run in runs.items())

    return compare


def test_without_out_nothing_is_kept(cli, monkeypatch, tmp_path):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    assert cli(START).stdout == "2-players=40 3-players=40 check=40\n"
    assert not any(tmp_path.iterdir())
    assert "--resume needs --out" in cli.refused("trial --resume")


def test_resume_needs_only_the_folder_and_extends(cli, same_rows, tmp_path):
    (edition := tmp_path / "cards.toml").write_text("church.cloister.prestige = 11")
    words = f"{START} --players 4,2 --edition {edition} --set start_coins.2=17"
    cli(f"{words} --games 80 --out", tmp_path / "whole")
    cli(f"{words} --out", out := tmp_path / "study")
    command = SavedStudy.open(tmp_path / "whole").command
    edition.unlink()
    shutil.rmtree(out / "runs" / "4-players")
    assert "4-players is missing" in cli("info", out, code=2).stderr

    cli("trial --resume --games 80 --out", out)
    assert same_rows(out, tmp_path / "whole")
    assert [file.name for file in (out / "charts").iterdir()] == ["80.txt"]
    assert SavedStudy.open(out).command == command.replace("whole", "study")

    facts = json.loads(cli("info --format json", out).stdout)
    assert (facts["state"], facts["games_played"]) == ("complete", 240)
    cli("", *shlex.split(facts["repeat"])[1:-1], tmp_path / "again")
    assert same_rows(out, tmp_path / "again")


@pytest.mark.parametrize(
    ("given", "difference"),
    [
        ("--players 2", "--players"),
        ("--seed 3", "--seed: 2, not 3"),
        ("--bots heuristic", "--bots: random, not heuristic"),
        ("--games 39", "can only grow"),
        ("--set start_coins.2=17", "start_coins = "),
        ("--shard 1/2", "shard"),
    ],
)
def test_resume_names_what_differs(cli, given, difference, tmp_path):
    cli(f"{START} --out", tmp_path)
    before = (tmp_path / "study.json").read_text()
    assert difference in cli.refused(f"trial --resume {given} --out", tmp_path)
    assert (tmp_path / "study.json").read_text() == before


def test_ctrl_c_prints_the_results_so_far_and_resumes(cli, same_rows, monkeypatch, tmp_path):
    def interrupt(meter, played, planned, seconds_left):
        if played:
            signal.raise_signal(signal.SIGINT)

    with monkeypatch.context() as patch:
        patch.setattr(Meter, "update", interrupt)
        result = cli(f"{START} --games 400 --workers 1 --out", tmp_path / "study", code=130)
    assert result.stdout.startswith("2-players=") and "check" not in result.stdout
    assert f"villagesim trial --resume --out {tmp_path / 'study'}" in result.stderr
    assert not SavedStudy.open(tmp_path / "study").is_complete

    cli("trial --resume --out", tmp_path / "study")
    cli(f"{START} --games 400 --out", tmp_path / "whole")
    assert same_rows(tmp_path / "study", tmp_path / "whole")


def test_overwrite_deletes_only_what_the_study_wrote(cli, tmp_path):
    cli(f"{START} --out", tmp_path)
    (mine := tmp_path / "charts" / "mine.txt").write_text("mine")
    assert "--overwrite" in cli.refused(f"{START} --out", tmp_path)
    assert "output of trial" in cli.refused("simulate --overwrite --out", tmp_path)
    assert "is part of" in cli.refused("simulate --overwrite --out", tmp_path / "runs" / "check")
    (inside := tmp_path / "runs" / "check" / "notes.txt").write_text("mine")
    cli("trial --overwrite --players 4 --out", tmp_path)
    kept = {path.name for path in tmp_path.glob("*/*") if path.suffix != ".network"}
    assert kept == {"24.txt", "4-players", "check", "mine.txt"}
    assert mine.read_text() == inside.read_text() == "mine"


def test_a_refused_study_and_a_dry_run_leave_no_folder(cli, monkeypatch, tmp_path):
    monkeypatch.setattr("simulator.runs.estimate.TRIAL_SECONDS", 0.05)
    cli.refused("trial --players 2,7 --out", tmp_path / "out")
    assert "120 to play, in 3 runs" in cli(f"{START} --dry-run --out", tmp_path / "out").stdout
    assert not any(tmp_path.iterdir())


def test_the_clock_shares_its_time_between_the_stages_and_ends_on_whole_blocks(cli, tmp_path):
    first = cli("trial --bots random --for 1.5s --out", tmp_path).stdout
    study = SavedStudy.open(tmp_path)
    assert study.is_complete and len(study.runs) == 3
    assert all(run.games_played % run.plan.block_size == 0 for run in study.runs.values())
    assert study.runs["2-players"].games_played > 24
    assert cli("trial --resume --out", tmp_path).stdout == first
    assert cli("trial --repeat", tmp_path).stdout == first
    assert "can only grow" in cli.refused("trial --resume --games 24 --out", tmp_path)


def test_shards_of_a_study_merge_and_finish(cli, same_rows, tmp_path):
    shards = [tmp_path / str(number) for number in range(1, 6)]  # more than there are blocks
    for shard in shards:
        assert cli(f"{START} --shard {shard.name}/5 --out", shard).stdout == ""
    cli(f"{START} --players 2 --shard 5/5 --out", odd := tmp_path / "odd")
    assert "players" in cli.refused("merge --out", tmp_path / "merged", *shards[:4], odd)
    assert "trial --resume" in cli("merge --out", tmp_path / "merged", *shards).stdout
    assert "Played 40 games" in cli("trial --resume --out", tmp_path / "merged").stderr
    cli(f"{START} --out", tmp_path / "whole")
    assert same_rows(tmp_path / "merged", tmp_path / "whole")
