"""`play`: starts a game or takes up a saved one."""

import hashlib
import shlex
from pathlib import Path
from typing import Any

import click
from click.core import ParameterSource
from filelock import FileLock, Timeout

from analysis.cli.options import PATH, edition_option, game_option, seed_option, set_option
from analysis.cli.output import note
from simulator.editions.edition import Edition
from simulator.editions.loading import load_edition
from simulator.errors import InputError
from simulator.files.cache import cache_folder
from simulator.files.saving import check_new_file
from simulator.games import find_game
from simulator.play.plan import draw_seed
from simulator.players.bots import Bot, parse_bot
from simulator.state.game_file import HUMAN, Game

OF_A_NEW_GAME = {"game": "--game", "edition": "--edition", "changes": "--set", "seed": "--seed"}


@click.command()
@click.argument("file", type=PATH, default="game.toml")
@click.option(
    "--seats",
    "--bots",
    metavar="WHO,WHO[,...]",
    help="Each is human or a bot's SPEC.  [default: human,learned; with --table, human,human]",
)
@click.option("--table", is_flag=True, help="Type in the dice and cards of a real game.")
@game_option
@edition_option
@set_option
@seed_option
def play(file: Path, seats: str | None, table: bool, **new: Any) -> None:
    """Play against people and bots at this terminal.

    The game is saved in FILE, game.toml by default, after every move. If FILE exists, it goes on.
    """
    from analysis.cli.sitting import Dealer, Quit, Sitting

    named = [each.strip() for each in seats.split(",")] if seats is not None else None
    named = named and [HUMAN if each.lower() == HUMAN else each for each in named]
    check_new_file(file, overwrite=True)
    try:
        with FileLock(cache_folder() / "games" / _digest(file), timeout=0):
            if file.exists():
                _refuse_options(file, table)
                game = Game.read(file)
                if named and len(named) != len(game.seats):
                    raise InputError(f"The game {file} has {len(game.seats)} seats.")
                game.seats = named or game.seats
                bots = _bots(game.state.edition, game.seats, is_named=bool(named))
            else:
                edition = load_edition(find_game(new["game"]), new["edition"], new["changes"])
                named = named or [HUMAN, HUMAN if table else "learned"]
                edition.game.check_players(len(named))
                bots = _bots(edition, named, is_named=True)
                seed = draw_seed() if new["seed"] is None else new["seed"]
                game = (
                    Dealer().settled(lambda ask: Game.new(edition, named, seed, ask))
                    if table
                    else Game.new(edition, named, seed)
                )
            Sitting(game, file, bots).run()
    except Timeout:
        raise InputError(f"{file} is being played at another terminal.") from None
    except (Quit, KeyboardInterrupt) as ending:
        if file.exists():
            note(f"\nThe game is saved. To go on: {shlex.join(['villagesim', 'play', str(file)])}")
        if not isinstance(ending, Quit):
            raise


def _bots(edition: Edition, seats: list[str], is_named: bool) -> dict[str, Bot]:
    bots = {spec: parse_bot(edition.game, spec) for spec in seats if spec != HUMAN}
    bots = {spec: bot.loaded() if is_named else bot for spec, bot in bots.items()}
    for bot in bots.values():
        bot.check_named()
    return bots


def _digest(file: Path) -> str:
    return hashlib.sha256(bytes(file.resolve())).hexdigest()[:24]


def _refuse_options(file: Path, table: bool) -> None:
    source = click.get_current_context().get_parameter_source
    given = [
        flag for name, flag in OF_A_NEW_GAME.items() if source(name) != ParameterSource.DEFAULT
    ]
    for flag in given + ["--table"] * table:
        raise InputError(
            f"{flag} is for a new game, and {file} exists. Leave it out to go on with that game, "
            "or name another file."
        )
