"""A card that an edition adds is in every command's results."""

import pandas as pd
import pytest

import simulator

ADD = "--set church.abbey.ability=cloister --set church.abbey.prestige=9"
CHURCHES = ["sanatory", "cloister", "trading", "travel", "abbey"]


@pytest.fixture(scope="module")
def run(cli, tmp_path_factory):
    folder = tmp_path_factory.mktemp("abbey") / "run"
    cli(f"simulate {ADD} --bots heuristic --games 20 --seed 1 --out", folder)
    return folder


def test_runs_with_other_cards_are_kept_apart_and_filtered_together(cli, run, tmp_path):
    cli("simulate --bots heuristic --games 20 --seed 1 --out", tmp_path / "plain")
    table = cli.table("stats --by church", run, tmp_path / "plain")
    assert (table["church"] == "abbey").sum() == 1 and (table["church"] == "cloister").sum() == 2
    owners = cli.table("stats --by seat --where church==abbey", run, tmp_path / "plain")
    assert owners["n"].sum() == 20


def test_it_is_replayed_and_extracted(cli, run, tmp_path):
    assert "abbey church" in cli("replay", run, "0").stdout
    cli("extract --sample 2 --seed 1 --out", tmp_path / "events.parquet", run)
    events = pd.read_parquet(tmp_path / "events.parquet")
    assert all("abbey" in set(events[name]) for name in ("what", "church"))
    assert events["opponent_churches"].str.contains("abbey").any()


def test_it_can_be_reserved(cli):
    table = cli.table(f"compare {ADD} --reserve church=* --games 16 --seed 1 --no-strategies")
    assert set(table["arm"]) == {f"reserve church={card}" for card in (*CHURCHES, "none")}


def test_a_variants_card_has_a_win_rate_but_no_change(cli, tmp_path):
    adding = 'church.abbey={ability="cloister",prestige=9}'
    words = "compare --bots heuristic --games 20 --seed 1 --variant life_track=9 --out"
    cli(words, tmp_path, "--variant", adding)
    table = pd.read_csv(tmp_path / "shifts-church.csv")
    (abbey,) = table[table["level"] == "abbey"].itertuples()
    assert (abbey.arm, abbey.n, abbey.pick_change) == (adding, 20, 0.25)
    assert pd.isna(abbey.change) and 0 < abbey.win_rate < 1


def test_a_sweep_cannot_add_the_card_that_only_some_arms_would_reserve(cli):
    words = "compare --sweep church.abbey.ability=cloister,travel --reserve church=*"
    assert "Add it with --set" in cli.refused(words)


def test_a_position_is_written_and_read_while_a_new_card_is_paid_for():
    card = "council.mint={ability='area', banner='any', goods={beer=1}, coins_per_good=1, time=0}"
    edition = simulator.load_edition(simulator.find_game(), settings=[card, "start_coins.1=20"])
    state = simulator.State.new("my-village", 2, 1, edition)
    state.apply("mint council with 7")
    state.apply(state.legal_moves()[0])
    state = simulator.State.from_text(state.to_text())
    state.apply("pay coins")
    state.apply("mark fields")
    assert "mint council" in str(simulator.State.from_text(state.to_text()))
