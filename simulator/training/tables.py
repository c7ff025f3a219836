"""Who sits at each training game: the learner in some style, a teacher, or an opponent."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from simulator.declaration.board_game import BoardGame
from simulator.engine.interface import MOST_SEATS
from simulator.engine.records import dtype_of
from simulator.players.network import PLAIN, STYLE_STEPS, style_of
from simulator.training.episodes import Table

THROUGHOUT = 2.0  # a bot plays until then: beyond any game's progress
STYLED_SHARE, TAUGHT_STYLED_SHARE = 0.35, 0.7  # of the seats
FIRMNESS = np.array([0, 0.15, 0.4, 1.0])  # of a style's rewards, by its steps
SPARRING_SHARE = 0.12  # of the seats of self-play, which go to past selves and the heuristic
LED_SHARE, LED_PLAIN_SHARE = 0.3, 0.12  # of the styled and the plain seats, at first
OPENED_SHARE, LONGEST_OPENING = 0.2, 0.5  # of the other plain seats, and of a game


def taught_tables(game: BoardGame, rng: np.random.Generator, tables: np.ndarray) -> None:
    """The first bots are the general heuristic and the named ones, in order."""
    seats = tables["seats"]
    is_styled = rng.random(seats.shape) < TAUGHT_STYLED_SHARE
    styles = rng.integers(len(game.strategies), size=seats.shape)
    _give_styles(game, seats, styles, rng.integers(1, STYLE_STEPS + 1, seats.shape) * is_styled)
    seats["bot"], seats["until"], seats["imitation"] = (styles + 1) * is_styled, THROUGHOUT, 1


def self_play_tables(
    game: BoardGame,
    rng: np.random.Generator,
    tables: np.ndarray,
    partners: Sequence[int],
    guidance: float,
    imitation: float,
) -> None:
    """Some seats are also rewarded for an area of the game, so that every plan gets practice.

    A plan of many steps is soon forgotten, since its first ones only cost. So a named heuristic
    leads some seats into its plan, as often as `guidance` says, and the learner plays on.
    """
    seats = tables["seats"]
    is_partner = rng.random(seats.shape) < SPARRING_SHARE
    is_styled = (rng.random(seats.shape) < STYLED_SHARE) & ~is_partner
    styles = rng.integers(len(game.styles), size=seats.shape)
    _give_styles(game, seats, styles, rng.integers(1, STYLE_STEPS + 1, seats.shape) * is_styled)
    is_led = rng.random(seats.shape) < guidance * np.where(is_styled, LED_SHARE, LED_PLAIN_SHARE)
    teachers = (styles + 1) * (is_styled | (rng.random(seats.shape) < 1 / 3))
    is_led &= teachers <= len(game.strategies)
    seats["until"] = np.where(is_partner, THROUGHOUT, is_led * rng.random(seats.shape))
    seats["bot"] = np.where(is_partner, rng.choice(partners, seats.shape), teachers * is_led)
    seats["imitation"] = imitation * (is_led & ~is_partner & (is_styled | (teachers == 0)))


def open_in_styles(rng: np.random.Generator, tables: np.ndarray, openers: Sequence[int]) -> None:
    """Some plain seats take over a game begun in a style, and so learn what each plan is worth."""
    seats = tables["seats"]
    is_opened = (seats["style"] == PLAIN) & (seats["until"] == 0)
    is_opened &= rng.random(seats.shape) < OPENED_SHARE
    seats["until"] += is_opened * LONGEST_OPENING * rng.random(seats.shape)
    seats["bot"] = np.where(is_opened, rng.choice(openers, seats.shape), seats["bot"])


def match_tables(
    game: BoardGame,
    rng: np.random.Generator,
    tables: np.ndarray,
    players: np.ndarray,
    opponents: Sequence[int],
    style: str,
) -> None:
    """The learner has the seat that restrictions bind, and the opponents have the others."""
    seats, names = tables["seats"], [each.name for each in game.styles]
    is_own = np.arange(MOST_SEATS) == (tables["seed"] % players)[:, None]
    styles = np.full(seats.shape, names.index(style) if style else 0)
    _give_styles(game, seats, styles, STYLE_STEPS * is_own * bool(style))
    seats["until"], seats["bot"] = THROUGHOUT * ~is_own, rng.choice(opponents, seats.shape)


def give_lesson(tables: np.ndarray, is_taught: np.ndarray, teacher: int) -> None:
    """At those tables, the plain seats of the learner imitate the teacher."""
    seats = tables["seats"]
    is_pupil = is_taught[:, None] & (seats["style"] == PLAIN) & (seats["until"] < THROUGHOUT)
    for field, value in (("bot", teacher), ("until", THROUGHOUT), ("imitation", 1)):
        seats[field][is_pupil] = value


def empty_tables(rng: np.random.Generator, count: int, weights: Sequence[float]) -> np.ndarray:
    """Each with a seed, and an edition drawn by these weights."""
    tables, bounds = np.zeros(count, dtype_of(Table)), np.cumsum(weights)
    tables["seed"] = rng.integers(1 << 62, size=count)
    tables["edition"] = np.searchsorted(bounds, rng.random(count) * bounds[-1])
    return tables


def _give_styles(game: BoardGame, seats: np.ndarray, styles: np.ndarray, steps: np.ndarray) -> None:
    fields: Any = dtype_of(game.row).fields
    seats["weight"] = 1 / (1 + FIRMNESS[steps])
    for number, style in enumerate(game.styles):
        for count in range(1, STYLE_STEPS + 1):
            seats["style"][(styles == number) & (steps == count)] = style_of(number, count)
        has_it = (styles == number) & (steps > 0)
        for place, (column, reward) in enumerate(style.favours.items()):
            seats["columns"][..., place][has_it] = fields[column][1] // np.int32().itemsize
            seats["rewards"][..., place][has_it] = reward * FIRMNESS[steps[has_it]]
