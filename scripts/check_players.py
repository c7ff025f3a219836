"""Holds the default players to their targets.

At full size it takes hours. If it is stopped, the same command goes on.

agreement     how far the three players differ on a seat, and on a card or an area
challengers   what one gains that starts in each style, and is trained only to beat them
cards         what one gains over the win rate that we report for each reserved card
strength      the default players against the first general network
areas         whether each area's strategy wins often enough for the area to be alive
owners        an owner's players against ones who practised five times as long
"""

import argparse
import logging
import math
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

import numpy as np

from analysis.cli.progress import Meter
from scripts.train_players import CHALLENGER_GAMES, MEASURING_GAMES
from simulator.declaration.board_game import NONE, Restriction
from simulator.editions.edition import Edition, built_in_edition
from simulator.editions.plausible import plausibility, plausible_editions, plausible_set
from simulator.games import PACKAGES, find_game
from simulator.players.stored_network import StoredNetwork, general_networks, shipped_networks
from simulator.runs.settings import Settings
from simulator.training.assessment import (
    PLAIN_SHARE,
    as_bot,
    challengers_win_rate,
    spreads,
    win_rate,
)
from simulator.training.curriculum import measured_restrictions
from simulator.training.practice import Practice

MATCH_GAMES = 12_000  # so a win rate is known to within a point
MIN_STRENGTH = {"my-village": 82, "village": 72, "orleans": 85}
MAX_CARD_GAIN = 6
OWNED_EDITIONS, LONGER, MIN_OWNERS_WINS = 3, 5, 45
LEVEL = 3  # cards this near to the best one, in points, count as level with it
SETTINGS = Settings()

Networks = Sequence[StoredNetwork]


class Line(NamedTuple):
    what: str
    points: float
    least: float = -100
    most: float = 100

    @property
    def is_met(self) -> bool:
        return self.least <= self.points <= self.most


def agreement(edition: Edition, scale: float) -> Iterator[Line]:
    game = edition.game
    for players in game.player_counts:
        networks, games = shipped_networks(game, players), MEASURING_GAMES[game.name]
        seats, arms = spreads(networks, edition, players, games, SETTINGS, Meter())
        yield Line(f"{players} players, seats", seats.value, most=game.training.tolerances[0])
        yield Line(f"{players} players, cards, areas", arms.value, most=game.training.tolerances[1])


def challengers(edition: Edition, scale: float) -> Iterator[Line]:
    game = edition.game
    for players in (2, 4):
        for style in ("", *(each.name for each in game.strategies)):
            gain = _challenged(edition, players, scale, style) - 100 / players
            what = f"{players} players, from {style or 'free play'}"
            yield Line(what, gain, most=game.training.tolerances[2])


def cards(edition: Edition, scale: float) -> Iterator[Line]:
    networks = shipped_networks(edition.game, 2)
    for rule in reserving_rules(edition) if edition.game.name == "my-village" else ():
        style, reported = best_plan(edition, networks, rule)
        gain = _challenged(edition, 2, scale, style, (rule,)) - reported
        yield Line(f"{rule.value} {rule.subject}", gain, most=MAX_CARD_GAIN)


def strength(edition: Edition, scale: float) -> Iterator[Line]:
    game = edition.game
    wins = _wins(edition, shipped_networks(game, 2), general_networks(game)[:1])
    yield Line("against the first general network", wins, least=MIN_STRENGTH[game.name])


def areas(edition: Edition, scale: float) -> Iterator[Line]:
    if test := plausibility(edition.game):
        networks = shipped_networks(edition.game, test.players)
        for style in test.areas.values():
            yield Line(style, _wins(edition, networks, networks, style), least=100 * test.wins)


def owners(built_in: Edition, scale: float) -> Iterator[Line]:
    count = OWNED_EDITIONS if plausible_set(built_in.game).held_out else 0
    for number, edition in enumerate(islice(plausible_editions(built_in, 1, True), count), 1):
        usual, longer = (
            Practice(level).learned(edition, 2, SETTINGS, Meter()).networks for level in (1, LONGER)
        )
        yield Line(f"edition {number}", _wins(edition, usual, longer), least=MIN_OWNERS_WINS)
        for kind in edition.cards:
            rules = [rule for rule in reserving_rules(edition) if rule.subject == kind]
            rates = np.array(
                [[best_plan(edition, n, r)[1] for r in rules] for n in (usual, longer)]
            )
            behind = (rates.max(axis=1, keepdims=True) - rates)[:, rates.argmax(axis=1)]
            # They agree if either set finds the other's best card level with its own.
            what = f"edition {number}, the other's best {kind} trails by"
            yield Line(what, min(behind[0, 1], behind[1, 0]), most=LEVEL)


def reserving_rules(edition: Edition) -> list[Restriction]:
    rules = measured_restrictions(edition)
    return [rule for rule in rules if rule.verb == "reserve" and rule.value != NONE]


def best_plan(
    edition: Edition,
    networks: Networks,
    rule: Restriction,
    players: int = 2,
    games: int = MATCH_GAMES,
) -> tuple[str, float]:
    """The strategy that plays a card best, or none for free play, and its win rate in points."""

    def wins(style: str, games: int) -> float:
        bots = as_bot(networks, style), as_bot(networks)
        return 100 * win_rate(edition, players, *bots, games, SETTINGS, (rule,))

    styles = ["", *(each.name for each in edition.game.strategies)]
    best = max(styles, key=lambda style: wins(style, games // 8))
    return max(((each, wins(each, games)) for each in {"", best}), key=lambda pair: pair[1])


def _challenged(
    edition: Edition, players: int, scale: float, style: str, rules: tuple[Restriction, ...] = ()
) -> float:
    game, networks = edition.game, shipped_networks(edition.game, players)
    games = round(scale * CHALLENGER_GAMES[game.name])
    match = math.ceil(PLAIN_SHARE * MEASURING_GAMES[game.name])
    table = networks, edition, players, games, match
    return 100 * challengers_win_rate(*table, SETTINGS, Meter(), style, rules)


def _wins(edition: Edition, own: Networks, others: Networks, style: str = "") -> float:
    return 100 * win_rate(edition, 2, as_bot(own, style), as_bot(others), MATCH_GAMES, SETTINGS)


PARTS = {each.__name__: each for each in (agreement, challengers, cards, strength, areas, owners)}


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("parts", nargs="*", help="by default, all")
    parser.add_argument("--game", choices=list(PACKAGES), help="by default, each")
    parser.add_argument("--scale", type=float, default=1.0, help="of the challengers' training")
    given = parser.parse_args()
    if unknown := set(given.parts) - PARTS.keys():
        parser.error(f"unknown part: {', '.join(sorted(unknown))}")
    logging.basicConfig(level=logging.INFO, format="%(message)s")
    missed = 0
    for name in [given.game] if given.game else PACKAGES:
        for part in given.parts or PARTS:
            for line in PARTS[part](built_in_edition(find_game(name)), given.scale):
                target = f"at most {line.most}" if line.most < 100 else f"at least {line.least:g}"
                verdict = "met" if line.is_met else "MISSED"
                print(
                    f"{name} {part}, {line.what}: {line.points:.1f} ({target}: {verdict})",
                    flush=True,
                )
                missed += not line.is_met
    if missed:
        raise SystemExit(f"Targets missed: {missed}.")


if __name__ == "__main__":
    main()
