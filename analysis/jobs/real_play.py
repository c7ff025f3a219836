"""Plays an edition, to set it beside what is known of games between people."""

from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from simulator.editions.edition import Edition, built_in_edition
from simulator.editions.plausible import plausibility
from simulator.editions.real_play import real_play
from simulator.play.plan import Plan
from simulator.runs.local import play_rows
from simulator.runs.runner import Progress
from simulator.runs.settings import Settings
from simulator.training.practice import Practice

GAMES, SEED = 1000, 1  # for each player count
PLAN_GAMES = 4000  # for each area's strategy
USUAL = (0.05, 0.95)


class RealPlayTables(NamedTuple):
    play: pd.DataFrame  # a row for each player count and area, and one for the total
    # How each area's strategy fares. It is empty unless the values are the built-in ones.
    test: pd.DataFrame


def compare_with_people(edition: Edition, practice: int, progress: Progress) -> RealPlayTables:
    game, lines, verdicts = edition.game, [], []
    test = plausibility(game)
    for players in game.player_counts:
        bot = Practice(practice).learned(edition, players, Settings(), progress)
        free = play_rows(Plan.for_table(edition, players, [bot], GAMES, SEED))
        lines += _lines(edition, free)
        if test and players == test.players and edition.values == built_in_edition(game).values:
            for area, strategy in test.areas.items():
                bots = [replace(bot, spec=strategy, style=strategy), *[bot] * (players - 1)]
                rows = play_rows(Plan.for_table(edition, players, bots, PLAN_GAMES, SEED))
                own = rows[rows["tested"]]
                verdicts.append(
                    {
                        "area": game.score_categories[area],
                        "points": float(free[area].mean()),
                        "share": float(own[area].sum() / own["score"].sum()),
                        "wins": float(own["win"].mean()),
                        "alive": bool(own["win"].mean() >= test.wins),
                    }
                )
    return RealPlayTables(pd.DataFrame(lines), pd.DataFrame(verdicts))


def _lines(edition: Edition, rows: np.ndarray) -> list[dict[str, Any]]:
    titles, winners = edition.game.score_categories, rows[rows["win"] > 0]
    means = {column: float(rows[column].mean()) for column in ("score", *titles)}
    unused = real_play(edition.game).unused(means)
    return [
        {
            "players": int(rows["seat"].max()),
            "area": titles.get(column, "total"),
            "mean": mean,
            "winners": float(np.average(winners[column], weights=winners["win"])),
            "winners_low": float(np.quantile(winners[column], USUAL[0])),
            "winners_high": float(np.quantile(winners[column], USUAL[1])),
            "unused": column in unused,
        }
        for column, mean in means.items()
    ]
