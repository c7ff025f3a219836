"""Remakes results/ from fixed seeds. Runs are kept in a work folder, so it can be resumed."""

import argparse
import os
import shutil
import subprocess
import sys
from itertools import product
from pathlib import Path

import pandas as pd

import analysis
from analysis.charts.figure import draw, render
from analysis.charts.panels import WIN_RATE, Chart, Dot, Dots
from simulator import find_game, load_edition

RESULTS = Path(__file__).parents[1] / "results"
STRATEGIES = [f"heuristic:{strategy.name}" for strategy in find_game().strategies]
BALANCE_CHARTS = ("reserve-church", "reserve-council", "board", "seat")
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


def villagesim(*words: object) -> None:
    print("villagesim", *words, file=sys.stderr, flush=True)
    command = [sys.executable, "-m", "analysis.cli", *map(str, words)]
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)


def match(player: str, opponents: list[str], games: int, *more: str) -> dict[str, object]:
    """One player's figures, with seats and boards dealt at random."""
    run = "-".join([player, "v", *opponents, *more[1::2]]).replace(":", "_")
    table = ["--players", 1 + len(opponents), "--bots", ",".join([player, *opponents])]
    villagesim("simulate", *table, "--games", games, "--seed", 1, *more, "--out", run, "--resume")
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


def train(file: str, *options: object) -> str:
    if not Path(file).exists():
        villagesim("train", "--players", 2, "--no-network", *options, "--out", file, "--resume")
    return f"heuristic:{file}"


def save(name: str, rows: list[dict[str, object]]) -> None:
    (RESULTS / "players").mkdir(parents=True, exist_ok=True)
    pd.DataFrame(rows).round(4).to_csv(RESULTS / "players" / f"{name}.csv", index=False)


def balance() -> None:
    villagesim("balance", "--seed", 1, "--out", "out", "--resume")
    shutil.rmtree(RESULTS / "balance", ignore_errors=True)
    (RESULTS / "balance").mkdir(parents=True)
    for name, ending in product(BALANCE_CHARTS, ("png", "csv")):
        for file in Path("out/charts").glob(f"?-players-{name}.{ending}"):
            shutil.copy(file, RESULTS / "balance")


def ladder() -> None:
    save("ladder", rows := [match(*each) for each in LADDER])
    table = pd.DataFrame(rows)
    dots = [
        Dot(f"{row.player} v {row.against}".replace("heuristic:", ""), *row[4:7])
        for row in table.itertuples()
    ]
    fair = [1 / (1 + len(opponents)) for _, opponents, _ in LADDER]
    clear = int((table["low"] > fair).sum())
    chart = Chart(
        f"The stronger player is clearly ahead in {clear} of {len(rows)} matches",
        "Win rate of the first named, with 95% intervals. The last match has four players.",
        [Dots(dots, WIN_RATE, {"fair share of two": 0.5})],
        f"My Village. {table['games'].min():,} to {table['games'].max():,} games a match. "
        "Card values are mostly assumed.",
    )
    (RESULTS / "players" / "ladder.png").write_bytes(render(draw(chart), "png"))


def styles() -> None:
    size = "--players", 2, "--games", 42_000
    villagesim("tournament", *size, "--seed", 1, "--out", "tournament", "--resume")
    for name in ("styles", "strength"):
        villagesim("chart", "tournament", name, "--out", f"{name}.png", "--overwrite")
    save("merchant", [match("heuristic:merchant", ["heuristic:storyteller"], 4000)])
    for file in ("styles.png", "styles.csv", "strength.csv", "tournament/head-to-head.csv"):
        shutil.copy(file, RESULTS / "players")


def exploiter() -> None:
    options = "--from", "general", "--against", "mcts:256", "--games", 40_000, "--seed", 2
    player = train("exploiter.toml", *options)
    save("exploiter", [match(each, ["mcts:256"], 1000) for each in (player, "heuristic")])


def customers() -> None:
    """Is it the player or the card values that leave customers unserved?"""
    cards, rows = load_edition(find_game())["customers.cards"], []
    merchant = (find_game().folder / "players" / "merchant.toml").read_text(encoding="utf-8")
    # Under another name, the merchant is no longer rewarded for its style.
    Path("trader.toml").write_text(merchant.replace('name = "merchant"', ""), encoding="utf-8")
    for factor in (1, 2, 3):
        values = [f"{n}.prestige = {factor * c['prestige']}" for n, c in enumerate(cards, start=1)]
        Path(file := f"times-{factor}.toml").write_text("\n".join(["[customers.cards]", *values]))
        options = "--edition", file, "--games", 400_000, "--seed", 2
        trader = train(f"trader-{factor}.toml", "--from", "trader.toml", *options)
        general = train(f"general-{factor}.toml", "--from", "general", *options)
        for player, other in (trader, general), (general, trader):
            rows.append({"factor": factor} | match(player, [other], 4000, "--edition", file))
    save("customers", rows)


def main() -> None:
    parts = {part.__name__: part for part in (balance, ladder, styles, exploiter, customers)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"of {', '.join(parts)}; by default all")
    parser.add_argument("--work", type=Path, default=Path("results-work"))
    options = parser.parse_args()
    if unknown := set(options.parts) - parts.keys():
        parser.error(f"unknown part: {', '.join(unknown)}")
    options.work.mkdir(parents=True, exist_ok=True)
    os.chdir(options.work)
    for name in options.parts or parts:
        parts[name]()


if __name__ == "__main__":
    main()
