"""Every question's figures, against plain pandas on real games."""

import numpy as np
import pandas as pd
import pytest

from analysis.charts.panels import Chart
from analysis.margin import USUAL_MARGIN
from analysis.report.plain.questions import answer, catalogue
from analysis.studies import batches
from analysis.studies.plain.sample import Sample
from simulator.errors import InputError
from tests.analysis.synthetic import CHURCHES, ask, by, dealt, frame, rewritten, winners


@pytest.fixture(scope="module")
def run(make_run):
    return make_run(games=1500)


@pytest.fixture(scope="module")
def played(run, rows):
    return rows(run.path)


def findings(run, where=()):
    names = [question.name for question in catalogue(run.plan.game) if question.name != "bot"]
    return {each.name: each for each in answer([Sample.of([run], where)], USUAL_MARGIN, names)}


@pytest.fixture(scope="module")
def found(run):
    return findings(run)


@pytest.mark.parametrize("name", ["seat", "board", "church", "council", "opening", "first-death"])
def test_rankings(found, played, name):
    column = name.replace("-", "_")
    table, wins = found[name].table.set_index(column), played.groupby(column)["win"]
    assert table["win_rate"].to_dict() == pytest.approx(wins.mean().to_dict())
    assert table["n"].to_dict() == wins.size().to_dict()
    assert found[name].observed == (name not in ("seat", "board"))


def test_timing(found, played):
    row = by(found["church-timing"].table, "round")[2]
    bought = played["church_round"] == 2
    assert row.win_rate == pytest.approx(played["win"][bought].mean())
    waited = played[~bought & (played["church_last_chance"] >= 2)].groupby("seat")["win"].mean()
    assert row.waited_win_rate == pytest.approx(played["seat"][bought].map(waited).mean())


def test_a_strong_seat_does_not_flatter_what_it_tends_to_choose(run):
    rng, first = np.random.default_rng(1), np.arange(4) == 0
    eager = rng.random((6000, 4)) < np.where(first, 0.9, 0.1)
    rows = frame(
        winners(rng, np.broadcast_to(1.0 * first, eager.shape)),
        opening=np.where(eager, "church", "field"),
        halftime_round=5,
        halftime_score=rng.normal(2 * first, 1, eager.shape),
    )
    for name, column, level in (
        ("opening", "opening", "church"),
        ("half-time", "place", "sole leader"),
    ):
        finding = ask(Sample.of([run]), name, rows)
        row = by(finding.table, column)[level]
        assert row.win_rate > 0.38 and row.difference_low < 0 < row.difference_high
        assert finding.observed and not finding.headline


def test_banking(found, played):
    banked = played[played["banks"] > 0]
    assert (abs(banked["bank_size"] - banked["score_story"] / banked["banks"]) <= 0.5).all()
    row = by(found["banking"].table, "bank_size")["4–6 points"]
    assert row.win_rate == pytest.approx(played["win"][played["bank_size"].between(4, 6)].mean())


def test_an_opening_names_the_building_bought(played):
    for building in ("stables", "brewery", "smithy", "office", "wainwright"):
        assert set(played[building][played["opening"] == building]) == {True}
    assert (played["journeys"][played["opening"] == "travel"] > 0).all()


def test_pairs_with_a_building(found, played):
    row = by(found["board-craft"].table, "pair")["board 5/6 + smithy"]
    wins = played["win"][(played["board"] == "a") & played["smithy"]]
    assert (row.n, row.win_rate) == pytest.approx((len(wins), wins.mean()))
    assert len(found["board-craft"].table) == 20
    assert not found["board-seat"].observed


def test_points_and_the_rat(found, played):
    parts = by(found["points"].table, "part")
    winning = np.average(played["score"], weights=played["win"])
    assert parts["total"].winners == pytest.approx(winning)
    travel = np.average(played["score_travel"], weights=1 - played["win"])
    assert parts["travel"].others == pytest.approx(travel)
    assert f"costs a player {played['lost_to_rats'].mean():.1f} story points" in found["rat"].title


def test_length_and_score(found, played):
    games = played.drop_duplicates("game_id")
    assert found["length"].table["n"].sum() == len(games)
    assert f"lasts {games['rounds'].quantile(0.5, 'lower')} rounds" in found["length"].title
    for row in found["score"].table.to_dict("records"):
        wins = played["win"][played["score"].between(row["from"], row["to"])]
        assert (row["n"], row["win_rate"]) == pytest.approx((len(wins), wins.mean()))


def test_half_time(found, played):
    scores = played.groupby("game_id")["halftime_score"]
    places = by(found["half-time"].table, "place")
    is_sole = scores.rank(method="max", ascending=False) == 1
    assert places["sole leader"].win_rate == pytest.approx(played["win"][is_sole].mean())
    assert places["third"].n == (scores.rank(method="min", ascending=False) == 3).sum()


def test_results_that_repeat_an_assumption_say_so(found, make_run):
    assert "9 in 36" in " ".join(found["board"].notes)
    assert found["board"].claim.startswith("With stand-in cards: ")
    assert "equal price" in " ".join(found["church"].notes)
    own = tuple(f"board.{name}.banner=[{n}]" for n, name in enumerate("abcd", 2))
    board = findings(make_run(changes=own))["board"]
    assert "assumed" not in " ".join([board.title, *board.notes])
    assert set(board.shown["board"]) == {"2", "3", "4", "5"}
    assert "4 are the user's own" in board.footer


def test_chunks_and_batches_change_no_figure(make_run, tmp_path, monkeypatch):
    run = make_run(games=640, rotated=True)
    whole = findings(run)
    monkeypatch.setattr(batches, "BATCH_ROWS", 1300)
    cut = findings(rewritten(run, tmp_path / "cut", chunk_games=23))
    for name, finding in whole.items():
        pd.testing.assert_frame_equal(finding.table, cut[name].table, atol=1e-7)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "where",
    ["game_id == 0", "win == 1", "win == 0", "church == none", "game_id == 0 and seat == 1"],
)
def test_every_question_copes_with_hardly_any_rows(run, where):
    for finding in findings(run, [where]).values():
        text = " ".join([finding.title, finding.detail, Chart("", "", finding.panels, "").alt_text])
        assert "nan" not in f"{text} {finding.shown.to_csv()}".replace("sanatory", "")


def test_an_older_run_answers_what_it_can(run, tmp_path, caplog):
    old = rewritten(run, tmp_path / "old", lambda rows: rows.drop(columns="first_death"))
    assert "first-death" not in {each.name for each in answer([Sample.of([old])], USUAL_MARGIN)}
    assert "too old" in caplog.text
    with pytest.raises(InputError, match="too old to hold what 'first-death' needs"):
        answer([Sample.of([old])], USUAL_MARGIN, ["first-death"])


def test_a_headline_never_goes_against_its_table(make_run):
    """Large hauls help in every seat, but they are made in the weak seats."""
    rng, shape = np.random.default_rng(1), (20_000, 4)
    is_large = rng.random(shape) < [0.1, 0.9, 0.9, 0.1]
    wins = 1.0 * (rng.random(shape) < np.array([0.38, 0.08, 0.08, 0.38]) + 0.06 * is_large)
    sample, sizes = Sample.of([make_run()]), np.where(is_large, 12, 5)
    finding = ask(sample, "banking", frame(wins, bank_size=sizes))
    assert by(finding.table, "bank_size")["10+ points"].verdict == "higher"
    assert finding.title.startswith("No bank size stands out")
    assert "10+ points at a time win less often than the rest overall, but more" in finding.detail

    never = rng.random(shape) < 0.2
    wins = np.maximum(wins, never & (rng.random(shape) < 0.3))
    finding = ask(sample, "banking", frame(wins, bank_size=np.where(never, 0, sizes)))
    assert "10+" not in finding.title and "never banked' is not ranked" in finding.detail


@pytest.mark.parametrize("apart", [0, 0.001])
def test_parts_that_always_go_together_have_no_comparison(make_run, apart):
    rng, shape = np.random.default_rng(1), (4000, 4)
    church, council = dealt(rng, CHURCHES, 4000), rng.choice(["monetary", "guild"], shape)
    council[(church == "trading") & (rng.random(shape) >= 4 * apart)] = "area"
    council[rng.random(shape) < apart] = "area"
    rows = frame(winners(rng, np.zeros(shape)), church=church, council=council)
    shown = by(ask(Sample.of([make_run()]), "church-council", rows).shown, "pair")
    assert (shown["trading + area"].expected, shown["trading + area"].verdict) == (
        "–",
        "no comparison",
    )
    assert shown["travel + guild"].verdict == "unsure"
