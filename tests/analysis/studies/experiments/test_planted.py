"""Whether experiments find what was planted, in made-up games and in real ones."""

import numpy as np
import pytest

import analysis
from analysis.margin import USUAL_MARGIN
from analysis.report.experiments.player_arms import player_findings
from analysis.studies.experiments.arms import Focus, make_arms, parse_restrictions
from analysis.studies.experiments.layout import lay_out
from analysis.studies.experiments.outcomes import Outcome
from analysis.studies.experiments.results import Results
from analysis.studies.experiments.worth import rescored
from simulator.declaration.board_game import Restriction
from tests.analysis.synthetic import BOARDS, made_up

CHURCHES = np.array(["sanatory", "cloister", "trading", "travel", "none"])


def made_up_run(path, plan, deal, worth):
    """A score is luck, a church's worth and half the coins granted. `deal` numbers the churches."""
    ids = np.arange(plan.games)[:, None]
    luck = np.random.default_rng(plan.seed).normal(0, 10, (plan.games, 4)).round()
    tested = np.arange(4) == ids % 4
    churches = deal(plan, luck, tested)
    score = luck + np.array([*worth, 0])[churches]
    for rule in plan.restrictions:
        score += tested * (int(rule.value) // 2 if rule.subject == "coins" else 0)
    cards = {"church": CHURCHES[churches], "council": "none", "board": BOARDS}
    return made_up(path, plan, score=score, **cards)


def experiment(tmp_path, table, options, deal, worth):
    arms = make_arms(table.edition, parse_restrictions(table.edition, options), {}, ())
    layout, plans = lay_out(table, arms, Focus())
    runs = {name: made_up_run(tmp_path / name, plan, deal, worth) for name, plan in plans.items()}
    return Results(layout, runs, margin=USUAL_MARGIN)


def test_a_useless_card_bought_by_the_leader_looks_good_only_when_observed(tmp_path, make_plan):
    def leader_buys_the_cloister(plan, luck, tested):
        so_far = luck + np.random.default_rng(9).normal(0, 10, luck.shape)
        claim = so_far + 1000 * tested * bool(plan.restrictions)
        return np.array([1, 0, 2, 3])[np.argsort(np.argsort(-claim))]

    table, wanted = make_plan(games=8_000), {"reserve": ["church=cloister"]}
    plain = made_up_run(tmp_path / "plain", table, leader_buys_the_cloister, [0] * 4)
    observed = analysis.win_rates(plain.path, "church").set_index("church")
    assert observed.loc["cloister", "win_rate"] > 0.45
    assert observed.loc["cloister", "verdict"] == "higher"
    results = experiment(tmp_path, table, wanted, leader_buys_the_cloister, [0] * 4)
    assert results.effect(results.layout.arms[0]).verdict == "equivalent"


def best_goes_first(plan, luck, tested):
    """Players pick in a random order, each the best church left that they may take."""
    rng, games = np.random.default_rng(9), np.arange(len(luck))
    order = rng.permuted(np.tile(np.arange(4), (len(luck), 1)), axis=1)
    left, churches = np.ones((len(luck), 5), bool), np.zeros(luck.shape, int)
    for seats in order.T:
        allowed = left.copy()
        for rule in plan.restrictions:
            card, is_tested = rule.value == CHURCHES, tested[games, seats]
            allowed[is_tested] &= card
            allowed[~is_tested] &= ~card | (rule.verb != "reserve")
        allowed[:, 4] = True
        churches[games, seats] = chosen = allowed.argmax(axis=1)
        left[games, chosen] = False
    return churches


def test_reserving_ranks_contested_cards_where_forcing_does_not(tmp_path, make_plan):
    options = {"reserve": ["church=*"], "force": ["church=*"]}
    results = experiment(tmp_path, make_plan(games=16_000), options, best_goes_first, [6, 4, 2, 0])
    found = {each.name: each for each in player_findings(results)}
    reserved, forced = found["reserve-church"].table, found["force-church"].table
    assert list(reserved["arm"]) == [f"reserve church={name}" for name in CHURCHES]
    assert forced["arm"][0] == "force church=cloister"
    assert forced.set_index("arm")["got"]["force church=sanatory"] == pytest.approx(0.25, abs=0.02)
    assert found["reserve-church"].title == "The sanatory church is best"
    assert list(reserved["prestige_edge"][:4]) == pytest.approx([2, -2, -4, -6], abs=0.4)
    assert "unless the cloister church prints" in found["reserve-church"].detail


def test_a_granted_card_is_valued_in_coins(tmp_path, make_plan):
    def only_gifts(plan, luck, tested):
        return np.where(tested & any(rule.value == "trading" for rule in plan.restrictions), 2, 4)

    options = {"grant": ["church=trading", "coins=4,8"]}
    results = experiment(tmp_path, make_plan(games=8_000), options, only_gifts, [0, 0, 3, 0])
    (row,) = next(player_findings(results)).table.itertuples()
    assert row.worth_in_coins == pytest.approx(6, abs=0.3)
    assert row.worth_in_coins_low < 6 < row.worth_in_coins_high


def test_prestige_planted_in_real_games_comes_back_in_order():
    planted = {"sanatory": 3, "cloister": 12, "trading": 9, "travel": 6}
    changes = [f"church.{card}.prestige={points}" for card, points in planted.items()]
    table = analysis.compare(reserve="church=*", changes=changes, bots="random", games=960, seed=1)
    order = [*sorted(planted, key=planted.get, reverse=True), "none"]
    assert list(table["arm"]) == [f"reserve church={card}" for card in order]


def test_a_gift_of_prestige_raises_the_score_by_just_that():
    row = analysis.compare(grant="prestige=3", bots="random", games=330, seed=1).iloc[0]
    assert (row["score_change"], row["n"], row["verdict"]) == (pytest.approx(3), 330, "better")


@pytest.mark.parametrize("reserved", ["trading", "cloister"])
def test_scoring_games_again_equals_playing_them_with_more_prestige(make_run, reserved):
    how = {
        "games": 320,
        "rotated": True,
        "restrictions": (Restriction("reserve", "church", reserved),),
    }
    before = Outcome.of(make_run(**how), 320)
    after = Outcome.of(make_run(changes=("church.trading.prestige=7",), **how), 320)
    rates = [each.value for each in rescored(before, "church", "trading", [0, 3])]
    assert rates == pytest.approx([before.mean().value, after.mean().value])
    assert rates[0] != rates[1]
