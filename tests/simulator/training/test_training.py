import pytest

from simulator.editions.edition import released_edition
from simulator.editions.loading import load_edition
from simulator.games import find_game
from simulator.play.plan import Plan
from simulator.players.bots import Bot, parse_bots
from simulator.players.packed import Method
from simulator.players.parameters import shipped_parameters
from simulator.runs.local import play_rows
from simulator.runs.settings import Settings
from simulator.training import starting
from simulator.training.fitting import refit
from simulator.training.objective import CAPPED_POINTS, Objective

pytestmark = pytest.mark.slow

GAME = find_game()
GENERAL = shipped_parameters(GAME)


def test_a_player_refitted_to_another_edition_beats_its_old_self():
    edition = load_edition(GAME, settings=["day_laborer_prestige=12"])
    fitted = refit(edition, GENERAL, [2], 40_000, 1, Settings())
    bots = [
        Bot(name, Method.HEURISTIC, parameters=p) for name, p in (("a", fitted), ("b", GENERAL))
    ]
    rows = play_rows(Plan.for_table(edition, 2, bots, 2000, seed=2))
    assert rows[rows["bot"] == 0]["win"].mean() > 0.55
    assert fitted.fitted.edition == {"day_laborer_prestige": 12}


def test_a_plan_that_pays_only_once_it_is_fitted_is_chosen(monkeypatch):
    """With triple prestige from customers, the merchant as it stands still loses."""
    monkeypatch.setattr(starting, "shipped_names", lambda game: ["general", "merchant"])
    fitted_to = released_edition(GAME, "0.2.0")
    cards = fitted_to["customers.cards"]
    tripled = [card | {"prestige": 3 * card["prestige"]} for card in cards]
    edition = fitted_to.changed({"customers.cards": tripled})
    objective = Objective(edition, [2], 1, parse_bots(GAME, "heuristic,heuristic:merchant"))
    assert starting.best_start(objective, 1, Settings()) == (GENERAL, 0)
    best, spent = starting.best_start(objective, 100_000, Settings())
    assert best.name == "merchant" and 0 < spent < 60_000


def test_a_fit_depends_on_the_seed_and_not_on_the_workers():
    def fit(seed, workers):
        return refit(load_edition(GAME), GENERAL, [2], 4000, seed, Settings(workers)).weights

    assert fit(1, 1) == fit(1, 3) != fit(2, 3)


def test_a_capped_game_counts_as_a_loss_even_for_its_leader(make_plan):
    rows = play_rows(make_plan(2, "heuristic,random", 10))
    objective = Objective(load_edition(GAME), [2], seed=1)
    assert objective.points(rows, 2) > 0
    rows["status"] = 1
    assert objective.points(rows, 2) == CAPPED_POINTS
