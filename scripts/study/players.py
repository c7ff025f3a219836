"""The matches behind docs/players.md: how strong My Village's players are."""

from pathlib import Path

import analysis
from analysis.charts.panels import WIN_RATE, Chart, Dot, Dots
from scripts.study.workspace import Workspace
from simulator import find_game, load_edition

GAME = find_game("my-village")
STRATEGIES = [f"heuristic:{strategy.name}" for strategy in GAME.strategies]
LADDER = [  # a player, its opponents, and enough games for ±3 points
    ("heuristic", ["random"], 2000),
    ("heuristic", ["uct:1000"], 160),
    ("mcts:1000", ["uct:1000"], 160),
    ("mcts:64", ["heuristic"], 1200),
    ("mcts:256", ["mcts:64"], 1200),
    ("mcts:1000", ["mcts:256"], 1200),
    ("mcts:4000", ["mcts:1000"], 1100),
    ("mcts:1000", ["heuristic"], 900),
    *(("mcts:1000", [strategy], 600) for strategy in STRATEGIES),
    ("mcts:1000", ["heuristic"] * 3, 1100),
]
QUICK_MATCH, QUICK_TRAINING = 2, 2_000


def study(workspace: Workspace) -> None:
    for part in (_ladder, _styles, _exploiter, _customers):
        part(workspace)


def _match(
    workspace: Workspace, player: str, opponents: list[str], games: int, *more: str
) -> dict[str, object]:
    """One player's figures, with seats and boards dealt at random."""
    games = workspace.size(games, QUICK_MATCH)
    name = "-".join([player, "v", *opponents, *more[1::2]]).replace(":", "_")
    table = "--players", 1 + len(opponents), "--bots", ",".join([player, *opponents])
    run = workspace.play(name, "simulate", *table, "--games", games, "--seed", 1, *more)
    wins = analysis.win_rates(run, by="bot").set_index("bot").loc[player]
    means = analysis.load(run, ["bot", "score", "score_customers"]).groupby("bot").mean()
    return {
        "player": player,
        "against": f"{len(opponents)} × {opponents[0]}".removeprefix("1 × "),
        "games": games,
        **wins[["win_rate", "low", "high"]].to_dict(),
        "score": means.loc[player, "score"],
        "their_score": means.loc[opponents[0], "score"],
        "from_customers": means.loc[player, "score_customers"],
    }


def _ladder(workspace: Workspace) -> None:
    table = workspace.save("ladder", [_match(workspace, *each) for each in LADDER])
    dots = [
        Dot(
            f"{row.player} v {row.against}".replace("heuristic:", ""),
            row.win_rate,
            row.low,
            row.high,
        )
        for row in table.itertuples()
    ]
    fair = [1 / (1 + len(opponents)) for _, opponents, _ in LADDER]
    clear = int((table["low"] > fair).sum())
    chart = Chart(
        f"The stronger player is clearly ahead in {clear} of {len(table)} matches",
        "Win rate of the first named, with 95% intervals. The last match has four players.",
        [Dots(dots, WIN_RATE, {"fair share of two": 0.5})],
        f"My Village. {table['games'].min():,} to {table['games'].max():,} games a match. "
        "Card values are mostly assumed.",
    )
    workspace.draw("ladder", chart)


def _styles(workspace: Workspace) -> None:
    size = "--players", 2, "--games", workspace.size(42_000, 336), "--seed", 1
    folder = workspace.play("tournament", "tournament", *size)
    workspace.chart("styles", folder, "styles")
    for name in ("styles", "strength", "head-to-head"):
        workspace.copy(folder / f"{name}.csv")
    workspace.save(
        "merchant", [_match(workspace, "heuristic:merchant", ["heuristic:storyteller"], 4000)]
    )


def _exploiter(workspace: Workspace) -> None:
    search = "mcts:2" if workspace.quick else "mcts:256"
    options = "--players", 2, "--games", workspace.size(40_000, QUICK_TRAINING), "--seed", 2
    player = workspace.train("exploiter.toml", "--from", "general", "--against", search, *options)
    workspace.save(
        "exploiter", [_match(workspace, each, [search], 1000) for each in (player, "heuristic")]
    )


def _customers(workspace: Workspace) -> None:
    """Is it the player or the card values that leave customers unserved?"""
    cards, rows = load_edition(GAME)["customers.cards"], []
    merchant = (GAME.folder / "players" / "merchant.toml").read_text(encoding="utf-8")
    # Under another name, the merchant is no longer rewarded for its style.
    Path("trader.toml").write_text(merchant.replace('name = "merchant"', ""), encoding="utf-8")
    for factor in (1, 2, 3):
        values = [f"{n}.prestige = {factor * c['prestige']}" for n, c in enumerate(cards, start=1)]
        Path(file := f"times-{factor}.toml").write_text("\n".join(["[customers.cards]", *values]))
        games = workspace.size(400_000, QUICK_TRAINING)
        options = "--players", 2, "--edition", file, "--games", games, "--seed", 2
        trader = workspace.train(f"trader-{factor}.toml", "--from", "trader.toml", *options)
        general = workspace.train(f"general-{factor}.toml", "--from", "general", *options)
        for player, other in (trader, general), (general, trader):
            rows.append(
                {"factor": factor} | _match(workspace, player, [other], 4000, "--edition", file)
            )
    workspace.save("customers", rows)
