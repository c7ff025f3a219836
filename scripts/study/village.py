"""Village: seats, strategies, areas of the board, and the figures that test players' claims."""

from pathlib import Path

import pandas as pd

import analysis
from scripts.study import seats, surveys
from scripts.study.workspace import HEURISTIC, PLAYER_COUNTS, Workspace

GAME = "--game", "village"
SEARCH = "mcts:64"
HEURISTIC_GAMES, SEARCH_GAMES, TOURNAMENT_GAMES, RULE_GAMES = 8_000, 400, 12_000, 6_000
PACES = ("heuristic:churchman", "heuristic", "heuristic:chronicler")  # slow to fast
MANY_MASS_POINTS, FEW_CUSTOMERS, MANY_CUSTOMERS = 10, 2, 6


def study(workspace: Workspace) -> None:
    def survey(name: str, games: int, *options: object) -> Path:
        size = "--games", workspace.size(games, 48)
        return workspace.play(f"village-{name}", "balance", *GAME, *size, "--seed", 1, *options)

    played = {
        "heuristic": survey("heuristic", HEURISTIC_GAMES, *HEURISTIC),
        SEARCH: survey("mcts", SEARCH_GAMES, "--players", 4, "--bots", SEARCH),
    }
    workspace.save("seats", surveys.rates(played, "seat"))
    workspace.save("bans", surveys.effects(surveys.gather(played, "ban-area"), "area"))
    workspace.save("points", surveys.points(played))
    questions = {"specialising": "main_share", "chronicle": "chronicle"}
    workspace.save("observed", surveys.observed(played, questions))
    workspace.save("shares", _shares(played))
    workspace.chart("seats", played["heuristic"], "seat")
    workspace.copy(played["heuristic"] / "charts" / "4-players-ban-area.png", "bans.png")

    size = "--games", workspace.size(TOURNAMENT_GAMES, 240), "--seed", 2
    size += surveys.heuristics("village")
    workspace.save(
        "strategies", surveys.tournament(workspace, "village-strategies", 4, *GAME, *size)
    )
    workspace.save("paces", [_pace(workspace, bots) for bots in PACES])
    workspace.save("house-rules", pd.concat(_rules(workspace, played, n) for n in PLAYER_COUNTS))
    workspace.save("games", surveys.games_played(Path().glob("village-*/")))


def _shares(played: surveys.Surveys) -> list[dict[str, object]]:
    """How often something happens to one of four players."""
    rows = []
    for bots, folder in played.items():
        columns = ["mass_prestige", "customers_served", "first_death_round"]
        players = analysis.load(folder / "runs" / "4-players", columns)
        for column, test, limit in (
            ("mass_prestige", "ge", MANY_MASS_POINTS),
            ("customers_served", "le", FEW_CUSTOMERS),
            ("customers_served", "ge", MANY_CUSTOMERS),
            ("first_death_round", "eq", 1),
        ):
            share = getattr(players[column], test)(limit).mean()
            rows.append(
                {"bots": bots, "column": column, "test": test, "limit": limit, "share": share}
            )
    return rows


def _pace(workspace: Workspace, bots: str) -> dict[str, object]:
    """How much time a table of such players spends, and how long its games are."""
    options = "--bots", bots, "--games", workspace.size(4_000), "--seed", 3
    run = workspace.play(f"village-pace-{bots.split(':')[-1]}", "simulate", *GAME, *options)
    means = analysis.load(run, ["rounds", "time_paid"]).mean()
    return {"bots": bots, "rounds": means["rounds"], "time": means["time_paid"] / means["rounds"]}


def _rules(workspace: Workspace, played: surveys.Surveys, players: int) -> pd.DataFrame:
    rules = {
        "extra_prestige": [seats.levelling_points(played["heuristic"], players)],
        "extra_coins": seats.coin_ladders(players, 1, 2, 3),
    }
    options = *GAME, "--games", workspace.size(RULE_GAMES)
    return seats.try_rules(workspace, f"village-rules-{players}", players, rules, *options)
