"""The matches behind docs/players.md: how strong the built-in players are."""

from collections.abc import Iterator
from itertools import combinations
from pathlib import Path

import analysis
from analysis.charts.panels import WIN_RATE, Chart, Dot, Dots
from scripts.study.workspace import Workspace
from simulator import Run, find_game
from simulator.declaration.board_game import BoardGame
from simulator.games import PACKAGES
from simulator.players.stored_network import SHIPPED

GAMES, QUICK_GAMES = 1100, 2  # of a match: enough for ±3 points
QUICK_FACTOR = 4  # so many times as many, where nobody searches


def study(workspace: Workspace) -> None:
    _ladder(workspace)
    _styles(workspace)


def match(
    workspace: Workspace, game: str, player: str, opponents: list[str], games: int
) -> dict[str, object]:
    """One player's figures, with seats and boards dealt at random."""
    games = workspace.size(games, QUICK_GAMES)
    name = "-".join([game, player, "v", *opponents]).replace(":", "_")
    table = "--players", 1 + len(opponents), "--bots", ",".join([player, *opponents])
    size = "--games", games, "--seed", 1
    run = workspace.play(name, "simulate", "--game", game, *table, *size)
    return figures(run, game, player, opponents)


def figures(run: Path, game: str, player: str, opponents: list[str]) -> dict[str, object]:
    wins = analysis.win_rates(run, by="bot").set_index("bot").loc[player]
    sources = list(find_game(game).score_categories)
    means = analysis.load(run, ["bot", "score", *sources]).groupby("bot", observed=True).mean()
    source = means.loc[player, sources].idxmax()
    return {
        "game": game,
        "player": player,
        "against": f"{len(opponents)} × {opponents[0]}".removeprefix("1 × "),
        "games": Run.open(run).games_played,
        **wins[["win_rate", "low", "high"]].to_dict(),
        "score": means.loc[player, "score"],
        "their_score": means.loc[opponents[0], "score"],
        "main_source": find_game(game).score_categories[source],
        "from_main_source": means.loc[player, source],
    }


def _matches(game: BoardGame) -> Iterator[tuple[str, list[str], int]]:
    many = QUICK_FACTOR * GAMES
    yield "learned", ["heuristic"], many
    for strategy in game.strategies:
        yield "learned", [f"heuristic:{strategy.name}"], GAMES
    yield "learned", ["heuristic"] * 3, 2 * GAMES
    for one, other in combinations(SHIPPED, 2):
        yield f"learned:{one}", [f"learned:{other}"], many
    yield "mcts:256", ["learned"], GAMES


def _ladder(workspace: Workspace) -> None:
    rows = [
        match(workspace, game, *each) for game in PACKAGES for each in _matches(find_game(game))
    ]
    table = workspace.save("ladder", rows)
    shown = table[table["against"].isin(["heuristic", "learned"])]
    dots = [
        Dot(f"{find_game(r.game).title}: {r.player} v {r.against}", r.win_rate, r.low, r.high)
        for r in shown.itertuples()
    ]
    clear = int((shown["low"] > 0.5).sum())
    chart = Chart(
        f"The stronger player is clearly ahead in {clear} of {len(shown)} matches",
        "Win rate of the first named in two-player games, with 95% intervals.",
        [Dots(dots, WIN_RATE, {"fair share": 0.5})],
        f"{shown['games'].min():,} to {shown['games'].max():,} games a match. "
        "My Village's card values are mostly assumed.",
    )
    workspace.draw("ladder", chart)


def _styles(workspace: Workspace) -> None:
    size = "--players", 2, "--games", workspace.size(21_000, 336), "--seed", 1
    folder = workspace.play("tournament", "tournament", *size)
    workspace.chart("styles", folder, "styles")
    for name in ("styles", "strength", "head-to-head"):
        workspace.copy(folder / f"{name}.csv")
