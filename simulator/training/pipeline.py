"""A whole training: the weights, then the value network, with a checkpoint along the way."""

import logging
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from simulator.editions.edition import built_in_edition
from simulator.errors import InputError
from simulator.files.saving import write_whole
from simulator.players.parameters import Parameters, load_parameters, shipped_parameters
from simulator.runs.runner import Progress
from simulator.training.fitting import Objective, fit_weights
from simulator.training.self_play import fit_network
from simulator.training.starting import best_start

CHECKPOINT_SECONDS = 5.0
log = logging.getLogger("simulator")


@dataclass(frozen=True)
class Training:
    objective: Objective
    games: int  # for the weights
    with_network: bool = True

    def run(
        self,
        start: Parameters | None,
        checkpoint: Path | None = None,
        workers: int | None = None,
        progress: Progress | None = None,
    ) -> Parameters:
        """Without `start`, some of the games go to choosing one.

        If `checkpoint` exists, go on from the player in it with the games that were left.
        """
        progress, done = progress or Progress(), (0, 0)
        if checkpoint and checkpoint.exists():
            parameters, done = self._taken_up(checkpoint)
        elif start:
            parameters = start.model_copy(update={"fitted": None})
        else:
            parameters, done = self._chosen_start(workers, progress)
        saved = time.monotonic()
        for fitted in self._steps(parameters, done, workers, progress):
            parameters = fitted
            if checkpoint and time.monotonic() - saved > CHECKPOINT_SECONDS:
                write_whole(checkpoint, parameters.to_toml(self.objective.edition.game).encode())
                saved = time.monotonic()
        return parameters if self.with_network else parameters.model_copy(update={"network": None})

    def _steps(
        self, parameters: Parameters, done: tuple[int, int], workers: int | None, progress: Progress
    ) -> Iterator[Parameters]:
        objective, (played, learned) = self.objective, done
        if played < self.games:
            log.info("Fitting the weights.")
            count = _counter(progress, played, self.games)
            for fitted in fit_weights(objective, parameters, self.games - played, workers, count):
                assert fitted.fitted
                yield (parameters := _noted(fitted, games=played + fitted.fitted.games))
            progress.pause()
        shares = objective.edition.game.network_shares
        plain, searched = (int(self.games * share) + 1 for share in shares)
        left = max(plain - learned, 0), min(searched, plain + searched - learned)
        if self.with_network and left[1] > 0:
            log.info("Training the value network for mcts. Its last games are the slow ones.")
            count = _counter(progress, learned, plain + searched)
            for fitted, games in fit_network(objective, parameters, left, workers, count):
                yield _noted(fitted, network_games=learned + games)
            progress.pause()

    def _chosen_start(
        self, workers: int | None, progress: Progress
    ) -> tuple[Parameters, tuple[int, int]]:
        """The general player's name and network, with the weights that suit the edition best."""
        count = _counter(progress, 0, self.games)
        best, spent = best_start(self.objective, self.games, workers, count)
        progress.pause()
        log.info("Starting from the %s player's weights.", best.name)
        general = shipped_parameters(self.objective.edition.game)
        return general.model_copy(update={"weights": best.weights}), (spent, 0)

    def _taken_up(self, checkpoint: Path) -> tuple[Parameters, tuple[int, int]]:
        edition = self.objective.edition
        parameters = load_parameters(edition.game, str(checkpoint))
        fit, built_in = parameters.fitted, built_in_edition(edition.game).flat
        if fit is None or built_in | fit.edition != built_in | edition.flat:
            raise InputError(f"The checkpoint {checkpoint} is for another edition.")
        if fit.players != tuple(self.objective.players):
            counts = ",".join(map(str, fit.players))
            raise InputError(f"The checkpoint {checkpoint} is for --players {counts}.")
        return parameters, (fit.games, fit.network_games)


def _noted(parameters: Parameters, **facts: int) -> Parameters:
    assert parameters.fitted
    return parameters.model_copy(update={"fitted": parameters.fitted.model_copy(update=facts)})


def _counter(progress: Progress, played: int, planned: int) -> Callable[[int], None]:
    def count(games: int) -> None:
        nonlocal played
        played += games
        progress.update(min(played, planned), planned, float("inf"))

    return count
