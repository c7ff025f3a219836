"""The network's training. docs/players.md has what the full-sized ones reach."""

from dataclasses import replace

import numpy as np
import pytest

from simulator.editions.loading import load_edition
from simulator.editions.ranges import Sampler
from simulator.engine.kernels import kernel
from simulator.engine.records import blank
from simulator.games import find_game
from simulator.play.plan import Plan
from simulator.play.trace import trace_game
from simulator.play.worker import Worker
from simulator.players import network as forward
from simulator.players.bots import Bot, parse_bot
from simulator.players.packed import Method
from simulator.players.stored_network import shipped_network
from simulator.runs.local import play_rows
from simulator.training import checkpoint, scouting
from simulator.training import gradient as backward
from simulator.training.checkpoint import Checkpoint
from simulator.training.curriculum import Curriculum, scaled
from simulator.training.familiarity import is_familiar
from simulator.training.self_play import Course, Lesson, SelfPlay

GAME = find_game()
BUILT_IN = load_edition(GAME)
DUEL = Curriculum((BUILT_IN,), (2,))
RICH_TRADE = BUILT_IN.changed(scaled(BUILT_IN, ["customers.cards.*.prestige"], 3))


def trained(course, workers=1):
    return Checkpoint().trained(course, workers, lambda training: None)


def as_bot(network, style=""):
    return Bot(f"learned {style}", Method.LEARNED, network=network, style=style)


def own_rows(bot, other, games=400, edition=BUILT_IN):
    rows = play_rows(Plan(edition, (bot, other), ((0, 1),), games, seed=5), workers=1)
    return rows[rows["tested"]]


def test_a_new_network_learns_to_play():
    network = trained(Course(DUEL, 1500, seed=1))
    assert own_rows(as_bot(network), parse_bot(GAME, "random"))["win"].mean() > 0.97
    assert network.trained.games == 1500


def test_it_learns_from_its_own_games_what_no_teacher_shows():
    """It starts in a poor style, and against a fixed opponent no heuristic leads a seat."""
    start, rival = shipped_network(GAME), parse_bot(GAME, "heuristic")
    course = Course(DUEL, 3000, 1, start, (rival,), first_style="farmer")
    before, after = (own_rows(b, rival) for b in (as_bot(start, "farmer"), as_bot(trained(course))))
    assert after["fields"].mean() < 0.8 * before["fields"].mean()
    assert after["win"].mean() > before["win"].mean() + 0.05


def test_the_result_depends_on_the_seed_and_not_on_the_workers():
    course = Course(Curriculum.around([BUILT_IN], (2, 3), 100), 100, seed=1)
    assert trained(course, 1) == trained(course, 3)
    assert trained(course).digest != trained(replace(course, seed=2)).digest


def test_a_stopped_training_goes_on_to_the_same_network(tmp_path, monkeypatch):
    monkeypatch.setattr("simulator.training.self_play.ROUND", 40)
    monkeypatch.setattr("simulator.training.self_play.MEMORY_ROUNDS", 2)
    monkeypatch.setattr(checkpoint, "CHECKPOINT_SECONDS", 0)
    course, seen = Course(DUEL, 200, 1, shipped_network(GAME)), []

    def stop_once(training):
        seen.append(training.played)
        if seen == [40, 80, 120]:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        Checkpoint(tmp_path / "kept").trained(course, 2, stop_once)
    (again := Checkpoint(tmp_path / "kept")).read()
    assert again.trained(course, 1, stop_once) == trained(course)
    assert seen == [40, 80, 120, 160, 200]


def test_a_style_can_become_the_plain_one_and_the_others_stay():
    start, rival = shipped_network(GAME), parse_bot(GAME, "heuristic")
    adopted = SelfPlay(Course(DUEL, 1, 1, start, first_style="merchant")).network()
    for was, now in ("merchant", ""), ("merchant", "merchant"), ("rusher", "rusher"):
        before, after = (own_rows(as_bot(*b), rival, 5) for b in ((start, was), (adopted, now)))
        assert before.tolist() == after.tolist()


def test_a_lesson_is_given_only_on_its_editions():
    start, other = shipped_network(GAME), BUILT_IN.changed({"life_track": 14})
    lesson = Lesson(as_bot(start, "merchant"), (1,))
    training = SelfPlay(Course(Curriculum((BUILT_IN, other), (2,)), 1000, 1, start, lesson=lesson))
    tables = training._tables(np.random.default_rng(1), 200)
    is_other = training._cases.records.raw["life_track"][tables["edition"]] == 14
    pupils = (tables["seats"]["imitation"] == 1).sum(axis=1)
    assert pupils[is_other].mean() > 1 and not pupils[~is_other].any()


def test_scouting_names_the_plan_that_an_edition_favours():
    scout = scouting._Scout(Course(DUEL, 10_000, 1), workers=1)
    editions = [BUILT_IN.changed({"life_track": 11}), BUILT_IN.changed({"field.prestige": 12})]
    assert scout.most_favoured(shipped_network(GAME), editions) == ("farmer", editions[1:])


@pytest.mark.parametrize(
    ("changes", "is_known"),
    [
        ([], True),
        (["church.sanatory.prestige=1", "life_track=12"], True),
        (["players.2.extra_prestige=[0,30]"], True),
        (["church.*.banner=5 or 9", "craft.*.time=1", "travel.*.time=2"], True),  # in their ranges
        (["church.sanatory.prestige=9"], False),
        (["field.prestige=4"], False),
        (["life_track=4"], False),
        (["customers.cards.*.prestige=4"], False),
        (["church.abbey.ability=cloister"], False),
    ],
)
def test_an_edition_is_familiar_unless_it_is_far_from_the_ranges(changes, is_known):
    assert is_familiar(shipped_network(GAME), load_edition(GAME, settings=changes)) == is_known


def test_a_whole_drawn_edition_is_new():
    assert not is_familiar(shipped_network(GAME), Sampler(BUILT_IN).draw(1))


def test_a_network_knows_the_editions_that_it_was_trained_on():
    network = trained(Course(Curriculum((RICH_TRADE,), (2,)), 8, 1, shipped_network(GAME)))
    assert is_familiar(network, RICH_TRADE.changed({"field.time": 3}))
    assert not is_familiar(network, BUILT_IN)


@kernel
def one_gradient(game, edition, network, evaluation, gradient, nothing, number):
    forward.look(game, edition, 0, network, 0, evaluation)
    backward.begin_seat(gradient)
    backward.begin_step(gradient, evaluation.hidden)
    backward.push_output(gradient, network, number, 1.0)
    backward.end_step(gradient, network, evaluation.accumulators[0].words, nothing.words)
    return forward.output(network, evaluation, number)


def test_the_integer_pass_and_its_gradient_are_those_of_the_float_network(make_plan):
    worker = Worker(make_plan(3, "learned", 1))
    game, network = trace_game(worker, 0).positions[60], worker.searches.networks[0]
    evaluation, gradient = blank(forward.Evaluation), blank(backward.Gradient)
    nothing = blank(forward.Accumulator)
    found = one_gradient(game, worker.edition, network, evaluation, gradient, nothing, 0)

    words = evaluation.accumulators[0].words.raw
    inputs = (words[:, None] >> np.arange(forward.WORD_BITS) & 1).ravel()
    layers = {name: network.raw[name]["units"].astype(float) for name in network.raw.dtype.names}
    first = np.maximum(inputs @ layers["inputs"] / forward.UNIT_SCALE, 0)
    first[0] = 1
    middle, last = (
        layers["middle"] / forward.WEIGHT_SCALE,
        layers["outputs"][0] / forward.WEIGHT_SCALE,
    )
    second = np.maximum(middle @ first, 0)
    second_errors = last[forward.FIRST :] * (second >= 1 / forward.UNIT_SCALE)
    first_errors = (last[: forward.FIRST] + second_errors @ middle) * (first > 0)
    first_errors[0] = 0
    sums = {name: gradient.sums.raw[name]["units"] for name in layers}
    assert found == pytest.approx(last @ np.append(first, second), abs=0.01)
    assert sums["outputs"][0] == pytest.approx(np.append(first, second), abs=0.01)
    assert sums["middle"] == pytest.approx(np.outer(second_errors, first), abs=1e-4)
    assert sums["inputs"] == pytest.approx(np.outer(inputs, first_errors), abs=1e-4)
    assert abs(first_errors).max() > 0.01
