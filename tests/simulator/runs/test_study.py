import json
from dataclasses import replace

import pytest

from simulator import play_run
from simulator.errors import InputError
from simulator.runs.output import OutputFolder
from simulator.runs.runner import Runner
from simulator.runs.settings import Settings
from simulator.runs.study_folder import StudyFile, folder_name, inspect_runs
from simulator.runs.writer import RunWriter

RESUME, OVERWRITE = Settings(resume=True), Settings(overwrite=True)


def trial(out, settings=None):
    return Runner(OutputFolder(out, settings or Settings(), StudyFile(kind="trial")))


def runs_of(study):
    runs, faults = inspect_runs(study, StudyFile.read(study))
    assert not faults
    return list(runs.values())


def test_a_resumed_study_sees_each_stage_as_it_was(make_plan, tmp_path):
    def stages(study):
        runs = [study.play({"arm": make_plan(games=games)})["arm"] for games in (10, 30, 70)]
        return [(run.games_played, run.is_complete, run.chunks) for run in runs]

    with trial(tmp_path) as study:
        first = stages(study)
    with trial(tmp_path, settings=RESUME) as study:
        assert stages(study) == first
        assert study.games_added == 0
    assert [games for games, _, _ in first] == [10, 30, 70]


def test_arms_that_the_clock_ends_are_equally_long(make_plan):
    plans = {str(seed): make_plan(games=16, seed=seed, rotated=True) for seed in range(3)}
    with trial(None, settings=Settings(seconds=0.3, open_ended=True)) as study:
        runs = study.play(plans).values()
    assert len({games for run in runs for games in (run.games_played, run.plan.games)}) == 1
    assert not study.stopped


def test_a_name_keeps_its_plan(make_plan):
    with trial(None) as study:
        study.play({"arm": (plan := make_plan(games=5))})
        with pytest.raises(InputError, match="seed: 1, not 2"):
            study.play({"arm": replace(plan, seed=2)})


def test_the_lock_of_a_study_covers_its_runs(make_plan, tmp_path):
    with trial(tmp_path) as study:
        run = study.play({"arm": make_plan(games=5)})["arm"]
        with pytest.raises(InputError, match="Another villagesim"):
            play_run(run.plan, run.path, resume=True)
    assert play_run(run.plan, run.path, resume=True).is_complete


def test_of_two_writers_that_both_found_no_folder_the_second_is_refused(make_plan, tmp_path):
    with trial(tmp_path / "out") as slow:
        play_run(make_plan(games=5), tmp_path / "out")
        with pytest.raises(InputError, match="holds something else"):
            slow.play({"arm": make_plan()})


def test_an_output_never_replaces_a_file_of_the_users(tmp_path):
    def write(name, settings):
        with trial(tmp_path, settings=settings) as study:
            study.folder.publish({name: b"ours"})

    write("index.html", None)
    (tmp_path / "report.md").write_text("mine")
    with pytest.raises(InputError, match=r"report\.md is in the way"):
        write("report.md", OVERWRITE)
    assert (tmp_path / "report.md").read_text() == "mine"
    assert (tmp_path / "index.html").exists()


@pytest.mark.parametrize("key", ["outputs", "runs"])
def test_a_study_file_cannot_name_anything_outside_its_folder(make_plan, key, tmp_path):
    with trial(tmp_path) as study:
        study.play({"arm": make_plan(games=1)})
    file = tmp_path / "study.json"
    file.write_text(json.dumps(json.loads(file.read_text()) | {key: ["../mine"]}))
    with pytest.raises(InputError, match=f"damaged at {key}"):
        StudyFile.read(tmp_path)


def test_any_text_makes_a_name_of_its_own(make_plan):
    texts = ["ban=area", "Ban=Area", "a/b", "a b", "..", "é", "x" * 300, "x" * 301]
    names = [folder_name(text) for text in texts]
    assert names[0] == texts[0] and len({name.lower() for name in names}) == len(texts)
    with trial(None) as study:
        assert list(study.play(dict.fromkeys(names, make_plan(games=1)))) == names


@pytest.mark.parametrize("settings", [RESUME, OVERWRITE])
def test_a_study_stopped_while_making_its_folders_is_sound(
    make_plan, settings, monkeypatch, tmp_path
):
    def make_only_the_first(run):
        if run.path.name == "second":
            raise KeyboardInterrupt
        return RunWriter(run)

    plans = dict.fromkeys(["first", "second"], make_plan(games=5))
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr("simulator.runs.runner.RunWriter", make_only_the_first)
        with trial(tmp_path) as study:
            study.play(plans)
    assert not StudyFile.read(tmp_path).finished and runs_of(tmp_path) == []
    with trial(tmp_path, settings=settings) as study:
        study.play(plans)
    assert [run.games_played for run in runs_of(tmp_path)] == [5, 5]
