"""Remakes a game's shipped player files, starting from the guesses in its weights.py."""

import argparse
import logging

from analysis.cli.progress import Meter
from simulator.core.board_game import BoardGame, Strategy
from simulator.core.editions import built_in_edition
from simulator.core.weights import guesses
from simulator.games import DEFAULT_GAME, find_game
from simulator.players.bots import Bot
from simulator.players.packed import Method
from simulator.players.profiles import GENERAL, Profile
from simulator.training.course import Course
from simulator.training.fitting import Contest

SEED = 1000  # the documented matches use smaller seeds, and so share no game with training
FIRST_GAMES, STRATEGY_GAMES, FINAL_GAMES = 600_000, 500_000, 2_400_000


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--game", default=DEFAULT_GAME)
    parser.add_argument("--scale", type=float, default=1.0, help="multiplies the numbers of games")
    parser.add_argument("--workers", type=int)
    arguments = parser.parse_args()
    logging.basicConfig(level=logging.INFO, format="%(message)s")
    train_all(find_game(arguments.game), arguments.scale, arguments.workers)


def train_all(game: BoardGame, scale: float, workers: int | None) -> None:
    """A general player by self-play; each strategy against it; then the general one against all."""
    edition, counts = built_in_edition(game), game.player_counts
    guessed = {name: (guess.early, guess.late) for name, guess in guesses(game.weights).items()}

    def fit(start: Profile, contest: Contest, games: int, with_network: bool = False) -> Profile:
        logging.info("The player %s", start.name)
        course = Course(contest, int(games * scale), with_network)
        profile = course.run(start, workers=workers, progress=Meter())
        path = game.folder / "players" / f"{start.name}.toml"
        path.write_text(profile.to_toml(game), encoding="utf-8", newline="\n")
        return profile

    def fresh(style: Strategy) -> Profile:
        weights = {**guessed, **style.leanings}
        return Profile(
            game=game.name, name=style.name, description=style.description, weights=weights
        )

    start = fresh(Strategy(GENERAL, "Plays to win, with no fixed plan.", {}))
    general, pool = fit(start, Contest(edition, counts, SEED), FIRST_GAMES), []
    for number, strategy in enumerate(game.strategies, start=1):
        contest = Contest(edition, counts, SEED + number, [_bot(general)], favours=strategy.favours)
        pool.append(_bot(fit(fresh(strategy), contest, STRATEGY_GAMES)))
    contest = Contest(edition, counts, SEED + len(pool) + 1, [_bot(general), *pool])
    fit(general, contest, FINAL_GAMES, with_network=True)


def _bot(profile: Profile) -> Bot:
    return Bot(f"heuristic:{profile.name}", Method.HEURISTIC, profile=profile)


if __name__ == "__main__":
    main()
