"""Checks that the 90% ranges of `balance` hold what is true of editions and a player it never saw.

A fourth network is trained from nothing, and plays each held-out edition. If it is stopped, the
same command goes on.
"""

import argparse
import json
import logging
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import islice
from pathlib import Path

import numpy as np
import pandas as pd
from scipy.special import ndtri

import analysis
from analysis.stats.prediction import COVERAGE
from analysis.studies.record import SavedStudy, StudyRecord
from analysis.studies.sensitivity.blocks import arm_blocks, dealt_blocks
from analysis.studies.sensitivity.edition_runs import PLAIN, edition_plans
from analysis.studies.sensitivity.ranking import rankings
from scripts.general_networks import trained_afresh
from simulator import find_game
from simulator.editions.edition import Edition, built_in_edition
from simulator.editions.plausible import plausible_editions, plausible_set
from simulator.files.saving import write_whole
from simulator.players.bots import Bot
from simulator.players.packed import Method
from simulator.players.stored_network import SHIPPED, StoredNetwork
from simulator.runs.output import OutputFolder
from simulator.runs.runner import Runner
from simulator.runs.settings import Settings

GAME, SEED, ARM_GAMES = find_game("my-village"), 1, 192
TRAINING_SCALE = 0.5  # of a general network's games
WANTED = (0.85, 0.95)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("work", type=Path, help="a folder for the games and the network")
    work = parser.parse_args().work
    logging.basicConfig(level=logging.INFO, format="%(message)s")
    if not (file := work / "network.json").exists():
        network = trained_afresh(GAME, len(SHIPPED), TRAINING_SCALE)
        write_whole(file, json.dumps(network.to_json(with_weights=True)).encode())
    network = StoredNetwork.from_json(GAME, json.loads(file.read_bytes()))
    if not (work / "balance" / "index.html").exists():
        analysis.balance(work / "balance", seed=SEED, resume=True)
    study = SavedStudy.open(work / "balance")
    held_out = plausible_editions(built_in_edition(GAME), SEED, held_out=True)
    editions = list(islice(held_out, len(plausible_set(GAME).held_out)))
    bot = Bot("learned", Method.LEARNED, network=network)
    table = coverage(study, editions, bot, ARM_GAMES, work / "truth")
    print(table.pivot_table("held", "factor", "players", margins=True).round(3))
    print(f"Of {len(table):,} effects, the ranges hold {table['held'].mean():.1%}.")
    if not WANTED[0] <= table["held"].mean() <= WANTED[1]:
        raise SystemExit(f"That is not from {WANTED[0]:.0%} to {WANTED[1]:.0%}.")


def coverage(
    study: SavedStudy, editions: Sequence[Edition], bot: Bot, games: int, out: Path
) -> pd.DataFrame:
    """A row for each effect in each edition. A range is widened by the noise in that effect."""
    ranked = [
        each
        for layout in study.record.surveys
        for each in rankings(layout, study.runs, study.command)
        if each.is_main
    ]
    plans, tables = {}, {each.plan.players: each.plan.with_lineup([bot]) for each in ranked}
    for players, table in tables.items():
        for number, edition in enumerate(editions):
            own = replace(table, edition=edition, games=PLAIN * games, seed=100 * players + number)
            plans |= edition_plans(f"{players}-{number}", own, games, True)
    with Runner(OutputFolder(out, Settings(resume=True), StudyRecord(kind="truth"))) as runner:
        runs = runner.play(plans)
    rows = []
    for ranking in ranked:
        factor, players = ranking.factor, ranking.plan.players
        for name in (f"{players}-{number}" for number in range(len(editions))):
            if factor.dealt:
                effects = ranking.effects_of(dealt_blocks(runs[name], factor))
            elif blocks := arm_blocks(name, runs, factor.name, ranking.names):
                effects = ranking.effects_of(blocks)
            for level in ranking.levels:
                held = _is_held(level.effect[:3], effects[:, ranking.names.index(level.name)])
                rows.append({"players": players, "factor": factor.name, "held": held})
    return pd.DataFrame(rows)


def _is_held(stated: Iterable[float], blocks: np.ndarray) -> bool:
    value, low, high = stated
    half_width = high - value if blocks.mean() > value else value - low
    noise = ndtri((1 + COVERAGE) / 2) * blocks.std(ddof=1) / np.sqrt(len(blocks))
    return bool(abs(blocks.mean() - value) <= np.hypot(half_width, noise))


if __name__ == "__main__":
    main()
