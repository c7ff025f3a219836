"""`villagesim simulate`"""

from dataclasses import replace
from importlib import import_module
from typing import Any

from analysis.cli import options
from analysis.cli.long_runs import LONG_RUN, requesting
from analysis.cli.monitor import monitored
from analysis.cli.output import print_table
from analysis.cli.progress import Meter
from analysis.jobs.simulate import SimulateJob
from analysis.requests import SimulateRequest
from analysis.words import counted
from simulator.files.commands import command_text
from simulator.runs.run_folder import Run

SUMMARY_GAMES = 200_000  # more would keep Ctrl-C waiting


@requesting(SimulateRequest, options.format_option, *LONG_RUN)
def simulate(output_format: str, **given: Any) -> None:
    """Play games, and keep their results in a folder: a "run", for `stats`, `report` or `replay`.

    \b
    villagesim simulate --players 2 --bots learned,mcts:64 --games 1e4 --out run
    """
    job = SimulateJob(given, Meter())
    with monitored(job):
        import_module("analysis.studies.plain.rates")  # now, so that Ctrl-C need not wait for it
        run = job.play()
        if run.games_played:
            _print_summary(run, output_format)


def _print_summary(run: Run, output_format: str) -> None:
    from analysis.report.footer import games_text, values_text
    from analysis.studies.plain.rates import Rates
    from analysis.studies.plain.sample import Sample

    sample = Sample.of([run.up_to(run.first_game + SUMMARY_GAMES)])
    factor = "bot" if sample.is_mixed else "seat"
    rates = Rates(sample, [factor])
    provenance = replace(sample.scan([rates]), planned=0)
    table = rates.table()[[factor, "n", "win_rate", "low", "high"]]
    scope = counted(run.games_played, "game")
    if not run.is_complete:
        scope += f" of {len(run.span):,}: the run is partial"
    which = ("the first " if provenance.games < run.games_played else "") + games_text(provenance)
    notes = [
        f"Win rates with 95% intervals, from {which}.",
        values_text(provenance.plan.edition),
        f"For more: {command_text(['villagesim', 'stats', str(run.path), '--list'])}",
    ]
    title = f"{run.plan.players} players, {provenance.players_text}, {scope}"
    formats = dict.fromkeys(["win_rate", "low", "high"], ".1%")
    print_table(table, output_format, title=title, notes=notes, formats=formats)
