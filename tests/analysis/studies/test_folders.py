"""The folders of experiments, in `stats` and `chart`."""

from dataclasses import replace

import pytest

from analysis.margin import USUAL_MARGIN
from analysis.report.folders import Folders
from analysis.report.pictures import find_exhibit
from analysis.studies.plain.sample import pool
from simulator.editions.edition import Edition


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
    panels = find_exhibit([studies / "rule"], "length", USUAL_MARGIN, ()).chart.panels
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
        return found[0].provenance.scope, found[-1].provenance.scope

    alike, other = make_run(2), make_run(2, "heuristic")
    assert scopes(alike) == ("2 players", "2 players")
    assert scopes(other) == ("2 players", "2 players, ban")
    assert scopes(other, alike) == ("2 players, heuristic", "2 players, random")


def test_naming_many_runs_compares_each_edition_once(make_run, monkeypatch):
    run, compared, differences = make_run(), [], Edition.differences
    editions = [run.plan.edition.changed({"life_track": n}) for n in range(5, 17)]
    runs = [replace(run, plan=replace(run.plan, edition=edition)) for edition in editions]
    monkeypatch.setattr(
        Edition, "differences", lambda *two: compared.append(1) or differences(*two)
    )
    assert [each.variant for each in pool(runs)] == [f"life_track = {n}" for n in range(5, 17)]
    assert len(compared) <= len(runs)


def test_general_questions_read_only_the_plain_games_of_a_sensitivity_study(cli, tmp_path):
    words = "sensitivity --players 2 --bots random --editions 3 --games 8 --against none --seed 1"
    cli(words, "--out", tmp_path)
    assert cli.table("stats", tmp_path)["n"].tolist() == [8 * 16 * 4] * 2
    assert {"sensitivity", "opening"} <= set(cli("chart --list", tmp_path).stdout.split())
