"""What the commands make of Orléans."""

import pandas as pd
import pytest

from analysis.studies.experiments.arms import version_arms
from analysis.studies.sensitivity.edition_runs import balance_arms
from simulator import find_game, load_edition
from simulator.editions.edition import ASSUMED, SINGLE_SOURCE
from simulator.editions.ranges import Sampler

GAME = "--game Orléans --seed 1 --workers 1"
EDITION = load_edition(find_game("orleans"), "original")
WITHOUT_THE_BATHHOUSE = '--set rulings.excluded_places=["bathhouse"]'
TILES = set(EDITION.game.cards["tile"])


@pytest.fixture(scope="module")
def run(cli, tmp_path_factory):
    path = tmp_path_factory.mktemp("orleans") / "run"
    cli(f"simulate {GAME} --players 3 --games 200 --bots heuristic,heuristic,random --out", path)
    return path


@pytest.mark.parametrize(
    "factor",
    ["seat", "first_tile", "first_recruit", "first_technology", "stations", "final_status"],
)
def test_stats_by_each_factor(cli, run, factor):
    table = cli.table(f"stats --by {factor}", run)
    assert table["n"].sum() == 600
    assert (table["n"] * table["win_rate"]).sum() == pytest.approx(200, abs=0.1)


def test_a_player_counts_under_each_tile_owned(cli, rows, run):
    players, table = rows(run), cli.table("stats --by tile", run).set_index("tile")
    assert table["n"].drop("none", errors="ignore").sum() == players["tiles"].sum() > 600
    for tile in TILES & set(table.index[table["n"] > 0]):
        wins = players.loc[players[f"tile_{tile}"], "win"]
        assert (table["n"][tile], table["win_rate"][tile]) == pytest.approx(
            (len(wins), wins.mean())
        )


@pytest.mark.long
def test_balance_ranks_the_tiles_compares_the_bathhouses_and_names_the_evidence(cli, tmp_path):
    options = f"{GAME} --edition original --players 2 --games 64 --editions 3"
    cli(f"balance {options} --out", tmp_path / "out")
    report = (tmp_path / "out" / "details.md").read_text("utf-8")
    for words in (
        "single source",
        "its follower is our guess",
        "None gives this Bathhouse's",
        "a house rule",
    ):
        assert words in report
    tiles = pd.read_csv(tmp_path / "out" / "charts" / "2-players-reserve-tile.csv")
    effects = tiles.dropna(subset="arm").set_index("arm")["effect"]
    assert set(effects.index) == {f"reserve tile={tile}" for tile in TILES | {"none"}}
    assert effects.idxmax() == "reserve tile=bathhouse"
    assert (tmp_path / "out" / "charts" / "2-players-weaker-bathhouse.png").exists()


def test_an_excluded_tile_is_not_reserved():
    edition = load_edition(EDITION.game, "original", WITHOUT_THE_BATHHOUSE.split()[1:])
    rules = [arm.restriction for arm in balance_arms(edition, True)]
    assert {rule.value for rule in rules if rule.subject == "tile"} ^ TILES == {"bathhouse", "none"}
    assert version_arms(edition, *edition.game.variants, True) == []


def test_a_result_names_a_single_change(cli, tmp_path):
    told = cli(f"simulate {GAME} --games 2 {WITHOUT_THE_BATHHOUSE} --out", tmp_path).stdout
    assert "(rulings.excluded_places = bathhouse)" in " ".join(told.split())


def test_chart(cli, run, tmp_path):
    cli("chart", run, "tile", "--out", tmp_path / "tiles.png")
    drawn, listed = pd.read_csv(tmp_path / "tiles.csv"), cli.table("stats --by tile", run)
    assert drawn["n"].sum() == listed["n"].sum() and "bathhouse" in set(drawn["tile"])


def test_compare_bans_an_area_and_grants_points(cli):
    words = f"compare {GAME} --games 100 --no-strategies --ban area=knights --grant points=0,99"
    effects = cli.table(words).set_index("arm")["effect"]
    assert effects["grant points=0"] == 0 and effects["grant points=99"] > 0.6
    assert effects["ban area=knights"] < 0


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("--reserve tile=bathouse", "bathhouse"),
        ("--ban church=cloister", "Unknown thing to ban 'church'"),
        ("--bots heuristic:monastic --ban area=deeds", "benefactor"),
        (f"--reserve tile=bathhouse {WITHOUT_THE_BATHHOUSE}", "this edition leaves out"),
        ('--variant map.route.tours_loches.ends=["tours","paris"]', "leads to paris"),
    ],
)
def test_what_the_game_lacks_is_refused(cli, words, cause):
    assert cause in cli.refused(f"compare {GAME} {words}")


@pytest.mark.slow
def test_sensitivity_draws_only_the_uncertain_values(cli):
    drawn = [Sampler(EDITION).draw(seed) for seed in range(20)]
    changed = {key for edition in drawn for key in edition.differences(EDITION)}
    assert {"place.bathhouse.followers", "place.school.category"} <= changed
    assert {EDITION.evidence(key) for key in changed} == {ASSUMED, SINGLE_SOURCE}
    words = f"sensitivity {GAME} --players 2 --editions 3 --games 8 --against none --bots random"
    assert "seat 1" in cli(f"{words} {WITHOUT_THE_BATHHOUSE}").stdout


def test_replay_and_extract_agree_with_the_run(cli, rows, run, tmp_path):
    assert "The game ends as recorded" in cli("replay", run, 7).stdout
    cli("extract", run, "--sample", 5, "--out", tmp_path / "events.parquet")
    events = pd.read_parquet(tmp_path / "events.parquet")
    donations = events[events["event"] == "donate"].groupby(["game_id", "seat"]).size()
    assert len(donations) > 5
    assert (rows(run).set_index(["game_id", "seat"])["deeds"][donations.index] == donations).all()
