"""The folders of experiments, in `stats` and `chart`."""

import pytest

from analysis.report.pictures import find_exhibit
from analysis.studies.folders import Folders


@pytest.fixture(scope="module")
def studies(cli, tmp_path_factory):
    folder = tmp_path_factory.mktemp("studies")
    common = "compare --players 2 --bots random --games 64 --seed 1 --workers 1"
    cli(f"{common} --variant life_track=9 --out", folder / "rule")
    cli(f"{common} --ban church=travel --out", folder / "ban")
    return folder


def own_chart(cli, folder):
    return cli("chart --list", folder).stdout.split()[0]


def test_the_arms_of_a_house_rule_are_panels_of_a_general_chart(studies):
    panels = find_exhibit([studies / "rule"], "length", 1.0, ()).chart.panels
    assert [panel.title.partition(" · ")[0] for panel in panels] == [
        "2 players, life_track = 10",
        "2 players, life_track = 9",
    ]


def test_an_experiment_can_be_filtered_only_by_player_count(cli, studies):
    ban = studies / "ban"
    name = own_chart(cli, ban)
    assert cli.table("stats --where players==2 --question", name, ban)["players"].tolist() == [2]
    for where in ("seat==1", "players==3"):
        assert "It is an experiment" in cli.refused("stats --where", where, "--question", name, ban)


def test_an_experiment_shares_a_tab_only_with_games_like_its_own(studies, make_run):
    def scopes(*runs):
        found = Folders.open([*(run.path for run in runs), studies / "ban"]).findings()
        return found[0].basis.scope, found[-1].basis.scope

    alike, other = make_run(2), make_run(2, "heuristic")
    assert scopes(alike) == ("2 players", "2 players")
    assert scopes(other) == ("2 players", f"2 players, {studies / 'ban'}")
    assert scopes(other, alike) == ("2 players, heuristic", "2 players, random")
