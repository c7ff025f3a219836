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
from simulator.runs.settings import Settings
from simulator.training.adapting import adapted, adapting_games
from simulator.training.familiarity import is_familiar

log = logging.getLogger("analysis")


def suited(bot: Bot, edition: Edition, progress: Progress | None = None) -> Bot:
    """For a command that keeps no run. Of networks that would have to adapt, one is enough."""
    if not bot.network or all(is_familiar(network, edition) for network in bot.networks):
        return bot
    return bot.with_networks(adapted([bot.network], [edition], Settings(), progress or Progress()))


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
        met = {network.digest: network for plan in plans for network in plan.networks}
        self._take_in([each for digest, each in met.items() if digest not in self._networks])
        return [self._adapted(plan) for plan in plans]

    def leave_alone(self, network: StoredNetwork) -> None:
        self._networks[network.digest] = network

    def _adapted(self, plan: Plan) -> Plan:
        bots = tuple(
            bot.with_networks([self._networks[each.digest] for each in bot.networks])
            for bot in plan.bots
        )
        return plan if bots == plan.bots else replace(plan, bots=bots)

    def _take_in(self, networks: Sequence[StoredNetwork]) -> None:
        """Find the one that plays for each."""
        found, settings = {each.digest: each for each in networks}, self._folder.settings
        for digest in found.keys() & self._kept.keys():
            game = self._editions[0].game
            found[digest] = StoredNetwork.from_json(game, self._kept[digest], self._homes)
        new = [each for each in networks if each.digest not in self._kept and not self._suits(each)]
        if new and settings.dry_run:
            games = adapting_games(self._editions[0].game) * len(new)
            log.info(f"Not counted: {games:,} games to adapt the player.")
        elif new:
            trained = adapted(new, self._editions, settings, self._progress)
            found.update(zip((each.digest for each in new), trained, strict=True))
        for digest, network in found.items():
            self._kept[digest], self._networks[digest] = network.to_json(), network
            self.leave_alone(network)
            self._folder.keep(network)

    def _suits(self, network: StoredNetwork) -> bool:
        knows_tables = self._counts <= set(network.trained.players)
        return knows_tables and all(is_familiar(network, edition) for edition in self._editions)
