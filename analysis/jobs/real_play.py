"""Plays an edition, to set it beside what is known of games between people."""

from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from analysis.jobs.adapting import suited_learned
from analysis.studies.plausibility import Trial
from simulator.editions.edition import Edition, built_in_edition
from simulator.editions.plausible import plausibility
from simulator.editions.real_play import real_play
from simulator.play.plan import Plan
from simulator.runs.local import play_rows
from simulator.runs.runner import Progress

GAMES, SEED = 1000, 1  # for each player count
USUAL = (0.05, 0.95)


class Comparison(NamedTuple):
    play: pd.DataFrame  # a row for each player count and area, and one for the total
    test: pd.DataFrame  # of plausibility, by area; empty, unless the values are the built-in ones


def compare_with_people(edition: Edition, progress: Progress | None = None) -> Comparison:
    game, lines = edition.game, []
    bot = suited_learned(edition, progress)
    for players in game.player_counts:
        lines += _lines(edition, play_rows(Plan.for_table(edition, players, [bot], GAMES, SEED)))
    test, verdicts = plausibility(game), []
    if test and edition.values == built_in_edition(game).values:
        trial = Trial(edition, test, bot.networks, GAMES, SEED)
        verdicts = [
            {
                "area": game.score_categories[each.area],
                "points": trial.points(each.area),
                "share": each.share,
                "wins": each.wins,
                "alive": trial.is_alive(each),
            }
            for each in map(trial.pursuit, test.areas)
        ]
    return Comparison(pd.DataFrame(lines), pd.DataFrame(verdicts))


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
