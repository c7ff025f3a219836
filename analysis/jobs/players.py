"""Seats a study's practised players, and stores them with the study."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from analysis.studies.experiments.layout import short_digest
from analysis.studies.record import StudyRecord
from simulator.editions.edition import Edition
from simulator.play.plan import Plan
from simulator.players.bots import is_default_player, with_general_networks
from simulator.players.stored_network import StoredNetwork, general_networks
from simulator.runs.output import OutputFolder
from simulator.runs.runner import Progress
from simulator.training.assessment import assessed
from simulator.training.changes import is_familiar
from simulator.training.practice import Practice
from simulator.training.recipes import SHORT


def unpractised(plan: Plan) -> Plan:
    """The plan with the general networks in place of any default players."""
    game = plan.game
    bots = (with_general_networks(game, b) if is_default_player(game, b) else b for b in plan.bots)
    return replace(plan, bots=tuple(bots))


class StudyPlayers:
    """A study that is resumed or repeated gets the networks that it began with."""

    def __init__(
        self,
        folder: OutputFolder,
        record: StudyRecord,
        practice: Practice,
        progress: Progress,
        homes: Sequence[Path],
    ) -> None:
        """`homes` are the folders that may hold the stored networks."""
        self._folder, self._record, self._homes = folder, record, homes
        self._practice, self._progress = practice, progress
        self._found: dict[str, StoredNetwork] = {}  # by the keys of `record.adapted`

    def seat(
        self,
        plans: Mapping[str, Plan],
        edition: Edition | None = None,
        is_matched: bool = False,
        is_assessed: bool = False,
    ) -> dict[str, Plan]:
        """The plans, with the default players of each plan's own edition, or of `edition` if given.

        The plans are compared with each other, so if one's players need a short practice, all get
        it. `is_matched` asks for that in any case. `is_assessed` means that `assess` follows.
        """
        keys: dict[tuple[str, str], str] = {}  # by a plan's name and a network's digest
        wanted: dict[str, tuple[StoredNetwork, Edition, int]] = {}
        for name, plan in plans.items():
            own = edition or plan.edition
            for network in plan.networks:
                key = keys[name, network.digest] = self._key(network, own, plan.players, is_matched)
                wanted[key] = network, own, plan.players
        networks = self._networks(wanted, is_matched, is_assessed)

        def seated(name: str, plan: Plan) -> Plan:
            own = ([networks[keys[name, n.digest]] for n in bot.networks] for bot in plan.bots)
            bots = (bot.with_networks(each) for bot, each in zip(plan.bots, own, strict=True))
            return replace(plan, bots=tuple(bots))

        return {name: seated(name, plan) for name, plan in plans.items()}

    def on_drawn(
        self, table: Plan, drawn: Mapping[str, Edition], are_practised: bool = False
    ) -> dict[str, Plan]:
        """The plan `table`, which has its default players, on each drawn edition.

        Without `are_practised`, the general networks play the editions that are far from its own.
        """
        general, plans = unpractised(table) if self._record.has_practice else table, {}
        for name, edition in drawn.items():
            is_known = not are_practised and is_familiar(table.edition, edition)
            plans[name] = replace(table if is_known else general, edition=edition)
        return self.seat(plans) if are_practised else plans

    def need_short_practice(self, edition: Edition) -> bool:
        """Whether the edition is a small change to one whose players exist."""
        wanted = general_networks(edition.game)[0], edition, edition.game.player_counts[0]
        return self._practice.recipes([wanted])[0].has(SHORT)

    def assess(self, table: Plan) -> None:
        """Record how good a seated table's default players are."""
        record, bots = self._record, table.bots
        is_default = all(is_default_player(table.game, bot) and bot.others for bot in bots)
        if not (record.has_practice and is_default) or table.players in record.assessments:
            return
        if not self._folder.settings.dry_run:
            about = table.edition, table.players, self._folder.settings, self._progress
            record.assessments[table.players] = assessed(self._practice, *about)

    def _key(self, network: StoredNetwork, edition: Edition, players: int, matched: bool) -> str:
        if not self._record.has_practice:  # version 0.2.0 had one network for all its editions
            return network.digest
        return short_digest(network.digest, edition.values, players, matched)

    def _networks(
        self,
        wanted: Mapping[str, tuple[StoredNetwork, Edition, int]],
        is_matched: bool,
        is_assessed: bool,
    ) -> dict[str, StoredNetwork]:
        kept, found = self._record.adapted, self._found
        for key, (network, edition, _) in wanted.items():
            if key in found:
                continue
            if key in kept:
                found[key] = StoredNetwork.from_json(edition.game, kept[key], self._homes)
            elif not self._record.has_practice:
                found[key] = network
        if new := [key for key in wanted if key not in found]:
            recipes = self._practice.recipes([wanted[key] for key in new], is_matched)
            settings = self._folder.settings
            trained = self._practice.train(recipes, settings, self._progress, is_assessed)
            found.update(zip(new, trained, strict=True))
            kept.update((key, found[key].to_json()) for key in new)
        for key in wanted:
            self._folder.keep(found[key])
        return found
