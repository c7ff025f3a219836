"""The tables of `analyse` and `openings` as text."""

import pandas as pd

from analysis.charts.panels import WIN_CHANGE, WIN_RATE, Scale

LEAD = Scale("lead", signed=True)
OPENINGS_NOTES = (
    "Read down your seat's list, and take the first move that is on offer.",
    "The edge is the change in win chance, in percentage points with its 95% interval, against the "
    "self-taught player's own choice in the same deals. So even the best is near 0.",
    "The lead is the change in the final lead. The order is by both, and rows whose intervals "
    "overlap are too close to call.",
)


def turns_table(table: pd.DataFrame) -> pd.DataFrame:
    rows = [
        {
            "no.": number,
            "win chance": WIN_RATE.text(row["win_chance"], 0),
            "95% interval": f"{WIN_RATE.text(row['low'], 0)} to {WIN_RATE.text(row['high'], 0)}",
            "lead": LEAD.text(row["lead"]),
            "verdict": row["verdict"],
            "turn": row["turn"] + (" (played)" if row["played"] else ""),
        }
        for number, row in enumerate(table.to_dict("records"), start=1)
    ]
    return pd.DataFrame(rows)


def turns_notes(table: pd.DataFrame) -> list[str]:
    lines = [f"After {n}, expect {line}." for n, line in enumerate(table["line"], start=1) if line]
    if len(lines) < len(table):
        lines.append("Where no line is given, a roll, a draw or the end comes next.")
    return [
        *lines,
        f"Each turn was played on to the end {table['games'].min():,} times by the self-taught "
        "player, with new dice. The lead is over the best other player, at the end.",
    ]


def openings_table(table: pd.DataFrame) -> pd.DataFrame:
    rows = [
        {
            "seat": str(row["seat"]),
            **({"white dice show": row["dice"]} if row["dice"] else {}),
            "move": row["move"],
            "on offer": WIN_RATE.text(row["on_offer"], 0),
            "edge": WIN_CHANGE.text(row["edge"]),
            "95% interval": WIN_CHANGE.span(row["low"], row["high"]),
            "lead": LEAD.text(row["lead"]),
        }
        for row in table.to_dict("records")
    ]
    return pd.DataFrame(rows)
