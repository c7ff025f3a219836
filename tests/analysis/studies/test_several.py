"""A factor of which a player owns several levels, in made-up games whose truth is known."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

import analysis
from analysis.jobs.sizes import sizes_of
from analysis.margin import USUAL_MARGIN
from analysis.report.experiments.player_arms import player_findings
from analysis.report.experiments.versions import version_finding
from analysis.report.plain.questions import answer
from analysis.requests import BalanceRequest
from analysis.stats.paired import judge
from analysis.studies.experiments.arms import Focus, version_arms
from analysis.studies.experiments.layout import lay_out
from analysis.studies.experiments.outcomes import Outcome
from analysis.studies.experiments.results import Results
from analysis.studies.experiments.worth import rescored
from analysis.studies.plain.owners import rates_by
from analysis.studies.plain.sample import Sample
from analysis.studies.sensitivity.edition_runs import balance_arms
from simulator.editions.loading import load_edition
from simulator.games import my_village
from simulator.play.plan import Plan
from simulator.players.bots import parse_bots
from tests.analysis import synthetic
from tests.analysis.synthetic import TILES, flags, frame, joined, made_up, tiles_taken, winners

pytestmark = pytest.mark.long

FINDINGS = ["higher", "lower"]


@pytest.fixture(scope="module")
def table():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(my_village, "GAME", game := synthetic.with_tiles(my_village.GAME))
        yield Plan.for_table(load_edition(game), 4, parse_bots(game, "random"), 4000, 1)


def play(path, plan):
    """Tiles do nothing, but the mill is worth 8 points, or 2 in the variant, and the forge 4."""
    rng = np.random.default_rng(plan.seed)
    lead = rng.normal(size=(plan.games, 4))
    owns, tested = tiles_taken(rng, lead), np.arange(4) == np.arange(plan.games)[:, None] % 4
    for rule in plan.restrictions:
        if rule.value == "none":
            owns[tested] = False
        else:
            owns[..., TILES.index(rule.value)] = tested
    mill = 2 if plan.edition["life_track"] == 9 else 8
    score = rng.normal(8 * lead, 8).round() + mill * owns[..., 0] + 4 * owns[..., 5]
    return made_up(path, plan, score=score, **flags(owns))


@pytest.fixture(scope="module")
def run(table, tmp_path_factory):
    return play(tmp_path_factory.mktemp("tiles") / "run", table)


@pytest.fixture(scope="module")
def played(run, rows):
    played = rows(run.path)
    return played.assign(owned=played.filter(like="has_").sum(axis=1))


def rates(run, rows):
    each = rates_by(Sample.of([run]), ["tile"])
    each.add(rows)
    return each.table().set_index("tile")


def identical_tiles(rng, games):
    lead = rng.normal(size=(games, 4))
    return frame(winners(rng, lead), tile=joined(tiles_taken(rng, lead)))


def test_tiles_that_only_leaders_reach_win_far_more_and_yet_are_not_called_higher(run):
    found = rates(run, identical_tiles(np.random.default_rng(1), 60_000))
    assert found["low"][TILES[-1]] > found["high"][TILES[0]] + 0.1
    assert not found["verdict"].drop("none").isin(FINDINGS).any()
    assert found.loc["none", ["verdict", "compared_with"]].tolist() == ["lower", "all owners"]


@pytest.mark.parametrize("games", [150, 1000])
def test_identical_tiles_seldom_show_a_finding(run, games):
    rng = np.random.default_rng(2)
    tables = (rates(run, identical_tiles(rng, games)).drop("none") for _ in range(100))
    assert np.mean([each["verdict"].isin(FINDINGS).any() for each in tables]) <= 0.05


def test_the_intervals_of_a_tiles_rate_and_of_its_planted_edge_cover(run):
    """A condition shows one row, so that its difference has a plain 95% interval."""
    rng, sample = np.random.default_rng(3), Sample.of([run], ["tile == forge"])

    def row(games):
        lead = rng.normal(size=(games, 4))
        owns = tiles_taken(rng, lead)
        chance = 0.1 + 0.08 * owns.sum(axis=-1) + 0.1 * owns[..., 5]
        each = rates_by(sample, ["tile"])
        each.add(frame(1.0 * (rng.random(lead.shape) < chance), tile=joined(owns)))
        return each.table()

    truth, rows = row(200_000).iloc[0], pd.concat(row(600) for _ in range(300))
    assert truth["difference"] == pytest.approx(0.1, abs=0.005)
    assert 0.92 <= ((rows["difference_low"] < 0.1) & (rows["difference_high"] > 0.1)).mean() <= 0.98
    rate = truth["win_rate"]
    assert 0.92 <= ((rows["low"] < rate) & (rate < rows["high"])).mean() <= 0.98


def test_the_edges_of_an_experiment_cover_too(table, tmp_path):
    rng, hits = np.random.default_rng(4), []
    for number in range(40):
        lead = rng.normal(size=(2000, 4))
        columns = flags(tiles_taken(rng, lead)) | {"score": rng.normal(lead)}
        outcome = Outcome.of(
            made_up(tmp_path / str(number), replace(table, games=2000), **columns), 2000
        )
        edges = [judge(outcome.edge("tile", t), outcome.count("tile", t), 0) for t in TILES]
        hits += [edge.low < 0 < edge.high for edge in edges]
    assert 0.93 <= np.mean(hits) <= 0.97


def test_the_planted_tiles_are_found(run):
    (finding,) = answer([Sample.of([run])], USUAL_MARGIN, ["tile"])
    assert set(finding.table.query("verdict == 'higher'")["tile"]) == {"mill", "forge"}
    assert "own as many tiles but not that one" in " ".join(finding.notes)
    assert finding.observed and "Players with any tile win" in finding.detail


@pytest.mark.parametrize("metric", ["win", "score"])
def test_the_figures_are_those_of_plain_pandas(run, played, metric):
    row = analysis.win_rates(run.path, "tile", metric=metric).set_index("tile").loc["inn"]
    owners, others = played[played["has_inn"]], played[~played["has_inn"]]
    alike = ["owned", "seat"]
    expected = owners[alike].join(others.groupby(alike)[metric].mean(), on=alike)[metric]
    assert (row["n"], row["share"]) == (len(owners), len(owners) / len(played))
    assert row["win_rate" if metric == "win" else "mean"] == pytest.approx(owners[metric].mean())
    assert row["reference"] == pytest.approx(expected.mean())
    if metric == "win":
        edge = (owners["win"] - owners["owned"].map(others.groupby("owned")["win"].mean())).mean()
        assert Outcome.of(run, 4000).edge("tile", "inn").value == pytest.approx(edge)


@pytest.mark.parametrize("by", ["tile,seat", "seat,tile"])
def test_with_another_factor_the_comparison_stays_within_it(run, by):
    both = analysis.win_rates(run.path, by).query("seat == 2").set_index("tile")
    alone = analysis.win_rates(run.path, "tile", where="seat == 2").set_index("tile")
    pd.testing.assert_frame_equal(both[["n", "difference"]], alone[["n", "difference"]])


@pytest.mark.parametrize(
    ("where", "query"),
    [
        ("tile == Mill", "has_mill"),
        ("tile != mill", "not has_mill"),
        ("tile in (mill, inn, mill)", "has_mill or has_inn"),
        ("tile == mill and tile == inn", "has_mill and has_inn"),
        ("tile == none", "owned == 0"),
        ("has_inn == yes", "has_inn"),
    ],
)
def test_a_filter_asks_whether_a_player_owns_it(run, played, where, query):
    assert analysis.win_rates(run.path, where=where)["n"].sum() == len(played.query(query))


def test_a_filter_on_the_grouped_factor_only_picks_rows(run):
    whole = analysis.win_rates(run.path, "tile").set_index("tile")["difference"]
    picked = analysis.win_rates(run.path, "tile", where="tile in (inn, kiln)").set_index("tile")
    assert picked["difference"].to_dict() == pytest.approx(whole[["inn", "kiln"]].to_dict())


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("--metric tile", "holds names"),
        ("--where tile>3", "use == or !="),
        ("--where tile==mil", "mill"),
        ("--by tile --where tile==mill --where tile==inn", "No row meets"),
        ("--by tile,game_id", "more than 600 groups"),
    ],
)
def test_what_makes_no_sense_is_refused(cli, run, words, cause):
    assert cause in cli.refused(f"stats {words}", run.path)


def test_loading_the_factor_gives_its_columns(run):
    assert list(analysis.load(run.path, "tile")) == [f"has_{tile}" for tile in TILES]
    assert "tile" not in analysis.load(run.path)


def results_of(folder, table, arms):
    layout, plans = lay_out(table, arms, Focus())
    return Results(
        layout, {name: play(folder / name, plan) for name, plan in plans.items()}, USUAL_MARGIN
    )


def test_reserving_ranks_twenty_tiles(table, tmp_path):
    results = results_of(tmp_path, table, balance_arms(table.edition, True))
    main, pairs = player_findings(results)
    assert main.title == "The Mill tile is best" and "free to take other tiles" in main.notes[0]
    assert main.table["arm"][1] == "reserve tile=forge" and (main.table["got"][:20] == 1).all()
    assert (len(pairs.table), len(pairs.shown)) == (210, 20)
    mill = results["reserve-tile=mill"]
    assert rescored(mill, "tile", "mill", [-6])[0].value < mill.mean().value - 0.1


def test_each_version_is_measured_against_its_own_baseline(table, tmp_path):
    (variant,) = table.game.variants
    results = results_of(tmp_path, table, version_arms(table.edition, variant, True))
    finding = version_finding(results, variant)
    usual, weak, difference = finding.table["effect"]
    rates = [results[name].mean().value for name in results.layout.runs]
    assert [usual, weak] == pytest.approx([rates[1] - rates[0], rates[3] - rates[2]])
    assert difference == pytest.approx(weak - usual) and 0 < weak < usual
    assert finding.title.endswith("less than the usual version")
    assert version_arms(table.edition.changed({"life_track": 9}), variant, True) == []


def test_many_arms_share_the_games_of_balance(table):
    assert sizes_of(BalanceRequest(thorough=True), table).arm == pytest.approx(150_000 / 21, abs=16)
