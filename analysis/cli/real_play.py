"""What `cards check --play` prints."""

import pandas as pd

from analysis.cli.output import print_table
from analysis.cli.progress import Meter
from analysis.jobs.real_play import GAMES, compare_with_people
from analysis.report.footer import values_text
from analysis.words import capital, listed
from simulator.declaration.board_game import BoardGame
from simulator.editions.edition import Edition
from simulator.editions.plausible import plausibility
from simulator.editions.real_play import UNUSED_BELOW, real_play


def print_comparison(edition: Edition, practice: int, output_format: str) -> None:
    game, (play, test) = edition.game, compare_with_people(edition, practice, Meter())
    provenance = f"Ours are {GAMES:,} games of `learned` for each count. {values_text(edition)}"
    if output_format in ("csv", "json"):
        print_table(play, output_format, notes=[provenance])
        return
    records, is_total = real_play(game).record, play["area"] == "total"
    notes = [provenance, *(f"{capital(r.name)}: {r.what} Source: {r.source}" for r in records)]
    print_table(_scores(game, play[is_total]), output_format, title="Winning scores", notes=notes)
    title, areas = "The winners' points by area", play[~is_total]
    print_table(_areas(game, areas), output_format, title=title, notes=[_unused(areas)])
    if (rule := plausibility(game)) and not test.empty:
        shown = {
            "area": test["area"],
            "a free player's points": test["points"].map("{:.1f}".format),
            "its strategy's share": test["share"].map("{:.0%}".format),
            "its wins": test["wins"].map("{:.0%}".format),
            "verdict": test["alive"].map({True: "alive", False: "dead"}),
        }
        note = (
            f"An area is alive if the strategy that seeks it wins {rule.wins:.0%} of its games "
            "against a free player."
        )
        print_table(pd.DataFrame(shown), output_format, title="Is each area alive?", notes=[note])


def _scores(game: BoardGame, totals: pd.DataFrame) -> pd.DataFrame:
    def people(players: int | None) -> str:
        known = [r for r in real_play(game).record if r.players == players and r.winning_scores]
        return "; ".join(f"{', '.join(map(str, r.winning_scores))} ({r.name})" for r in known)

    lines = [
        (str(row["players"]), f"{row['winners']:.1f}", usual, people(row["players"]) or "–")
        for row in totals.to_dict("records")
        for usual in [f"{row['winners_low']:.0f} to {row['winners_high']:.0f}"]
    ]
    lines += [("not known", "–", "–", people(None))] if people(None) else []
    return pd.DataFrame(lines, columns=["players", "our average", "nine in ten", "people"])


def _areas(game: BoardGame, areas: pd.DataFrame) -> pd.DataFrame:
    shown = {"area": list(game.score_categories.values())}
    for players, own in areas.groupby("players"):
        shown[f"{players} players"] = [f"{mean:.1f}" for mean in own["winners"]]
    for record in real_play(game).record:
        if record.points:
            shown[record.name] = [str(record.points.get(c, "–")) for c in game.score_categories]
    return pd.DataFrame(shown)


def _unused(areas: pd.DataFrame) -> str:
    found = [
        f"{area} with {listed(own['players'].astype(str).tolist())} players"
        for area, own in areas[areas["unused"]].groupby("area", sort=False)
    ]
    limit = f"under {UNUSED_BELOW} points a game for the average player"
    if not found:
        return f"No main area is unused ({limit})."
    return f"Unused, at {limit}: {'; '.join(found)}."
