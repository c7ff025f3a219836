import json

import pytest

from tests.analysis.synthetic import rewritten, with_bot_named


@pytest.fixture(scope="module")
def run(make_run):
    return make_run(games=1500)


def test_the_table_has_the_columns_of_the_contract(cli, run, rows):
    table = cli.table("stats --by church,seat", run.path)
    assert {"church", "seat", "n", "win_rate", "low", "high", "verdict"} <= set(table)
    expected = rows(run.path).groupby(["church", "seat"])["win"].mean().to_dict()
    assert table.set_index(["church", "seat"])["win_rate"].to_dict() == pytest.approx(expected)
    assert ((table["low"] < table["win_rate"]) & (table["win_rate"] < table["high"])).all()


def test_another_metric_and_a_filter(cli, run, rows):
    table = cli.table("stats --by deaths --metric score --where", "seat == 1", run.path)
    expected = rows(run.path).query("seat == 1").groupby("deaths")["score"].mean()
    assert table["mean"].tolist() == pytest.approx(expected.tolist())


def test_every_format_holds_the_same_rate(cli, run):
    rate = json.loads(cli("stats --format json", run.path).stdout)[0]["win_rate"]
    assert cli.table("stats", run.path)["win_rate"][0] == pytest.approx(rate)
    assert f"| {rate:.1%} (" in cli("stats --format markdown", run.path).stdout
    assert f" {rate:.1%} " in cli("stats", run.path).stdout


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("--by seat", {"better", "worse"}),
        ("--by seat --where board!=a", {"better", "worse"}),
        ("--by seat --where rounds>1", {"higher", "lower"}),
        ("--by seat,meeting_place", {"higher", "lower"}),
    ],
)
def test_anything_decided_in_play_makes_a_table_observed(cli, run, tmp_path, options, words):
    fixed = rewritten(run, tmp_path / "fixed", lambda rows: rows.assign(win=1.0 * (rows.seat == 1)))
    table = cli.table(f"stats {options}", fixed.path)
    assert set(table["verdict"]) == words
    assert set(table["observed"]) == {"higher" in words}
    assert ("Observed, not caused" in cli(f"stats {options}", fixed.path).stdout) == (
        "higher" in words
    )


@pytest.mark.parametrize(("column", "level"), [("seat", 1), ("church", "cloister"), ("monks", 1)])
def test_filtering_the_grouped_column_keeps_the_comparison(cli, run, column, level):
    whole = cli.table(f"stats --by {column}", run.path).set_index(column)
    one = cli.table(f"stats --by {column} --where {column}=={level}", run.path)
    assert one["difference"].tolist() == pytest.approx([whole["difference"][level]])


def test_the_margin_decides_what_is_equivalent(cli, run):
    assert set(cli.table("stats --margin 10", run.path)["verdict"]) == {"equivalent"}
    assert "equivalent" not in set(cli.table("stats", run.path)["verdict"])


def test_a_game_counts_once_and_other_seeds_add_up(cli, run, make_run):
    assert set(cli.table("stats", run.path, make_run().path, run.path)["n"]) == {1500}
    assert set(cli.table("stats", run.path, make_run(seed=2).path)["n"]) == {1700}


def test_unlike_runs_are_never_pooled(cli, make_run, tmp_path):
    others = make_run(players=2), make_run(bots="heuristic"), make_run(changes=("life_track=9",))
    older = rewritten(make_run(seed=2), tmp_path / "older", rules_version=0)
    for other in (*others, older):
        table = cli.table("stats", make_run().path, other.path)
        assert table["n"].tolist() == [200] * (4 + other.plan.players)
    table = cli.table("stats", make_run().path, others[-1].path)
    assert set(table["variant"]) == {"life_track = 10", "life_track = 9"}


def test_the_order_in_which_players_are_listed_does_not_matter(cli, make_run):
    runs = make_run(2, "random,heuristic"), make_run(2, "heuristic,random", seed=2)
    assert cli.table("stats --by bot", *(run.path for run in runs))["n"].tolist() == [400, 400]


def test_partial_runs_and_capped_games_are_stated(cli, run, tmp_path):
    def cut(rows):
        rows.loc[rows["game_id"] < 3, "status"] = "capped"
        return rows[rows["game_id"] < 100]

    partial = rewritten(run, tmp_path / "partial", cut).path
    assert "100 games (partial: 1,500 planned), 3 of them capped" in cli("stats", partial).stdout
    row = cli.table("stats --question opening", partial).iloc[0]
    assert (row["games"], row["capped"], row["partial"]) == (100, 3, True)
    empty = rewritten(run, tmp_path / "empty", lambda rows: rows[:0])
    assert "no games yet" in cli.refused("stats", empty.path)


def test_every_listed_question_is_answered(cli, make_run):
    path = make_run().path
    names = [
        line.split()[0] for line in cli("stats --list", path).stdout.split("\n\n")[0].split("\n")
    ]
    assert len(names) > 15
    for name in names:
        assert len(cli.table("stats --question", name, path)) > 0


def test_a_name_is_no_formula(cli, make_run, tmp_path):
    named = with_bot_named(make_run(), tmp_path / "named", "=1+1")
    assert cli.table("stats --by bot", named.path)["bot"].tolist() == ["'=1+1"]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--by chruch", "Did you mean 'church'"),
        ("--by ,", "at least one column"),
        ("--by game_id,seat", "more than 2,000 groups"),
        ("--metric church", "holds names"),
        ("--metric scor", "Did you mean 'score'"),
        ("--where seat==9", "No row meets"),
        ("--where church==cloyster", "Did you mean 'cloister'"),
        ("--margin -1", "from 0 to 100"),
        ("--margin nan", "from 0 to 100"),
        ("--question openings", "Did you mean 'opening'"),
        ("--question luck --by seat", "takes no --by"),
    ],
)
def test_bad_input(cli, run, options, message):
    assert message in cli.refused(f"stats {options}", run.path)


def test_a_folder_that_is_no_run(cli, tmp_path):
    assert "not a run folder" in cli.refused("stats", tmp_path)
