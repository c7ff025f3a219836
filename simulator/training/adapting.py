"""Trains a network further on editions that are new to it, once: the result is cached."""

import hashlib
import json
import logging
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from pathlib import Path

from filelock import FileLock

from simulator.declaration.board_game import BoardGame
from simulator.editions.edition import Edition
from simulator.errors import InputError
from simulator.files.cache import cache_folder
from simulator.files.saving import write_whole
from simulator.players.stored_network import StoredNetwork
from simulator.runs.runner import Progress
from simulator.runs.settings import Settings
from simulator.runs.version import code_version
from simulator.training.checkpoint import Checkpoint
from simulator.training.curriculum import Curriculum
from simulator.training.self_play import Course
from simulator.training.together import train_together

ADAPTING_SHARE = 0.3  # of the games of a training from nothing
SEED = 1  # not a command's own, so that every command can use the same result
log = logging.getLogger("simulator")


def adapting_games(game: BoardGame) -> int:
    return round(ADAPTING_SHARE * game.training.games)


def adapted(
    networks: Sequence[StoredNetwork],
    editions: Sequence[Edition],
    settings: Settings,
    progress: Progress,
) -> list[StoredNetwork]:
    game = editions[0].game
    games = adapting_games(game)
    about = [[each.to_json() for each in editions], games, code_version()]
    keys = [hashlib.sha256(json.dumps([each.to_json(), *about]).encode()) for each in networks]
    files = [cache_folder() / "players" / f"{key.hexdigest()[:24]}.json" for key in keys]
    with ExitStack() as stack:
        checkpoints = {file: _checkpoint(file, stack) for file in sorted(set(files))}
        found = {file: _cached(game, file) for file in files}
        starts = {file: each for file, each in zip(files, networks, strict=True) if not found[file]}
        if starts:
            log.info(
                f"This edition or table is new to the player, so it first trains for "
                f"{games * len(starts):,} games. That is kept for next time."
            )
        curriculum = Curriculum.around(editions, game.player_counts, games)
        courses = [Course(curriculum, games, SEED, start) for start in starts.values()]
        trained = train_together(courses, [checkpoints[f] for f in starts], settings, progress)
        for file, network in zip(starts, trained, strict=True):
            found[file] = network
            try:
                write_whole(file, json.dumps(network.to_json(with_weights=True)).encode())
            except OSError as error:
                log.warning("The trained player could not be kept for next time: %s", error)
            checkpoints[file].discard()
    return list(filter(None, map(found.get, files)))


def _checkpoint(file: Path, stack: ExitStack) -> Checkpoint:
    """It locks the file first, so that shards train only once."""
    try:
        stack.enter_context(FileLock(file.with_suffix(".lock")))
    except OSError:  # a cache that cannot be written is reported on saving
        return Checkpoint()
    checkpoint = Checkpoint(file.with_suffix(".checkpoint"))
    with suppress(InputError):  # there is none
        checkpoint.read()
    return checkpoint


def _cached(game: BoardGame, file: Path) -> StoredNetwork | None:
    """Unless it is missing or damaged."""
    with suppress(OSError, ValueError):
        network = StoredNetwork.from_json(game, json.loads(file.read_bytes()))
        network.unpacked(game)
        return network
    return None
