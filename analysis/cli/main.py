"""The `villagesim` command. A subcommand is imported only when it is called."""

import logging
import os
import signal
import sys
from importlib import import_module
from typing import Any

import click

from analysis.cli.signs import spell_missing_signs

INTERRUPTED, TERMINATED = 128 + signal.SIGINT, 128 + signal.SIGTERM  # exit codes, as a shell's
COMMANDS = {
    "balance": "Play games and write a balance report: the main job.",
    "simulate": "Play games into a run folder.",
    "stats": "Print a run's win rates by seat, player, card or any other column.",
    "report": "Write the report of games already played.",
    "chart": "Draw one chart, with its numbers and alt text.",
    "compare": "Measure what a card, a value or a house rule causes.",
    "sensitivity": "Find out which findings survive the assumed card values.",
    "tournament": "Measure the strength of players.",
    "train": "Fit a player to an edition.",
    "cards": "Show, export or check the card values.",
    "replay": "Retell one game, turn by turn.",
    "extract": "Replay a sample of games into a table of events.",
    "info": "Tell what a folder holds, how far it got and how to repeat it.",
    "merge": "Join the shards of a run or study.",
}


class Refusal(click.ClickException):
    exit_code = 2


class Terminated(KeyboardInterrupt):
    """SIGTERM, which is treated like Ctrl-C."""


class Commands(click.Group):
    def get_command(self, ctx: click.Context, name: str) -> click.Command:
        if name not in COMMANDS:
            from simulator.core.errors import unknown

            raise unknown("command", name, COMMANDS)
        command: click.Command = getattr(import_module(f"analysis.cli.{name}"), name)
        return command

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl(list(COMMANDS.items()))

    def invoke(self, ctx: click.Context) -> Any:
        from analysis.cli.output import NoteHandler
        from analysis.tables import printable
        from simulator.core.errors import InputError

        for name in ("simulator", "analysis"):
            logging.getLogger(name).handlers = [NoteHandler()]
            logging.getLogger(name).setLevel(logging.INFO)
        try:
            return super().invoke(ctx)
        except InputError as error:
            raise Refusal(printable(str(error))) from None
        except BrokenPipeError:
            raise  # click ends quietly, as `| head` expects
        except OSError as error:
            raise click.ClickException(printable(str(error))) from None
        except KeyboardInterrupt as stop:
            ctx.exit(TERMINATED if isinstance(stop, Terminated) else INTERRUPTED)


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="villagesim")
def villagesim() -> None:
    """Plays board games by the million, to find out what wins.

    Start with: villagesim balance --out out
    """


def main() -> None:
    signal.signal(signal.SIGTERM, _terminate)
    spell_missing_signs()
    try:
        villagesim(prog_name="villagesim")
    except SystemExit as ending:
        if ending.code not in (INTERRUPTED, TERMINATED):
            raise
        sys.stdout.flush()
        os._exit(int(ending.code))  # without waiting for a thread that is still compiling


def _terminate(*_: object) -> None:
    raise Terminated
