"""The `villagesim` command. A subcommand is imported only when it is called."""

import atexit
import gc
import logging
import os
import signal
import sys
from contextlib import suppress
from importlib import import_module
from threading import Timer
from typing import Any

import click

from analysis.cli.repeats import refuse_repeats
from analysis.cli.signs import spell_missing_signs

INTERRUPTED = 128 + signal.SIGINT  # the exit code that a shell gives after Ctrl-C
# Allocations between garbage collections. The usual 700 make imports a tenth slower.
YOUNG_OBJECTS = 50_000
COMMANDS = {
    "balance": "Play games and write a balance report: the main job.",
    "simulate": "Play games, and keep their results in a folder.",
    "stats": "Print win rates by seat, player, card or anything else.",
    "report": "Write the report of games already played.",
    "chart": "Draw one chart of games already played.",
    "compare": "Measure what a card, a value or a house rule causes.",
    "rebalance": "Find the smallest house rule that makes the game fair.",
    "sensitivity": "Check which findings hold if the guessed card values are wrong.",
    "tournament": "Find out which computer player is strongest.",
    "practise": "Let the computer players practise on your card values.",
    "train": "Train a computer player of your own.",
    "cards": "Show, export or check the card values.",
    "analyse": "Find the best turns in a position.",
    "review": "Write a page on one game: its win chances and mistakes.",
    "openings": "List the best first turns of each seat.",
    "picture": "Draw a position.",
    "play": "Play in a browser or at the terminal, or record a real game.",
    "replay": "Retell one game, turn by turn.",
    "extract": "Write a table of every decision in some of the games.",
    "info": "Tell what a folder holds, how far it got and how to repeat it.",
    "merge": "Join games that were played in parts, with --shard.",
}
HOMES = {  # the module of each command that shares one
    **dict.fromkeys(("balance", "compare", "rebalance", "sensitivity", "tournament"), "studies"),
    **dict.fromkeys(("stats", "chart", "report"), "reading"),
    **dict.fromkeys(("analyse", "review", "openings", "picture"), "advice"),
    "extract": "replay",
}


class Refusal(click.ClickException):
    exit_code = 2


class Commands(click.Group):
    def get_command(self, ctx: click.Context, name: str) -> click.Command:
        if name not in COMMANDS:
            from simulator.errors import unknown

            raise unknown("command", name, COMMANDS)
        home = HOMES.get(name, name)
        command: click.Command = getattr(import_module(f"analysis.cli.{home}"), name)
        return command

    def resolve_command(self, ctx: click.Context, args: list[str]) -> Any:
        name, command, rest = super().resolve_command(ctx, args)
        if command and not ctx.resilient_parsing:
            refuse_repeats(command, ctx, rest)
        return name, command, rest

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl(list(COMMANDS.items()))

    def invoke(self, ctx: click.Context) -> Any:
        from analysis.cli.output import NoteHandler, is_closed_pipe
        from analysis.tables import printable
        from simulator.errors import InputError

        for name in ("simulator", "analysis"):
            logging.getLogger(name).handlers = [NoteHandler()]
            logging.getLogger(name).setLevel(logging.INFO)
        try:
            return super().invoke(ctx)
        except InputError as error:
            raise Refusal(printable(str(error))) from None
        except OSError as error:
            if is_closed_pipe(error):
                raise
            raise click.ClickException(printable(str(error))) from None
        except KeyboardInterrupt:
            ctx.exit(INTERRUPTED)


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="villagesim")
def villagesim() -> None:
    """Plays board games by the million, to find out what wins.

    Start with: villagesim balance --out out
    """


def main() -> None:
    received: list[int] = []

    def stop(number: int, _: object) -> None:
        received.append(number)
        raise KeyboardInterrupt

    signal.signal(signal.SIGTERM, stop)
    if signal.getsignal(signal.SIGINT) != signal.SIG_IGN:  # a shell's background job ignores SIGINT
        signal.signal(signal.SIGINT, stop)
    gc.set_threshold(YOUNG_OBJECTS)
    atexit.register(gc.freeze)  # nothing need be collected on the way out
    sys.unraisablehook = _pass_on_stops
    spell_missing_signs()
    try:
        # On Windows, click would take "*.prestige" for a pattern of files, and expand any $ or %.
        villagesim(prog_name="villagesim", windows_expand_args=False)
    except OSError as error:
        from analysis.cli.output import discard, is_closed_pipe

        if not is_closed_pipe(error):
            raise
        # The pipe was closed during --help, and click handles that only as EPIPE.
        discard(sys.stdout)
        sys.exit(1)
    except BaseException as ending:
        # An import that a signal cuts short may raise anything.
        if not received and getattr(ending, "code", None) != INTERRUPTED:
            raise
        with suppress(OSError):
            sys.stdout.flush()
        # Exit without waiting for a thread that is compiling.
        os._exit(128 + received[0] if received else INTERRUPTED)


def _pass_on_stops(lost: "sys.UnraisableHookArgs") -> None:
    """Repeat a Ctrl-C that was raised inside a finaliser, where Python drops exceptions.

    A full disk needs no such help, since it is reported anyway.
    """
    if isinstance(lost.exc_value, KeyboardInterrupt):
        Timer(0.01, signal.raise_signal, [signal.SIGTERM]).start()  # the first signal sets the code
