"""Plays board games between compiled players. `__all__` is the Python API; the rest may change."""

from pathlib import Path
from typing import TYPE_CHECKING

from simulator.editions.edition import Edition
from simulator.editions.loading import load_edition
from simulator.errors import InputError
from simulator.games import find_game
from simulator.play.plan import Plan
from simulator.players.bots import parse_bots
from simulator.runs.run_folder import Run
from simulator.state.state import State
from simulator.training.practice import play_run

if TYPE_CHECKING:
    from simulator.aec import GameEnv

__all__ = [
    "InputError",
    "Plan",
    "Run",
    "State",
    "env",
    "find_game",
    "load_edition",
    "parse_bots",
    "play_run",
]


def env(
    game: str,
    players: int,
    edition: Edition | Path | str | None = None,
    render_mode: str | None = None,
) -> "GameEnv":
    """The game as a PettingZoo AEC environment."""
    try:
        from simulator.aec import GameEnv
    except ModuleNotFoundError as error:
        raise InputError(f"This needs {error.name}. To get it: pip install pettingzoo") from None
    return GameEnv(State.new(game, players, 0, edition).edition, players, render_mode)
