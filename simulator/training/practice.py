"""The one step that gives an edition its default players: three networks, trained apart.

The built-in edition ships with its own. Those of any other are trained once, and cached.
"""

import logging
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from simulator.editions.edition import Edition
from simulator.errors import InputError
from simulator.play.plan import Plan
from simulator.players.bots import Bot, as_stored, parse_bot
from simulator.players.stored_network import StoredNetwork
from simulator.runs.local import usable_cores
from simulator.runs.output import OutputFolder
from simulator.runs.run_folder import Run
from simulator.runs.runner import Progress, Runner
from simulator.runs.settings import Settings
from simulator.text.durations import format_duration
from simulator.training.cache import CacheEntry, locked
from simulator.training.config import TrainConfig
from simulator.training.parallel import seconds_per_game, train_together
from simulator.training.recipes import FULL, FURTHER, MAX_LEVEL, SHORT, USUAL, Recipe, recipe_for

# Measuring a practised network takes as long as training it for this share of `practice_games`.
MEASURING_COST = 0.16
log = logging.getLogger("simulator")


@dataclass(frozen=True)
class Practice:
    """What decides a command's players, besides the edition."""

    level: int = USUAL  # the value of --practice
    origins: tuple[Edition, ...] = ()  # used in place of each edition's own origins

    def __post_init__(self) -> None:
        if self.level not in range(MAX_LEVEL + 1):
            raise InputError(f"--practice takes 0 to {MAX_LEVEL}, not {self.level!r}.")

    def recipes(
        self, wanted: Sequence[tuple[StoredNetwork, Edition, int]], is_matched: bool = False
    ) -> list[Recipe]:
        """The recipes of networks that will be compared: if some get a short practice, all do."""
        recipes = [
            recipe_for(start, edition, n, self.level, self.origins or edition.origins, is_matched)
            for start, edition, n in wanted
        ]
        if not is_matched and len({each.has(SHORT) for each in recipes}) > 1:
            return self.recipes(wanted, is_matched=True)
        return recipes

    def bots(
        self,
        bots: Sequence[Bot],
        edition: Edition,
        players: int,
        settings: Settings,
        progress: Progress,
    ) -> list[Bot]:
        """The same players, with networks that have practised this edition and table size."""
        starts = {network.digest: network for bot in bots for network in bot.networks}
        recipes = self.recipes([(each, edition, players) for each in starts.values()])
        trained = dict(zip(starts, self.train(recipes, settings, progress), strict=True))
        return [bot.with_networks([trained[each.digest] for each in bot.networks]) for bot in bots]

    def learned(
        self, edition: Edition, players: int, settings: Settings, progress: Progress
    ) -> Bot:
        return self.bots(
            [parse_bot(edition.game, "learned")], edition, players, settings, progress
        )[0]

    @staticmethod
    def train(
        recipes: Sequence[Recipe], settings: Settings, progress: Progress, is_assessed: bool = False
    ) -> list[StoredNetwork]:
        """Train what the cache lacks. A dry run only says how long that would take.

        `is_assessed` means that the caller will measure the players, so the estimate includes that.
        """
        recipes = list(map(_after_cached_stages, recipes))
        if waiting := [each for each in recipes if each.stages]:
            _announce(waiting, settings, is_assessed)
        while any(each.stages for each in recipes) and not settings.dry_run:
            with locked([_entry(each) for each in recipes if each.stages]):
                left = list(map(_after_cached_stages, recipes))  # another command may have run
                recipes = _after_one_stage(left, settings, progress) if left == recipes else left
        return [each.start for each in recipes]


def play_run(
    plan: Plan,
    out: Path | str,
    *,
    workers: int | None = None,
    overwrite: bool = False,
    resume: bool = False,
    scheduler: str | None = None,
) -> Run:
    """Play a plan into a run folder, as `villagesim simulate` does with the same options."""
    settings = Settings(workers, overwrite, resume, scheduler, extend_only=True)
    with Runner(OutputFolder(out, settings)) as runner:
        if runner.folder.is_resumed:
            stored = Run.described(Path(out)).plan.bots
            bots = [as_stored(plan.game, bot, stored) for bot in plan.bots]
        else:
            bots = Practice().bots(plan.bots, plan.edition, plan.players, settings, Progress())
        run = runner.play_one(replace(plan, bots=tuple(bots)).without_paths())
    return run


def _entry(recipe: Recipe) -> CacheEntry:
    """The cache entry of a recipe's first stage."""
    stage, players = recipe.stages[0], recipe.players
    about = recipe.start.digest, stage.edition.values, players
    return CacheEntry(*about, stage.games(players), stage.effort)


def _after_cached_stages(recipe: Recipe) -> Recipe:
    def whole(content: Any) -> StoredNetwork:
        game = recipe.stages[0].edition.game
        network = StoredNetwork.from_json(game, content)
        network.unpacked(game)
        return network

    while recipe.stages and (network := _entry(recipe).read(whole)):
        recipe = recipe.after(network)
    return recipe


def _after_one_stage(recipes: list[Recipe], settings: Settings, progress: Progress) -> list[Recipe]:
    distinct = {_entry(each).path: each for each in recipes if each.stages}
    entries = list(map(_entry, distinct.values()))

    def keep(number: int, network: StoredNetwork) -> None:
        entries[number].write(network.to_json(with_weights=True))

    configs = [each.stages[0].config(each.start, each.players) for each in distinct.values()]
    checkpoints = [each.checkpoint() for each in entries]
    networks = train_together(configs, settings, progress, checkpoints, keep)
    trained = dict(zip(distinct, networks, strict=True))
    return [each.after(trained[_entry(each).path]) if each.stages else each for each in recipes]


def _announce(recipes: Sequence[Recipe], settings: Settings, is_assessed: bool) -> None:
    left: dict[tuple[Path, ...], tuple[int, int]] = {}  # a stage's table size and games
    for recipe in recipes:
        path: tuple[Path, ...] = ()  # recipes may share their first stages
        played = _entry(recipe).checkpoint().played
        while recipe.stages:
            path += (_entry(recipe).path,)
            left[path] = recipe.players, recipe.stages[0].games(recipe.players) - played
            recipe, played = recipe.after(recipe.start), 0
    samples = {each.players: each for each in recipes}
    pace = {n: seconds_per_game(r.stages[0].config(r.start, n)) for n, r in samples.items()}
    seconds = sum(games * pace[players] for players, games in left.values())
    measured = [r for r in recipes if is_assessed and (r.has(FULL) or r.has(FURTHER))]
    for each in measured:
        usual = each.stages[0].edition.game.training.practice_games[each.players]
        seconds += MEASURING_COST * usual * pace[each.players]
    if settings.scheduler:
        time = f"{format_duration(seconds)}, shared among the cluster's cores"
    else:
        most = len({path[0] for path in left}) * TrainConfig.actors
        time = format_duration(seconds / min(settings.workers or most, usable_cores(), most))
    log.info(
        f"The players first practise on these values, for {sum(n for _, n in left.values()):,} "
        f"games{', and are then measured' if measured else ''}. "
        f"That takes about {time}, and is kept for next time."
    )
