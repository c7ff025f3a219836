import json
import re
import shlex
import shutil
import tarfile
from pathlib import Path

import pandas as pd
import pytest

import analysis
from analysis.studies.record import StudyRecord
from simulator import Run, find_game, load_edition, parse_bots
from simulator.editions.edition import EDITION_FORMAT
from simulator.editions.worksheets.layout import WORKBOOK_FORMAT
from simulator.players.parameters import PLAYER_FORMAT
from simulator.players.stored_network import general_networks
from simulator.runs.run_folder import RUN_FORMAT
from simulator.runs.study_folder import STUDY_FORMAT
from simulator.state.game_file import GameFile
from simulator.state.game_text import GAME_FORMAT

SAMPLES = Path(__file__).parent


def test_every_format_version_has_a_sample():
    newest = {
        "run": RUN_FORMAT,
        "study": STUDY_FORMAT,
        "edition": EDITION_FORMAT,
        "game": GAME_FORMAT,
        "player": PLAYER_FORMAT,
        "worksheet": WORKBOOK_FORMAT,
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
    cli("report", run.path, "--out", tmp_path / "report")
    copy = shutil.copytree(run.path, tmp_path / "run")
    for words in ("replay", "simulate --resume --games 13 --out"):
        assert "the search of villagesim 0.1.0" in cli.refused(words, copy)
    assert "0.1.0" in cli.refused("simulate --repeat", copy, "--out", tmp_path / "again")
    assert Run.open(copy).plan == run.plan and not (tmp_path / "again").exists()


def test_a_study_1_of_the_default_players_is_extended_with_those_and_names_them(rows, tmp_path):
    study = shutil.copytree(SAMPLES / "study-1-heuristic", tmp_path / "study")
    before = rows(study / "runs" / "baseline")
    assert "--bots heuristic" in analysis.info(study)["command"]
    assert len(analysis.extract(study, 2, 1)) > 100  # which checks them against the stored rows
    table = analysis.compare(out=study, resume=True, games=24)
    after = rows(study / "runs" / "baseline")
    assert "--bots heuristic" in table.attrs["command"] and set(after["bot"]) == {"heuristic"}
    assert len(after) == 48 and after["score"][: len(before)].equals(before["score"])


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


def test_study_1_is_extended_to_the_rows_of_a_new_study(cli, rows, tmp_path):
    study = shutil.copytree(SAMPLES / "study-1", tmp_path / "study")
    table = analysis.compare(out=study, resume=True, games=24)
    assert table.attrs["command"] == (
        "villagesim compare --ban council=area --players 2 --bots random --games 24 --seed 1 "
        "--out study"
    )
    old = tmp_path / "old.toml"  # as the changelog says
    text = (find_game().folder / "components-0.1.0.toml").read_text("utf-8")
    old.write_text(text.replace("format = 1", ""), "utf-8")
    cli("", *shlex.split(table.attrs["command"])[1:-1], new := tmp_path / "new", "--edition", old)
    assert rows(study / "runs/ban-council=area").equals(rows(new / "runs/ban-council=area"))
    assert (study / "effects.csv").read_text() == (new / "effects.csv").read_text()


@pytest.mark.parametrize("how", ["--resume --out", "--repeat"])
def test_study_1_keeps_its_variant_and_the_length_that_the_clock_set(cli, how, tmp_path):
    study = shutil.copytree(SAMPLES / "study-1-timed", tmp_path / "study")
    stored = pd.read_csv(study / "effects.csv")[columns := ["arm", "n", "effect"]]
    pd.testing.assert_frame_equal(cli.table(f"compare {how}", study)[columns], stored)
    assert "--for 0.2s" in analysis.info(study)["command"]


def test_study_1_from_python_is_read_and_says_how_to_play_it_again(cli):
    study = SAMPLES / "study-1-python"
    assert analysis.info(study)["state"] == "complete"
    assert analysis.answer(study, "variant")["arm"].tolist() == ["life_track=9"]
    assert "again: villagesim compare --variant" in cli.refused("compare --repeat", study)


def test_the_notes_of_study_1_are_sorted_by_kind():
    layout = {"arms": [{"name": "a", "run": "r", "baseline": "b"}]}
    notes = {
        **{"tables": ["2-players"], "2-players": layout, "2-players other side": layout},
        **{"sensitivity": [{"reference": "2-players"}], "sources": ["../out"]},
        **{"refit 12ab": {"spec": "x"}, "bot heuristic:my own.toml": {"spec": "y"}},
    }
    record = StudyRecord.model_validate({"kind": "balance", "options": {}, "notes": notes})
    assert (record.tables, record.sources) == (["2-players"], ["../out"])
    assert list(record.layouts) == ["2-players", "2-players other side"]
    assert record.surveys[0].reference == "2-players"
    assert (list(record.refitted), list(record.bots)) == (["12ab"], ["heuristic:my own.toml"])


def test_study_2(tmp_path):
    study = shutil.copytree(SAMPLES / "study-2", tmp_path / "study")
    assert analysis.info(study)["games_played"] == 8
    assert analysis.compare(out=study, resume=True, games=6)["n"].tolist() == [6]


def test_a_study_of_0_2_0_goes_on_with_the_general_networks(tmp_path):
    study = shutil.copytree(SAMPLES / "study-2-learned", tmp_path / "study")
    assert analysis.compare(out=study, resume=True, games=16)["n"].tolist() == [16]
    analysis.compare(out=tmp_path / "again", repeat=study)
    general = [each.digest for each in general_networks(find_game())]
    for run in [*(study / "runs").iterdir(), *(tmp_path / "again" / "runs").iterdir()]:
        assert [each.digest for each in Run.open(run).plan.networks] == general


def test_a_run_of_0_2_0_goes_on_with_its_own_networks(tmp_path):
    run = shutil.copytree(SAMPLES / "study-2-learned" / "runs" / "baseline", tmp_path / "run")
    before = Run.open(run).plan.networks
    analysis.simulate(run, resume=True, bots="learned", games=16)
    assert Run.open(run).plan.networks == before and Run.open(run).games_played == 16


def test_study_3(tmp_path):
    study = shutil.copytree(SAMPLES / "study-3", tmp_path / "study")
    assert analysis.info(study)["games_played"] == 8
    assert analysis.compare(out=study, resume=True, games=6)["n"].tolist() == [6]


def test_a_balance_study_3_is_reported_again_and_extended(cli, rows, tmp_path):
    with tarfile.open(SAMPLES / "study-3-balance.tar.xz") as archive:
        archive.extractall(tmp_path, filter="data")
    study = tmp_path / "study-3-balance"
    assert analysis.info(study)["games_played"] == 296
    before = rows(study / "runs" / "2-players")
    assert before.groupby("seat")["win"].mean().tolist() == [0.875, 0.125]
    cli("report", study, "--out", tmp_path / "report")
    assert "Seat 1 is probably best" in (tmp_path / "report" / "report.md").read_text("utf-8")
    cli("balance --resume --games 12 --out", study)
    after = rows(study / "runs" / "2-players")
    assert len(after) == 24 and after["score"][: len(before)].equals(before["score"])


def test_edition_1():
    edition = load_edition(find_game("my-village"), SAMPLES / "edition-1.toml")
    assert (edition["start_coins"], edition["church.cloister.prestige"]) == ([2, 2, 3, 3], 11)
    assert edition.evidence("church.cloister.prestige") == "user"


def test_edition_2():
    edition = load_edition(find_game("my-village"), SAMPLES / "edition-2.toml")
    assert (edition["start_coins"], edition["field.use_time"]) == ([2, 2, 3, 3], 0)
    assert edition.user_keys == {"start_coins", "field.use_time"}


def test_edition_3():
    edition = load_edition(find_game("my-village"), SAMPLES / "edition-3.toml")
    assert (edition["start_coins"], edition["players.3.rat_distance"]) == ([2, 2, 3, 3], 8)
    assert edition.user_keys == {"start_coins", "players.3.rat_distance"}


def test_game_1():
    """It is a real table's, and gives only a part of the start. `play` asks for the rest."""
    game = GameFile(SAMPLES / "game-1.toml").read(lambda _, step: step(lambda _, can: can[0]))
    village = game.state.to_dict()["villages"][0]
    assert (village["board"], village["church"], game.entries[1].note) == (
        "d",
        "cloister",
        "a note",
    )


def test_player_1():
    (bot,) = parse_bots(find_game("my-village"), [f"heuristic:{SAMPLES / 'player-1.toml'}"])
    assert bot.parameters.name == "monastic" and bot.parameters.fitted.rules_version == 1


def test_player_2(cli, tmp_path):
    bots = ",".join(f"{kind}:{SAMPLES / 'player-2.toml'}" for kind in ("learned", "heuristic"))
    old = find_game().folder / "components-0.2.0.toml"
    (file := tmp_path / "old.toml").write_text(
        re.sub("format = .", "", old.read_text("utf-8")), "utf-8"
    )
    cli("simulate --players 2 --games 2 --bots", bots, "--edition", file, "--out", tmp_path / "old")
    (network,) = Run.open(tmp_path / "old").plan.networks
    assert network.trained.games == 8
    cli("simulate --players 2 --games 2 --bots", bots, "--out", tmp_path / "new")
    assert Run.open(tmp_path / "new").plan.networks[0].trained.start == network.digest


def test_worksheet_3():
    edition = load_edition(find_game(), SAMPLES / "worksheet-3.csv")
    assert edition == load_edition(find_game()).changed({"life_track": 12})


@pytest.mark.parametrize("name", ["1.xlsx", "2.xlsx", "2.ods", "4.xlsx"])
def test_worksheets(name):
    edition = load_edition(find_game(), SAMPLES / f"worksheet-{name}")
    given = {"life_track": 12, "craft.stables.banners": [[6], [9]]}
    assert edition == load_edition(find_game()).changed(given)
