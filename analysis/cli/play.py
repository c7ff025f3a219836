"""`play`: starts a game or takes up a saved one."""

import hashlib
import os
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from functools import partial
from pathlib import Path
from typing import Any

import click
from click.core import ParameterSource
from filelock import FileLock, Timeout

from analysis.cli.options import (
    PATH,
    edition_option,
    game_option,
    practice_option,
    seed_option,
    set_option,
)
from analysis.cli.output import note
from analysis.cli.progress import Meter
from analysis.jobs.file_names import check_toml_name
from analysis.requests import flag
from simulator.editions.loading import load_edition
from simulator.errors import InputError
from simulator.files.commands import command_text
from simulator.files.saving import check_new_file
from simulator.games import find_game
from simulator.play.plan import draw_seed
from simulator.players.scripts import is_script
from simulator.state.game import HUMAN, Game, plain_seats
from simulator.state.game_file import GameFile

NEW_GAME_OPTIONS = ("game", "edition", "changes", "seed", "table")


@click.command()
@click.argument("file", type=PATH, default="game.toml")
@click.option("--browser", is_flag=True, help="Play by clicking, on a page in your browser.")
@click.option(
    "--seats",
    "--bots",
    metavar="WHO,WHO[,...]",
    help="Who sits in each seat: human, or a computer player such as learned, mcts:1000 (stronger) "
    "or heuristic (weaker).  [default: human,learned; with --table, human,human]",
)
@click.option(
    "--table", is_flag=True, help="Record a game at a real table: you type in its dice and cards."
)
@game_option
@edition_option
@set_option
@seed_option
@practice_option
def play(
    file: Path, browser: bool, seats: str | None, table: bool, practice: int, **new: Any
) -> None:
    """Play against people and bots, at this terminal or in a browser.

    The game is saved in FILE, game.toml by default, after every move. If FILE exists, that
    game goes on.
    """
    from analysis.cli.terminal_game import Dealer, Quit, TerminalGame, completed
    from analysis.jobs.match import Match, Players

    named = plain_seats(seats.split(",")) if seats is not None else None
    target = Path(os.path.realpath(file))
    check_toml_name(file)
    check_new_file(target if file.is_symlink() else file, overwrite=True)
    try:
        with _locked(file, target), closing(Players(practice, Meter)) as players:
            if file.exists():
                _refuse_new_game_options(file)
            edition = load_edition(find_game(new["game"]), new["edition"], new["changes"])
            if table and not file.exists():
                named = named or [HUMAN, HUMAN]
            if browser:
                from analysis.browser.browser_game import BrowserGame
                from analysis.browser.server import serve

                page = BrowserGame(file, players, edition, new["seed"])
                if file.exists():
                    page.resume(named)
                elif named:
                    page.start(edition, named, table)
                serve(
                    page, lambda address: note(f"The game is at {address} until you press Ctrl-C.")
                )
            elif file.exists():
                TerminalGame(Match.resumed(file, players, named, completed)).run()
            else:
                named = named or [HUMAN, "learned"]
                edition.game.check_players(len(named))
                players.seat(edition, named, is_named=True)
                if (seed := new["seed"]) is None:
                    note(f"Seed: {(seed := draw_seed())}")
                begin = partial(Game.new, edition, named, seed)
                game = Dealer().settled(begin) if table else begin()
                TerminalGame(Match(game, GameFile(file), players)).run()
    except (Quit, KeyboardInterrupt) as ending:
        if file.exists():
            code = ["--seats", ",".join(named)] if named and any(map(is_script, named)) else []
            where = ["--browser"] if browser else []
            again = command_text(["villagesim", "play", str(file), *where, *code])
            note(f"\nThe game is saved. To go on: {again}")
        if not isinstance(ending, Quit):
            raise


@contextmanager
def _locked(file: Path, target: Path) -> Iterator[None]:
    """Lock a game against other terminals.

    The lock file is kept out of the user's folder, and out of the cache, which may be read-only.
    """
    name = f"villagesim-{hashlib.sha256(bytes(target)).hexdigest()[:24]}.lock"
    with ExitStack() as stack:
        try:
            stack.enter_context(FileLock(Path(tempfile.gettempdir(), name), timeout=0))
        except Timeout:
            raise InputError(f"{file} is being played at another terminal.") from None
        except OSError:
            # The lock file may be another user's. Saving checks for changes anyway.
            pass
        yield


def _refuse_new_game_options(file: Path) -> None:
    source = click.get_current_context().get_parameter_source
    if given := [name for name in NEW_GAME_OPTIONS if source(name) != ParameterSource.DEFAULT]:
        raise InputError(
            f"{flag(given[0])} is for a new game, and {file} exists. Leave it out to go on with "
            "that game, or name another file."
        )
