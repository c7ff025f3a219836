"""The network's training. docs/players.md has what the full-sized ones reach."""

import logging
from dataclasses import replace

import numpy as np
import pytest

from simulator.editions.loading import load_edition
from simulator.engine.features import WORD_BITS, WORDS
from simulator.engine.kernels import kernel
from simulator.engine.records import blank, dtype_of
from simulator.games import find_game
from simulator.play.plan import Plan
from simulator.play.trace import trace_game
from simulator.play.worker import Worker
from simulator.players import network as inference
from simulator.players.bots import parse_bot
from simulator.players.stored_network import general_networks, shipped_networks
from simulator.runs.local import play_rows
from simulator.training import checkpoint
from simulator.training import gradient as backward
from simulator.training.assessment import as_bot
from simulator.training.checkpoint import Checkpoint
from simulator.training.config import Scenario, TrainConfig
from simulator.training.curriculum import measured_restrictions, practice_scenarios
from simulator.training.repertoire import FREE, Repertoire
from simulator.training.trainer import Trainer

GAME = find_game()
BUILT_IN = load_edition(GAME)
GENERAL, PRACTISED = general_networks(GAME)[0], shipped_networks(GAME, 2)[0]
DUEL = (Scenario(BUILT_IN, 2),)
STYLES = [each.name for each in GAME.styles]


def config_of(games, start=None, scenarios=DUEL, **more):
    """With small batches, so that few games make many updates."""
    given = {"seed": 1, "actors": 2, "games_per_actor": 4} | more
    return TrainConfig.of(scenarios, games=games, start=start, **given)


def trained(config, threads=1):
    return Checkpoint().trained(config, lambda: threads)


def own_rows(bot, other, games=400, edition=BUILT_IN):
    rows = play_rows(Plan(edition, (bot, other), ((0, 1),), games, seed=5), workers=1)
    return rows[rows["tested"]]


def test_a_new_network_learns_to_play():
    network = trained(config_of(2000, round_games=200))
    assert own_rows(as_bot([network]), parse_bot(GAME, "random"))["win"].mean() > 0.97
    assert network.trained.games == 2000


def test_it_learns_from_its_own_games_what_no_teacher_shows():
    """It starts in a poor style, and against a fixed opponent no heuristic leads a seat."""
    rival = parse_bot(GAME, "heuristic")
    network = trained(config_of(3000, GENERAL, opponents=(rival,), adopted_strategy="farmer"))
    before, after = (own_rows(b, rival) for b in (as_bot([GENERAL], "farmer"), as_bot([network])))
    assert after["fields"].mean() < 0.8 * before["fields"].mean()
    assert after["win"].mean() > before["win"].mean() + 0.05


def test_the_result_depends_on_the_seed_and_not_on_the_threads():
    config = config_of(100, scenarios=practice_scenarios(BUILT_IN, (2, 3), 1), round_games=40)
    assert trained(config, 1) == trained(config, 3)
    assert trained(config).digest != trained(replace(config, seed=2)).digest


def test_a_stopped_training_goes_on_to_the_same_network(tmp_path, monkeypatch):
    monkeypatch.setattr(checkpoint, "CHECKPOINT_SECONDS", 0)
    config, seen = config_of(200, GENERAL, round_games=40), []

    def stop_once(trainer):
        seen.append(trainer.played)
        if seen == [40, 80, 120]:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        Checkpoint(tmp_path / "kept").trained(config, lambda: 2, stop_once)
    (again := Checkpoint(tmp_path / "kept")).read()
    assert again.played == 120
    assert again.trained(config, on_round=stop_once) == trained(config)
    assert seen == [40, 80, 120, 160, 200]


def test_a_checkpoint_that_cannot_be_saved_stops_nothing(tmp_path, monkeypatch, caplog):
    monkeypatch.setattr(checkpoint, "CHECKPOINT_SECONDS", 0)
    monkeypatch.setattr(logging.getLogger("simulator"), "propagate", True)
    (tmp_path / "file").touch()
    config = config_of(120, GENERAL, round_games=40)
    assert Checkpoint(tmp_path / "file" / "kept").trained(config) == trained(config)
    assert caplog.text.count("could not be saved") == 1


def test_a_style_can_become_the_plain_one_and_the_others_stay():
    rival = parse_bot(GAME, "heuristic")
    adopted = Trainer(config_of(1, GENERAL, adopted_strategy="merchant")).network()
    for was, now in ("merchant", ""), ("merchant", "merchant"), ("rusher", "rusher"):
        bots = as_bot([GENERAL], was), as_bot([adopted], now)
        before, after = (own_rows(bot, rival, 5) for bot in bots)
        assert before.tolist() == after.tolist()


def test_a_strategy_is_paid_only_up_to_its_goal():
    repertoire, rows = Repertoire(config_of(1)), np.zeros(4, dtype_of(GAME.row))
    rows["score"], rows["rounds"], rows["win"] = [50, 70, 0, 0], 10, [1, 1, 0, 0]
    merchant, rusher = STYLES.index("merchant"), STYLES.index("rusher")
    repertoire.update(np.array([FREE, FREE, merchant, merchant]), np.full(4, 2), rows)
    (per_point,), (per_round,) = (repertoire.rewards(n).values() for n in (merchant, rusher))
    assert repertoire.goal(merchant) / per_point == pytest.approx(0.35 * 60)
    assert repertoire.goal(rusher) / per_round == pytest.approx(8)
    assert repertoire.success()[merchant] < repertoire.success()[rusher] == 1


def test_self_play_on_other_values_beats_the_player_that_it_began_as():
    cards = [card | {"prestige": 2 * card["prestige"]} for card in BUILT_IN["customers.cards"]]
    rich, rival = BUILT_IN.changed({"customers.cards": cards}), as_bot([PRACTISED])
    network = trained(config_of(4000, PRACTISED, (Scenario(rich, 2),), round_games=400))
    before, after = (own_rows(bot, rival, edition=rich) for bot in (rival, as_bot([network])))
    assert after["score_customers"].mean() > before["score_customers"].mean()
    assert after["win"].mean() > 0.65


@pytest.mark.parametrize("name", ["my-village", "village", "orleans"])
def test_the_players_practise_what_is_measured(name):
    edition = load_edition(find_game(name))
    scenarios = practice_scenarios(edition, (3,), 1)
    bound = {each.restrictions for each in scenarios}
    assert {(rule,) for rule in measured_restrictions(edition)} < bound
    changed = {key for each in scenarios for key in each.edition.differences(edition)}
    assert "players.3.extra_coins" in changed
    assert all("extra_" in key or key == "start_coins" for key in changed)
    assert sum(each.weight for each in scenarios) == pytest.approx(1)


@kernel
def one_gradient(game, edition, network, evaluation, gradient, nothing, number):
    inference.forward(game, edition, 0, network, 0, evaluation)
    backward.begin_seat(gradient)
    backward.add_output_gradient(gradient, number, 1.0)
    seen = evaluation.accumulators[0].inputs
    backward.end_step(gradient, network, evaluation.hidden, seen, nothing)
    return inference.output(network, evaluation, number)


def test_the_integer_pass_and_its_gradient_are_those_of_the_float_network(make_plan):
    worker = Worker(make_plan(3, "learned", 1))
    game, network = trace_game(worker, 0).positions[60], worker.searches.networks[0]
    evaluation, gradient = blank(inference.Evaluation), blank(backward.Gradient)
    nothing = blank(inference.Inputs)
    found = one_gradient(game, worker.edition, network, evaluation, gradient, nothing, 0)

    words = evaluation.features.words.raw[:WORDS]
    inputs = (words[:, None] >> np.arange(WORD_BITS) & 1).ravel()
    layers = {name: network.raw[name]["units"].astype(float) for name in network.raw.dtype.names}
    first = np.maximum(inputs @ layers["inputs"] / inference.UNIT_SCALE, 0)
    first[0] = 1
    middle, last = (
        layers["middle"] / inference.WEIGHT_SCALE,
        layers["outputs"][0] / inference.WEIGHT_SCALE,
    )
    second = np.maximum(middle @ first, 0)
    second_errors = last[inference.FIRST :] * (second >= 1 / inference.UNIT_SCALE)
    first_errors = (last[: inference.FIRST] + second_errors @ middle) * (first > 0)
    first_errors[0] = 0
    sums = {name: gradient.sums.raw[name]["units"] for name in layers}
    assert found == pytest.approx(last @ np.append(first, second), abs=0.01)
    assert sums["outputs"][0] == pytest.approx(np.append(first, second), abs=0.01)
    assert sums["middle"] == pytest.approx(np.outer(second_errors, first), abs=1e-4)
    assert sums["inputs"] == pytest.approx(np.outer(inputs, first_errors), abs=1e-4)
    assert abs(first_errors).max() > 0.01
