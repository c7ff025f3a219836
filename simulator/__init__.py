"""Plays board games between compiled players. `__all__` is the Python API; the rest may change."""

from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any

from simulator.errors import InputError

if TYPE_CHECKING:
    from simulator.aec import GameEnv
    from simulator.editions.edition import Edition
    from simulator.editions.loading import load_edition
    from simulator.games import find_game
    from simulator.play.plan import Plan
    from simulator.players.bots import parse_bots
    from simulator.runs.run_folder import Run
    from simulator.state.state import State
    from simulator.training.practice import play_run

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
_HOMES = {
    "Plan": "play.plan",
    "Run": "runs.run_folder",
    "State": "state.state",
    "find_game": "games",
    "load_edition": "editions.loading",
    "parse_bots": "players.bots",
    "play_run": "training.practice",
}


def env(
    game: str,
    players: int,
    edition: "Edition | Path | str | None" = None,
    render_mode: str | None = None,
) -> "GameEnv":
    """The game as a PettingZoo AEC environment."""
    try:
        from simulator.aec import GameEnv
    except ModuleNotFoundError as error:
        raise InputError(f"This needs {error.name}. To get it: pip install pettingzoo") from None
    return GameEnv(game, players, edition, render_mode)


def __getattr__(name: str) -> Any:
    """Import on first use, so that a program that needs only `State` never loads the trainer."""
    if name not in _HOMES:
        raise AttributeError(f"module 'simulator' has no attribute '{name}'")
    globals()[name] = found = getattr(import_module(f"simulator.{_HOMES[name]}"), name)
    return found


def __dir__() -> list[str]:
    return __all__
