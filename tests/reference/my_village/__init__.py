"""Plain, slow rules of My Village, to compare with the compiled engine move by move.

They are written from the rulebook and must share no code with the engine.

A step that needs decisions is a generator: `move = yield moves` offers a set of moves and
receives the chosen one. A turn therefore reads from top to bottom, starting in `game.py`.
docs/my-village.md has the rulings, and says what is left out of the moves.

Restrictions
------------
`Game(..., restrictions, tested)` binds the seat `tested`, counted from 0. `kind` is "church" or
"council".

    ("ban", kind, name)        The tested player cannot buy it.
    ("force", kind, name)      They can buy no other of its kind, and with "none" none at all.
    ("reserve", kind, name)    As force, and nobody else can buy it.
    ("grant", kind, name)      It starts in their village, out of the supply, and does not act.
    ("grant", what, "2")       "coins" to the barn, "story" to the tree, "prestige" to the house.

If a forced or reserved card can be bought with a value that two white dice show unchanged, such
purchases are the only actions offered. The dice for it are then chosen as freely as ever. While
the card is in the supply and the player has none of its kind, its abbot or councilman can be
buried only if nobody else can. The choice of a day laborer is free.
"""

from .game import Game

__all__ = ["Game"]
