"""Plays board games between compiled players. `__all__` is the Python API; the rest may change."""

from simulator.batch.plan import Plan
from simulator.batch.run_folder import Run
from simulator.batch.single_run import play_run
from simulator.core.editions import load_edition
from simulator.core.errors import InputError
from simulator.games import find_game
from simulator.players.bots import parse_bots
from simulator.state import State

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
