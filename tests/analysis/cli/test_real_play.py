import pytest

import analysis


@pytest.fixture(autouse=True)
def few_games(monkeypatch):
    monkeypatch.setattr("analysis.jobs.real_play.GAMES", 24)
    monkeypatch.setattr("analysis.jobs.real_play.PLAN_GAMES", 24)


def test_the_built_in_values_stand_beside_peoples_games_and_take_the_test(cli):
    printed = cli("cards check --play").output
    assert "60 (recorded game)" in printed and "josephsnethen" in printed
    assert "Is each area alive?" in printed and "wins 30%" in printed


def test_the_users_values_are_played_but_never_judged(cli, tmp_path):
    (file := tmp_path / "mine.toml").write_text("window_prestige = [0, 0, 0, 0, 0, 0]\n")
    printed = cli("cards check --play --set church.*.prestige=0", file).output
    assert "has no mistakes" in printed and "alive" not in printed
    assert "church and monks with 2, 3 and 4 players" in " ".join(printed.split())


def test_the_areas_add_up_to_the_winning_score():
    table = (
        analysis.check_play(game="village").set_index(["area", "players"])["winners"].sort_index()
    )
    parts = table.drop("total").groupby("players").sum()
    assert parts.tolist() == pytest.approx(table["total"].tolist())


def test_without_a_file_it_asks_for_one(cli):
    assert "--play" in cli.refused("cards check")
