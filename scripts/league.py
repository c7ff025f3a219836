"""League training with exploiters, after Vinyals and others (2019).

Self-play forgets how to answer a plan as soon as that plan stops paying. So an exploiter is trained
to beat a network, the network then practises with all its exploiters so far, and this repeats.
Each network has its own exploiters, so the three default players still share nothing.
"""

import logging
from collections.abc import Sequence
from dataclasses import replace
from itertools import cycle, islice

from analysis.cli.progress import Meter
from simulator.editions.edition import Edition
from simulator.players.stored_network import StoredNetwork
from simulator.runs.settings import Settings
from simulator.training.assessment import as_bot, challenger_config, win_rate
from simulator.training.cache import CacheEntry
from simulator.training.config import TrainConfig
from simulator.training.parallel import train_together
from simulator.training.recipes import Effort, Stage

EXPLOITER_SHARE = 0.4  # an exploiter's games, as a share of the game's `practice_games`
ANSWERING = Effort(0.6, 0.5)  # the network's practice after each new exploiter
MATCH_GAMES = 2000
log = logging.getLogger("simulator")


def trained_in_league(
    networks: Sequence[StoredNetwork],
    edition: Edition,
    players: int,
    exploiters: int,
    settings: Settings,
) -> Sequence[StoredNetwork]:
    """The networks after meeting so many exploiters, which start in each way of playing in turn."""
    games = round(EXPLOITER_SHARE * edition.game.training.practice_games[players])
    styles = cycle(["", *(each.name for each in edition.game.strategies)])
    leagues: list[list[StoredNetwork]] = [[] for _ in networks]
    for style in islice(styles, exploiters):
        configs = []
        for network in networks:
            config = challenger_config([network], edition, players, games, style)
            configs.append(replace(config, seed=int(network.digest[-12:], 16)))
        for league, exploiter, network in zip(
            leagues, _trained(configs, settings), networks, strict=True
        ):
            league.append(exploiter)
            bots = as_bot([exploiter]), as_bot([network])
            won = win_rate(edition, players, *bots, MATCH_GAMES, settings)
            log.info(f"An exploiter from {style or 'free play'} wins {won:.0%}.")
        configs = []
        for network, league in zip(networks, leagues, strict=True):
            config = Stage(edition, ANSWERING).config(network, players)
            configs.append(replace(config, exploiters=tuple(as_bot([each]) for each in league)))
        networks = _trained(configs, settings)
    return networks


def _trained(configs: Sequence[TrainConfig], settings: Settings) -> list[StoredNetwork]:
    """Train the networks. Their checkpoints are kept, so a league goes on where it was stopped."""
    entries = [CacheEntry("league", each.seed, each.games) for each in configs]
    return train_together(configs, settings, Meter(), [each.checkpoint() for each in entries])
