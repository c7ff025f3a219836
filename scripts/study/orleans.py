"""Orléans: seats, strategies, place tiles, and the figures that test players' claims.

The rulebook's Bathhouse decides most games, so nearly everything is also played without it.
"""

from itertools import product
from pathlib import Path

import pandas as pd

import analysis
from scripts.study import surveys
from scripts.study.workspace import HEURISTIC, PLAYER_COUNTS, Workspace
from simulator.games import find_game

GAME = "--game", "orleans"
SEARCH = "mcts:64"
SURVEY_GAMES, TOURNAMENT_GAMES, RULE_GAMES, SEARCH_GAMES = 3_000, 6_000, 3_000, 240
NO_BATHHOUSE = 'rulings.excluded_places=["bathhouse"]'
RULES = {"rulebook": (), "no Bathhouse": ("--set", NO_BATHHOUSE)}
VARIANTS = {
    "weaker Bathhouse": "rulings.weaker_bathhouse=true",
    "no Bathhouse": NO_BATHHOUSE,
    "no Bathhouse or School": 'rulings.excluded_places=["bathhouse","school"]',
    "Bathhouse in category II": "place.bathhouse.category=2",
    **{
        f"Bathhouse needs a {trade}": f'place.bathhouse.followers=["{trade}"]'
        for trade in ("farmer", "trader", "knight", "monk")
    },
}
QUESTIONS = {
    "first-technology-round": "first_technology_round",
    "monks": "monks",
    "stations": "stations",
    "final-status": "final_status",
    "main-source": "main_source",
}
STRATEGIES = [f"heuristic:{strategy.name}" for strategy in find_game("orleans").strategies]
MATCHES = [
    ("heuristic", "random", 4000),
    ("heuristic", "uct:1000", 80),
    *(("mcts:1000", other, 100) for other in ["heuristic", *STRATEGIES]),
]


def study(workspace: Workspace) -> None:
    _surveys(workspace)
    _strategies(workspace)
    workspace.save(
        "variants", pd.concat(_variants(workspace, players) for players in PLAYER_COUNTS)
    )
    workspace.save(
        "seats-with-search", pd.concat(_with_search(workspace, players) for players in (2, 4))
    )
    workspace.save("strength", [_match(workspace, *each) for each in MATCHES])
    workspace.save("games", surveys.games_played(Path().glob("orleans-*/")))


def _name(*words: object) -> str:
    return "-".join(map(str, ["orleans", *words])).replace(" ", "-").replace(":", "_").lower()


def _surveys(workspace: Workspace) -> None:
    size = "--games", workspace.size(SURVEY_GAMES, 48), "--seed", 1
    played = {
        rules: workspace.play(_name(rules), "balance", *GAME, *HEURISTIC, *size, *changes)
        for rules, changes in RULES.items()
    }
    rulebook, points = {"rulebook": played["rulebook"]}, surveys.points(played)
    tables = {
        "seats": surveys.rates(played, "seat"),
        "tiles": surveys.caused_and_observed(played, "tile"),
        "first-technology": surveys.caused_and_observed(played, "first_technology"),
        "bathhouses": surveys.gather(rulebook, "weaker-bathhouse"),
        "bans": surveys.effects(surveys.gather(played, "ban-area"), "area"),
        "points": points,
        "sources": _sources(points),
        "observed": surveys.observed(played, QUESTIONS),
    }
    for name, table in tables.items():
        workspace.save(name, table.rename(columns={"bots": "rules"}))
    for rules, name in zip(RULES, ("tiles", "tiles-without-bathhouse"), strict=True):
        workspace.copy(played[rules] / "charts" / "4-players-reserve-tile.png", f"{name}.png")


def _sources(points: pd.DataFrame) -> pd.DataFrame:
    """Everyone's mean points, with stations and citizens as one source."""
    means = points.pivot(index=["bots", "players"], columns="part", values="everyone")
    status = means["stations × status"] + means["citizens × status"]
    table = means[["coins", "goods", "total"]]
    return table.assign(status=status, goods_share=table["goods"] / table["total"]).reset_index()


def _strategies(workspace: Workspace) -> None:
    size = "--games", workspace.size(TOURNAMENT_GAMES, 120), "--seed", 2
    size += surveys.heuristics("orleans")
    tables = [
        surveys.tournament(
            workspace, _name("strategies", rules, players), players, *GAME, *size, *RULES[rules]
        ).assign(rules=rules)
        for rules, players in product(RULES, PLAYER_COUNTS)
    ]
    workspace.save("strategies", pd.concat(tables))
    workspace.chart("strategies", _name("strategies", "rulebook", 4), "styles")


def _variants(workspace: Workspace, players: int) -> pd.DataFrame:
    """The seats under house rules, and with other guesses at the Bathhouse."""
    arms = pd.DataFrame({"variant": VARIANTS.keys(), "arm": VARIANTS.values()})
    options = *GAME, "--games", workspace.size(RULE_GAMES, 48), "--seed", 3
    return surveys.seat_gaps(workspace, _name("variants", players), players, arms, *options)


def _with_search(workspace: Workspace, players: int) -> pd.DataFrame:
    size = "--players", players, "--games", workspace.size(SEARCH_GAMES, 4), "--seed", 4
    run = workspace.play(_name("search", players), "simulate", *GAME, *size, "--bots", SEARCH)
    return analysis.win_rates(run, "seat")[["players", "seat", *surveys.RATE]]


def _match(workspace: Workspace, player: str, other: str, games: int) -> dict[str, object]:
    options = *GAME, "--bots", f"{player},{other}", "--games", workspace.size(games, 2), "--seed", 5
    folder = _name(player, "v", other)
    table = surveys.tournament(workspace, folder, 2, *options).set_index("bot")
    return {
        "player": player,
        "against": other,
        **table.loc[player, ["n", "win_rate", "low", "high"]].to_dict(),
        "score": table["total"][player],
        "their_score": table["total"][other],
    }
