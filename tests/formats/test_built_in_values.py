"""What earlier releases stored, now that the built-in editions have moved."""

import csv
import shutil
from pathlib import Path

import pytest

from analysis.studies.experiments.arms import parse_variant
from simulator import Run, State, find_game, load_edition
from simulator.editions.edition import RELEASES, built_in_edition, released_edition
from simulator.editions.worksheets.writing import write_worksheet
from simulator.state.game_file import Game

SAMPLES = Path(__file__).parent
MY_VILLAGE, ORLEANS = find_game("my-village"), find_game("orleans")
COINS = ["start_coins=6"]
ORIGINAL, REVISED = (load_edition(ORLEANS, name, COINS) for name in ("original", "revised"))
EXPORTS = [
    "edition-1-orleans.toml",
    "edition-2-orleans.toml",
    "worksheet-1-orleans.csv",
    "worksheet-2-orleans.xlsx",
]


def rat_track(edition):
    return [edition[f"players.{count}.rat_distance"] for count in (2, 3, 4)]


def test_each_release_has_its_own_values():
    tracks = [rat_track(released_edition(MY_VILLAGE, release)) for release in RELEASES]
    assert tracks == [[9, 11, 13], [8, 8, 16]]
    assert rat_track(built_in_edition(MY_VILLAGE)) == [8, 11, 15]
    assert {released_edition(ORLEANS, release).printing for release in RELEASES} == {"original"}


@pytest.mark.parametrize("name", EXPORTS)
def test_an_export_of_orleans_stays_the_rulebooks_printing(name):
    edition = load_edition(ORLEANS, SAMPLES / name)
    assert edition == ORIGINAL and edition.printing == "original"


@pytest.mark.parametrize("name", EXPORTS)
def test_a_printing_that_is_named_wins_before_or_after_the_export(name):
    for sources in (["revised", SAMPLES / name], [SAMPLES / name, "revised"]):
        assert load_edition(ORLEANS, sources) == REVISED


def test_an_export_of_the_later_printing_stays_so():
    assert load_edition(ORLEANS, SAMPLES / "edition-2-revised.toml") == REVISED


@pytest.mark.parametrize("name", EXPORTS[:2])
def test_a_whole_edition_keeps_its_printing_as_a_variant(name):
    assert parse_variant(built_in_edition(ORLEANS), str(SAMPLES / name)) == ORIGINAL


@pytest.mark.parametrize("extension", ["toml", "csv", "xlsx"])
def test_todays_exports_keep_either_printing(tmp_path, extension):
    for edition in (ORIGINAL, REVISED):
        write_worksheet(edition, file := tmp_path / f"{edition.printing}.{extension}")
        read = load_edition(ORLEANS, file)
        assert (read.values, read.printing) == (edition.values, edition.printing)


def test_a_worksheet_without_its_last_column_is_known_by_its_current_values(tmp_path):
    write_worksheet(REVISED, today := tmp_path / "today.csv")
    for source, edition in (SAMPLES / "worksheet-1-orleans.csv", ORIGINAL), (today, REVISED):
        rows = [row[:-1] for row in csv.reader(source.read_text("utf-8").splitlines())]
        with (tmp_path / "cut.csv").open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows(rows)
        assert load_edition(ORLEANS, tmp_path / "cut.csv") == edition


def test_a_typed_file_changes_todays_printing(tmp_path):
    (file := tmp_path / "typed.toml").write_text("format = 2\nstart_coins = 6")
    assert load_edition(ORLEANS, file) == REVISED


def test_the_stand_ins_that_an_export_of_my_village_repeats_give_way():
    edition = load_edition(MY_VILLAGE, SAMPLES / "edition-2-my-village.toml")
    assert edition == load_edition(MY_VILLAGE, settings=["life_track=12"])


def test_an_old_stand_in_that_the_user_confirmed_stays(tmp_path):
    text = (SAMPLES / "edition-2-my-village.toml").read_text("utf-8")
    text = text.replace("user = [", 'user = ["players.4.rat_distance",')
    (file := tmp_path / "mine.toml").write_text(text, "utf-8")
    assert rat_track(load_edition(MY_VILLAGE, file)) == [8, 11, 16]


def test_runs_games_and_positions_keep_every_value():
    position = (SAMPLES / "position-1-my-village.toml").read_text("utf-8")
    for edition in (
        Run.open(SAMPLES / "run-2-my-village").plan.edition,
        Run.open(SAMPLES / "run-2-orleans").plan.edition,
        Game.read(SAMPLES / "game-1-orleans.toml").state.edition,
        State.from_text(position).edition,
    ):
        assert edition == released_edition(edition.game, "0.2.0")
        assert edition.values != built_in_edition(edition.game).values


def test_a_run_of_orleans_goes_on_with_the_rulebooks_printing(cli, rows, tmp_path):
    run = shutil.copytree(SAMPLES / "run-2-orleans", tmp_path / "run")
    assert "ends as recorded" in cli("replay", run, 0).stdout
    cli("simulate --resume --games 4 --out", run)
    options = "--game orleans --edition original --players 2 --bots random --games 4 --seed 1"
    cli(f"simulate {options} --out", tmp_path / "new")
    assert rows(run).equals(rows(tmp_path / "new"))
