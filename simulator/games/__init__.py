"""The games. Each is a package that offers a `GAME`, and is imported only when asked for."""

from importlib import import_module

from simulator.core.board_game import BoardGame
from simulator.core.errors import unknown

PACKAGES = {"my-village": "my_village", "village": "village"}
DEFAULT_GAME = "my-village"


def find_game(name: str = DEFAULT_GAME) -> BoardGame:
    key = "-".join(name.lower().replace("_", " ").split())
    if key not in PACKAGES:
        raise unknown("game", name, PACKAGES)
    game: BoardGame = import_module(f"{__name__}.{PACKAGES[key]}").GAME
    return game
