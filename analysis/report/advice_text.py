"""The tables of `analyse` and `openings` as text."""

import pandas as pd

from analysis.charts.panels import WIN_CHANGE, WIN_RATE, Scale
from analysis.studies.advice.advantage import Advantage
from simulator.declaration.wording import amounts

LEAD = Scale("lead", signed=True)
MAX_CATEGORIES, MIN_POINTS = 4, 0.05  # of the final points that a reason names
OPENINGS_NOTES = (
    "Read down your seat's list, and take the first move that is on offer.",
    "Taken is the share of deals in which that rule leads to the move.",
    "The edge is the change in win chance, in percentage points with its 95% interval, against the "
    "self-taught player's own choice in the same deals. So even the best is near 0.",
    "The lead is the change in the final lead. The order is by both, and rows whose intervals "
    "overlap are too close to call.",
)


def why(advantage: Advantage | None, rival: str) -> str:
    """What a turn saves, gains and costs against another, and where the final points differ."""
    if not advantage:
        return ""
    now = {"saves": advantage.saved, "gains": advantage.gained, "costs": advantage.lost}
    clauses = [f"{verb} {amounts(counts)}" for verb, counts in now.items() if counts]
    largest = sorted(advantage.points.items(), key=lambda each: -abs(each[1]))[:MAX_CATEGORIES]
    if points := [
        f"{LEAD.text(gap)} for {title}" for title, gap in largest if abs(gap) > MIN_POINTS
    ]:
        clauses.append(f"ends with {', '.join(points)}")
    return f"Against {rival}, it {'; '.join(clauses)}." if clauses else ""


def explained(table: pd.DataFrame) -> pd.DataFrame:
    """The table of `ranked_turns`, with each advantage put in words as `why`."""
    rivals = ["the next best", *["the best"] * (len(table) - 1)]
    return table.drop(columns="advantage").assign(why=list(map(why, table["advantage"], rivals)))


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
        *(f"No. {n}: {reason}" for n, reason in enumerate(table["why"], start=1) if reason),
        *lines,
        f"Each turn was played on to the end {table['games'].min():,} times by the self-taught "
        "player, with new luck. The lead is over the best other player, at the end.",
    ]


def openings_table(table: pd.DataFrame) -> pd.DataFrame:
    rows = [
        {
            "seat": str(row["seat"]),
            "move": row["move"],
            **({"white dice": row["dice"]} if row["dice"] else {}),
            "taken": WIN_RATE.text(row["taken"], 0),
            "edge": WIN_CHANGE.with_interval(row["edge"], row["low"], row["high"]),
            "lead": LEAD.text(row["lead"]),
        }
        for row in table.to_dict("records")
    ]
    return pd.DataFrame(rows)
