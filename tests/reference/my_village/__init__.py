"""Plain, slow rules of My Village, to compare with the compiled engine move by move.

They are written from the rulebook and must share no code with the engine.

A step that needs decisions is a generator: `move = yield moves` offers a set of moves and
receives the chosen one. A turn therefore reads from top to bottom, starting in `game.py`.
"""

from .game import Game

__all__ = ["Game"]
