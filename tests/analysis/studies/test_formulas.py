"""Figures read from run folders, against the textbook's formulas on their rows."""

import numpy as np
import pytest
from scipy import stats

import analysis
from analysis.margin import USUAL_MARGIN
from analysis.studies.experiments.arms import Focus, make_arms, parse_restrictions
from analysis.studies.experiments.layout import lay_out
from analysis.studies.experiments.outcomes import Outcome
from analysis.studies.experiments.results import Results
from tests.analysis.synthetic import BOARDS, CHURCHES, dealt, made_up

BLOCK = 16


def play(path, plan, games=None):
    """A block shares its luck. Leaders own a church, and a gift of coins adds to the score."""
    rng = np.random.default_rng(plan.seed)
    lead = rng.normal(0, 10, (plan.games // plan.block_size, 1)).repeat(plan.block_size, axis=0)
    luck = rng.normal(0, 10, (plan.games, 4))
    tested = np.arange(4) == np.arange(plan.games)[:, None] % 4
    score = lead + luck + tested * sum(int(rule.value) for rule in plan.restrictions)
    church = np.where(luck > 0, dealt(rng, CHURCHES, plan.games), "none")
    columns = {"score": score[:games], "church": church[:games], "council": "none", "board": BOARDS}
    return made_up(path, plan, **columns)


def gifts(folder, table, first_arm_games=None):
    rules = parse_restrictions(table.edition, {"grant": ["coins=2,4,6,8,10"]})
    layout, plans = lay_out(table, make_arms(table.edition, rules, {}, ()), Focus())
    games = {layout.arms[0].run: first_arm_games}
    runs = {name: play(folder / name, plan, games.get(name)) for name, plan in plans.items()}
    return Results(layout, runs, margin=USUAL_MARGIN)


def test_the_unit_of_a_table_is_the_block(make_plan, rows, tmp_path):
    run = play(tmp_path, make_plan(games=60 * BLOCK, rotated=True))
    means = rows(run.path).groupby("block")["score"].mean()
    (row,) = analysis.win_rates(run.path, "bot", metric="score").itertuples()
    assert (row.low, row.high) == pytest.approx(stats.ttest_1samp(means, 0).confidence_interval())


def test_a_row_with_more_of_a_metric_is_the_higher_one(make_plan, rows, tmp_path):
    played = rows(play(tmp_path, make_plan(games=400)).path)
    none = analysis.win_rates(tmp_path, "church", metric="score").set_index("church").loc["none"]
    has_none = played["church"] == "none"
    own, owners = played[has_none], played[~has_none].groupby("seat")["score"].mean()
    assert (none["difference"], none["verdict"]) == (
        pytest.approx(own["score"].mean() - own["seat"].map(owners).mean()),
        "lower",
    )


def test_an_observed_edge_is_over_the_other_owners(make_plan, rows, tmp_path):
    run = play(tmp_path, make_plan(games=400))
    owners = rows(run.path).query("church != 'none'")
    rates = owners.groupby(owners["church"] == "cloister")["win"].mean()
    edge = Outcome.of(run, 400).edge("church", "cloister")
    assert edge.value == pytest.approx(rates[True] - rates[False])


def test_an_arms_verdict_allows_for_all_the_arms(make_plan, tmp_path):
    results = gifts(tmp_path, make_plan(games=60 * BLOCK))
    effect = results.effect(results.layout.arms[0])
    widening = (effect.corrected_high - effect.value) / (effect.high - effect.value)
    assert widening == pytest.approx(stats.t.ppf(1 - 0.025 / 5, 59) / stats.t.ppf(0.975, 59))


def test_a_stopped_experiment_compares_only_the_games_that_every_arm_reached(
    make_plan, rows, tmp_path
):
    results = gifts(tmp_path, make_plan(games=60 * BLOCK), first_arm_games=20 * BLOCK)
    for arm in results.layout.arms:
        new, old = (
            rows(tmp_path / name).query("tested and block < 20")["win"].mean()
            for name in (arm.run, arm.baseline)
        )
        assert results.effect(arm).value == pytest.approx(new - old)
