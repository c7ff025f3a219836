"""My Village: the cards, boards and seats, and how far the findings carry."""

from itertools import product
from pathlib import Path

import pandas as pd

import analysis
from analysis.studies.findings.basis import Basis
from scripts.study import charts, seats, surveys
from scripts.study.desk import PLAYER_COUNTS, Desk
from simulator import Run
from simulator.core.weights import guesses
from simulator.games import find_game
from simulator.players.profiles import Profile

GAME = find_game("my-village")
SEARCH = "mcts:64"
HEURISTIC_GAMES, SEARCH_GAMES, FIT_GAMES = 280_000, 2_000, 4_800  # for each of a survey's 36 runs
FIT_SEEDS, TRAINING_GAMES = (11, 12, 13), 800_000
EDITIONS, EDITION_GAMES = 100, 256
RULE_GAMES, SEARCH_RULE_GAMES = 16_000, 1_200
VALUES_LISTED = 10


def study(desk: Desk) -> None:
    def survey(name: str, games: int, seed: int, *bots: str) -> Path:
        options = *bots, "--games", desk.size(games, 32), "--seed", seed
        return desk.play(f"my-village-{name}", "balance", *options)

    played = {"heuristic": survey("heuristic", HEURISTIC_GAMES, 1)}
    fits = _fit_afresh(desk)
    for number, fit in enumerate(fits, start=1):
        played[f"fit {number}"] = survey(f"fit-{number}", FIT_GAMES, 2 + number, "--bots", fit)
    match = "--bots", ",".join(["heuristic", *fits]), "--games", desk.size(16_000, 192), "--seed", 6
    desk.save("fits", surveys.tournament(desk, "my-village-fits", 4, *match))
    _sensitivity(desk)
    played[SEARCH] = survey("mcts", SEARCH_GAMES, 2, "--bots", SEARCH)
    _house_rules(desk, played)

    values = Basis(Run.open(played["heuristic"] / "runs" / "4-players").plan, 0).values_text
    cards = {
        kind: desk.save(name, surveys.caused_and_observed(played, kind))
        for kind, name in (("church", "churches"), ("council", "councils"))
    }
    desk.draw("across-players", charts.across_players(cards, values))
    desk.save("boards", surveys.rates(played, "board", "board", "board_label"))
    by_seat = desk.save("seats", surveys.rates(played, "seat"))
    desk.draw("seats", charts.seats(by_seat, ["heuristic", SEARCH], values))
    desk.save("games", surveys.games_played(Path().glob("my-village-*/")))
    for players, kind in product(PLAYER_COUNTS, cards):
        desk.copy(played["heuristic"] / "charts" / f"{players}-players-reserve-{kind}.png")


def _fit_afresh(desk: Desk) -> list[str]:
    """Players that owe nothing to the shipped weights, or to each other's."""
    weights = {name: (guess.early, guess.late) for name, guess in guesses(GAME.weights).items()}
    start = Path("guesses.toml")
    start.write_text(Profile(game=GAME.name, weights=weights).to_toml(GAME), encoding="utf-8")
    options = "--from", start, "--games", desk.size(TRAINING_GAMES, 10_000)
    return [
        desk.train(f"fit-{number}.toml", *options, "--seed", seed)
        for number, seed in enumerate(FIT_SEEDS, start=1)
    ]


def _sensitivity(desk: Desk) -> None:
    against = ",".join(f"heuristic:{strategy.name}" for strategy in GAME.strategies)
    size = "--editions", desk.size(EDITIONS, 3), "--games", desk.size(EDITION_GAMES, 16)
    options = "--players", "2,3,4", *size, "--against", against, "--seed", 8
    folder = desk.play("my-village-sensitivity", "sensitivity", *options)
    for name in ("sensitivity", "other-players-and-rulings"):
        desk.save(name, pd.read_csv(folder / f"{name}.csv"))
    desk.save("unknown-values", _worth_looking_up(pd.read_csv(folder / "unknown-values.csv")))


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


def _house_rules(desk: Desk, played: surveys.Surveys) -> None:
    """Try extra prestige and extra coins with the heuristic, then the prestige with the search."""
    tried, searched = [], []
    for players in PLAYER_COUNTS:
        points = seats.levelling_points(played["heuristic"], players)
        rules = {"extra_prestige": [points], "extra_coins": seats.coin_ladders(players, 1, 2, 4)}
        size = "--games", desk.size(RULE_GAMES)
        tried.append(seats.try_rules(desk, f"my-village-rules-{players}", players, rules, *size))

        table = "--players", players, "--set", seats.setting(players, "extra_prestige", points)
        size = "--games", desk.size(SEARCH_RULE_GAMES, 16)
        options = "--bots", SEARCH, *size, "--seed", seats.SEED
        run = desk.play(f"my-village-rule-mcts-{players}", "simulate", *table, *options)
        searched.append(analysis.win_rates(run, "seat")[["players", "seat", *surveys.RATE]])
    desk.save("house-rules", pd.concat(tried))
    desk.save("house-rule-with-search", pd.concat(searched))
    desk.save("levelling-points", seats.points_wanted(played))
