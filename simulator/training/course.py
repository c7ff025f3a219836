"""A whole training: the weights, then the value network, with a checkpoint along the way."""

import logging
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from simulator.batch.runner import Progress
from simulator.core.editions import built_in_edition
from simulator.core.errors import InputError
from simulator.core.saving import write_whole
from simulator.players.profiles import Profile, load_profile, shipped_profile
from simulator.training.fitting import Contest, fit_weights
from simulator.training.schooling import fit_network
from simulator.training.starting import best_start

GAMES = 3_000_000
CHECKPOINT_SECONDS = 5.0
log = logging.getLogger("simulator")


@dataclass(frozen=True)
class Course:
    contest: Contest
    games: int = GAMES  # for the weights
    with_network: bool = True

    def run(
        self,
        start: Profile | None,
        checkpoint: Path | None = None,
        workers: int | None = None,
        progress: Progress | None = None,
    ) -> Profile:
        """Without `start`, some of the games go to choosing one.

        If `checkpoint` exists, go on from the player in it with the games that were left.
        """
        progress, done = progress or Progress(), (0, 0)
        if checkpoint and checkpoint.exists():
            profile, done = self._taken_up(checkpoint)
        elif start:
            profile = start.model_copy(update={"fitted": None})
        else:
            profile, done = self._chosen_start(workers, progress)
        saved = time.monotonic()
        for fitted in self._steps(profile, done, workers, progress):
            profile = fitted
            if checkpoint and time.monotonic() - saved > CHECKPOINT_SECONDS:
                write_whole(checkpoint, profile.to_toml(self.contest.edition.game).encode())
                saved = time.monotonic()
        return profile if self.with_network else profile.model_copy(update={"network": None})

    def _steps(
        self, profile: Profile, done: tuple[int, int], workers: int | None, progress: Progress
    ) -> Iterator[Profile]:
        contest, (played, learned) = self.contest, done
        if played < self.games:
            log.info("Fitting the weights.")
            count = _counter(progress, played, self.games)
            for fitted in fit_weights(contest, profile, self.games - played, workers, count):
                assert fitted.fitted
                yield (profile := _noted(fitted, games=played + fitted.fitted.games))
            progress.pause()
        shares = contest.edition.game.network_shares
        plain, searched = (int(self.games * share) + 1 for share in shares)
        left = max(plain - learned, 0), min(searched, plain + searched - learned)
        if self.with_network and left[1] > 0:
            log.info("Training the value network for mcts. Its last games are the slow ones.")
            count = _counter(progress, learned, plain + searched)
            for fitted, games in fit_network(contest, profile, left, workers, count):
                yield _noted(fitted, network_games=learned + games)
            progress.pause()

    def _chosen_start(
        self, workers: int | None, progress: Progress
    ) -> tuple[Profile, tuple[int, int]]:
        """The general player's name and network, with the weights that suit the edition best."""
        count = _counter(progress, 0, self.games)
        best, spent = best_start(self.contest, self.games, workers, count)
        progress.pause()
        log.info("Starting from the %s player's weights.", best.name)
        general = shipped_profile(self.contest.edition.game)
        return general.model_copy(update={"weights": best.weights}), (spent, 0)

    def _taken_up(self, checkpoint: Path) -> tuple[Profile, tuple[int, int]]:
        edition = self.contest.edition
        profile = load_profile(edition.game, str(checkpoint))
        fit = profile.fitted
        if fit is None or built_in_edition(edition.game).flat | fit.edition != (
            built_in_edition(edition.game).flat | edition.flat
        ):
            raise InputError(f"The checkpoint {checkpoint} is for another edition.")
        if fit.players != tuple(self.contest.players):
            counts = ",".join(map(str, fit.players))
            raise InputError(f"The checkpoint {checkpoint} is for --players {counts}.")
        return profile, (fit.games, fit.network_games)


def _noted(profile: Profile, **facts: int) -> Profile:
    assert profile.fitted
    return profile.model_copy(update={"fitted": profile.fitted.model_copy(update=facts)})


def _counter(progress: Progress, played: int, planned: int) -> Callable[[int], None]:
    def count(games: int) -> None:
        nonlocal played
        played += games
        progress.update(min(played, planned), planned, float("inf"))

    return count
