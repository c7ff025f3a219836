"""What the commands make of Village."""

import pandas as pd
import pytest

from simulator import find_game, load_edition
from simulator.editions.edition import REPORTED
from simulator.editions.ranges import Sampler

GAME = "--game village --seed 1 --workers 1"
EDITION = load_edition(find_game("village"))


@pytest.fixture(scope="module")
def run(cli, tmp_path_factory):
    path = tmp_path_factory.mktemp("village") / "run"
    cli(f"simulate {GAME} --players 3 --games 300 --out", path)
    return path


@pytest.mark.parametrize(
    "factor",
    [
        "seat",
        "first_action",
        "main_source",
        "cities",
        "council_stage",
        "church_window",
        "chronicle",
    ],
)
def test_stats_by_each_factor(cli, run, factor):
    table = cli.table(f"stats --by {factor}", run)
    assert table["n"].sum() == 900 and "taken" not in table
    assert (table["n"] * table["win_rate"]).sum() == pytest.approx(300, abs=0.1)


def test_balance_bans_each_area_and_names_the_evidence(cli, tmp_path, undrawn):
    said = cli(
        f"balance {GAME} --players 2 --games 200 --editions 3 --out", tmp_path / "out"
    ).stdout
    assert "×" not in said  # no one plan is named as if it had played all the games
    report = (tmp_path / "out" / "report.md").read_text("utf-8")
    assert "rest on one public transcription" in report and "rat" not in report.split()
    bans = pd.read_csv(tmp_path / "out" / "charts" / "2-players-ban-area.csv")
    assert set(bans["arm"]) == {f"ban area={area}" for area in EDITION.game.areas}
    assert bans.set_index("arm")["effect"]["ban area=family"] < -0.1


def test_chart(cli, run, tmp_path):
    cli("chart", run, "cities", "--out", tmp_path / "cities.png")
    assert (tmp_path / "cities.png").read_bytes().startswith(b"\x89PNG")


def test_compare_forces_an_area_and_grants_coins(cli):
    words = f"compare {GAME} --games 400 --no-strategies --force area=well --grant coins=0,9"
    effects = cli.table(words).set_index("arm")["effect"]
    assert effects["grant coins=0"] == 0 and effects["grant coins=9"] > 0.2
    assert effects["force area=well"] < 0


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("--reserve area=travel", "Village has nothing to reserve"),
        ("--grant area=travel", "Choose from: coins, prestige"),
        ("--force area=none", "Unknown area 'none'"),
        ("--ban church=cloister", "Unknown thing to ban 'church'"),
        ("--force area=travel --ban area=travel", "contradicts"),
        ("--set church.cloister.time=1 --ban area=well", "Unknown key 'church.cloister"),
        ("--bots heuristic:monastic --ban area=well", "churchman"),
    ],
)
def test_what_belongs_to_no_game_or_the_other_is_refused(cli, words, cause):
    assert cause in cli.refused(f"compare {GAME} {words}")


@pytest.mark.slow
def test_sensitivity_draws_only_transcribed_values(cli):
    drawn = [Sampler(EDITION).draw(seed) for seed in range(20)]
    changed = {key for edition in drawn for key in edition.differences(EDITION)}
    assert {"church.window.4.grain", "travel.path.d_f.brown", "life_track"} <= changed
    assert {EDITION.evidence(key) for key in changed} == {REPORTED}
    words = f"sensitivity {GAME} --players 2 --editions 3 --games 16 --against none"
    assert "seat 1" in cli(words).stdout


@pytest.mark.parametrize(
    ("name", "column"),
    [
        ("traveller", "score_travel"),
        ("merchant", "score_customers"),
        ("councillor", "score_council"),
        ("churchman", "score_church"),
        ("chronicler", "chronicle"),
    ],
)
def test_each_strategy_plays_as_it_is_called(cli, rows, tmp_path, name, column):
    bots = f"heuristic:{name},heuristic,heuristic"
    cli(f"simulate {GAME} --players 3 --games 300 --bots {bots} --out", tmp_path / "run")
    means = rows(tmp_path / "run").groupby("bot", observed=True)[column].mean()
    assert means[f"heuristic:{name}"] > 1.1 * means["heuristic"]


def test_replay_and_extract_tell_every_kind_of_move(cli, tmp_path):
    words = f"simulate {GAME} --bots random --games 8 --set start_coins=3 --out"
    cli(words, tmp_path / "run")
    text = " ".join("".join(cli("replay", tmp_path / "run", n).stdout for n in range(8)).split())
    for phrase in (
        "A mass is said",
        "enters the chronicle",
        "serves a customer",
        "end of the game",
    ):
        assert phrase in text
    assert text.count("The game ends as recorded") == 8
    cli("extract", tmp_path / "run", "--out", tmp_path / "events.parquet")
    events = pd.read_parquet(tmp_path / "events.parquet")
    first = events[events["step"] == 1]
    assert (first["in_farmyard"] == 4).all() and (first["coins"] == 3).all()
    assert set(events.loc[events["event"] == "take", "cube"]) > {"plague", "green"}
