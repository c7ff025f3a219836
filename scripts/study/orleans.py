"""Orléans: seats, strategies, place tiles, and the figures that test players' claims."""

from pathlib import Path

import pandas as pd

from scripts.study import surveys
from scripts.study.desk import PLAYER_COUNTS, Desk

GAME = "--game", "orleans"
HEURISTIC_GAMES, TOURNAMENT_GAMES, FORCED_GAMES = 6_000, 6_000, 6_000
QUESTIONS = {
    "first-technology-round": "first_technology_round",
    "monks": "monks",
    "stations": "stations",
    "final-status": "final_status",
}


def study(desk: Desk) -> None:
    size = "--games", desk.size(HEURISTIC_GAMES), "--seed", 1
    folder = desk.play("orleans-heuristic", "balance", *GAME, *size)
    played = {"heuristic": folder}
    desk.save("seats", surveys.rates(played, "seat"))
    desk.save("tiles", surveys.caused_and_observed(played, "tile"))
    desk.save("first-technology", surveys.caused_and_observed(played, "first_technology"))
    desk.save("bathhouses", surveys.gather(played, "weaker-bathhouse"))
    desk.save("bans", surveys.effects(surveys.gather(played, "ban-area"), "area"))
    desk.save("points", surveys.points(played))
    desk.save("observed", surveys.observed(played, QUESTIONS))
    desk.copy(folder / "charts" / "4-players-reserve-tile.png", "tiles.png")

    size = "--games", desk.size(TOURNAMENT_GAMES, 240), "--seed", 2
    tables = [
        surveys.tournament(desk, f"orleans-strategies-{players}", players, *GAME, *size)
        for players in PLAYER_COUNTS
    ]
    desk.save("strategies", pd.concat(tables))
    desk.chart("strategies", "orleans-strategies-4", "styles")
    desk.save("games", surveys.games_played(Path().glob("orleans-*/")))
