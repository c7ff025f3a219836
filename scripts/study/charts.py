"""My Village's charts that set several kinds of player side by side."""

from collections.abc import Mapping, Sequence

import pandas as pd

from analysis.charts.panels import WIN_CHANGE, WIN_RATE, Chart, Dot, Dots

PLAYERS = 4  # in the chart of the cards


def seats(table: pd.DataFrame, bots: Sequence[str], values: str) -> Chart:
    """`values` says how many are assumed."""
    table = table[table["bots"].isin(bots)].sort_values("seat", kind="stable")
    panels = []
    for players, rows in table.groupby("players"):
        dots = [
            Dot(f"seat {row.seat}, {row.bots}", row.win_rate, row.low, row.high, row.verdict)
            for row in rows.itertuples()
        ]
        panels.append(Dots(dots, WIN_RATE, {"fair share": 1 / players}, f"{players} players"))
    leaders = _leaders(table, ["bots", "players"], "win_rate", "seat")
    return Chart(
        f"Seat {leaders[0]} wins most often" if len(leaders) == 1 else "The best seat varies",
        "Win rate by starting seat, with 95% intervals",
        panels,
        f"My Village. Games a panel: {_games(table)}. All are computer players. {values}",
    )


def across_players(cards: Mapping[str, pd.DataFrame], values: str) -> Chart:
    """For each kind of card: the two that are best on average, with every kind of player."""
    panels, agreements = [], []
    for kind, table in cards.items():
        table = table[table["players"] == PLAYERS]
        best = table.groupby(kind)["effect"].mean().nlargest(2).index
        dots = [
            Dot(f"{card}, {row.bots}", row.effect, row.low, row.high, row.verdict)
            for card in best
            for row in table[table[kind] == card].itertuples()
        ]
        panels.append(Dots(dots, WIN_CHANGE, {"no effect": 0.0}, kind.capitalize()))
        agree = len(_leaders(table, ["bots"], "effect", kind)) == 1
        agreements.append(f"{'agree' if agree else 'differ'} on the best {kind}")
    return Chart(
        f"The players {' and '.join(agreements)}",
        "Effect of being sure of each of the two best cards, with 95% intervals",
        panels,
        f"My Village, {PLAYERS} players. Games an arm: {_games(table)}. "
        f"All are computer players. {values}",
    )


def _leaders(table: pd.DataFrame, groups: list[str], measure: str, column: str) -> list[object]:
    return list(table.loc[table.groupby(groups)[measure].idxmax(), column].unique())


def _games(table: pd.DataFrame) -> str:
    games = table.groupby("bots", sort=False)["n"].max()
    return ", ".join(f"{count:,.0f} for {bots}" for bots, count in games.items())
