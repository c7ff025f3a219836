"""Plays board games between compiled players. `__all__` is the Python API; the rest may change."""

from simulator.editions.loading import load_edition
from simulator.errors import InputError
from simulator.games import find_game
from simulator.play.plan import Plan
from simulator.players.bots import parse_bots
from simulator.runs.run_folder import Run
from simulator.runs.runner import play_run
from simulator.state.state import State

__all__ = [
    "InputError",
    "Plan",
    "Run",
    "State",
    "find_game",
    "load_edition",
    "parse_bots",
    "play_run",
]
