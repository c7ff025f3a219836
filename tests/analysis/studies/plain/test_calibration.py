"""Intervals cover, verdicts do not cry wolf, and planted patterns come back at their size."""

import numpy as np
import pytest

from analysis.studies.plain.rates import Rates
from analysis.studies.plain.sample import Sample
from tests.analysis.synthetic import BOARDS, CHURCHES, COUNCILS, ask, by, dealt, frame, winners

pytestmark = pytest.mark.long

FINDINGS = ["better", "worse", "higher", "lower"]
MIXED = ["heuristic", "heuristic", "random", "random"]


@pytest.fixture
def rng():
    return np.random.default_rng(7)


@pytest.fixture(scope="module")
def alike(make_run):
    return Sample.of([make_run()])


@pytest.fixture(scope="module")
def mixed(make_run):
    return Sample.of([make_run(bots=",".join(MIXED))])


def table(sample, rows, column, metric="win"):
    rates = Rates(sample, [column], metric)
    rates.add(rows)
    return rates.table()


def covers(rows, truth):
    return (rows["low"] <= truth) & (truth <= rows["high"])


def has_finding(rows):
    return rows["verdict"].isin(FINDINGS).any()


@pytest.mark.parametrize("games", [40, 400])
def test_seat_intervals_cover(alike, rng, games):
    chances = np.array([0.4, 0.3, 0.2, 0.1])
    strength = np.tile(np.log(chances), (games, 1))
    hits = [
        covers(table(alike, frame(winners(rng, strength)), "seat"), chances) for _ in range(400)
    ]
    assert 0.93 <= np.mean(hits) <= 0.97


def test_intervals_cover_when_blocks_share_their_luck(alike, rng):
    hits, scores = [], []
    for _ in range(400):
        strength = rng.normal(0, 2, (100, 4)).repeat(16, axis=0)
        rows = frame(winners(rng, strength), block_size=16, score=50 + strength)
        hits.append(covers(table(alike, rows, "seat"), 0.25))
        scores.append(covers(table(alike, rows, "seat", "score"), 50))
    assert 0.93 <= np.mean(hits) <= 0.97
    assert 0.93 <= np.mean(scores) <= 0.97


def test_intervals_cover_when_a_row_has_several_players_in_a_game(mixed, rng):
    """Counting them as independent would cover 99.9% of the time."""
    hits = []
    for _ in range(800):
        bots = dealt(rng, MIXED, 200)
        rows = frame(winners(rng, np.log(4) * (bots == "heuristic")), bot=bots)
        hits.append(covers(table(mixed, rows, "bot").set_index("bot").loc["random"], 0.1))
    assert 0.93 <= np.mean(hits) <= 0.97


@pytest.mark.parametrize("games", [5, 30, 80, 300, 1000])
def test_equal_seats_seldom_show_a_finding(alike, rng, games):
    """A seat's verdict depends only on its wins, so each number of wins is judged once."""
    wins = rng.multinomial(games, [0.25] * 4, 200_000)
    is_finding = np.zeros(games + 1, bool)
    for count in np.unique(wins):
        win = np.eye(4)[(np.arange(games) >= count).astype(int)]
        is_finding[count] = has_finding(table(alike, frame(win), "seat")[:1])
    assert is_finding[wins].any(axis=1).mean() <= 0.05
    assert is_finding.any() or games == 5


def identical_churches(rng, games):
    """Whoever is ahead buys one, and none of them does anything."""
    lead = rng.normal(size=(games, 4))
    return frame(winners(rng, lead), church=np.where(lead > 0, dealt(rng, CHURCHES, games), "none"))


def test_identical_churches_all_beat_a_fair_share_and_yet_none_is_called_higher(alike, rng):
    rows = by(table(alike, identical_churches(rng, 200_000), "church"), "church")
    assert all(rows[church].low > 0.3 for church in CHURCHES)
    assert {rows[church].verdict for church in CHURCHES} == {"equivalent"}
    assert (rows["none"].verdict, rows["none"].compared_with) == ("lower", "all owners")


def test_identical_churches_seldom_show_a_finding(alike, rng):
    tables = (table(alike, identical_churches(rng, 300), "church") for _ in range(600))
    assert np.mean([has_finding(each[each["church"] != "none"]) for each in tables]) <= 0.05


def test_a_strong_players_favourite_is_not_taken_for_a_strong_card(mixed, rng):
    found = []
    for _ in range(300):
        bots = dealt(rng, MIXED, 500)
        is_strong = bots == "heuristic"
        order = (rng.random((500, 4)) - 0.5 * is_strong).argsort(axis=1).argsort(axis=1)
        rows = frame(winners(rng, 1.5 * is_strong), bot=bots, church=CHURCHES[order])
        result = table(mixed, rows, "church")
        found.append(has_finding(result))
    favourite = by(result, "church")[CHURCHES[0]]
    assert favourite.low > 0.3
    assert favourite.low < favourite.fair_share < favourite.high
    assert np.mean(found) <= 0.05


def pairs(rng, games, synergy):
    church, council = dealt(rng, CHURCHES, games), dealt(rng, COUNCILS, games)
    is_pair = (church == "cloister") & (council == "guild")
    chance = 0.2 + 0.15 * (church == "cloister") + 0.1 * (council == "area") + synergy * is_pair
    return frame(1.0 * (rng.random((games, 4)) < chance), church=church, council=council)


def test_a_planted_synergy_comes_back_at_its_size(alike, rng):
    finding = ask(alike, "church-council", pairs(rng, 60_000, 0.08))
    assert finding.title == "Cloister + guild wins more often than its parts suggest"
    assert finding.table["difference"][0] == pytest.approx(0.08, abs=0.012)


def test_two_good_cards_are_no_synergy(alike, rng):
    tables = (ask(alike, "church-council", pairs(rng, 600, 0)).table for _ in range(100))
    assert np.mean([has_finding(each) for each in tables]) <= 0.05


def test_timing_compares_buyers_with_those_who_could_still_buy(alike, rng):
    """Those who lose the chance early are weak. Only buying in round 3 does any good."""
    shape = (40_000, 4)
    deadline, wish = rng.choice([0, 6], shape), rng.integers(1, 10, shape)
    bought = np.where(wish <= deadline, wish, 0)
    chance = 0.1 + 0.25 * (deadline > 0) + 0.1 * (bought == 3)
    last = np.minimum(wish, deadline)
    rows = frame(1.0 * (rng.random(shape) < chance), church_round=bought, church_last_chance=last)
    rounds = by(ask(alike, "church-timing", rows).table, "round")
    assert rounds[3].difference == pytest.approx(0.1, abs=0.015)
    assert [number for number, row in rounds.items() if row.verdict == "higher"] == [3]
    assert rounds[3].waited_n == (last > 3).sum()


def test_luck_is_what_players_and_deal_leave_over(mixed, rng):
    truths, tables = [0.15**2 / (0.25 * 0.75), 0], []
    for _ in range(100):
        bots = dealt(rng, MIXED, 1000)
        win = winners(rng, np.log(4) * (bots == "heuristic"))
        rows = frame(win, bot=bots, board=dealt(rng, BOARDS, 1000))
        tables.append(ask(mixed, "luck", rows).table)
    truths.append(1 - sum(truths))
    assert np.mean([each["share"] for each in tables], axis=0) == pytest.approx(truths, abs=0.004)
    assert np.mean([covers(each, truths) for each in tables], axis=0).min() >= 0.93


def test_a_card_that_is_hardly_taken_is_not_ranked(alike, rng):
    church = np.tile(["cloister", "trading", "none", "none"], (20_000, 1))
    church[:100, 2] = "travel"
    finding = ask(alike, "church", frame(winners(rng, 9.0 * (church == "travel")), church=church))
    assert finding.shown["verdict"].tolist()[2:4] == ["hardly taken", "never taken"]
    assert "travel" not in finding.title
    assert "Taken too seldom to rank: travel. Never taken: sanatory." in finding.detail


def test_a_card_that_always_goes_to_one_seat_gets_no_credit_for_it(alike, rng):
    win = winners(rng, np.tile([1.0, 0, 0, 0], (500, 1)))
    finding = ask(alike, "church", frame(win, church=CHURCHES))
    assert finding.table["win_rate"].max() > 0.4 and set(finding.table["verdict"]) == {"unsure"}
    assert "sanatory" not in finding.title
