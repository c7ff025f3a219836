"""Small seeded matches, with room to spare. docs/players.md has the measured ladder."""

import math
from dataclasses import replace

import pytest

from scripts.benchmark import signature
from simulator.editions.loading import load_edition
from simulator.editions.plausible import plausibility
from simulator.games import PACKAGES, find_game
from simulator.play.plan import Plan
from simulator.players.arithmetic import decay, log
from simulator.players.bots import parse_bots
from simulator.runs.local import play_rows
from simulator.runs.runner import Progress
from simulator.runs.settings import Settings
from simulator.training.practice import Practice

STRATEGIES = {strategy.name: strategy for strategy in find_game().strategies}


@pytest.fixture
def first_players_rows(make_plan):
    def play(bots, games, players=2, **more):
        plan = make_plan(players, bots, games, **more)
        usual = Practice().bots(plan.bots, load_edition(plan.game), players, Settings(), Progress())
        rows = play_rows(replace(plan, bots=tuple(usual)))
        return rows[rows["bot"] == 0]

    return play


@pytest.mark.parametrize(
    ("bots", "games", "least"),
    [
        ("heuristic,random", 1000, 0.99),
        ("uct:50,random", 40, 0.8),
        ("heuristic,uct:100", 20, 0.8),
        ("learned,heuristic", 1000, 0.7),
    ],
)
def test_the_stronger_player_wins(first_players_rows, bots, games, least):
    assert first_players_rows(bots, games)["win"].mean() >= least


@pytest.mark.long
@pytest.mark.parametrize("bots", ["mcts:48,learned", "mcts:48,mcts:2"])
@pytest.mark.parametrize(
    ("name", "games"), [("my-village", 1000), ("village", 80), ("orleans", 160)]
)
def test_more_search_is_stronger(name, games, bots):
    """An equal player would lead by three standard errors on one seed in 700."""
    edition = load_edition(game := find_game(name))
    seated = Practice().bots(parse_bots(game, bots), edition, 2, Settings(), Progress())
    rows = play_rows(Plan.for_table(edition, 2, seated, games, seed=1))
    leads = rows["score"][rows["tested"]] - rows["score"][~rows["tested"]]
    assert leads.mean() > 3 * leads.std() / math.sqrt(games)


@pytest.mark.parametrize(("area", "name"), plausibility(find_game()).areas.items())
def test_each_areas_practised_strategy_keeps_its_plan_and_is_alive(first_players_rows, area, name):
    own, free = (
        first_players_rows(f"learned:{name},learned", 1500),
        first_players_rows("learned", 200),
    )
    assert own[area].mean() > max(0.25 * own["score"].mean(), free[area].mean() + 2)
    assert 0.3 <= own["win"].mean() < 0.5


@pytest.mark.parametrize("name", STRATEGIES)
def test_a_heuristic_strategy_keeps_its_style_and_loses_to_the_general_one(
    first_players_rows, name
):
    styled = first_players_rows(f"heuristic:{name},heuristic", 400)
    general = first_players_rows("heuristic", 200)
    for column, reward in STRATEGIES[name].reward_shaping.items():
        assert reward * (styled[column].mean() - general[column].mean()) > 0
    assert styled["win"].mean() < 0.5


@pytest.mark.parametrize("name", ["general", *STRATEGIES])
@pytest.mark.parametrize("kind", ["heuristic", "learned"])
def test_built_in_players_never_reach_the_cap(first_players_rows, kind, name):
    for players in (2, 3, 4):
        assert not first_players_rows(f"{kind}:{name}", 100, players)["status"].any()


@pytest.mark.parametrize("spec", ["heuristic", "heuristic:monastic", "learned"])
@pytest.mark.parametrize(("kind", "card"), [("church", "trading"), ("council", "monetary")])
def test_a_card_made_better_is_taken_more(first_players_rows, spec, kind, card):
    def owners(prestige):
        rows = first_players_rows(spec, 150, changes=(f"{kind}.{card}.prestige={prestige}",))
        return (rows[kind] == find_game().named_columns[kind].index(card)).mean()

    assert owners(15) > owners(-15) + 0.1


@pytest.mark.parametrize("name", PACKAGES)
def test_the_docs_state_the_bench_signature(checkout, name):
    """If this fails, play has changed, and the documented figures are due to be measured again."""
    assert signature(name) in (checkout / "CONTRIBUTING.md").read_text(encoding="utf-8")


def test_arithmetic_is_close_to_the_real_thing():
    for count in (1e-9, 0.3, 1, 2, 3, 100, 49_999):
        assert log(count) == pytest.approx(math.log(count), abs=1e-4)
    for x in (0, 0.5, 2, 4):
        assert decay(x) == pytest.approx(math.exp(-x), rel=0.01)
