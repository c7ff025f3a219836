"""The games. Each is a package that offers a `GAME`, and is imported only when asked for."""

from importlib import import_module

from simulator.declaration.board_game import BoardGame
from simulator.errors import unknown
from simulator.text.phrases import as_name

PACKAGES = {"my-village": "my_village", "village": "village", "orleans": "orleans"}
DEFAULT_GAME = "my-village"


def find_game(name: str = DEFAULT_GAME) -> BoardGame:
    key = as_name(name.replace("_", " "), "-")
    if key not in PACKAGES:
        raise unknown("game", name, PACKAGES)
    game: BoardGame = import_module(f"{__name__}.{PACKAGES[key]}").GAME
    return game
