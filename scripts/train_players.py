"""Remakes a game's shipped networks, or its heuristics from the guesses in its weights.py."""

import argparse
import json
import logging
from contextlib import suppress

from analysis.cli.progress import Meter
from simulator.declaration.board_game import BoardGame, Strategy
from simulator.editions.edition import built_in_edition, printings
from simulator.editions.loading import load_edition
from simulator.engine.weights import guesses
from simulator.errors import InputError
from simulator.files.cache import cache_folder
from simulator.files.saving import write_together
from simulator.games import DEFAULT_GAME, find_game
from simulator.players.bots import Bot
from simulator.players.packed import Method
from simulator.players.parameters import GENERAL, Parameters
from simulator.players.stored_network import (
    SHIPPED,
    StoredNetwork,
    description_of,
    shipped_network,
    shipped_networks,
)
from simulator.runs.settings import Settings
from simulator.training.checkpoint import Checkpoint
from simulator.training.curriculum import Curriculum
from simulator.training.objective import Objective
from simulator.training.pipeline import train_network, train_weights
from simulator.training.self_play import Course

SEED = 1000  # the documented matches use smaller seeds, and so share no game with training
FIRST_GAMES, STRATEGY_GAMES, FINAL_GAMES = 600_000, 500_000, 2_400_000
# A network's games, and the share of them on other editions. Village's values are mostly known.
NETWORK_GAMES = {
    "my-village": (900_000, 0.85),
    "village": (400_000, 0.2),
    "orleans": (260_000, 0.55),
}
VARIATIONS = 400
HEURISTICS = "heuristics"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--game", default=DEFAULT_GAME)
    parser.add_argument("--only", choices=[HEURISTICS, *SHIPPED], help="by default, all of them")
    parser.add_argument("--scale", type=float, default=1.0, help="multiplies the numbers of games")
    parser.add_argument("--workers", type=int)
    arguments = parser.parse_args()
    logging.basicConfig(level=logging.INFO, format="%(message)s")
    game = find_game(arguments.game)
    for name in [arguments.only] if arguments.only else [HEURISTICS, *SHIPPED]:
        if name == HEURISTICS:
            train_heuristics(game, arguments.scale, arguments.workers)
        else:
            train_shipped_network(game, name, arguments.scale, arguments.workers)


def train_shipped_network(game: BoardGame, name: str, scale: float, workers: int | None) -> None:
    logging.info("The network %s", name)
    network = trained_afresh(game, SHIPPED.index(name), scale, workers)
    if name in shipped_networks(game):
        shipped_network(game, name).file_in(game.folder).unlink(missing_ok=True)
    description = (json.dumps(network.to_json(), indent=1) + "\n").encode()
    write_together(
        {network.file_in(game.folder): network.weights, description_of(game, name): description}
    )


def trained_afresh(
    game: BoardGame, number: int, scale: float = 1.0, workers: int | None = None
) -> StoredNetwork:
    """From nothing, on a seed of its own. If it is stopped, the same call goes on."""
    editions = [built_in_edition(game), *(load_edition(game, each) for each in printings(game))]
    editions += [load_edition(game, settings=each) for each in game.training.changes]
    games, varied_share = NETWORK_GAMES[game.name]
    curriculum = Curriculum(tuple(editions), game.player_counts, VARIATIONS, varied_share, True)
    course = Course(curriculum, int(games * scale), SEED + number)
    checkpoint = Checkpoint(cache_folder() / f"{game.name}-{number}-{course.games}.checkpoint")
    with suppress(InputError):  # there is none
        checkpoint.read()
    network = train_network(course, checkpoint, workers, Meter())
    checkpoint.discard()
    return network


def train_heuristics(game: BoardGame, scale: float, workers: int | None) -> None:
    """A general player by self-play; each strategy against it; then the general one against all."""
    edition, counts = built_in_edition(game), game.player_counts
    guessed = {name: (guess.early, guess.late) for name, guess in guesses(game.weights).items()}

    def fit(start: Parameters, objective: Objective, games: int) -> Parameters:
        logging.info("The heuristic %s", start.name)
        games = int(games * scale)
        parameters = train_weights(
            objective, start, games, Checkpoint(), Settings(workers), Meter()
        )
        path = game.folder / "players" / f"{start.name}.toml"
        path.write_text(parameters.to_toml(game), encoding="utf-8", newline="\n")
        return parameters

    def fresh(style: Strategy) -> Parameters:
        weights = {**guessed, **style.leanings}
        return Parameters(
            game=game.name, name=style.name, description=style.description, weights=weights
        )

    start = fresh(Strategy(GENERAL, "Plays to win, with no fixed plan.", {}))
    general, pool = fit(start, Objective(edition, counts, SEED), FIRST_GAMES), []
    for number, strategy in enumerate(game.strategies, start=1):
        objective = Objective(
            edition, counts, SEED + number, [_bot(general)], favours=strategy.favours
        )
        pool.append(_bot(fit(fresh(strategy), objective, STRATEGY_GAMES)))
    objective = Objective(edition, counts, SEED + len(pool) + 1, [_bot(general), *pool])
    fit(general, objective, FINAL_GAMES)


def _bot(parameters: Parameters) -> Bot:
    return Bot(f"heuristic:{parameters.name}", Method.HEURISTIC, parameters=parameters)


if __name__ == "__main__":
    main()
