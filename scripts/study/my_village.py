"""My Village: the cards, boards and seats, and how far the findings carry."""

from itertools import product
from pathlib import Path

import pandas as pd

import analysis
from analysis.report.footer import values_text
from scripts.study import charts, seats, surveys
from scripts.study.workspace import HEURISTIC, PLAYER_COUNTS, Workspace
from simulator import Run
from simulator.engine.weights import guesses
from simulator.games import find_game
from simulator.players.parameters import Parameters

GAME = find_game("my-village")
SEARCH = "mcts:64"
HEURISTIC_GAMES, SEARCH_GAMES, FIT_GAMES = 280_000, 2_000, 4_800  # for each of a survey's 36 runs
FIT_SEEDS, TRAINING_GAMES = (11, 12, 13), 800_000
EDITIONS, EDITION_GAMES = 100, 256
RULE_GAMES, SEARCH_RULE_GAMES = 16_000, 1_200
VALUES_LISTED = 10


def study(workspace: Workspace) -> None:
    def survey(name: str, games: int, seed: int, *bots: str) -> Path:
        options = *bots, "--games", workspace.size(games, 32), "--seed", seed
        return workspace.play(f"my-village-{name}", "balance", *options)

    played = {"heuristic": survey("heuristic", HEURISTIC_GAMES, 1, *HEURISTIC)}
    fits = _fit_afresh(workspace)
    for number, fit in enumerate(fits, start=1):
        played[f"fit {number}"] = survey(f"fit-{number}", FIT_GAMES, 2 + number, "--bots", fit)
    match = (
        "--bots",
        ",".join(["heuristic", *fits]),
        "--games",
        workspace.size(16_000, 192),
        "--seed",
        6,
    )
    workspace.save("fits", surveys.tournament(workspace, "my-village-fits", 4, *match))
    _sensitivity(workspace)
    played[SEARCH] = survey("mcts", SEARCH_GAMES, 2, "--bots", SEARCH)
    _house_rules(workspace, played)

    values = values_text(Run.open(played["heuristic"] / "runs" / "4-players").plan.edition)
    cards = {
        kind: workspace.save(name, surveys.caused_and_observed(played, kind))
        for kind, name in (("church", "churches"), ("council", "councils"))
    }
    workspace.draw("across-players", charts.across_players(cards, values))
    workspace.save("boards", surveys.rates(played, "board", "board", "board_label"))
    by_seat = workspace.save("seats", surveys.rates(played, "seat"))
    workspace.draw("seats", charts.seats(by_seat, ["heuristic", SEARCH], values))
    workspace.save("games", surveys.games_played(Path().glob("my-village-*/")))
    for players, kind in product(PLAYER_COUNTS, cards):
        workspace.copy(played["heuristic"] / "charts" / f"{players}-players-reserve-{kind}.png")


def _fit_afresh(workspace: Workspace) -> list[str]:
    """Players that owe nothing to the shipped weights, or to each other's."""
    weights = {name: (guess.early, guess.late) for name, guess in guesses(GAME.weights).items()}
    start = Path("guesses.toml")
    start.write_text(Parameters(game=GAME.name, weights=weights).to_toml(GAME), encoding="utf-8")
    options = "--from", start, "--games", workspace.size(TRAINING_GAMES, 10_000)
    return [
        workspace.train(f"fit-{number}.toml", *options, "--seed", seed)
        for number, seed in enumerate(FIT_SEEDS, start=1)
    ]


def _sensitivity(workspace: Workspace) -> None:
    against = ",".join(f"heuristic:{strategy.name}" for strategy in GAME.strategies)
    size = "--editions", workspace.size(EDITIONS, 3), "--games", workspace.size(EDITION_GAMES, 16)
    options = "--players", "2,3,4", *HEURISTIC, *size, "--against", against, "--seed", 8
    folder = workspace.play("my-village-sensitivity", "sensitivity", *options)
    for name in ("sensitivity", "other-players-and-rulings"):
        workspace.save(name, pd.read_csv(folder / f"{name}.csv"))
    workspace.save("unknown-values", _worth_looking_up(pd.read_csv(folder / "unknown-values.csv")))


def _worth_looking_up(values: pd.DataFrame) -> pd.DataFrame:
    """The values that move the findings most, by the root mean square over the player counts."""
    by_key = values.sort_values("moves", ascending=False, kind="stable").groupby("key", sort=False)
    table = by_key.agg(
        moves=("moves", lambda moves: ((moves**2).sum() / len(PLAYER_COUNTS)) ** 0.5),
        clear_counts=("clear", "sum"),
        stand_in=("stand_in", "first"),
        moves_most=("moves_most", "first"),
        with_players=("players", "first"),
    )
    table = table.nlargest(VALUES_LISTED, "moves").reset_index()
    components = analysis.card_values().set_index("key")["component"]
    return table.assign(component=table["key"].map(components).fillna("Several"))


def _house_rules(workspace: Workspace, played: surveys.Surveys) -> None:
    """Try extra prestige and extra coins with the heuristic, then the prestige with the search."""
    tried, searched = [], []
    for players in PLAYER_COUNTS:
        points = seats.levelling_points(played["heuristic"], players)
        rules = {"extra_prestige": [points], "extra_coins": seats.coin_ladders(players, 1, 2, 4)}
        size = "--games", workspace.size(RULE_GAMES)
        tried.append(
            seats.try_rules(workspace, f"my-village-rules-{players}", players, rules, *size)
        )

        table = "--players", players, "--set", seats.setting(players, "extra_prestige", points)
        size = "--games", workspace.size(SEARCH_RULE_GAMES, 16)
        options = "--bots", SEARCH, *size, "--seed", seats.SEED
        run = workspace.play(f"my-village-rule-mcts-{players}", "simulate", *table, *options)
        searched.append(analysis.win_rates(run, "seat")[["players", "seat", *surveys.RATE]])
    workspace.save("house-rules", pd.concat(tried))
    workspace.save("house-rule-with-search", pd.concat(searched))
    workspace.save("levelling-points", seats.points_wanted(played))
