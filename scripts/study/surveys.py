"""Gathers the tables of `balance` folders, one for each kind of player."""

from collections.abc import Iterable, Mapping
from pathlib import Path

import pandas as pd

from analysis.studies.record import SavedStudy
from scripts.study.workspace import HEURISTIC, Workspace
from simulator import find_game
from simulator.runs.run_folder import Run

Surveys = Mapping[str, Path]  # the players' name in the tables: their folder
RATE = ["n", "win_rate", "low", "high", "verdict"]
EFFECT = ["n", "effect", "low", "high", "verdict", "win_rate", "got", "score_change"]
EDGE = ["prestige_edge", "prestige_edge_low", "prestige_edge_high"]


def gather(surveys: Surveys, chart: str) -> pd.DataFrame:
    """The numbers of one chart, for all players and player counts."""
    tables = [
        pd.read_csv(file).assign(bots=bots)
        for bots, folder in surveys.items()
        for file in sorted(folder.glob(f"charts/?-players-{chart}.csv"))
    ]
    return pd.concat(tables, ignore_index=True)


def rates(surveys: Surveys, chart: str, *by: str) -> pd.DataFrame:
    return gather(surveys, chart)[["bots", "players", *(by or [chart]), *RATE]]


def effects(table: pd.DataFrame, name: str) -> pd.DataFrame:
    """An experiment's rows, with the arm's value in the column `name`."""
    arms = table.dropna(subset="arm")
    arms = arms.assign(**{name: arms["arm"].str.rpartition("=")[2]})
    return arms[[each for each in ["bots", "players", name, *EFFECT, *EDGE] if each in arms]]


def caused_and_observed(surveys: Surveys, kind: str) -> pd.DataFrame:
    """A row for each card: its reserved effect, and its owners' win rate in plain games."""
    table = gather(surveys, f"reserve-{kind}".replace("_", "-"))
    keys = ["bots", "players", kind]
    plain = table[table["arm"].isna()].set_index(keys)[[*RATE, "share"]].add_prefix("observed_")
    return effects(table, kind).join(plain, on=keys)


def games_played(folders: Iterable[Path]) -> list[dict[str, object]]:
    """A row for each run or study."""
    rows = []
    for folder in sorted(filter(Path.is_dir, folders)):
        is_study = (folder / "study.json").exists()
        runs = SavedStudy.open(folder).runs.values() if is_study else [Run.open(folder)]
        rows.append({"study": folder.name, "games": sum(run.games_played for run in runs)})
    return rows


def heuristics(game: str) -> tuple[str, str]:
    """The option that seats the general one and the named ones."""
    named = (f"heuristic:{strategy.name}" for strategy in find_game(game).strategies)
    return "--bots", ",".join(["heuristic", *named])


def tournament(workspace: Workspace, folder: str, players: int, *options: object) -> pd.DataFrame:
    """A row for each player, with its win rate and its mean points by category."""
    played = workspace.play(folder, "tournament", "--players", players, *options)
    points = pd.read_csv(played / "styles.csv").pivot(index="bot", columns="part", values="points")
    table = pd.read_csv(played / "strength.csv")[["bot", *RATE]]
    return table.join(points, on="bot").assign(players=players)


def observed(surveys: Surveys, questions: Mapping[str, str]) -> pd.DataFrame:
    """Win rates by what players chose. `questions` has the column of each chart."""
    tables = [
        gather(surveys, chart).rename(columns={column: "level"}).assign(question=chart)
        for chart, column in questions.items()
    ]
    return pd.concat(tables)[["bots", "players", "question", "level", "share", *RATE]]


def points(surveys: Surveys) -> pd.DataFrame:
    columns = ["part", "winners", "winners_low", "winners_high", "others", "everyone"]
    return gather(surveys, "points")[["bots", "players", *columns]]


def seat_gaps(
    workspace: Workspace, name: str, players: int, arms: pd.DataFrame, *options: object
) -> pd.DataFrame:
    """Play each setting in the column `arm`. Adds the gap between the seats, and their rates."""
    variants = [word for arm in arms["arm"] for word in ("--variant", arm)]
    table = "--players", players, "--focus", "seat"
    folder = workspace.play(name, "compare", *table, *HEURISTIC, *variants, *options)
    gaps = pd.read_csv(folder / "effects.csv").rename(columns={"effect": "gap"})
    shifts = pd.read_csv(folder / "shifts-seat.csv")
    by_seat = shifts.pivot(index="arm", columns="level", values="win_rate").add_prefix("seat_")
    gaps = gaps[["arm", "n", "baseline_gap", "gap", "low", "high", "verdict"]]
    return arms.merge(gaps).join(by_seat, on="arm").assign(players=players)
