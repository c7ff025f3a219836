"""Decides how an edition's default players are trained, from what the command names alone.

So the cache only ever saves time, and never changes a result.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

from simulator.editions.edition import Edition, built_in_edition
from simulator.players.stored_network import StoredNetwork, general_networks, shipped_networks
from simulator.training.changes import change_size, is_small_change, without_bonuses
from simulator.training.config import TrainConfig
from simulator.training.curriculum import practice_scenarios

ROUGH, USUAL, MAX_LEVEL = 0, 1, 100  # levels of --practice; each above the usual adds a stage


class Effort(NamedTuple):
    share: float  # its share of the game's `practice_games`
    rate_scale: float  # scales the learning rate and the entropy bonus
    explores: bool = False
    unlearns: bool = False  # whether the game's `unlearning_scale` applies


# So long that all the table sizes, with their measuring, take under 20 minutes on two cores.
FULL = Effort(0.7, 1.0, explores=True, unlearns=True)
QUICK = Effort(0.05, 1.0)  # so that a first look takes under two minutes
SHORT = Effort(0.05, 0.25)  # after a small change, whose players have little to unlearn
FURTHER = FULL._replace(rate_scale=0.6, unlearns=False)


class Stage(NamedTuple):
    edition: Edition
    effort: Effort

    def games(self, players: int) -> int:
        usual = self.edition.game.training.practice_games[players]
        return max(round(self.effort.share * usual), 1)

    def config(self, start: StoredNetwork, players: int) -> TrainConfig:
        """The stage's config.

        Its seed comes from the starting network, so an edition's three players share no game.
        """
        seed = int(start.digest[:12], 16)
        config = TrainConfig.of(
            practice_scenarios(self.edition, [players], seed),
            self.effort.rate_scale,
            explores=self.effort.explores,
            games=self.games(players),
            seed=seed,
            start=start,
        )
        scale = self.edition.game.training.unlearning_scale if self.effort.unlearns else 1
        return replace(config, learning_rate=scale * config.learning_rate)


@dataclass(frozen=True)
class Recipe:
    """A network to start from, and the stages of training that it goes through."""

    start: StoredNetwork
    players: int
    stages: tuple[Stage, ...] = ()

    def then(self, edition: Edition, effort: Effort, times: int = 1) -> Self:
        return replace(self, stages=self.stages + (Stage(edition, effort),) * times)

    def after(self, network: StoredNetwork) -> Self:
        """What is left once the first stage has given this network."""
        return replace(self, start=network, stages=self.stages[1:])

    def has(self, effort: Effort) -> bool:
        return any(stage.effort == effort for stage in self.stages)


def recipe_for(
    network: StoredNetwork,
    edition: Edition,
    players: int,
    level: int = USUAL,
    origins: Sequence[Edition] = (),
    is_matched: bool = False,
) -> Recipe:
    """How to train a network for an edition.

    A general network stands for one of the default players; any other is a user's own.

    `origins` are the editions that this one was made from, the earliest first. If it is a small
    change to one of them, it starts from that one's players, and otherwise from the shipped ones.
    `is_matched` gives them the short stage of a small change even where nothing has changed.
    """
    game, built_in = edition.game, built_in_edition(edition.game)
    general = [each.digest for each in general_networks(game)]
    if network.digest not in general:
        return _own_recipe(network, edition, players, level)
    origins = [without_bonuses(each) for each in origins]
    edition = without_bonuses(edition)
    candidates = [built_in, *origins]
    origin = next((e for e in candidates if is_small_change(game, e.flat, edition.flat)), None)
    recipe = Recipe(shipped_networks(game, players)[general.index(network.digest)], players)
    if origin is None:
        if edition.printing != built_in.printing:  # only the general networks have met its rules
            recipe = Recipe(network, players)
        recipe = recipe.then(edition, QUICK if level == ROUGH else FULL)
    elif origin is not built_in:
        earlier = origins[: origins.index(origin)]
        recipe = recipe_for(network, origin, players, min(level, USUAL), earlier)
    is_changed = origin and (is_matched or change_size(game, origin.flat, edition.flat))
    if is_changed and not recipe.has(QUICK):
        recipe = recipe.then(edition, SHORT)
    return recipe.then(edition, FURTHER, max(level - USUAL, 0))


def _own_recipe(network: StoredNetwork, edition: Edition, players: int, level: int) -> Recipe:
    """A user's network plays as it is, unless the edition or the table size is new to it."""
    game, recipe = edition.game, Recipe(network, players)
    known = network.trained.values(game) if players in network.trained.players else []
    if any(is_small_change(game, values, edition.flat) for values in known):
        return recipe
    effort = QUICK if level == ROUGH else FULL._replace(share=level * FULL.share)
    return recipe.then(edition, effort)
