"""A plan: everything that decides a run's rows."""

import hashlib
import json
import secrets
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from operator import index
from pathlib import Path
from typing import Any, Self

import numpy as np

from simulator.declaration.board_game import BoardGame, Restriction
from simulator.editions.edition import Edition
from simulator.engine.luck import check_seed
from simulator.errors import InputError
from simulator.files.short_names import UNCUT, are_namesakes, short_specs
from simulator.games import find_game
from simulator.players.bots import Bot
from simulator.players.stored_network import StoredNetwork

MAX_GAMES = 10**12


@dataclass(frozen=True)
class Plan:
    """Games are numbered from 0, and come in blocks that are independent of each other.

    Block b is played by the bots of lineup b, counted round and round, dealt to the seats at
    random. A block is one game, unless the plan is `rotated`: then it passes the players through
    every seat on the same dice, once for each rotation of the boards. A lineup's first player is
    the tested one, whom `restrictions` bind.
    """

    edition: Edition
    bots: tuple[Bot, ...]
    lineups: tuple[tuple[int, ...], ...]  # indexes into `bots`, one for each player
    games: int
    seed: int
    rotated: bool = False
    restrictions: tuple[Restriction, ...] = ()
    # Names for specs that must be told apart from those of other runs in the same report.
    shown_as: Mapping[str, str] = field(default_factory=dict, compare=False)

    def __post_init__(self) -> None:
        self.game.check_players(self.players)
        if not 1 <= self.games <= MAX_GAMES:
            raise InputError(f"The number of games must be from 1 to {MAX_GAMES:,}.")
        check_seed(self.seed)
        seats = [bot for lineup in self.lineups for bot in lineup]
        is_even = all(len(lineup) == self.players for lineup in self.lineups)
        if not is_even or not set(seats) <= set(range(len(self.bots))):
            raise InputError("Every lineup must name one of the plan's bots for each seat.")
        for bot in self.bots:
            if bot.spec.encode(errors="replace").decode() != bot.spec:
                raise InputError(f"The name of the player {bot.spec} is not UTF-8. Rename it.")

    @classmethod
    def for_table(
        cls,
        edition: Edition,
        players: int,
        bots: Sequence[Bot],
        games: int,
        seed: int | None = None,
        **more: Any,
    ) -> Self:
        """A plan for one table, given one bot for all the seats or one each.

        Without a seed, one is drawn.
        """
        edition.game.check_players(players)
        if len(bots) not in (1, players):
            raise InputError(
                f"{len(bots)} players are listed for a table of {players}. "
                f"List one for all the seats, or {players}."
            )
        distinct = {bot.spec: bot for bot in bots}
        lineup = tuple(list(distinct).index(bot.spec) for bot in bots) * (players // len(bots))
        seed = draw_seed() if seed is None else seed
        return cls(edition, tuple(distinct.values()), (lineup,), games, seed, **more)

    @property
    def game(self) -> BoardGame:
        return self.edition.game

    @property
    def players(self) -> int:
        return len(self.lineups[0])

    @property
    def lineup(self) -> list[Bot]:
        """The first lineup's bots, the tested one first."""
        return [self.bots[index] for index in self.lineups[0]]

    @property
    def networks(self) -> list[StoredNetwork]:
        return [network for bot in self.bots for network in bot.networks]

    @property
    def has_scripts(self) -> bool:
        return any(bot.script for bot in self.bots)

    @property
    def network_count(self) -> int:
        """How many networks take turns for a bot. Each plays every lineup once, in order."""
        return 1 + max(len(bot.others) for bot in self.bots)

    def network_of(self, blocks: np.ndarray) -> np.ndarray:
        return np.asarray(blocks // len(self.lineups) % self.network_count)

    def with_lineup(self, bots: Sequence[Bot], players: int | None = None) -> Self:
        players = self.players if players is None else players
        table = self.for_table(self.edition, players, bots, self.games, self.seed)
        return replace(self, bots=table.bots, lineups=table.lineups)

    @property
    def block_size(self) -> int:
        return self.players * self.game.rotations if self.rotated else 1

    @cached_property
    def names(self) -> dict[str, str]:
        """What each spec is called in tables and charts, which show no path."""
        return {**short_specs(self.specs), **self.shown_as}

    @property
    def specs(self) -> list[str]:
        return [bot.spec for bot in self.bots]

    def without_paths(self) -> Self:
        """The plan as it is stored: without paths, since folders get shared."""
        names = short_specs(self.specs, UNCUT)
        return self._with_specs([names[spec] for spec in self.specs])

    def named_like(self, stored: "Plan") -> Self:
        """The plan with the stored plan's specs, if those differ only in their paths.

        A file may have moved, or be stored with its path, as it was up to version 0.2.0.
        """
        return self._with_specs(stored.specs) if are_namesakes(self.specs, stored.specs) else self

    def _with_specs(self, specs: Sequence[str]) -> Self:
        bots = (replace(bot, spec=spec) for bot, spec in zip(self.bots, specs, strict=True))
        return self if specs == self.specs else replace(self, bots=tuple(bots))

    @cached_property
    def stamp(self) -> str:
        """What marks the chunks of this plan, however many games it has."""
        content = json.dumps([self.game.rules_version, self.to_json() | {"games": 0}])
        return hashlib.sha256(content.encode()).hexdigest()[:16]

    def differences(self, other: "Plan") -> list[str]:
        """What gives the other plan other rows, as lines such as "seed: 1, not 2"."""
        ours, theirs = self._outline(), other._outline()
        found = [
            f"{key}: {ours[key]}, not {theirs[key]}" for key in ours if ours[key] != theirs[key]
        ]
        if self.game is other.game:
            ours, theirs = self.edition.flat, other.edition.flat
            for key in self.edition.differences(other.edition):
                found.append(f"edition: {key} = {ours.get(key)}, not {theirs.get(key)}")
        bots = {bot.spec: bot for bot in other.bots}
        changed = [
            bot.spec
            for bot in self.bots
            if _without_labels(bot) != _without_labels(bots.get(bot.spec, bot))
        ]
        return found + [f"player {spec}: other weights or code" for spec in changed]

    @property
    def seating(self) -> str:
        """The lineups, each as --bots would give it."""
        lineups = [lineup if len(set(lineup)) > 1 else lineup[:1] for lineup in self.lineups]
        return " / ".join(",".join(self.bots[bot].spec for bot in lineup) for lineup in lineups)

    def _outline(self) -> dict[str, Any]:
        return {
            "game": self.game.name,
            "players": self.players,
            "bots": self.seating,
            "seed": self.seed,
            "rotated": self.rotated,
            "restrictions": ", ".join(each.in_full for each in self.restrictions) or "none",
        }

    def to_json(self, with_weights: bool = False) -> dict[str, Any]:
        return {
            "game": self.game.name,
            "players": self.players,
            "games": self.games,
            "seed": self.seed,
            "rotated": self.rotated,
            "restrictions": [restriction.to_json() for restriction in self.restrictions],
            "lineups": [list(lineup) for lineup in self.lineups],
            "bots": [bot.to_json(with_weights) for bot in self.bots],
            "edition": self.edition.to_json(),
        }

    @classmethod
    def from_json(cls, content: Mapping[str, Any], homes: Sequence[Path] = ()) -> Self:
        game = find_game(content["game"])
        return cls(
            Edition.from_json(game, content["edition"]),
            tuple(Bot.from_json(game, bot, homes) for bot in content["bots"]),
            tuple(tuple(map(index, lineup)) for lineup in content["lineups"]),
            index(content["games"]),
            index(content["seed"]),
            content["rotated"],
            tuple(Restriction(**restriction) for restriction in content["restrictions"]),
        )


def _without_labels(bot: Bot) -> object:
    """A player without the names and notes of its file."""
    parameters = bot.parameters and (bot.parameters.weights, bot.parameters.network)
    networks = [each.digest for each in bot.networks]
    code = bot.script.digest if bot.script else ""
    return bot.method, bot.iterations, parameters, networks, bot.style, code


def draw_seed() -> int:
    return secrets.randbelow(10**9)  # short enough to type
