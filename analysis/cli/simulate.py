"""`villagesim simulate`"""

import shlex
from collections.abc import Mapping
from dataclasses import replace
from importlib import import_module
from typing import Any

import click

from analysis import defaults
from analysis.cli import options
from analysis.cli.attendance import attended, note_what_was_played
from analysis.cli.long_runs import Request, command_line, long_run_options, spell_options
from analysis.cli.output import note, print_table
from analysis.cli.progress import Meter
from simulator.editions.loading import load_edition
from simulator.games import find_game
from simulator.play.plan import Plan
from simulator.players.bots import parse_bots
from simulator.runs.run_folder import Run, is_run
from simulator.runs.single_run import SingleRun
from simulator.text.keys import parse_setting

SUMMARY_GAMES = 200_000  # more would keep Ctrl-C waiting


@click.command()
@options.players_option
@options.bots_option()
@options.games_option(defaults.SIMULATE_GAMES)
@options.format_option
@long_run_options
def simulate(output_format: str, **values: Any) -> None:
    """Play games into a run folder, with one row for each player of each game.

    \b
    villagesim simulate --players 2 --bots heuristic,mcts:200 --games 1e4 --out run
    """
    request = Request.take(values, out_required=True)
    is_resumed = bool(request.settings.resume and request.out and is_run(request.out))
    source = request.out if is_resumed else request.repeat
    stored = Run.described(source) if source else None
    by_clock = request.settings.seconds is not None and "games" not in request.typed
    if by_clock and stored and is_resumed:
        by_clock = Run.inspect(stored.path).is_complete  # else the time only limits the rest
    settings = request.settled(stored.shard if stored else None, by_clock)
    given = {name: value for name, value in values.items() if name in request.typed}
    plan = _changed_plan(stored.plan, given) if stored else _new_plan(values)
    options.warn_if_far(plan.bots, plan.edition)
    facts = {"players": plan.players, "bots": plan.seating, "games": plan.games, "seed": plan.seed}
    words = spell_options({**given, **facts, "repeat": request.repeat})
    command = command_line(words, request.out, settings.shard)
    runner = SingleRun(request.out, command, settings, Meter())
    with attended(runner):
        if not (stored or "seed" in given or settings.dry_run):
            note(f"Seed: {plan.seed}")
        import_module("analysis.studies.plain.rates")  # now, so that Ctrl-C need not wait for it
        run = runner.play(plan)
        note_what_was_played(runner)
        if run.games_played:
            _print_summary(run, output_format)


def _print_summary(run: Run, output_format: str) -> None:
    from analysis.studies.plain.rates import Rates
    from analysis.studies.plain.sample import Sample

    sample = Sample.of([run.up_to(run.first_game + SUMMARY_GAMES)])
    factor = "bot" if sample.is_mixed else "seat"
    rates = Rates(sample, [factor])
    basis = replace(sample.scan([rates]), planned=0)
    table = rates.table()[[factor, "n", "win_rate", "low", "high"]]
    scope = f"{run.games_played:,} games"
    if not run.is_complete:
        scope += f" of {len(run.span):,}: the run is partial"
    which = "the first " * (basis.games < run.games_played) + basis.games_text
    notes = [
        f"Win rates with 95% intervals, from {which}.",
        basis.values_text,
        f"For more: {shlex.join(['villagesim', 'stats', str(run.path), '--list'])}",
    ]
    title = f"{run.plan.players} players, {basis.players_text}, {scope}"
    formats = dict.fromkeys(["win_rate", "low", "high"], ".1%")
    print_table(table, output_format, title=title, notes=notes, formats=formats)


def _new_plan(values: Mapping[str, Any]) -> Plan:
    edition = load_edition(find_game(values["game"]), values["edition"], values["changes"])
    bots = parse_bots(edition.game, values["bots"])
    return Plan.for_table(edition, values["players"], bots, values["games"], values["seed"])


def _changed_plan(plan: Plan, given: Mapping[str, Any]) -> Plan:
    """A stored plan with the options that were given. The files of the others are not read."""
    game = find_game(given.get("game", plan.game.name))
    if game is not plan.game or "edition" in given:
        plan = replace(plan, edition=load_edition(game, given.get("edition")))
    plan = replace(plan, edition=plan.edition.changed(map(parse_setting, given.get("changes", ()))))
    players = given.get("players", plan.players)
    if "bots" in given or players != plan.players:
        lineup = [plan.bots[index] for index in plan.lineups[0]]
        bots = parse_bots(game, given["bots"]) if "bots" in given else lineup[:1]
        table = Plan.for_table(plan.edition, players, bots, plan.games, plan.seed)
        plan = replace(plan, bots=table.bots, lineups=table.lineups)
    return replace(plan, games=given.get("games", plan.games), seed=given.get("seed", plan.seed))
