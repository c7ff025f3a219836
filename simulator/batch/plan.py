"""A plan: everything that decides a run's rows."""

import secrets
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from typing import Any, Self

from simulator.core.board_game import BoardGame, Restriction
from simulator.core.editions import Edition
from simulator.core.errors import InputError
from simulator.games import find_game
from simulator.players.bots import Bot

MOST_GAMES = 10**12
LARGEST_SEED = 2**63 - 1


@dataclass(frozen=True)
class Plan:
    """Games are numbered from 0, and come in blocks that share their dice and cards.

    Block b is played by the bots of lineup b, counted round and round, dealt to the seats at
    random. A block is one game, unless the plan is `rotated`: then it passes the players through
    every seat and every board. A lineup's first player is the tested one, whom `restrictions` bind.
    """

    edition: Edition
    bots: tuple[Bot, ...]
    lineups: tuple[tuple[int, ...], ...]  # indexes into `bots`, one for each player
    games: int
    seed: int
    rotated: bool = False
    restrictions: tuple[Restriction, ...] = ()

    def __post_init__(self) -> None:
        check_players(self.game, self.players)
        if not 1 <= self.games <= MOST_GAMES:
            raise InputError(f"The number of games must be from 1 to {MOST_GAMES:,}.")
        if not 0 <= self.seed <= LARGEST_SEED:
            raise InputError(f"The seed must be from 0 to {LARGEST_SEED}.")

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
        """One bot for all the seats, or one each. Without a seed, one is drawn."""
        check_players(edition.game, players)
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
    def block_size(self) -> int:
        return self.players * self.game.rotations if self.rotated else 1

    def to_json(self) -> dict[str, Any]:
        return {
            "game": self.game.name,
            "players": self.players,
            "games": self.games,
            "seed": self.seed,
            "rotated": self.rotated,
            "restrictions": [asdict(restriction) for restriction in self.restrictions],
            "lineups": [list(lineup) for lineup in self.lineups],
            "bots": [bot.to_json() for bot in self.bots],
            "edition": self.edition.to_json(),
        }

    @classmethod
    def from_json(cls, content: Mapping[str, Any]) -> Self:
        game = find_game(content["game"])
        return cls(
            Edition.from_json(game, content["edition"]),
            tuple(Bot.from_json(game, bot) for bot in content["bots"]),
            tuple(tuple(lineup) for lineup in content["lineups"]),
            content["games"],
            content["seed"],
            content["rotated"],
            tuple(Restriction(**restriction) for restriction in content["restrictions"]),
        )


def check_players(game: BoardGame, players: int) -> None:
    if players not in game.player_counts:
        fewest, most = min(game.player_counts), max(game.player_counts)
        raise InputError(f"{game.title} is for {fewest} to {most} players, not {players}.")


def draw_seed() -> int:
    return secrets.randbelow(10**9)  # short enough to type
