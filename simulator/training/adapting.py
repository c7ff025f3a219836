"""Trains a network further on editions that are new to it, once: the result is cached."""

import hashlib
import json
import logging
import math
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
from simulator.runs.version import code_version
from simulator.training.checkpoint import Checkpoint
from simulator.training.curriculum import Curriculum
from simulator.training.scouting import train_with_scouting
from simulator.training.self_play import Course

ADAPTING_SHARE = 0.3  # of the games of a training from nothing
SEED = 1  # not a command's own, so that every command can use the same result
log = logging.getLogger("simulator")


def adapting_games(game: BoardGame) -> int:
    return round(ADAPTING_SHARE * game.training.games)


def adapted(
    network: StoredNetwork, editions: Sequence[Edition], workers: int | None, progress: Progress
) -> StoredNetwork:
    game = editions[0].game
    games = adapting_games(game)
    about = [network.to_json(), [each.to_json() for each in editions], games, code_version()]
    key = hashlib.sha256(json.dumps(about).encode()).hexdigest()[:24]
    file = cache_folder() / "players" / f"{key}.json"
    with ExitStack() as stack:
        checkpoint = Checkpoint()
        with suppress(OSError):  # a cache that cannot be written is reported on saving
            stack.enter_context(FileLock(file.with_suffix(".lock")))  # shards train only once
            checkpoint = Checkpoint(file.with_suffix(".checkpoint"))
        if cached := _cached(game, file):
            return cached
        log.info(
            f"This edition or table is new to the player, so it first trains for {games:,} "
            "games. That is kept for next time."
        )
        if checkpoint.path:
            with suppress(InputError):  # there is none
                checkpoint.read()
        curriculum = Curriculum.around(editions, game.player_counts, games)
        course = Course(curriculum, games, SEED, network)
        try:
            result = train_with_scouting(
                course, checkpoint, workers, lambda done, _: progress.update(done, games, math.inf)
            )
        finally:
            progress.pause()
        try:
            write_whole(file, json.dumps(result.to_json(with_weights=True)).encode())
        except OSError as error:
            log.warning("The trained player could not be kept for next time: %s", error)
        checkpoint.discard()
        return result


def _cached(game: BoardGame, file: Path) -> StoredNetwork | None:
    """Unless it is missing or damaged."""
    with suppress(OSError, ValueError):
        network = StoredNetwork.from_json(game, json.loads(file.read_bytes()))
        network.unpacked(game)
        return network
    return None
