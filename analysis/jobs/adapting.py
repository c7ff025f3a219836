"""Gives a command's players networks that know its editions, just before they play."""

import logging
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from simulator.editions.edition import Edition
from simulator.play.plan import Plan
from simulator.players.bots import Bot, parse_bot, with_every_network
from simulator.players.stored_network import StoredNetwork
from simulator.runs.output import OutputFolder
from simulator.runs.runner import Progress
from simulator.training.adapting import adapted, adapting_games
from simulator.training.familiarity import is_familiar

log = logging.getLogger("analysis")


def suited(bot: Bot, edition: Edition, progress: Progress | None = None) -> Bot:
    """For a command that keeps no run. Of networks that would have to adapt, one is enough."""
    if not bot.network or all(is_familiar(network, edition) for network in bot.networks):
        return bot
    network = adapted(bot.network, [edition], None, progress or Progress())
    return bot.with_networks([network])


def suited_learned(edition: Edition, progress: Progress | None = None) -> Bot:
    game = edition.game
    return suited(with_every_network(game, parse_bot(game, "learned")), edition, progress)


class Adapter:
    """A network is trained at most once, on all the editions of the command's first plans.

    Later plans have those editions again, or ones drawn around them, as its training has.
    """

    def __init__(
        self,
        folder: OutputFolder,
        kept: dict[str, Any],
        progress: Progress | None,
        homes: Sequence[Path] = (),
    ) -> None:
        """`kept` is where a study has the network that plays for each one, by its digest."""
        self._folder, self._kept, self._homes = folder, kept, homes
        self._progress = progress or Progress()
        self._editions: list[Edition] = []
        self._counts: set[int] = set()  # of players
        self._networks: dict[str, StoredNetwork] = {}

    def __call__(self, plans: Sequence[Plan]) -> list[Plan]:
        if not self._editions:
            self._counts = {plan.players for plan in plans}
            for plan in plans:
                if all(plan.edition.values != each.values for each in self._editions):
                    self._editions.append(plan.edition)
        return [self._adapted(plan) for plan in plans]

    def leave_alone(self, network: StoredNetwork) -> None:
        self._networks[network.digest] = network

    def _adapted(self, plan: Plan) -> Plan:
        bots = tuple(
            bot.with_networks([*map(self._network_for, bot.networks)]) for bot in plan.bots
        )
        return plan if bots == plan.bots else replace(plan, bots=bots)

    def _network_for(self, network: StoredNetwork) -> StoredNetwork:
        game, digest = self._editions[0].game, network.digest
        if digest in self._networks:
            return self._networks[digest]
        if digest in self._kept:
            network = StoredNetwork.from_json(game, self._kept[digest], self._homes)
        elif not self._suits(network):
            settings = self._folder.settings
            if settings.dry_run:
                log.info(f"Not counted: {adapting_games(game):,} games to adapt the player.")
            else:
                network = adapted(network, self._editions, settings.workers, self._progress)
        self._kept[digest], self._networks[digest] = network.to_json(), network
        self.leave_alone(network)
        self._folder.keep(network)
        return network

    def _suits(self, network: StoredNetwork) -> bool:
        knows_tables = self._counts <= set(network.trained.players)
        return knows_tables and all(is_familiar(network, edition) for edition in self._editions)
