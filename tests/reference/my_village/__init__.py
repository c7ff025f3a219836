"""Plain, slow rules of My Village, to compare with the compiled engine move by move.

They are written from the rulebook and must share no code with the engine.

A step that needs decisions is a generator: `move = yield moves` offers a set of moves and
receives the chosen one. A turn therefore reads from top to bottom, starting in `game.py`.
docs/my-village.md has the rulings, and CONTRIBUTING.md says what is left out of the moves.

Prices
------
A church, council, craft (one price for its cards), field, meeting place, monk or travel stack costs
`time`, flat `coins` and `goods`, each of which `coins_per_good` coins may replace unless that is 0.
A purchase is offered only with dice that leave the whole price payable. Time and flat coins are
paid straight after the dice. Then come the goods, each asked even if there is one way to pay:
those that coins cannot replace first, and otherwise horse, beer, plow, scroll, wagon, any.

    ("pay", source)            A good, "wild" or "coins". Offers what leaves the rest payable.
    ("pay_field_plow", field)

Only after the last good does a building leave the supply, join the village and act. A monk is
taken, and the next one turned up, before anything is paid for it.

Churches and councils
---------------------
There is one of each in the edition, and all are on offer. A card plays as its `ability`, or else
as its name, with its own numbers. Moves and snapshots use its name.

Its `gain` comes once, after payment and before a council's first action: `coins`, `story` onto the
tree, goods, and `any` as wild goods. Such goods need no building or free space, but count against
the spaces when the building or guild council produces. They are spent like any others.

    ("plow", source, field)    From "smithy" (a plow) or "guild" (a wild good), whether or not that
                               card is owned. Offered for a field without a plow if that field can
                               still be used in this turn, or if the smithy or a council of the
                               guild's ability can, and has no free space.

At an invasion, everyone who can use a church of the sanatory's ability answers ("accept",) or
("decline",), clockwise from the player on turn, who is first. A use is counted at once. After the
last answer all who were not spared lose.
"""

from .game import Game

__all__ = ["Game"]
