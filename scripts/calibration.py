"""Checks what `balance` says of other plausible cards, against players who have practised them.

Each held-out edition is practised by one default player, at one table size. That takes about an
hour of processor time. If it is stopped, the same command goes on.
"""

import argparse
import logging
from itertools import cycle, islice
from pathlib import Path

import numpy as np
import pandas as pd
from scipy.special import ndtri

import analysis
from analysis.cli.progress import Meter
from analysis.stats.prediction import COVERAGE
from scripts.check_players import best_plan, reserving_rules
from simulator import find_game
from simulator.editions.edition import Edition, built_in_edition
from simulator.editions.plausible import plausible_editions
from simulator.play.plan import Plan
from simulator.players.stored_network import StoredNetwork, general_networks
from simulator.runs.local import play_rows
from simulator.runs.settings import Settings
from simulator.training.assessment import as_bot
from simulator.training.practice import Practice

GAME, SEED, EDITIONS = find_game("my-village"), 1, 21
PLAIN_GAMES, ARM_GAMES = 8000, 1920
WANTED = (0.85, 0.95)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("work", type=Path, help="a folder for the games and the true edges")
    work = parser.parse_args().work
    logging.basicConfig(level=logging.INFO, format="%(message)s")
    truth = true_edges(work)
    study = analysis.balance(work / "balance", seed=SEED, resume=True)
    table = coverage(study, truth)
    print(table.pivot_table("held", "factor", "players", margins=True).round(3))
    print(f"Of {len(table):,} edges, the ranges hold {table['held'].mean():.1%}.")
    firsts = table.groupby(pd.cut(table["best_share"], [0, 0.2, 0.4, 1], include_lowest=True))
    print("How often a level was said to come first, and how often it did:")
    print(firsts[["best_share", "is_first"]].mean().round(2))
    print("The `general_error` that these editions ask for:", needed_errors(table))
    if not WANTED[0] <= table["held"].mean() <= WANTED[1]:
        raise SystemExit(f"That is not from {WANTED[0]:.0%} to {WANTED[1]:.0%}.")


def true_edges(work: Path) -> pd.DataFrame:
    work.mkdir(parents=True, exist_ok=True)
    editions = islice(plausible_editions(built_in_edition(GAME), SEED, held_out=True), EDITIONS)
    tables, starts = [], general_networks(GAME)
    for (number, edition), players in zip(enumerate(editions), cycle(GAME.player_counts)):
        if not (file := work / f"edition-{number}.csv").exists():
            start = starts[number // len(GAME.player_counts) % len(starts)]
            recipes = Practice().recipes([(start, edition, players)])
            networks = Practice.train(recipes, Settings(), Meter())
            edges(edition, players, networks).assign(edition=number).to_csv(file, index=False)
        tables.append(pd.read_csv(file, dtype={"level": str}))
    return pd.concat(tables, ignore_index=True)


def edges(edition: Edition, players: int, networks: list[StoredNetwork]) -> pd.DataFrame:
    """A row for each seat, board and card, with the edge's standard error."""
    rows = play_rows(Plan.for_table(edition, players, [as_bot(networks)], PLAIN_GAMES, SEED))
    boards = np.array(edition.named_columns["board"])[rows["board"]]
    found = [
        (factor, str(level), wins.mean() - 1 / players, wins.sem())
        for factor, levels in (("seat", rows["seat"]), ("board", boards))
        for level, wins in pd.Series(rows["win"], dtype=float).groupby(levels)
    ]
    for kind in edition.cards:
        rates = {
            rule.value: best_plan(edition, networks, rule, players, ARM_GAMES)[1] / 100
            for rule in reserving_rules(edition)
            if rule.subject == kind
        }
        mean, scale = np.mean([*rates.values()]), len(rates) / (len(rates) - 1)
        error = np.sqrt(scale * mean * (1 - mean) / ARM_GAMES)
        found += [(kind, card, scale * (rate - mean), error) for card, rate in rates.items()]
    return pd.DataFrame(found, columns=["factor", "level", "edge", "error"]).assign(players=players)


def coverage(study: Path, truth: pd.DataFrame) -> pd.DataFrame:
    """The true edges beside what the study says. A range is widened by the noise in its truth."""
    names = {factor: f"reserve-{factor}" for factor in GAME.cards}
    said = [
        analysis.answer(study, names.get(factor, factor)).assign(factor=factor)
        for factor in truth["factor"].unique()
    ]
    keys = ["players", "factor", "level"]
    table = truth.merge(pd.concat(said)[[*keys, "copy_effect", "copy_high", "best_share"]], on=keys)
    noise = ndtri((1 + COVERAGE) / 2) * table["error"]
    return table.assign(
        miss=(miss := (table["edge"] - table["copy_effect"]).abs()),
        half_width=(half_width := np.hypot(table["copy_high"] - table["copy_effect"], noise)),
        held=miss <= half_width,
        is_first=table["edge"] == table.groupby(["edition", "factor"])["edge"].transform("max"),
    )


def needed_errors(table: pd.DataFrame) -> dict[str, float]:
    """By factor, the `general_error` with which the ranges would hold just `COVERAGE`."""
    lacking = (table["miss"] ** 2 - table["half_width"] ** 2) / ndtri((1 + COVERAGE) / 2) ** 2
    used = GAME.training.general_error
    return {
        str(factor): round(max(used.get(str(factor), 0) ** 2 + variance, 0) ** 0.5, 3)
        for factor, variance in lacking.groupby(table["factor"]).quantile(COVERAGE).items()
    }


if __name__ == "__main__":
    main()
