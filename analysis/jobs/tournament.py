"""Seats the players of a tournament, and plays it."""

from collections.abc import Sequence
from itertools import combinations

import numpy as np
import pandas as pd

from analysis.jobs.job import StudyJob
from analysis.jobs.tables import Found, saved
from analysis.report.names import table_files
from analysis.report.tournament import run_findings
from analysis.requests import TournamentRequest
from simulator.editions.edition import Edition
from simulator.errors import InputError
from simulator.play.plan import Plan
from simulator.players.bots import Bot

RUN = "tournament"
MAX_BOTS = 12


def tournament(job: StudyJob[TournamentRequest]) -> Found:
    request, runner = job.request, job.runner
    entrants = job.bots(request.bots or job.with_strategies("learned"))
    plan = seated(job.edition, request.players, entrants, request.games, job.seed)
    if (tables := len(plan.lineups)) > 1 and plan.games < cycle_of(plan):
        raise InputError(
            f"These players make {tables} tables, which need {cycle_of(plan):,} games."
        )
    job.folder.check_room(files=table_files(job.edition.game))
    run = runner.play(job.players.seat({RUN: plan}))[RUN]
    findings = run_findings(run, job.margin)
    table = findings[0].table if findings else pd.DataFrame(columns=["bot"])
    return saved(runner, Found(findings, table, {each.name: each.table for each in findings}))


def cycle_of(plan: Plan) -> int:
    """The number of games in which every lineup plays once."""
    return len(plan.lineups) * plan.block_size


def seated(edition: Edition, players: int, entrants: Sequence[Bot], games: int, seed: int) -> Plan:
    edition.game.check_players(players)
    bots = {bot.spec: bot for bot in entrants}
    if not 2 <= len(bots) <= MAX_BOTS:
        raise InputError(f"A tournament needs 2 to {MAX_BOTS} different players, not {len(bots)}.")
    numbers = [list(bots).index(bot.spec) for bot in entrants]
    if len(bots) < len(entrants) != players:
        raise InputError(f"A player may be listed twice only in a list of exactly {players}.")
    rounds, extra = divmod(players, len(numbers))
    tables = [(*numbers * rounds, *more) for more in combinations(numbers, extra)]
    # Shuffled, so that a run that ends in mid cycle has favoured nobody by design.
    lineups = tuple(tables[i] for i in np.random.default_rng(seed).permutation(len(tables)))
    return Plan(edition, tuple(bots.values()), lineups, games, seed, rotated=True)
