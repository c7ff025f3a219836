"""Trains a player and writes its file, with a checkpoint beside it meanwhile."""

import logging
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import chain
from pathlib import Path

from analysis.jobs.file_names import check_toml_name
from analysis.requests import TrainRequest
from simulator.editions.edition import Edition
from simulator.errors import InputError
from simulator.files.saving import check_new_file, write_whole
from simulator.play.plan import draw_seed
from simulator.players.bots import Bot, parse_bot
from simulator.players.parameters import GENERAL, Parameters, load_parameters, shipped_names
from simulator.runs.run_folder import check_same
from simulator.runs.runner import Progress
from simulator.runs.settings import Settings
from simulator.runs.version import code_version
from simulator.training.checkpoint import Checkpoint
from simulator.training.config import NEW_NETWORK_SCALE, TrainConfig
from simulator.training.curriculum import practice_scenarios
from simulator.training.fitting import shaping_of, without_search
from simulator.training.objective import Objective
from simulator.training.pipeline import train_network, train_weights
from simulator.training.practice import Practice

log = logging.getLogger("analysis")


def train(
    request: TrainRequest,
    out: Path,
    resume: bool,
    overwrite: bool,
    settings: Settings,
    progress: Progress,
) -> None:
    check_toml_name(out)
    checkpoint = Checkpoint(path := out.with_name(f"{out.name}.checkpoint"))
    request = _with_its_seed(request, checkpoint, path, resume, overwrite)
    edition = request.load_edition()
    game, against, seed = edition.game, request.against, request.seed or 0
    parameters, learned = _start(edition, request.start)
    specs = against or [f"heuristic:{name}" for name in shipped_names(game)]
    opponents = [without_search(parse_bot(game, spec)) for spec in specs]
    if any(bot.script for bot in opponents):
        raise InputError("A player that is Python code is too slow to train against.")
    counts, games = request.players or game.player_counts, request.games or game.training.games
    for count in counts:
        game.check_players(count)
    if "," in str(out):
        raise InputError(f"{out} has a comma in it, so --bots could not name it.")
    check_new_file(out, overwrite, is_ours=partial(_is_player_file, edition))
    opponents = _practised(opponents, edition, counts, settings, progress)
    shaping = shaping_of(edition, parameters.name if parameters else GENERAL)
    objective = Objective(edition, counts, seed, opponents, not against, shaping)
    players = [*filter(None, [parameters, learned]), *opponents]
    _check_same(checkpoint, request, edition, players)
    if not resume:
        checkpoint.discard()
    try:
        fitted = train_weights(objective, parameters, games, checkpoint, settings, progress)
        if not request.no_network:
            config = TrainConfig.of(
                practice_scenarios(edition, counts, seed),
                1.0 if learned else NEW_NETWORK_SCALE,
                games=games,
                seed=seed,
                start=learned.network if learned else None,
                adopted_strategy=learned.style if learned else "",
                opponents=tuple(opponents) if against else (),
                strategy=fitted.name if shaping else "",
            )
            network = train_network(config, checkpoint, settings.workers, progress)
            fitted = fitted.model_copy(update={"learned": network})
    except KeyboardInterrupt:
        progress.pause()
        if path.exists():
            log.info(f"Stopped. {path} holds the training so far: add --resume to go on.")
        raise
    check_new_file(out, overwrite)  # again, since hours may have passed
    write_whole(out, fitted.to_toml(game).encode())
    checkpoint.discard()


def _practised(
    opponents: list[Bot],
    edition: Edition,
    counts: Sequence[int],
    settings: Settings,
    progress: Progress,
) -> list[Bot]:
    """The practised opponents: a bot for each of their networks, at any table size."""
    seated = (Practice().bots(opponents, edition, n, settings, progress) for n in counts)
    each = [b.with_only_network(n) for b in chain(*seated) for n in range(len(b.others) + 1)]
    return [bot for place, bot in enumerate(each) if bot not in each[:place]]


def _with_its_seed(
    request: TrainRequest, checkpoint: Checkpoint, path: Path, resume: bool, overwrite: bool
) -> TrainRequest:
    """The request with the options of the resumed training, or else with a newly drawn seed."""
    if path.exists():
        try:
            checkpoint.read()
        except InputError as error:
            raise InputError(
                f"{error} If villagesim 0.1.0 left it, it is a player file: rename it, and give "
                "it to --from."
            ) from None
        if not (resume or overwrite):
            raise InputError(f"{path} is an unfinished training. Add --resume or --overwrite.")
    elif resume and not request.given:
        raise InputError(
            f"There is no {path} to resume. Check its name, or give the options that say what "
            "to train."
        )
    if not resume:
        checkpoint.forget()
    request = TrainRequest.of(checkpoint.about.get("options", {}) | request.given)
    if request.seed is None:
        request = TrainRequest.of(request.given | {"seed": draw_seed()})
        log.info(f"Seed: {request.seed}")
    return request


def _start(edition: Edition, source: str | None) -> tuple[Parameters | None, Bot | None]:
    """The weights and the network to start from, if any."""
    if not source:
        return None, None
    if source.partition(":")[0].strip().lower() == "learned":
        return None, parse_bot(edition.game, source)
    parameters = load_parameters(edition.game, source)
    if not parameters.learned:
        return parameters, None
    learned = parse_bot(edition.game, f"learned:{source}")
    # The file's name would otherwise keep asking for the style.
    return parameters, replace(learned, style="")


def _check_same(
    checkpoint: Checkpoint, request: TrainRequest, edition: Edition, players: list[Parameters | Bot]
) -> None:
    """Record what the training is for, and refuse to resume a different one."""
    options = request.model_dump(mode="json", exclude_unset=True)
    facts = {
        "another edition": edition.to_json(),
        "other players": [player.to_json() for player in players],
        "another version of villagesim": code_version(),
    }
    if stored := checkpoint.about:
        causes = TrainRequest.of(stored["options"]).differences(request, {"edition", "changes"})
        causes += [f"it is for {it}" for it, fact in facts.items() if fact != stored["facts"][it]]
        check_same(f"The checkpoint {checkpoint.path}", causes)
    checkpoint.about = {"options": options, "facts": facts}


def _is_player_file(edition: Edition, file: Path) -> bool:
    try:
        load_parameters(edition.game, str(file.absolute()))
    except InputError:
        return False
    return True
