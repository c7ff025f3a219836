"""Remakes what a game ships for its built-in edition. If it is stopped, the same command goes on.

heuristics   the fitted weights of the heuristic players
general      the three general networks, from nothing; the default players start again as those
practise     the default players, on all the table sizes at once; it starts from those for two
specialise   each table size's default players, further; repeat it to train on
league       each table size's default players, against exploiters that are trained to beat them
measure      how far the default players agree, and what a challenger from any strategy gains
"""

import argparse
import json
import logging
from collections.abc import Sequence
from dataclasses import replace

from analysis.cli.progress import Meter
from scripts.general_networks import trained_afresh
from scripts.heuristics import train_heuristics
from scripts.league import trained_in_league
from simulator.declaration.board_game import BoardGame
from simulator.editions.edition import built_in_edition
from simulator.files.saving import write_together
from simulator.games import DEFAULT_GAME, find_game
from simulator.players.stored_network import (
    NETWORK_FILES,
    NETWORKS,
    SHIPPED,
    StoredNetwork,
    shipped_file,
    shipped_networks,
)
from simulator.runs.settings import Settings
from simulator.training.assessment import Measures, measure
from simulator.training.cache import CacheEntry
from simulator.training.curriculum import practice_scenarios
from simulator.training.parallel import train_together
from simulator.training.practice import Practice
from simulator.training.recipes import FULL, FURTHER, Recipe, Stage

# Of each player, to measure it; and of a challenger, to train it.
MEASURING_GAMES = {"my-village": 100_000, "village": 60_000, "orleans": 50_000}
CHALLENGER_GAMES = {"my-village": 500_000, "village": 500_000, "orleans": 200_000}


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument(
        "what", choices=["heuristics", "general", "practise", "specialise", "league", "measure"]
    )
    parser.add_argument("--game", default=DEFAULT_GAME)
    parser.add_argument("--players", type=int, nargs="+", help="by default, every count")
    parser.add_argument("--scale", type=float, default=1.0, help="multiplies the games of training")
    parser.add_argument("--exploiters", type=int, default=6, help="of each network in a league")
    parser.add_argument("--workers", type=int)
    given = parser.parse_args()
    logging.basicConfig(level=logging.INFO, format="%(message)s")
    game, settings = find_game(given.game), Settings(given.workers)
    if given.what == "heuristics":
        train_heuristics(game, given.scale, given.workers)
    elif given.what == "general":
        networks = [
            trained_afresh(game, n, given.scale, given.workers) for n in range(len(SHIPPED))
        ]
        for name in ("general", *(f"{players}-players" for players in game.player_counts)):
            ship(game, name, networks)
    elif given.what == "practise":
        practise(game, given.scale, settings)
    for players in given.players or game.player_counts:
        if given.what == "specialise":
            specialise(game, players, given.scale, settings)
        elif given.what == "league":
            league(game, players, given.exploiters, settings)
        elif given.what == "measure":
            measure_players(game, players, given.scale, settings)


def practise(game: BoardGame, scale: float, settings: Settings) -> None:
    """Most of what there is to learn is the same at every table, so they learn that only once."""
    edition, configs, checkpoints = built_in_edition(game), [], []
    games = round(scale * sum(game.training.practice_games.values()))
    for start in shipped_networks(game, 2):
        config = Stage(edition, FULL).config(start, 2)
        scenarios = practice_scenarios(edition, game.player_counts, config.seed)
        configs.append(replace(config, scenarios=scenarios, games=games))
        checkpoints.append(CacheEntry(start.digest, edition.values, games).checkpoint())
    networks = train_together(configs, settings, Meter(), checkpoints)
    for players in game.player_counts:
        ship(game, f"{players}-players", networks)
    for checkpoint in checkpoints:
        checkpoint.discard()


def specialise(game: BoardGame, players: int, scale: float, settings: Settings) -> None:
    stage = built_in_edition(game), FURTHER._replace(share=scale)
    recipes = [Recipe(start, players).then(*stage) for start in shipped_networks(game, players)]
    ship(game, f"{players}-players", Practice.train(recipes, settings, Meter()))


def league(game: BoardGame, players: int, exploiters: int, settings: Settings) -> None:
    table = shipped_networks(game, players), built_in_edition(game), players
    ship(game, f"{players}-players", trained_in_league(*table, exploiters, settings))


def measure_players(game: BoardGame, players: int, scale: float, settings: Settings) -> None:
    networks, edition = shipped_networks(game, players), built_in_edition(game)
    games = MEASURING_GAMES[game.name], round(scale * CHALLENGER_GAMES[game.name])
    strategies = ["", *(each.name for each in game.strategies)]
    measures = measure(networks, edition, players, *games, settings, Meter(), strategies)
    print(f"{game.title}, {players} players: {measures}")
    ship(game, f"{players}-players", networks, measures)


def ship(
    game: BoardGame, name: str, networks: Sequence[StoredNetwork], measures: Measures | None = None
) -> None:
    """Write the networks and their list, and delete the weights that no list names any more."""
    content = {"networks": [each.to_json() for each in networks]}
    content |= {"measures": measures.model_dump()} if measures else {}
    files = {each.file_in(game.folder): each.weights for each in networks}
    write_together(
        files | {shipped_file(game, name): f"{json.dumps(content, indent=1)}\n".encode()}
    )
    lists = (json.loads(file.read_bytes()) for file in (game.folder / NETWORKS).glob("*.json"))
    named = {network["digest"] for each in lists for network in each["networks"]}
    for file in (game.folder / NETWORKS).glob(NETWORK_FILES):
        if file.stem not in named:
            file.unlink()


if __name__ == "__main__":
    main()
