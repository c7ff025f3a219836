"""Fits a game's heuristics, from the guesses in its weights.py."""

import logging

from analysis.cli.progress import Meter
from simulator.declaration.board_game import BoardGame, Strategy
from simulator.editions.edition import built_in_edition
from simulator.engine.weights import guesses
from simulator.players.bots import Bot
from simulator.players.packed import Method
from simulator.players.parameters import GENERAL, Parameters
from simulator.runs.settings import Settings
from simulator.training.checkpoint import Checkpoint
from simulator.training.objective import Objective
from simulator.training.pipeline import train_weights

SEED = 1000  # the documented matches use smaller seeds, and so share no game with training
FIRST_GAMES, STRATEGY_GAMES, FINAL_GAMES = 600_000, 500_000, 2_400_000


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
            edition, counts, SEED + number, [_bot(general)], reward_shaping=strategy.reward_shaping
        )
        pool.append(_bot(fit(fresh(strategy), objective, STRATEGY_GAMES)))
    objective = Objective(edition, counts, SEED + len(pool) + 1, [_bot(general), *pool])
    fit(general, objective, FINAL_GAMES)


def _bot(parameters: Parameters) -> Bot:
    return Bot(f"heuristic:{parameters.name}", Method.HEURISTIC, parameters=parameters)
