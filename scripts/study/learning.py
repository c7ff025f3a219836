"""The trials behind docs/players.md: whether `learned` finds plans, and what more training adds."""

from pathlib import Path

import tomli_w

from scripts.study.players import GAMES, QUICK_FACTOR, figures, match
from scripts.study.workspace import Workspace
from simulator import Plan, find_game, load_edition, play_run
from simulator.editions.edition import Edition
from simulator.editions.plausible import plausible_set
from simulator.players.bots import parse_bot
from simulator.players.parameters import Parameters
from simulator.training.checkpoint import Checkpoint
from simulator.training.curriculum import Curriculum, scaled
from simulator.training.self_play import Course

GAME = find_game("my-village")
BUILT_IN, LEARNED = load_edition(GAME), parse_bot(GAME, "learned")
PLANTS = {"merchant": 2, "councillor": 4}  # the factor for the points of that strategy's area
EXPLOITERS = ("", "traveller")  # the styles that they start in
UNSEEN = (0, 1, 2)  # of the held-out editions
EXPLOITING_GAMES, SPECIALISING_GAMES, QUICK_TRAINING = 200_000, 100_000, 16


def study(workspace: Workspace) -> None:
    if not workspace.quick:  # a plant is adapted to at the one size
        workspace.save("plants", [_plant(workspace, *each) for each in PLANTS.items()])
    workspace.save("exploiters", [_exploiter(workspace, style) for style in EXPLOITERS])
    workspace.save("specialists", [_specialist(workspace, each) for each in UNSEEN])


def _plant(workspace: Workspace, name: str, factor: int) -> dict[str, object]:
    """An area is made richer, and `learned` meets it with default options."""
    [strategy] = (each for each in GAME.styles if each.name == name)
    file = _saved(f"{name}-{factor}", BUILT_IN.changed(scaled(BUILT_IN, strategy.rests_on, factor)))
    found = match(workspace, GAME.name, "learned", ["heuristic"], 2 * GAMES, "--edition", file)
    return {"area": GAME.score_categories[next(iter(strategy.favours))], "factor": factor} | found


def _exploiter(workspace: Workspace, style: str) -> dict[str, object]:
    """A copy that is trained only to beat `learned`."""
    games = workspace.size(EXPLOITING_GAMES, QUICK_TRAINING)
    duel = Curriculum((BUILT_IN,), (2,))
    course = Course(duel, games, 2, LEARNED.network, (LEARNED,), first_style=style)
    player = _trained(f"exploiter-{style or 'plain'}", course)
    found = match(workspace, GAME.name, player, ["learned"], QUICK_FACTOR * GAMES)
    return {"style": style or "plain", "training_games": games} | found


def _specialist(workspace: Workspace, number: int) -> dict[str, object]:
    """`learned` on an edition that it never saw, against a copy that is trained on that alone."""
    edition = BUILT_IN.changed(plausible_set(GAME).values(held_out=True)[number])
    games = workspace.size(SPECIALISING_GAMES, QUICK_TRAINING)
    course = Course(Curriculum((edition,), (2,)), games, 2, LEARNED.network)
    other = _trained(f"specialist-{number}", course)
    bots, size = [LEARNED, parse_bot(GAME, other)], workspace.size(QUICK_FACTOR * GAMES, 2)
    # `simulate` would first adapt it to the edition.
    run = play_run(Plan.for_table(edition, 2, bots, size, 1), f"unseen-{number}", resume=True)
    found = figures(run.path, GAME.name, "learned", [other])
    return {"edition": number, "training_games": games} | found


def _saved(name: str, edition: Edition) -> str:
    Path(file := f"{name}.toml").write_text(tomli_w.dumps(edition.to_json()), encoding="utf-8")
    return file


def _trained(name: str, course: Course) -> str:
    """The network alone, which `train` cannot be asked for."""
    if not (file := Path(f"{name}.toml")).exists():
        network = Checkpoint().trained(course, None, lambda training: None)
        file.write_text(Parameters(game=GAME.name, learned=network).to_toml(GAME), encoding="utf-8")
    return f"learned:{file}"
